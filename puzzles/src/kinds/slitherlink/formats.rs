//! Each format has a numeral for each cell.

use super::Slitherlink;
use crate::prelude::*;
use crate::text::tatham;
use crate::{puzzlink, typed};

pub fn puzzlink() -> Format {
    puzzlink::format(
        |reader| {
            puzzlink::read(reader, &["slither", "slitherlink"], |body| body.small_numerals()).map(Slitherlink::new)
        },
        |puzzle| {
            let body = puzzlink::small_numerals(puzzle.numbers.cells.values())?;
            Ok(puzzlink::url("slither", puzzle.numbers.size(), &body))
        },
    )
}

pub fn grid() -> Format {
    typed::format(
        |reader| typed::read_numerals(reader, 0..=4, "?").map(Slitherlink::new),
        |puzzle| Ok(typed::write_numerals(&puzzle.numbers.cells, "?")),
    )
}

pub fn tatham() -> Format {
    tatham::format(read_id, write_id)
}

fn read_id(reader: &mut Reader) -> Result<Slitherlink, ReadError> {
    let id = tatham::read_id(reader, "loopy", "t# de dn dt dh")?;
    if let Some(tiling) = id.flag('t').filter(|&tiling| tiling != "0") {
        return Err(id.line.expected("the grid of squares, t0", &format!("t{tiling}")));
    }
    id.cells("a digit up to 4", |letter| tatham::read_digit(letter, 0..=4)).map(Slitherlink::new)
}

fn write_id(puzzle: &Slitherlink) -> Result<String, String> {
    tatham::write_cells(&puzzle.numbers.cells, "t0", |&numeral| tatham::write_digit(numeral, 0..=4))
}
