//! CSC384's text: a digit for each row marker, column marker and length of ship, and then the board.

use super::letters::Letters;
use super::{FLEET, GENRE, MARKERS, classes, lengths};
use crate::genre::*;
use crate::text::join;

const LETTERS: Letters = Letters {
    open: "0",
    pieces: [".W", "^T", "vVB", "<L", ">R", "M", "S"],
    legend: "one of 0 . W S M < > ^ v L R T B",
};

/// The fleet is written up to this length, even if it has no such ship.
const LENGTHS_ALWAYS_WRITTEN: usize = 4;

pub fn begins(reader: &mut Reader) -> bool {
    let is_digits = |line: &Text| line.len() >= 2 && line.bytes().all(|byte| byte.is_ascii_digit());
    reader.sees(is_digits) && reader.peek_entry(1).is_some_and(is_digits)
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let rows = read_digits(reader, "the row markers")?;
    let columns = read_digits(reader, "the column markers")?;
    let counts = read_digits(reader, "the ships of each length")?;
    let fleet = (1..).zip(counts).flat_map(|(length, count)| vec![length; count]).collect();
    let mut board = Board::new(&GENRE, Size { width: columns.len(), height: rows.len() });
    for (line, marker) in board.size().lines().zip([rows, columns].concat()) {
        board.put(MARKERS, line, Value::Number(marker));
    }
    board.put(FLEET, Place::Board, Value::List(fleet));
    LETTERS.read_cells(reader, &mut board)?;
    Ok(board)
}

fn read_digits(reader: &mut Reader, what: &str) -> Result<Vec<usize>, ReadError> {
    let line = reader.entry(what)?;
    let letters = line.words().flat_map(str::chars);
    let digits: Option<Vec<usize>> = letters.map(|letter| Some(letter.to_digit(10)? as usize)).collect();
    let digits = digits.filter(|digits| (1..=Size::LIMIT).contains(&digits.len()));
    digits.ok_or_else(|| line.unexpected(format_args!("{what}: 1 to {} digits", Size::LIMIT)))
}

pub fn write(board: &Board) -> Result<String, String> {
    let cells = LETTERS.write_cells(board)?;
    let side = board.size().width;
    let longest = lengths(board).first().copied().unwrap_or(0).max(LENGTHS_ALWAYS_WRITTEN);
    if side < 2 || longest > Size::LIMIT {
        return Err(format!("a board of one cell, or a ship longer than {}", Size::LIMIT));
    }
    let rows = write_markers(board, (0..side).map(Line::Row))?;
    let columns = write_markers(board, (0..side).map(Line::Column))?;
    if let Some((length, count)) = classes(board).find(|&(_, count)| count > 9) {
        return Err(format!("{count} ships of length {length}"));
    }
    let counts = (1..=longest).map(|length| lengths(board).iter().filter(|&&ship| ship == length).count());
    Ok(format!("{rows}\n{columns}\n{}\n{cells}", join(counts, "")))
}

fn write_markers(board: &Board, lines: impl Iterator<Item = Line>) -> Result<String, String> {
    let mut digits = String::new();
    for line in lines {
        match board.number(MARKERS, line) {
            Some(marker @ ..=9) => digits += &marker.to_string(),
            Some(marker) => return Err(format!("the marker {marker} of {line}")),
            None => return Err(format!("a line with no marker, such as {line}")),
        }
    }
    Ok(digits)
}
