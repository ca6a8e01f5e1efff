//! The IDs of Solo: `CxR:cells`, for a board that is C boxes across and R down.
//!
//! Among the cells, `a` to `z` are 1 to 26 open ones, and `_` parts two numbers.

use super::{LONGEST_SIDE, Sudoku, cell};
use crate::prelude::*;
use crate::text::tatham::{Id, read_id};

const GAPS: &str = "abcdefghijklmnopqrstuvwxyz";

const VARIANTS: [(char, &str); 3] = [('x', "X Sudoku"), ('j', "Jigsaw Sudoku"), ('k', "Killer Sudoku")];

pub fn read(reader: &mut Reader) -> Result<Sudoku, ReadError> {
    let Id { line, size, flags, description } = read_id(reader, "solo", "j x k a r# m# md# dt db di da de du")?;
    if let Some((_, name)) = VARIANTS.iter().find(|&&(flag, _)| flags.contains(flag)) {
        return Err(line.error(format_args!("this is {name}, which is not supported")));
    }
    let side = size.area();
    if size.width < 2 || size.height < 2 || side > LONGEST_SIDE {
        return Err(
            line.expected(format_args!("boxes of 2x2 or more, and at most {LONGEST_SIDE} cells"), &size.to_string())
        );
    }
    let mut cells = Vec::new();
    let tokens = description.as_bytes().chunk_by(|a, b| (a.is_ascii_digit() && b.is_ascii_digit()) || !a.is_ascii());
    for token in tokens.map(String::from_utf8_lossy).filter(|token| token != "_") {
        if let Some(index) = GAPS.find(&*token) {
            cells.extend(std::iter::repeat_n(None, index + 1));
        } else {
            cells.extend(cell(line.number(&token, 1..=side, "a small letter or a number")?, side));
        }
    }
    if cells.len() != side * side {
        return Err(line.error(format_args!("expected {} cells, found {}", side * side, cells.len())));
    }
    let boxes = Size { width: size.height, height: size.width };
    Ok(Sudoku { given: Grid::from_cells(Size::square(side), cells), boxes })
}

pub fn write(puzzle: &Sudoku) -> Result<String, String> {
    let numbers: Vec<Option<usize>> = puzzle.numbers().collect();
    let mut cells = String::new();
    for run in numbers.chunk_by(|a, b| a.is_none() && b.is_none()) {
        let Some(number) = run[0] else {
            cells.extend(run.chunks(GAPS.len()).map(|gap| &GAPS[gap.len() - 1..gap.len()]));
            continue;
        };
        if cells.ends_with(|letter: char| letter.is_ascii_digit()) {
            cells.push('_');
        }
        cells += &number.to_string();
    }
    Ok(format!("{}x{}:{cells}\n", puzzle.boxes.height, puzzle.boxes.width))
}
