//! Each format has a numeral for each cell.

use super::Nurikabe;
use crate::prelude::*;

use crate::puzzlink::LARGEST_NUMBER;
use crate::{puzzlink, typed};

pub fn puzzlink() -> Format {
    puzzlink::format(
        |reader| puzzlink::read(reader, &["nurikabe"], |body| body.numerals()).map(Nurikabe::new),
        |puzzle| Ok(puzzlink::url("nurikabe", puzzle.size(), &puzzlink::numerals(puzzle.numbers.values())?)),
    )
}

pub fn grid() -> Format {
    typed::format(
        |reader| typed::read_numerals(reader, 0..=LARGEST_NUMBER, "?").map(Nurikabe::new),
        |puzzle| Ok(typed::write_numerals(&puzzle.numbers, "?")),
    )
}
