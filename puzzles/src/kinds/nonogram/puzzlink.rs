//! `nonogram/W/H/` the clues of the columns and then of the rows, in one run of numbers.
//!
//! Each clue has as many places as its line could have runs, and begins with its last run.

use super::Nonogram;
use crate::prelude::*;
use crate::puzzlink::{self, Body, counts, url};

fn places(line_length: usize) -> usize {
    line_length.div_ceil(2)
}

pub fn read(reader: &mut Reader) -> Result<Nonogram, ReadError> {
    puzzlink::read(reader, &["nonogram"], read_body)
}

fn read_body(body: &mut Body) -> Result<Nonogram, ReadError> {
    let Size { width, height } = body.size;
    let numbers = body.run_of_numerals(width * places(height) + height * places(width), "clues")?;
    if numbers.contains(&Numeral::Hidden) {
        return Err(body.line.error("this URL has a run of unknown length, which is not supported"));
    }
    let runs = |clue: &[Numeral]| clue.iter().rev().filter_map(|run| run.number()).filter(|&run| run > 0).collect();
    let (columns, rows) = numbers.split_at(width * places(height));
    Ok(Nonogram {
        rows: rows.chunks(places(width)).map(runs).collect(),
        columns: columns.chunks(places(height)).map(runs).collect(),
    })
}

pub fn write(puzzle: &Nonogram) -> Result<String, String> {
    let size = puzzle.size();
    let mut all = Vec::new();
    for (clues, places) in [(&puzzle.columns, places(size.height)), (&puzzle.rows, places(size.width))] {
        for runs in clues {
            let spare = places.checked_sub(runs.len()).ok_or("a clue with more runs than its line has room for")?;
            all.extend(runs.iter().rev().map(|&run| Some(run)));
            all.extend(std::iter::repeat_n(None, spare));
        }
    }
    Ok(url("nonogram", size, &counts(&all)?))
}
