//! A row on each line: typed, drawn with bars and rules, or exported from a [spreadsheet](sheet).

use super::spelling::{self, read_cell};
use super::{GIVENS, LONGEST_SIDE, SIDES, blank, box_size, rule_lines, sheet, sudoku, usual_boxes};
use crate::genre::Board;
use crate::prelude::*;
use crate::text::{join, remarks};

/// What stands between boxes.
const BARS: [char; 5] = ['|', '!', '│', '┃', '║'];

/// The heading in a `.sdk` file over the player's position.
const STATE: &str = "[State]";

/// The line with no bars.
fn plain(line: &Text) -> Text {
    let has_spaced_cells = line.split(BARS).any(|part| part.trim().contains([' ', '\t', ',', ';']));
    Text::new(line.line_number(), &join(line.split(BARS).map(str::trim), if has_spaced_cells { " " } else { "" }))
}

/// How many cells a line holds, if at least three quarters of it are digits and dots, or an `X` for a dot.
pub fn cell_count(line: &Text) -> Option<usize> {
    let line = plain(line);
    let letters = line.words().flat_map(str::chars);
    let fitting = letters.clone().filter(|&letter| matches!(letter, '.' | 'X' | 'x' | '0'..='9')).count();
    (fitting >= 2 && 4 * fitting >= 3 * letters.count()).then(|| length(&line))
}

/// How many cells a plain row holds.
fn length(line: &Text) -> usize {
    let word_count = line.words().count();
    let has_a_word_for_each_cell = word_count > 3 && line.words().all(|word| word.len() <= 2);
    if has_a_word_for_each_cell { word_count } else { line.words().map(|word| word.chars().count()).sum() }
}

/// As [`cell_count`], but also for a row with dashes or letters. Titles have those too, so it must look regular.
fn any_cell_count(line: &Text) -> Option<usize> {
    let row = plain(line);
    let (count, first) = (length(&row), row.words().next()?.len());
    let is_regular = row.words().count() == count || row.words().all(|word| word.len() == first);
    let is_word = row.contains(char::is_lowercase) && !row.contains(['.', '-', '_']) && !row.contains(char::is_numeric);
    let has_cells = row.cells(count, "", |text| read_cell(text, count)).is_ok();
    (is_regular && has_cells && !is_word && usual_boxes(count).is_some()).then_some(count).or_else(|| cell_count(line))
}

/// Whether a line is only dashes, as many as a row has cells. It is an empty row, or a rule.
fn is_all_dashes(line: &Text, side: usize) -> bool {
    !line.contains(char::is_alphanumeric) && line.contains('-') && any_cell_count(line) == Some(side)
}

/// Whether the lines of dashes in the next grid are empty rows: the others have dashes too, and are too few without them.
fn are_dashes_rows(reader: &mut Reader, side: usize) -> bool {
    let has_dashes =
        |line: &Text| line.contains('-') && line.contains(char::is_alphanumeric) && !remarks::has_marker(line);
    if !(0..side)
        .any(|ahead| reader.peek(ahead).is_some_and(|line| has_dashes(line) && any_cell_count(line) == Some(side)))
    {
        return false;
    }
    let first = reader.next_line_number();
    let block =
        (0..3 * side).map_while(|ahead| reader.peek(ahead).filter(|line| line.line_number() == first + ahead).cloned());
    block.filter(|line| !is_all_dashes(line, side) && any_cell_count(line) == Some(side)).count() != side
}

pub fn begins(reader: &mut Reader) -> bool {
    if reader.sees(rule_lines::is_rule_line) {
        return true;
    }
    // An ID such as `3x3:1_2_3` would pass for a row.
    let Some(line) = reader.peek(0).filter(|line| !line.contains(':')).cloned() else { return false };
    if sheet::empty_fields(&line).is_some() {
        return true;
    }
    let Some(cells) = any_cell_count(&line).filter(|_| !remarks::has_marker(&line)) else { return false };
    if is_all_dashes(&line, cells) {
        return are_dashes_rows(reader, cells);
    }
    // One run of digits may be a year or a date, unless the next line is like it.
    let is_like = |next: usize| next == cells || next == cells + 1;
    (cell_count(&line).is_some() && line.words().count() > 2)
        || reader.peek_entry(1).and_then(any_cell_count).is_some_and(is_like)
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    if reader.sees(rule_lines::is_rule_line) {
        return Err(reader.line("a row")?.unexpected("the rows of the board first, and its rules under them"));
    }
    let (mut board, last_line) = read_grid(reader)?;
    rule_lines::read(reader, &mut board, last_line)?;
    if reader.peek_entry(0).is_some_and(|line| line.eq_ignore_ascii_case(STATE)) {
        reader.skip_remarks();
        reader.skip();
        reader.skip_remarks();
        read_grid(reader)?;
    }
    Ok(board)
}

/// The board, and the number of its last line.
fn read_grid(reader: &mut Reader) -> Result<(Board, usize), ReadError> {
    if let Some(width) = sheet::width(reader) {
        sheet::retype(reader, width)?;
    }
    let side = reader.peek(0).and_then(any_cell_count).unwrap_or(0);
    let mut has_own_boxes =
        || (3..=LONGEST_SIDE).contains(&side) && reader.peek_entry(side).is_some_and(rule_lines::is_boxes);
    if usual_boxes(side).is_none() && !has_own_boxes() {
        return Err(reader.line("the first row")?.unexpected(format_args!("a row whose length is {SIDES}")));
    }
    let dashes_are_rows = are_dashes_rows(reader, side);
    let legend = format!("a number up to {side} or `.`");
    let (mut cells, mut rows) = (Vec::new(), Vec::new());
    while rows.len() < side {
        let line = reader.line(format_args!("row {} of the board", rows.len() + 1))?;
        let is_rule = remarks::is_rule(&line) && !(dashes_are_rows && is_all_dashes(&line, side));
        let is_digit_or_dot = |text: &str| (text == "." || text.parse::<usize>().is_ok()).then_some(());
        if !is_rule && !line.is_comment_among(is_digit_or_dot) {
            cells.extend(plain(&line).cells(side, &legend, |text| read_cell(text, side))?);
            rows.push(line);
        }
    }
    let boxes = boxes_between_bars(&rows[0], side).unwrap_or_else(|| box_size(&blank(side)));
    Ok((sudoku(boxes, spelling::numbers(&cells, &rows)?), rows[side - 1].line_number()))
}

/// The boxes, if the bars of a row cut it into parts of several cells.
fn boxes_between_bars(line: &Text, side: usize) -> Option<Size> {
    let across = line.split(BARS).filter(|part| !part.trim().is_empty()).count();
    ((2..side).contains(&across) && side.is_multiple_of(across)).then(|| Size { width: side / across, height: across })
}

/// Only regular boxes that are not the customary ones get bars.
pub fn write(board: &Board) -> Result<String, String> {
    let (side, boxes) = (board.size().width, box_size(board));
    let has_bars = usual_boxes(side) != Some(boxes) && rule_lines::has_regular_boxes(board);
    let between_boxes = if has_bars { " | " } else { " " };
    let words = board.grid(GIVENS).map(|value| value.map_or(".".into(), |value| GIVENS.spell(value)));
    let row = |row: &[String]| join(row.chunks(boxes.width).map(|part| part.join(" ")), between_boxes) + "\n";
    Ok(words.values().chunks(side).map(row).collect::<String>() + &rule_lines::write(board))
}
