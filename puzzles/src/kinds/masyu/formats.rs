//! Each format has a pearl, or none, for each cell.

use super::{Masyu, Pearl};
use crate::prelude::*;
use crate::text::tatham;
use crate::{puzzlink, typed};

/// By their numbers in a URL.
const PEARLS: [Option<Pearl>; 3] = [None, Some(Pearl::White), Some(Pearl::Black)];

pub fn puzzlink() -> Format {
    puzzlink::format(read_url, write_url)
}

pub fn grid() -> Format {
    typed::format(read_grid, |puzzle| Ok(typed::write(&puzzle.pearls, |&pearl| letter(pearl).into())))
}

pub fn tatham() -> Format {
    tatham::format(read_id, |puzzle| tatham::write_cells(&puzzle.pearls, "", |&pearl| Ok(letter(pearl))))
}

fn letter(pearl: Option<Pearl>) -> char {
    match pearl {
        None => '.',
        Some(Pearl::White) => 'W',
        Some(Pearl::Black) => 'B',
    }
}

fn read_url(reader: &mut Reader) -> Result<Masyu, ReadError> {
    let numbers = puzzlink::read(reader, &["masyu", "mashu", "pearl"], |body| body.packed(PEARLS.len()))?;
    Ok(Masyu { pearls: numbers.map(|&number| PEARLS[number]) })
}

fn write_url(puzzle: &Masyu) -> Result<String, String> {
    let number = |pearl| PEARLS.iter().position(|known| known == pearl).unwrap_or(0);
    let body = puzzlink::packed(puzzle.pearls.values().iter().map(number), PEARLS.len());
    Ok(puzzlink::url("masyu", puzzle.pearls.size(), &body))
}

fn read_grid(reader: &mut Reader) -> Result<Masyu, ReadError> {
    let pearl = |cell: &str| PEARLS.into_iter().find(|&pearl| cell.eq_ignore_ascii_case(&letter(pearl).to_string()));
    Ok(Masyu { pearls: typed::read(reader, "`.`, `W` or `B`", pearl)? })
}

fn read_id(reader: &mut Reader) -> Result<Masyu, ReadError> {
    let pearl = |found| PEARLS.into_iter().find(|&pearl| pearl.is_some() && letter(pearl) == found);
    Ok(Masyu { pearls: tatham::read_id(reader, "pearl", "de dt n")?.cells("`W` or `B`", pearl)? })
}
