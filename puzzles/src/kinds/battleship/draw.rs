//! The ships of a Battleship picture.

use super::pieces::{self, LOOKS, MIDDLE};
use super::{REVEALED, SHIP, classes, lengths};
use crate::genre::*;
use crate::text::join;

/// A larger fleet is only listed.
const MOST_DRAWN: usize = 60;

/// The glyph of the piece with this letter.
fn glyph(letter: &str) -> Glyph {
    match letter {
        "x" => Glyph::shape("~", "M2.4 5.1q1.3-1.7 2.6-.4t2.6-.4v.7q-1.3 1.7-2.6.4t-2.6.4z"),
        "^" => Glyph::shape("▲", "M1.5 10v-5a3.5 3.5 0 0 1 7 0v5z"),
        "v" => Glyph::shape("▼", "M1.5 0v5a3.5 3.5 0 0 0 7 0v-5z"),
        "<" => Glyph::shape("◀", "M10 1.5h-5a3.5 3.5 0 0 0 0 7h5z"),
        ">" => Glyph::shape("▶", "M0 1.5h5a3.5 3.5 0 0 1 0 7h-5z"),
        "#" => Glyph::shape("■", "M1.5 1.5h7v7h-7z"),
        "o" => Glyph::shape("●", "M1.5 5a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0z"),
        _ => Glyph::shape("◆", "M5 1.5l3.5 3.5l-3.5 3.5l-3.5-3.5z"),
    }
}

fn cell_glyph(board: &Board, entries: &Entries, pos: Pos) -> Glyph {
    let revealed = board.get(REVEALED, pos);
    let is_ship @ [_, _, is_lying, ..] = pos.cross().map(|pos| entries.is(SHIP, pos));
    let found = LOOKS.into_iter().find(|(_, looks)| pieces::fits(looks, is_ship)).map(|(piece, _)| piece);
    // A revealed piece keeps its shape, whatever its neighbours hold.
    let found = found.filter(|found| revealed.is_none_or(|piece| piece == found || *piece == Value::Hidden));
    let shape = match found {
        // A middle whose way is known joins its neighbours.
        Some(piece) if piece == MIDDLE.into() => {
            Glyph::shape("■", if is_lying == Some(true) { "M0 1.5h10v7h-10z" } else { "M1.5 0h7v10h-7z" })
        }
        _ => found.as_ref().or(revealed).map(|piece| glyph(&REVEALED.spell(piece))).unwrap_or_default(),
    };
    shape.colour(match (revealed, entries.is(SHIP, pos)) {
        (Some(_), _) => Colour::Ink,
        (None, Some(true)) => Colour::Blue,
        (None, _) => Colour::Grey,
    })
}

/// Draws each cell as the piece that it is, and the fleet under the board.
pub fn ships(board: &Board, entries: &Entries, picture: &mut Picture) {
    for pos in board.size().cells() {
        *picture.cell(pos) = cell_glyph(board, entries, pos);
    }
    let classes = classes(board).map(|(length, count)| match length {
        1 => format!("{count}× ●"),
        2..=9 => format!("{count}× ◀{}▶", "■".repeat(length - 2)),
        _ => format!("{count}× length {length}"),
    });
    // No-break spaces, since SVG would shrink a run of plain ones.
    picture.caption(join(classes, "\u{a0}\u{a0} "));
    let fleet = lengths(board);
    if fleet.len() <= MOST_DRAWN && fleet.iter().all(|&length| length <= 2 * board.size().width) {
        picture.key(fleet.iter().map(|&length| ship(length)).collect());
    }
}

fn ship(length: usize) -> Vec<Glyph> {
    if length == 1 {
        return vec![glyph("o")];
    }
    let middles = std::iter::repeat_n(Glyph::shape("■", "M.5 1.5h9v7h-9z"), length - 2);
    [glyph("<")].into_iter().chain(middles).chain([glyph(">")]).collect()
}
