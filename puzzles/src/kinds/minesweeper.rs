//! Minesweeper on paper: find all the mines from the numbers.

use crate::genre::*;

const MINE: Mark = Mark::new('*', "a mine").drawn(|| {
    let spiked_ball = "M2.4 5a2.6 2.6 0 0 1 5.2 0a2.6 2.6 0 0 1-5.2 0zM4.6 1.3h.8v7.4h-.8zM1.3 4.6h7.4v.8h-7.4z";
    Glyph::shape("✱", spiked_ball).colour(Colour::Blue)
});

const NUMBERS: Layer = Layer::cells("numbers").numbers(0..=8).or_hidden().holding(EMPTY);

/// One in so many cells of a draft has a mine.
const MINE_ODDS: usize = 3;

const RULES: &str = "\
    Put mines in some cells that have no number. A number counts the mines in the eight cells around it.";

pub fn kind() -> Kind {
    let genre = Genre::new([NUMBERS])
        .marks([EMPTY, MINE])
        .law("a number counts the mines around it", count(MINE).in_each(neighbours).equals(NUMBERS));
    Kind::of("minesweeper", "Find the mines; a number counts those in the eight cells around it", genre)
        .printed_as("Minesweeper", RULES)
        .puzzlink(&["mines"], Codec::layer(NUMBERS, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, NUMBERS))
        .drafts(10, lay_out)
        .example("5x5\n. . 0 . .\n2 . 3 . 3\n2 . . . .\n2 . . 4 3\n. . . . 1\n")
}

/// Random mines. Each has an empty cell beside it, as otherwise no number could tell of it.
fn lay_out(draft: &mut Draft, _: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut is_mine = Grid::from_fn(size, |_| draft.random.below(MINE_ODDS) == 0);
    for pos in size.cells() {
        is_mine[pos] &= size.sides(pos).any(|side| !is_mine[side]);
    }
    Ok(is_mine.map(|&is_mine| Some(if is_mine { MINE } else { EMPTY }.symbol)))
}
