//! CodinGame's text: the size, the column and row markers, the number of ships, their lengths, and the board.

use super::letters::Letters;
use super::{FLEET, GENRE, MARKERS, MOST_SHIPS, csc384, lengths};
use crate::genre::*;
use crate::text::{counts_line, join};

const LETTERS: Letters =
    Letters { open: ".", pieces: ["xX", "^", "vV", "<", ">", "#s", "oO"], legend: "one of . x o ^ v < > #" };

pub fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| line.is_numeric() && line.words().count() == 1) && !csc384::begins(reader)
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let size = Size::square(reader.entry("the size")?.side("the size")?);
    let mut board = Board::new(&GENRE, size);
    reader.counts(&mut board, MARKERS, size.columns(), "column markers")?;
    reader.counts(&mut board, MARKERS, size.rows(), "row markers")?;
    board.put(FLEET, Place::Board, Value::List(read_fleet(reader)?));
    LETTERS.read_cells(reader, &mut board)?;
    Ok(board)
}

fn read_fleet(reader: &mut Reader) -> Result<Vec<usize>, ReadError> {
    let count = reader.entry("the number of ships")?.only_number(0..=MOST_SHIPS, "the number of ships")?;
    if count == 0 {
        return Ok(Vec::new());
    }
    let line = reader.entry("the lengths of the ships")?;
    let mut fleet = Vec::with_capacity(count);
    for word in line.words() {
        fleet.push(line.number(word, 1..=MOST_SHIPS, "a ship's length")?);
    }
    if fleet.len() != count {
        return Err(line.error(format_args!("expected {count} ship lengths, found {}", fleet.len())));
    }
    Ok(fleet)
}

pub fn write(board: &Board) -> Result<String, String> {
    let (size, fleet, cells) = (board.size(), lengths(board), LETTERS.write_cells(board)?);
    let columns = counts_line(board, MARKERS, size.columns());
    let rows = counts_line(board, MARKERS, size.rows());
    Ok(format!("{}\n{columns}\n{rows}\n{}\n{}\n{cells}", size.width, fleet.len(), join(fleet, " ")))
}
