//! A board as a person types it: its size, and then a line for each row.
//!
//! ```text
//! 4x2
//! . 12 . ?
//! 1  . . 3
//! ```
//!
//! Where every cell is one character, the spaces may be left out. The size may also be `4 x 2`, `4 2`, a line for each
//! side, one number for a square, or left out.

use super::join;
use super::sizes::{IsCell, begins, is_size_line, read_size, uses_dashes};
use crate::prelude::*;

/// The format `grid`, for a puzzle by hand.
pub fn format<P: Puzzle>(
    read: fn(&mut Reader) -> Result<P, ReadError>,
    write: fn(&P) -> Result<String, String>,
) -> Format {
    Format::new("grid", |reader| begins(reader, &is_no_letter), read, write)
}

/// What may be a cell, where nothing more is known of them.
pub(crate) fn is_no_letter(text: &str) -> bool {
    !text.contains(char::is_alphabetic)
}

/// Reads the size and the rows. `cell` reads one cell, which should be one of `legend`.
pub fn read<T>(reader: &mut Reader, legend: &str, cell: impl Fn(&str) -> Option<T>) -> Result<Grid<T>, ReadError> {
    let (size, _) = read_size(reader, &|text| cell(text).is_some(), 0)?;
    let (grid, _) = read_rows(reader, size, legend, &cell)?;
    expect_no_more_rows(reader, size, &|text| cell(text).is_some())?;
    Ok(grid)
}

/// As [`Reader::grid`], with the line number of each row. A dash that is no cell stands for a dot.
pub(crate) fn read_rows<T>(
    reader: &mut Reader,
    size: Size,
    legend: &str,
    cell: impl Fn(&str) -> Option<T>,
) -> Result<(Grid<T>, Vec<usize>), ReadError> {
    let rows: Vec<Text> = (0..size.height).map_while(|ahead| reader.peek(ahead).cloned()).collect();
    let has_dashes = uses_dashes(&rows) && !rows.iter().any(|row| row.contains('.'));
    reader.numbered_grid(size, legend, |text| cell(text).or_else(|| cell(".").filter(|_| has_dashes && text == "-")))
}

/// Refuses one row too many, which could pass for a title or a comment.
pub(crate) fn expect_no_more_rows(reader: &mut Reader, size: Size, is_cell: IsCell) -> Result<(), ReadError> {
    let follows = reader.follows_closely();
    match reader.peek(0) {
        Some(next)
            if follows
                && !is_size_line(next)
                && next.cells(size.width, "", |text| is_cell(text).then_some(())).is_ok() =>
        {
            Err(next.error(format_args!("expected {} rows, as the size says, found more", size.height)))
        }
        _ => Ok(()),
    }
}

/// Writes what [`read`] reads.
pub fn write<T>(grid: &Grid<T>, spell: impl Fn(&T) -> String) -> String {
    format!("{}\n{}", grid.size(), write_rows(&grid.map(spell)))
}

/// Writes rows of words, in columns.
pub(crate) fn write_rows(words: &Grid<String>) -> String {
    let width = words.values().iter().map(String::len).max().unwrap_or(0);
    let row = |row: &[String]| join(row.iter().map(|word| format!("{word:>width$}")), " ") + "\n";
    words.values().chunks(words.size().width).map(row).collect()
}
