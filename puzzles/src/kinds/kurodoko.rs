//! Kurodoko: shade cells so that each number sees that many.

use crate::genre::*;

const NUMBERS: Layer =
    Layer::cells("numbers").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().holding(UNSHADED).styled(Glyph::circled);

const RULES: &str = "\
    Shade some cells that have no number. Shaded cells never share a side, and the unshaded cells stay connected \
    through their sides. A number counts its own cell and those that it sees along its row and column, up to a shaded \
    cell.";

pub fn kind() -> Kind {
    let genre =
        Genre::new([NUMBERS]).shaded_apart().law("a number counts the cells that it sees", sees(UNSHADED, NUMBERS));
    Kind::of("kurodoko", "Shade cells that share no side; a number counts the unshaded cells that it sees", genre)
        .printed_as("Kurodoko", RULES)
        .puzzlink(&["kurodoko"], Codec::layer(NUMBERS, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, NUMBERS))
        .tatham(tatham::Game::new("range", ""), Codec::layer(NUMBERS, tatham::NUMBERS))
        .drafts(9, |draft, board| draft.fill(board))
        .example("5x5\n. 2 . . .\n. . . 7 .\n. . . . 6\n. 4 . . .\n. . . 3 .\n")
}
