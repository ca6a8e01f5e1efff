//! `sudoku/N/N/` and a run of numbers.

use super::{Sudoku, cell, usual_boxes};
use crate::prelude::*;
use crate::puzzlink::{self, Body, counts, url};

/// The sides for which puzz.link draws boxes. They are the customary ones.
const SIDES: [usize; 5] = [4, 6, 9, 16, 25];

fn boxes_of(size: Size) -> Option<Size> {
    usual_boxes(size.width).filter(|_| SIDES.map(Size::square).contains(&size))
}

pub fn read(reader: &mut Reader) -> Result<Sudoku, ReadError> {
    puzzlink::read(reader, &["sudoku"], read_body)
}

fn read_body(body: &mut Body) -> Result<Sudoku, ReadError> {
    let Body { line, size, .. } = *body;
    let boxes = boxes_of(size).ok_or_else(|| line.expected("4, 6, 9, 16 or 25 cells each way", &size.to_string()))?;
    let mut cells = Vec::new();
    for number in body.counts(size.area(), "cells")? {
        let number = number.unwrap_or(0);
        let too_large = || line.expected(format_args!("a number up to {}", size.width), &number.to_string());
        cells.push(cell(number, size.width).ok_or_else(too_large)?);
    }
    Ok(Sudoku { given: Grid::from_cells(size, cells), boxes })
}

pub fn write(puzzle: &Sudoku) -> Result<String, String> {
    if boxes_of(puzzle.size()) != Some(puzzle.boxes) {
        return Err(format!("boxes of {}", puzzle.boxes));
    }
    Ok(url("sudoku", puzzle.size(), &counts(&puzzle.numbers().collect::<Vec<_>>())?))
}
