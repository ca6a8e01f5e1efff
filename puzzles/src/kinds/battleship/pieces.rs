//! What a revealed cell shows.

use crate::genre::*;

pub const SEA: Mark = Mark::new('x', "water");
pub const TOP: Mark = Mark::new('^', "the top end of a ship");
pub const BOTTOM: Mark = Mark::new('v', "the bottom end of a ship");
pub const LEFT: Mark = Mark::new('<', "the left end of a ship");
pub const RIGHT: Mark = Mark::new('>', "the right end of a ship");
pub const MIDDLE: Mark = Mark::new('#', "the middle of a ship");
pub const SINGLE: Mark = Mark::new('o', "a one-cell ship");
pub const PART: Mark = Mark::new('?', "a part of a ship");

/// The pieces that every format has, in the order of their letters and numbers.
pub const PIECES: [Mark; 7] = [SEA, TOP, BOTTOM, LEFT, RIGHT, MIDDLE, SINGLE];

/// Each piece, with the ways in which the cells of its [cross](Pos::cross) can look: `o` for ship, `x` for
/// water, `?` for either.
pub const LOOKS: [(Value, &[&str]); 8] = [
    (Value::Sign(SEA.symbol), &["x????"]),
    (Value::Sign(TOP.symbol), &["oxxxo"]),
    (Value::Sign(BOTTOM.symbol), &["oxxox"]),
    (Value::Sign(LEFT.symbol), &["oxoxx"]),
    (Value::Sign(RIGHT.symbol), &["ooxxx"]),
    (Value::Sign(MIDDLE.symbol), &["oooxx", "oxxoo"]),
    (Value::Sign(SINGLE.symbol), &["oxxxx"]),
    (Value::Hidden, &["o????"]),
];

/// Whether the cells around a piece have one of its looks. A cell that is open fits only a `?`.
pub fn fits(looks: &[&str], is_ship: [Option<bool>; 5]) -> bool {
    let fits_cell = |(letter, is_ship): (char, Option<bool>)| letter == '?' || is_ship == Some(letter == 'o');
    looks.iter().any(|look| look.chars().zip(is_ship).all(fits_cell))
}
