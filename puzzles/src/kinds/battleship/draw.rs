//! The picture of a Battleship board.

use super::{Battleship, Piece, SHIP};
use crate::prelude::*;
use crate::text::join;

/// A larger fleet is only listed.
const MOST_DRAWN: usize = 60;

fn glyph(piece: Piece) -> Glyph {
    match piece {
        Piece::Water => Glyph::shape("~", "M2.4 5.1q1.3-1.7 2.6-.4t2.6-.4v.7q-1.3 1.7-2.6.4t-2.6.4z"),
        Piece::Top => Glyph::shape("▲", "M1.5 10v-5a3.5 3.5 0 0 1 7 0v5z"),
        Piece::Bottom => Glyph::shape("▼", "M1.5 0v5a3.5 3.5 0 0 0 7 0v-5z"),
        Piece::Left => Glyph::shape("◀", "M10 1.5h-5a3.5 3.5 0 0 0 0 7h5z"),
        Piece::Right => Glyph::shape("▶", "M0 1.5h5a3.5 3.5 0 0 1 0 7h-5z"),
        Piece::Middle => Glyph::shape("■", "M1.5 1.5h7v7h-7z"),
        Piece::Single => Glyph::shape("●", "M1.5 5a3.5 3.5 0 0 1 7 0a3.5 3.5 0 0 1-7 0z"),
        Piece::Ship => Glyph::shape("◆", "M5 1.5l3.5 3.5l-3.5 3.5l-3.5-3.5z"),
    }
}

fn cell_glyph(puzzle: &Battleship, position: &Position, pos: Pos) -> Glyph {
    let revealed = puzzle.revealed[pos];
    let is_lying = position.get(pos.step(1, 0)) == Some(&Some(SHIP));
    // A revealed piece keeps its shape, whatever its neighbours hold.
    let found = Piece::at(position, pos).filter(|&found| revealed.is_none_or(|it| it == found || it == Piece::Ship));
    let shape = match found {
        // A middle whose way is known joins its neighbours.
        Some(Piece::Middle) if is_lying => Glyph::shape("■", "M0 1.5h10v7h-10z"),
        Some(Piece::Middle) => Glyph::shape("■", "M1.5 0h7v10h-7z"),
        piece => piece.or(revealed).map(glyph).unwrap_or_default(),
    };
    shape.colour(match (revealed, position[pos]) {
        (Some(_), _) => Colour::Ink,
        (None, Some(SHIP)) => Colour::Blue,
        (None, _) => Colour::Grey,
    })
}

pub fn picture(puzzle: &Battleship, position: &Position) -> Picture {
    let mut picture = Picture::new(Grid::from_fn(puzzle.size(), |pos| cell_glyph(puzzle, position, pos)));
    puzzle.markers.draw(&mut picture, Edge::Right, Edge::Bottom);
    let classes = puzzle.classes().map(|(length, count)| match length {
        1 => format!("{count}× ●"),
        2..=9 => format!("{count}× ◀{}▶", "■".repeat(length - 2)),
        _ => format!("{count}× length {length}"),
    });
    // No-break spaces, since SVG would shrink a run of plain ones.
    picture.caption(join(classes, "\u{a0}\u{a0} "));
    if puzzle.fleet.len() <= MOST_DRAWN && puzzle.fleet.iter().all(|&length| length <= 2 * puzzle.size().width) {
        picture.key(puzzle.fleet.iter().map(|&length| ship(length)).collect());
    }
    picture
}

fn ship(length: usize) -> Vec<Glyph> {
    if length == 1 {
        return vec![glyph(Piece::Single)];
    }
    let middles = std::iter::repeat_n(Glyph::shape("■", "M.5 1.5h9v7h-9z"), length - 2);
    [glyph(Piece::Left)].into_iter().chain(middles).chain([glyph(Piece::Right)]).collect()
}
