//! 81 cells on a line, perhaps with a name, a rating or the answer before or after them.

use super::{GIVENS, LONGEST_SIDE, grid, sudoku};
use crate::genre::Board;
use crate::prelude::*;
use crate::text::remarks;

const SIDE: usize = 9;
const CELLS: usize = SIDE * SIDE;

/// The runs of digits and dots that are too long for a row; or, if there are just as many as a board has cells, with
/// dashes for the dots.
fn long_runs(line: &str) -> Vec<&str> {
    let runs = |empty: &'static [char]| {
        let runs = line.split(move |letter: char| !empty.contains(&letter) && !letter.is_ascii_digit());
        runs.filter(|run| run.len() > LONGEST_SIDE && (run.contains('.') || run.contains(char::is_numeric)))
    };
    let has_dashes = runs(&['-', '_']).any(|run| run.len() == CELLS && run.contains(['-', '_']));
    runs(if has_dashes { &['-', '_'] } else { &['.'] }).collect()
}

pub fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| {
        let is_spaced_out = grid::cell_count(line).is_some_and(|count| count > 2 * LONGEST_SIDE);
        !remarks::has_marker(line) && (!long_runs(line).is_empty() || is_spaced_out)
    })
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let line = reader.line("a line of 81 cells")?;
    let field = match puzzle_field(&line)? {
        Some(field) => Text::new(line.line_number(), field),
        None => line,
    };
    let cell = |text: &str| {
        if matches!(text, "." | "-" | "_") { Some(0) } else { text.parse().ok().filter(|&digit| digit <= SIDE) }
    };
    Ok(sudoku(Size::square(3), field.cells(CELLS, "a digit or `.`", cell)?))
}

/// The run of 81 cells that is the puzzle, and not its answer; `None` if there is no such run.
fn puzzle_field(line: &Text) -> Result<Option<&str>, ReadError> {
    let runs = long_runs(line);
    if runs.iter().all(|run| run.len() != CELLS) {
        return Ok(None);
    }
    // It may be the puzzle, damaged, beside its answer.
    if let Some(run) = runs.iter().find(|run| run.len() != CELLS) {
        return Err(line.error(format_args!("expected a run of {CELLS} cells, found one of {}", run.len())));
    }
    let unfinished: Vec<&str> = runs.iter().copied().filter(|run| run.contains(['.', '0', '-', '_'])).collect();
    match unfinished[..] {
        [] => {
            // Beside a finished grid, a long field is its puzzle, with other marks for open cells.
            let fields = line.words().flat_map(|word| word.split([':', '"']));
            match fields.filter(|field| field.len() >= CELLS).find(|field| !runs.iter().any(|run| field.contains(run)))
            {
                Some(field) => Err(line.expected("81 cells, each a digit or `.`", field)),
                None => Ok(Some(runs[0])),
            }
        }
        [puzzle] => Ok(Some(puzzle)),
        _ => Err(line.error(format_args!("expected one puzzle on a line, found {}", unfinished.len()))),
    }
}

pub fn write(board: &Board) -> Result<String, String> {
    if board.size() != Size::square(SIDE) {
        return Err(format!("a {} board", board.size()));
    }
    Ok(board
        .labels(GIVENS)
        .spell(|number| number.and_then(|number| char::from_digit(number as u32, 10)).unwrap_or('.'))
        .replace('\n', "")
        + "\n")
}
