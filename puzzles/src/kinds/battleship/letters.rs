//! A board drawn in characters, as the CodinGame and CSC384 formats have it.

use super::REVEALED;
use super::pieces::PIECES;
use crate::genre::*;

/// How a format spells cells. Where several letters are read, the first is the one written.
pub struct Letters {
    pub open: &'static str,
    /// For each of [`PIECES`].
    pub pieces: [&'static str; 7],
    /// The letters as a message lists them.
    pub legend: &'static str,
}

impl Letters {
    pub fn read_cells(&self, reader: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
        let pieces = reader.grid(board.size(), self.legend, |cell| {
            let &[letter] = cell.as_bytes() else { return None };
            let has_letter = |letters: &str| letters.bytes().any(|known| known == letter);
            if has_letter(self.open) { Some(None) } else { self.pieces.into_iter().position(has_letter).map(Some) }
        })?;
        pieces.known().for_each(|(pos, at)| board.put(REVEALED, pos, Value::from(PIECES[at])));
        Ok(())
    }

    pub fn write_cells(&self, board: &Board) -> Result<String, String> {
        let size = board.size();
        if size.width != size.height {
            return Err(format!("a board that is not square, such as this {size}"));
        }
        if let Some((pos, _)) = board.cells(REVEALED).find(|&(_, piece)| *piece == Value::Hidden) {
            return Err(format!("a ship part of unknown shape, such as the one at {pos}"));
        }
        Ok(board.grid(REVEALED).spell(|&piece| {
            let letters = REVEALED.numeral(piece).number().map_or(self.open, |at| self.pieces[at]);
            char::from(letters.as_bytes()[0])
        }))
    }
}
