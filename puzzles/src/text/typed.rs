//! A board as a person types it: its size as `WxH`, and then a line for each row.
//!
//! ```text
//! 4x2
//! . 12 . ?
//! 1  . . 3
//! ```
//!
//! Where every cell is one character, the spaces may be left out.

use super::{join, remarks};
use crate::prelude::*;
use std::ops::RangeInclusive;

/// The format `grid`.
pub fn format<P: Puzzle>(
    read: fn(&mut Reader) -> Result<P, ReadError>,
    write: fn(&P) -> Result<String, String>,
) -> Format {
    Format::new("grid", begins, read, write)
}

/// Rows with no size over them are claimed too, so that the error can ask for it.
fn begins(reader: &mut Reader) -> bool {
    if reader.sees(is_size_line) {
        // Over an ID, a URL or another size, it is a title.
        let is_remark = |line: &Text| remarks::is_comment_in_words(line) || remarks::is_rule(line);
        let ahead = (1..).find(|&ahead| !reader.peek(ahead).is_some_and(is_remark)).unwrap_or(1);
        return !reader.peek(ahead).is_some_and(|next| next.contains(':') || is_size_line(next));
    }
    let mut row_length = |ahead| {
        let line = reader.peek(ahead)?;
        let is_row = !remarks::is_prose(line) && !remarks::is_rule(line) && !line.contains(':') && !is_size_line(line);
        let words = line.words().count();
        let length = if words > 1 { words } else { line.len() };
        (is_row && line.contains(|letter| letter != '#')).then_some(length)
    };
    let first = row_length(0);
    first.is_some() && first == row_length(1) && first == row_length(2)
}

/// Whether it is `WxH`, of any size, and perhaps a number after that.
fn is_size_line(line: &Text) -> bool {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = line.words();
    let sides = words.next().and_then(|size| size.split_once(['x', 'X', '×']));
    sides.is_some_and(|(width, height)| is_number(width) && is_number(height)) && words.next().is_none_or(is_number)
}

/// Reads the size and the rows. `cell` reads one cell, which should be one of `legend`.
pub fn read<T>(reader: &mut Reader, legend: &str, cell: impl Fn(&str) -> Option<T>) -> Result<Grid<T>, ReadError> {
    let size = read_size_alone(reader)?;
    read_rows(reader, size, legend, cell)
}

pub(crate) fn read_size_alone(reader: &mut Reader) -> Result<Size, ReadError> {
    let (size, line) = read_size(reader)?;
    match line.words().nth(1) {
        Some(extra) => Err(line.expected("nothing after the size", extra)),
        None => Ok(size),
    }
}

/// Reads the line of the size. It is returned too, as it may have more words.
pub fn read_size(reader: &mut Reader) -> Result<(Size, Text), ReadError> {
    let line = reader.line("the size")?;
    if !is_size_line(&line) {
        return Err(line.unexpected("the width and the height on a line over the rows, such as 8x6"));
    }
    let word = line.words().next().unwrap_or_default();
    let size = word.replace(['X', '×'], "x").parse().map_err(|what| line.expected(what, word))?;
    Ok((size, line))
}

/// As [`Reader::grid`], but one row too many is an error, and cannot pass for a title or a comment.
pub fn read_rows<T>(
    reader: &mut Reader,
    size: Size,
    legend: &str,
    cell: impl Fn(&str) -> Option<T>,
) -> Result<Grid<T>, ReadError> {
    let (grid, _) = read_numbered_rows(reader, size, legend, cell)?;
    Ok(grid)
}

/// As [`read_rows`], with the line number of each.
pub(crate) fn read_numbered_rows<T>(
    reader: &mut Reader,
    size: Size,
    legend: &str,
    cell: impl Fn(&str) -> Option<T>,
) -> Result<(Grid<T>, Vec<usize>), ReadError> {
    let (grid, line_numbers) = reader.numbered_grid(size, legend, &cell)?;
    if let Some(next) = reader.peek(0)
        && line_numbers.last() == Some(&(next.line_number() - 1))
        && !is_size_line(next)
        && next.cells(size.width, legend, cell).is_ok()
    {
        return Err(next.error(format_args!("expected {} rows, as the size says, found more", size.height)));
    }
    Ok((grid, line_numbers))
}

/// Reads a board of numbers in `range`, with `.` for a blank cell and `hidden` for a hidden number.
pub fn read_numerals(
    reader: &mut Reader,
    range: RangeInclusive<usize>,
    hidden: &str,
) -> Result<Grid<Numeral>, ReadError> {
    let legend = format!("`.`, `{hidden}` or a number from {} to {}", range.start(), range.end());
    read(reader, &legend, |cell| match cell {
        "." => Some(Numeral::Blank),
        _ if cell == hidden => Some(Numeral::Hidden),
        _ => cell.parse().ok().filter(|number| range.contains(number)).map(Numeral::Is),
    })
}

/// Writes what [`read`] reads.
pub fn write<T>(grid: &Grid<T>, spell: impl Fn(&T) -> String) -> String {
    format!("{}\n{}", grid.size(), write_rows(grid, spell))
}

/// Writes what [`read_rows`] reads, in columns.
pub fn write_rows<T>(grid: &Grid<T>, spell: impl Fn(&T) -> String) -> String {
    let words = grid.map(spell);
    let width = words.values().iter().map(String::len).max().unwrap_or(0);
    let row = |row: &[String]| join(row.iter().map(|word| format!("{word:>width$}")), " ") + "\n";
    words.values().chunks(grid.size().width).map(row).collect()
}

/// Writes what [`read_numerals`] reads.
pub fn write_numerals(numerals: &Grid<Numeral>, hidden: &str) -> String {
    write(numerals, |numeral| match numeral {
        Numeral::Blank => ".".into(),
        Numeral::Hidden => hidden.into(),
        Numeral::Is(number) => number.to_string(),
    })
}
