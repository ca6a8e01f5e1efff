//! Heyawake: shade cells so that no unshaded run crosses two walls.

use crate::genre::*;

const ROOMS: Layer = Layer::rooms("rooms");
const NUMBERS: Layer = Layer::regions("numbers").numbers(0..=puzzlink::LARGEST_NUMBER);

const SHORT_RUNS: &str = "no straight run of unshaded cells crosses two walls";

/// The most cells in a room of a first draft.
const LARGEST_ROOM: usize = 9;

const RULES: &str = "\
    Shade some cells. Shaded cells never share a side, and the unshaded cells stay connected through their sides. A \
    number counts the shaded cells of its room. No straight run of unshaded cells crosses two walls.";

pub fn kind() -> Kind {
    let genre = Genre::new([ROOMS, NUMBERS])
        .shaded_apart()
        .law("a number counts the shaded cells of its room", count(SHADED).in_each(room(ROOMS)).equals(NUMBERS))
        .law(SHORT_RUNS, count(SHADED).in_each(run_across_two_walls(ROOMS)).at_least(1));
    Kind::of("heyawake", "Shade so many cells in each room; no unshaded run crosses two walls", genre)
        .printed_as("Heyawake", RULES)
        .puzzlink(&["heyawake", "heyawacky"], [puzzlink::closed_walls(ROOMS), Codec::layer(NUMBERS, puzzlink::NUMBERS)])
        .pzprv3(|file, board| pzprv3::numbered_rooms(file, board, ROOMS, NUMBERS))
        .climbs(8, lay_out, &[Nudge::Entry, Nudge::Swap])
        .example("https://puzz.link/p?heyawake/6/6/cccctt006vf8g13000k\n")
}

fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    board.set_rooms(ROOMS, &draft.rectangles(LARGEST_ROOM));
    draft.fill(board)
}
