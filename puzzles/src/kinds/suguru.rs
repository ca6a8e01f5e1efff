//! Suguru: number the rooms, so that no equal numbers touch.

use crate::genre::*;

const GIVENS: Layer = Layer::cells("givens").numbers(1..=puzzlink::LARGEST_NUMBER).given();
const ROOMS: Layer = Layer::rooms("rooms");

/// The most cells in a room that is generated.
const LARGEST_ROOM: usize = 5;

const RULES: &str = "\
    Fill each room of n cells with the numbers from 1 to n. Equal numbers never touch, not even at a corner.";

pub fn kind() -> Kind {
    let genre =
        Genre::new([GIVENS, ROOMS]).numbered_rooms(ROOMS).law("equal numbers do not touch", apart(reach)).lookahead(2);
    Kind::of("suguru", "Number each room from 1; equal numbers do not touch, even at a corner", genre)
        .printed_as("Suguru", RULES)
        .puzzlink(&["suguru"], puzzlink::givens_in_rooms(ROOMS, GIVENS))
        .pzprv3(|file, board| pzprv3::givens_in_rooms(file, board, ROOMS, GIVENS))
        .drafts(7, |draft, board| draft.numbered_rooms(board, ROOMS, LARGEST_ROOM, reach))
        .example("https://puzz.link/p?suguru/5/5/kl26e1v44g23h5i1h1n1h\n")
}

fn reach(_: usize) -> Vec<(isize, isize)> {
    vec![(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]
}
