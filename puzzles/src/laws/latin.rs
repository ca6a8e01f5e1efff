//! Latin squares.

use crate::genre::*;

/// The longest side of a Latin square.
pub const LONGEST_LATIN_SIDE: usize = 32;

impl Genre {
    /// The board is a square, and the answer has each number from 1 to its side once in each row and column.
    pub fn latin_square(self) -> Genre {
        self.numbers(|board| board.size().width)
            .requires(is_square)
            .law("each number stands once in each row and column", different(line))
    }
}

fn is_square(board: &Board) -> Result<(), String> {
    let size = board.size();
    if size.width != size.height || size.width > LONGEST_LATIN_SIDE {
        return Err(format!("expected a square of at most {LONGEST_LATIN_SIDE} cells a side, found {size}"));
    }
    Ok(())
}
