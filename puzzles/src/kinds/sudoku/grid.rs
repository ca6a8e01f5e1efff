//! A row on each line: typed, drawn with bars and rules, or exported from a [spreadsheet](sheet).

use super::{SIDES, Sudoku, read_cell, sheet, usual_boxes};
use crate::prelude::*;
use crate::text::{join, remarks};

/// What stands between boxes.
const BARS: [char; 5] = ['|', '!', '│', '┃', '║'];

/// The heading in a `.sdk` file over the player's position.
const STATE: &str = "[State]";

/// The line with no bars, and with dots where a `.ss` file may have `X`.
fn plain(line: &Text) -> Text {
    let has_spaced_cells = line.split(BARS).any(|part| part.trim().contains([' ', '\t', ',', ';']));
    let parts = line.split(BARS).map(str::trim);
    Text::new(line.line_number(), &join(parts, if has_spaced_cells { " " } else { "" }).replace(['X', 'x'], "."))
}

/// How many cells a line holds, if at least three quarters of it are digits and dots.
pub fn cell_count(line: &Text) -> Option<usize> {
    let line = plain(line);
    let letters = line.words().flat_map(str::chars);
    let letter_count = letters.clone().count();
    let fitting = letters.filter(|&letter| letter == '.' || letter.is_ascii_digit()).count();
    if letter_count < 2 || 4 * fitting < 3 * letter_count {
        return None;
    }
    let word_count = line.words().count();
    let has_a_word_for_each_cell = word_count > 3 && line.words().all(|word| word.len() <= 2);
    Some(if has_a_word_for_each_cell { word_count } else { letter_count })
}

pub fn begins(reader: &mut Reader) -> bool {
    // An ID such as `3x3:1_2_3` would pass for a row.
    let Some(line) = reader.peek(0).filter(|line| !line.contains(':')) else { return false };
    if sheet::empty_fields(line).is_some() {
        return true;
    }
    let Some(cells) = cell_count(line).filter(|_| !remarks::has_marker(line)) else { return false };
    // One run of digits may be a year or a date, unless the next line is like it.
    line.words().count() > 2
        || reader.peek_entry(1).and_then(cell_count).is_some_and(|next| next == cells || next == cells + 1)
}

pub fn read(reader: &mut Reader) -> Result<Sudoku, ReadError> {
    let puzzle = read_grid(reader)?;
    if reader.peek_entry(0).is_some_and(|line| line.eq_ignore_ascii_case(STATE)) {
        reader.skip_remarks();
        reader.skip();
        reader.skip_remarks();
        read_grid(reader)?;
    }
    Ok(puzzle)
}

fn read_grid(reader: &mut Reader) -> Result<Sudoku, ReadError> {
    let sheet_side = sheet::side(reader);
    let side = sheet_side.or_else(|| cell_count(reader.peek(0)?)).unwrap_or(0);
    let Some(mut boxes) = usual_boxes(side) else {
        return Err(reader.line("the first row")?.unexpected(format_args!("a row whose length is {SIDES}")));
    };
    if sheet_side.is_some() {
        sheet::retype(reader, boxes)?;
    }
    let legend = format!("a number up to {side} or `.`");
    let mut cells = Vec::new();
    for y in 0..side {
        let line = next_row(reader, y)?;
        cells.extend(plain(&line).cells(side, &legend, |text| read_cell(text, side))?);
        if y == 0 {
            boxes = boxes_between_bars(&line, side).unwrap_or(boxes);
        }
    }
    Ok(Sudoku { given: Grid::from_cells(Size::square(side), cells), boxes })
}

fn next_row(reader: &mut Reader, y: usize) -> Result<Text, ReadError> {
    loop {
        let line = reader.line(format_args!("row {y} of the board"))?;
        if !remarks::is_rule(&line) && !line.is_comment_among(|text| read_cell(text, usize::MAX)) {
            return Ok(line);
        }
    }
}

/// The boxes, if the bars of a row cut it into parts of several cells.
fn boxes_between_bars(line: &Text, side: usize) -> Option<Size> {
    let across = line.split(BARS).filter(|part| !part.trim().is_empty()).count();
    ((2..side).contains(&across) && side.is_multiple_of(across)).then(|| Size { width: side / across, height: across })
}

/// Only boxes that are not the customary ones get bars.
pub fn write(puzzle: &Sudoku) -> Result<String, String> {
    let side = puzzle.size().width;
    let between_boxes = if usual_boxes(side) == Some(puzzle.boxes) { " " } else { " | " };
    let words = puzzle.given.map(|cell| cell.map_or(".".into(), |number| number.to_string()));
    let row = |row: &[String]| join(row.chunks(puzzle.boxes.width).map(|part| part.join(" ")), between_boxes) + "\n";
    Ok(words.values().chunks(side).map(row).collect())
}
