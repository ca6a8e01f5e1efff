//! Nonograms of pictures, random or given.

use super::{Nonogram, runs};
use crate::engine::Random;
use crate::prelude::*;
use crate::text::remarks;
use std::ops::Range;

/// Sparse pictures are hard, or ambiguous; dense ones are easy.
const PERCENT_FILLED: Range<usize> = 40..60;

#[derive(Clone)]
pub struct Drawing {
    is_filled: Grid<bool>,
}

pub fn draw(draft: &mut Draft) -> Result<Drawing, DraftError> {
    let percent = PERCENT_FILLED.start + draft.random.below(PERCENT_FILLED.len());
    Ok(Drawing { is_filled: Grid::from_fn(draft.size, |_| draft.random.below(100) < percent) })
}

/// Reads the rows of a picture, up to the end of the input.
pub fn read(reader: &mut Reader) -> Result<Nonogram, ReadError> {
    reader.skip_while(remarks::is_comment_in_words);
    let first = reader.line("the first row of a picture")?;
    let width = first.words().map(|word| word.chars().count()).sum();
    let cell = |cell: &str| match cell {
        "#" | "X" | "x" | "*" | "1" | "█" => Some(true),
        "." | "-" | "_" | "0" => Some(false),
        _ => None,
    };
    let mut cells = Vec::new();
    let mut line = first;
    loop {
        if !(1..=Size::LIMIT).contains(&width) || cells.len() == width * Size::LIMIT {
            return Err(line.error(format_args!("a picture has 1 to {} cells a side", Size::LIMIT)));
        }
        cells.extend(line.cells(width, "`#` for a filled cell or `.` for an empty one", cell)?);
        reader.skip_while(remarks::is_comment_in_words);
        if reader.is_at_end() {
            let size = Size { width, height: cells.len() / width };
            return Ok(nonogram_of(&Grid::from_cells(size, cells)));
        }
        line = reader.line("a row")?;
    }
}

fn nonogram_of(is_filled: &Grid<bool>) -> Nonogram {
    let size = is_filled.size();
    let runs = |line| runs(is_filled.line(line).copied());
    let rows = (0..size.height).map(Line::Row).map(runs).collect();
    let columns = (0..size.width).map(Line::Column).map(runs).collect();
    Nonogram { rows, columns }
}

impl Sketch for Drawing {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(nonogram_of(&self.is_filled))
    }

    fn nudge(&mut self, near: Pos, _: &mut Random) -> bool {
        self.is_filled[near] = !self.is_filled[near];
        true
    }
}
