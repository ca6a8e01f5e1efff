//! The cells of a typed Sudoku: numbers, letters, and the several ways to leave one empty.

use crate::prelude::*;

/// One cell as it is typed. What a 0 or a letter stands for depends on the whole grid.
#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    Number(usize),
    /// From 0 for `A`.
    Letter(usize),
}

/// The letter that `.ss` files have for an empty cell.
const X: Cell = Cell::Letter(23);
/// The letter after `F`, which hexadecimal digits lack.
const G: Cell = Cell::Letter(6);

pub fn read_cell(text: &str, side: usize) -> Option<Cell> {
    match text.as_bytes() {
        b"." | b"-" | b"_" => Some(Cell::Empty),
        b"X" | b"x" if side <= 9 => Some(Cell::Empty),
        &[letter] if letter.is_ascii_alphabetic() && side > 9 => {
            Some(Cell::Letter(usize::from(letter.to_ascii_uppercase() - b'A')))
        }
        _ => text.parse().ok().filter(|&number| number <= side).map(Cell::Number),
    }
}

/// The number of each cell, with 0 for none. Letters go on from 10 among digits, and else from 1. A 16x16 that has
/// the digits 0 to F keeps their values, but for its 0, which becomes 16.
pub fn numbers(cells: &[Cell], rows: &[Text]) -> Result<Vec<usize>, ReadError> {
    let side = rows.len();
    let has_digits = cells.iter().any(|cell| matches!(cell, Cell::Number(1..)));
    let first_letter = if has_digits { 10 } else { 1 };
    let has_letters = cells.iter().any(|&cell| matches!(cell, Cell::Letter(_)) && cell != X);
    let zeros = cells.iter().filter(|&&cell| cell == Cell::Number(0)).count();
    let is_hexadecimal = side == 16 && has_letters && has_digits && !cells.contains(&G) && zeros <= side;
    let number = |(at, &cell): (usize, &Cell)| match cell {
        Cell::Number(0) if is_hexadecimal => Ok(16),
        Cell::Number(number) => Ok(number),
        Cell::Letter(letter) if first_letter + letter <= side => Ok(first_letter + letter),
        Cell::Letter(letter) if cell != X => {
            let found = char::from(b'A' + letter as u8).to_string();
            Err(rows[at / side].expected(format_args!("one of the {side} symbols of this board"), &found))
        }
        _ => Ok(0),
    };
    cells.iter().enumerate().map(number).collect()
}
