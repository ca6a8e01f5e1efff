//! The `.non` format: keys, of which four matter.
//!
//! It has two specifications. Steve Simpson's allows `rows N` for `height N`, and ignores blank lines.
//! That of nonogram-db takes a blank line among the clues for an empty one.

use super::{GENRE, put_runs, runs};
use crate::genre::Board;
use crate::prelude::*;
use crate::text::{LARGEST_COUNT, join, remarks};

const KEYS: [&str; 4] = ["width", "height", "rows", "columns"];

/// The key that a line begins with, if it is one of the four.
fn key(line: &Text) -> Option<&'static str> {
    let word = line.words().next()?;
    KEYS.into_iter().find(|key| word.eq_ignore_ascii_case(key))
}

/// A key that does not matter. A line with another puzzle in it is none, unless that is a quoted value.
fn is_other_key(line: &Text) -> bool {
    let is_word = line.words().next().is_some_and(|word| word.starts_with(char::is_alphabetic) && !word.contains('/'));
    is_word && key(line).is_none() && (line.contains('"') || !remarks::quotes_puzzle(line))
}

fn is_clue(line: &Text) -> bool {
    line.starts_with(|letter: char| letter.is_ascii_digit() || letter == ',')
}

pub fn begins(reader: &mut Reader) -> bool {
    let mut ahead = 0;
    while reader.peek(ahead).is_some_and(|line| is_other_key(line) || (ahead > 0 && remarks::is_comment(line))) {
        ahead += 1;
    }
    reader.peek(ahead).and_then(key).is_some()
}

/// The rows or the columns, as far as they have been read.
struct Lines {
    key: &'static str,
    /// The key that gives their number.
    count_key: &'static str,
    count: Option<usize>,
    /// Empty only until they are read, as a side has at least one cell.
    clues: Vec<Vec<usize>>,
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let mut rows = Lines { key: "rows", count_key: "height", count: None, clues: Vec::new() };
    let mut columns = Lines { key: "columns", count_key: "width", count: None, clues: Vec::new() };
    while rows.clues.is_empty() || columns.clues.is_empty() {
        let missing = if rows.clues.is_empty() { "`rows`" } else { "`columns`" };
        let line = reader.line(missing)?;
        match key(&line) {
            Some("height") if rows.clues.is_empty() => rows.read_count(&line)?,
            Some("width") if columns.clues.is_empty() => columns.read_count(&line)?,
            Some("rows") if rows.clues.is_empty() => rows.read(&line, reader)?,
            Some("columns") if columns.clues.is_empty() => columns.read(&line, reader)?,
            // A clue too many is a mistake, and a divider means that this puzzle is cut short.
            None if !is_clue(&line) && !line.starts_with("====") => {}
            _ => return Err(line.unexpected(missing)),
        }
    }
    while reader.sees(|line| is_other_key(line) || remarks::is_comment(line)) {
        reader.skip();
    }
    let mut board = Board::new(&GENRE, Size { width: columns.clues.len(), height: rows.clues.len() });
    put_runs(&mut board, [columns.clues, rows.clues].concat());
    Ok(board)
}

impl Lines {
    /// Reads the number after the key.
    fn read_count(&mut self, line: &Text) -> Result<(), ReadError> {
        let value = &join(line.words().skip(1), " ");
        let count = line.number(value, 1..=Size::LIMIT, format_args!("the {}", self.count_key))?;
        match self.count.replace(count) {
            Some(earlier) if earlier != count => {
                Err(line.expected(format_args!("the {} to be {earlier}, as before", self.count_key), value))
            }
            _ => Ok(()),
        }
    }

    /// Reads on from the line with the key, which may give just their number.
    fn read(&mut self, heading: &Text, reader: &mut Reader) -> Result<(), ReadError> {
        let has_count = heading.words().nth(1).is_some_and(|word| word.parse::<usize>().is_ok());
        if has_count {
            self.read_count(heading)?;
            if !reader.peek_entry(0).is_some_and(is_clue) {
                return Ok(());
            }
        }
        let count = self.count.ok_or_else(|| heading.unexpected(format_args!("`{}` first", self.count_key)))?;
        self.clues = read_clues(reader, heading, count, self.key)?;
        Ok(())
    }
}

/// The `count` clues after the `heading`. Blank lines are empty clues only if there are too few without them.
fn read_clues(reader: &mut Reader, heading: &Text, count: usize, key: &str) -> Result<Vec<Vec<usize>>, ReadError> {
    let mut written = Vec::new();
    let mut with_blanks = Vec::new();
    let mut last_line = heading.line_number();
    while written.len() < count {
        let blanks = reader.next_line_number().saturating_sub(last_line + 1);
        if !reader.sees(|line| is_clue(line) || remarks::is_comment(line)) {
            if (with_blanks.len()..=with_blanks.len() + blanks).contains(&count) {
                with_blanks.resize(count, Vec::new());
                return Ok(with_blanks);
            }
            let what = format!("line {} of the {count} {key}", written.len() + 1);
            return Err(reader.line(&what)?.unexpected(what));
        }
        with_blanks.extend(std::iter::repeat_n(Vec::new(), blanks));
        let line = reader.line("a clue")?;
        last_line = line.line_number();
        if is_clue(&line) {
            let runs = read_runs(&line)?;
            with_blanks.push(runs.clone());
            written.push(runs);
        }
    }
    Ok(written)
}

fn read_runs(line: &Text) -> Result<Vec<usize>, ReadError> {
    let mut runs = Vec::new();
    for word in line.words() {
        if word.strip_suffix(char::is_alphabetic).is_some_and(|length| length.parse::<usize>().is_ok()) {
            return Err(line.expected("a run with no colour, as colours are not supported", word));
        }
        runs.push(line.number(word, 0..=LARGEST_COUNT, "the length of a run")?);
    }
    Ok(runs)
}

pub fn write(board: &Board) -> Result<String, String> {
    let spell = |line| if runs(board, line).is_empty() { "0".into() } else { join(runs(board, line), ",") };
    let size @ Size { width, height } = board.size();
    let (rows, columns) = (join(size.rows().map(spell), "\n"), join(size.columns().map(spell), "\n"));
    Ok(format!("width {width}\nheight {height}\nrows\n{rows}\ncolumns\n{columns}\n"))
}
