//! Ripple Effect: number the rooms, with large numbers far apart.

use crate::genre::*;

const GIVENS: Layer = Layer::cells("givens").numbers(1..=puzzlink::LARGEST_NUMBER).given();
const ROOMS: Layer = Layer::rooms("rooms");

/// The most cells in a room that is generated.
const LARGEST_ROOM: usize = 6;

const RULES: &str = "\
    Fill each room of n cells with the numbers from 1 to n. Where a number stands twice in a row or a column, at \
    least that many cells lie between the two.";

pub fn kind() -> Kind {
    let genre = Genre::new([GIVENS, ROOMS])
        .numbered_rooms(ROOMS)
        .law("equal numbers in a line have at least that many cells between them", apart(reach))
        .lookahead(2);
    Kind::of("ripple", "Number each room from 1; equal numbers in a line have that many cells between them", genre)
        .printed_as("Ripple Effect", RULES)
        .puzzlink(&["ripple"], puzzlink::givens_in_rooms(ROOMS, GIVENS))
        .pzprv3(|file, board| pzprv3::givens_in_rooms(file, board, ROOMS, GIVENS))
        .drafts(8, |draft, board| draft.numbered_rooms(board, ROOMS, LARGEST_ROOM, reach))
        .example("https://puzz.link/p?ripple/5/5/olorn3ui1i3j1g5g1h2g4g1h1g\n")
}

fn reach(number: usize) -> Vec<(isize, isize)> {
    (1..=number.min(Size::LIMIT) as isize).flat_map(|far| [(-far, 0), (far, 0), (0, -far), (0, far)]).collect()
}
