//! Slitherlink: one loop along the sides of the cells.

mod techniques;

use crate::genre::*;
use crate::techniques::inside_and_outside;

const NUMBERS: Layer = Layer::cells("numbers").numbers(0..=4).or_hidden();

const RULES: &str = "\
    Join neighbouring dots to draw one loop that never touches or crosses itself. A number counts the sides of its \
    cell that are on the loop.";

pub fn kind() -> Kind {
    let genre = Genre::new([NUMBERS])
        .one_loop(Size::corners)
        .law("a number counts the lines around it", count(Lines).in_each(outline).equals(NUMBERS))
        .techniques(Grade::Medium, techniques::add)
        .techniques(Grade::Hard, inside_and_outside)
        .lookahead(3);
    Kind::of("slitherlink", "Draw one loop along the cells' sides; a number counts the lines around it", genre)
        .printed_as("Slitherlink", RULES)
        .puzzlink(&["slither", "slitherlink"], Codec::layer(NUMBERS, puzzlink::SMALL_NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, NUMBERS))
        .tatham(tatham::Game::new("loopy", "de dn dt dh").with("t0"), Codec::layer(NUMBERS, tatham::DIGITS))
        .drafts(7, |draft, board| draft.answer(board))
        .example("5x5\n.221.\n21..3\n..203\n1...3\n..32.\n")
}
