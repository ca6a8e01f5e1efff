//! Each format has the number of stars, and then the regions.

use super::StarBattle;
use crate::prelude::*;
use crate::{puzzlink, typed};
use std::ops::RangeInclusive;

const STARS: RangeInclusive<usize> = 1..=Size::LIMIT;
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn puzzlink() -> Format {
    puzzlink::format(read_url, write_url)
}

pub fn grid() -> Format {
    typed::format(read_grid, write_grid)
}

fn read_url(reader: &mut Reader) -> Result<StarBattle, ReadError> {
    puzzlink::read(reader, &["starbattle"], |body| {
        let stars = body.line.number(body.field(), STARS, "the number of stars")?;
        Ok(StarBattle::new(stars, body.regions()?))
    })
}

fn write_url(puzzle: &StarBattle) -> Result<String, String> {
    let body = format!("{}/{}", puzzle.stars, puzzlink::regions(&puzzle.regions));
    Ok(puzzlink::url("starbattle", puzzle.size(), &body))
}

fn read_grid(reader: &mut Reader) -> Result<StarBattle, ReadError> {
    let (size, line) = typed::read_size(reader)?;
    let stars = line.words().nth(1).unwrap_or_default();
    let stars = line.number(stars, STARS, "the number of stars after the size")?;
    if let Some(extra) = line.words().nth(2) {
        return Err(line.expected("nothing after the number of stars", extra));
    }
    let label = |cell: &str| cell.chars().all(|letter| letter.is_ascii_alphanumeric()).then(|| cell.to_owned());
    let labels = typed::read_rows(reader, size, "the letter or the number of a region", label)?;
    Ok(StarBattle::new(stars, Regions::of(&labels)))
}

fn write_grid(puzzle: &StarBattle) -> Result<String, String> {
    let has_letters = puzzle.regions.iter().len() <= LETTERS.len();
    let numbers = Grid::from_fn(puzzle.size(), |pos| puzzle.regions.number(pos));
    let rows = typed::write_rows(&numbers, |&at| if has_letters { LETTERS[at..=at].into() } else { at.to_string() });
    Ok(format!("{} {}\n{rows}", puzzle.size(), puzzle.stars))
}
