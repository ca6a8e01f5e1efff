//! Each format has a numeral for each cell. A hidden one is a plain wall.

use super::Akari;
use crate::prelude::*;
use crate::text::tatham;
use crate::{puzzlink, typed};

pub fn puzzlink() -> Format {
    puzzlink::format(
        |reader| puzzlink::read(reader, &["akari", "lightup"], |body| body.small_numerals()).map(Akari::new),
        |puzzle| Ok(puzzlink::url("akari", puzzle.size(), &puzzlink::small_numerals(puzzle.walls.cells.values())?)),
    )
}

pub fn grid() -> Format {
    typed::format(
        |reader| typed::read_numerals(reader, 0..=4, "#").map(Akari::new),
        |puzzle| Ok(typed::write_numerals(&puzzle.walls.cells, "#")),
    )
}

pub fn tatham() -> Format {
    tatham::format(read_id, write_id)
}

fn read_id(reader: &mut Reader) -> Result<Akari, ReadError> {
    let wall = |letter| if letter == 'B' { Some(Numeral::Hidden) } else { tatham::read_digit(letter, 0..=4) };
    tatham::read_id(reader, "lightup", "b# s# r d#")?.cells("`B` or a digit up to 4", wall).map(Akari::new)
}

fn write_id(puzzle: &Akari) -> Result<String, String> {
    let letter = |&wall: &Numeral| if wall == Numeral::Hidden { Ok('B') } else { tatham::write_digit(wall, 0..=4) };
    tatham::write_cells(&puzzle.walls.cells, "", letter)
}
