//! CodinGame's text: the width, the height, the numbers on each edge, and the board in letters.

use super::regions::{FILLINGS, bad_region, regions};
use super::{GENRE, MINUSES, PLUSES, POLES, REGIONS, WOOD, pole};
use crate::genre::*;
use crate::text::counts_line;

/// The names of regions. `x` is wood.
const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwyz";

pub fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| line.is_numeric() && line.words().count() == 1)
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let width = reader.entry("the width")?.side("the width")?;
    let height = reader.entry("the height")?.side("the height")?;
    let size = Size { width, height };
    let mut board = Board::new(&GENRE, size);
    reader.counts(&mut board, PLUSES, size.rows(), "numbers on the left")?;
    reader.counts(&mut board, PLUSES, size.columns(), "numbers on the top")?;
    reader.counts(&mut board, MINUSES, size.rows(), "numbers on the right")?;
    reader.counts(&mut board, MINUSES, size.columns(), "numbers on the bottom")?;
    read_cells(reader, &mut board)?;
    Ok(board)
}

/// Reads the regions and the given poles, in place of those that the board has.
pub fn read_cells(reader: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let (letters, line_numbers) =
        reader.numbered_grid(board.size(), "+, -, x or a region's letter", |cell| match *cell.as_bytes() {
            [letter @ (b'+' | b'-' | b'A'..=b'Z' | b'a'..=b'z')] => Some(char::from(letter)),
            _ => None,
        })?;
    for (pos, &letter) in letters.iter() {
        let is_pole = letter == '+' || letter == '-';
        board.put(POLES, pos, is_pole.then_some(Value::Sign(Symbol::Char(letter))));
        board.put(REGIONS, pos, (!is_pole && letter != 'x').then_some(Value::Number(letter as usize)));
    }
    bad_region(board).map_or(Ok(()), |(pos, message)| Err(ReadError { line: line_numbers[pos.y], message }))
}

pub fn write(board: &Board) -> Result<String, String> {
    let size @ Size { width, height } = board.size();
    let [left, right] = [PLUSES, MINUSES].map(|layer| counts_line(board, layer, size.rows()));
    let [top, bottom] = [PLUSES, MINUSES].map(|layer| counts_line(board, layer, size.columns()));
    Ok(format!("{width}\n{height}\n{left}\n{top}\n{right}\n{bottom}\n{}", write_cells(board)))
}

fn write_cells(board: &Board) -> String {
    let size = board.size();
    let mut cells = Grid::from_fn(size, |pos| pole(board, pos));
    let mut letters = LETTERS.chars().map(Symbol::Char).cycle();
    for [a, b] in regions(board) {
        // A region with a given pole is written filled. Any other takes a letter that no neighbour has.
        let is_given = |&[at_a, at_b]: &[Symbol; 2]| cells[a] == Some(at_a) || cells[b] == Some(at_b);
        if let Some([at_a, at_b]) = FILLINGS.into_iter().find(is_given) {
            cells[a].get_or_insert(at_a);
            cells[b].get_or_insert(at_b);
        } else {
            let letter =
                letters.find(|&letter| size.sides(a).chain(size.sides(b)).all(|side| cells[side] != Some(letter)));
            (cells[a], cells[b]) = (letter, letter);
        }
    }
    cells.map(|cell| cell.or(Some(WOOD.symbol))).lines().join("\n") + "\n"
}
