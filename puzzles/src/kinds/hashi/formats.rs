//! Each format has a numeral for each cell.

use super::Hashi;
use crate::prelude::*;
use crate::puzzlink::LARGEST_NUMBER;
use crate::text::tatham;
use crate::{puzzlink, typed};

pub fn puzzlink() -> Format {
    puzzlink::format(
        |reader| puzzlink::read(reader, &["hashi", "hashikake", "bridges"], |body| body.numerals()).map(Hashi::new),
        |puzzle| Ok(puzzlink::url("hashi", puzzle.islands.size(), &puzzlink::numerals(puzzle.islands.cells.values())?)),
    )
}

pub fn grid() -> Format {
    typed::format(
        |reader| typed::read_numerals(reader, 0..=LARGEST_NUMBER, "?").map(Hashi::new),
        |puzzle| Ok(typed::write_numerals(&puzzle.islands.cells, "?")),
    )
}

pub fn tatham() -> Format {
    tatham::format(read_id, write_id)
}

fn read_id(reader: &mut Reader) -> Result<Hashi, ReadError> {
    let id = tatham::read_id(reader, "bridges", "i# e# m# L d#")?;
    if let Some(most) = id.flag('m').filter(|&most| most != "2") {
        return Err(id.line.expected("at most two bridges side by side, m2", &format!("m{most}")));
    }
    if id.flag('L').is_some() {
        return Err(id.line.error("the flag L forbids loops of bridges, which is not supported"));
    }
    id.cells("a digit from 1", |letter| tatham::read_digit(letter, 1..=9)).map(Hashi::new)
}

fn write_id(puzzle: &Hashi) -> Result<String, String> {
    tatham::write_cells(&puzzle.islands.cells, "m2", |&numeral| tatham::write_digit(numeral, 1..=9))
}
