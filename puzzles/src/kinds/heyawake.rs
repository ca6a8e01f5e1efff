//! Heyawake: shade cells so that no unshaded run crosses two walls.

use crate::genre::*;
use std::collections::BTreeSet;

const ROOMS: Layer = Layer::rooms("rooms");
const NUMBERS: Layer = Layer::regions("numbers").numbers(0..=puzzlink::LARGEST_NUMBER);

const SHORT_RUNS: &str = "no straight run of unshaded cells crosses two walls";

/// The most cells in a room that is generated, and in one of an easy puzzle.
const LARGEST_ROOM: usize = 9;
const LARGEST_EASY_ROOM: usize = 6;

const RULES: &str = "\
    Shade some cells. Shaded cells never share a side, and the unshaded cells stay connected through their sides. A \
    number counts the shaded cells of its room. No straight run of unshaded cells crosses two walls.";

pub fn kind() -> Kind {
    let genre = Genre::new([ROOMS, NUMBERS])
        .shaded_apart()
        .law("a number counts the shaded cells of its room", count(SHADED).in_each(room(ROOMS)).equals(NUMBERS))
        .law(SHORT_RUNS, count(SHADED).in_each(run_across_two_walls(ROOMS)).at_least(1))
        .redundant(limit_waste);
    Kind::of("heyawake", "Shade so many cells in each room; no unshaded run crosses two walls", genre)
        .printed_as("Heyawake", RULES)
        .puzzlink(&["heyawake", "heyawacky"], [puzzlink::strict_walls(ROOMS), Codec::layer(NUMBERS, puzzlink::NUMBERS)])
        .pzprv3(|file, board| pzprv3::rooms_with_numbers(file, board, ROOMS, NUMBERS))
        .climbs(8, lay_out, &[Nudge::Entry, Nudge::Swap])
        .example("https://puzz.link/p?heyawake/6/6/cccctt006vf8g13000k\n")
}

/// The n shaded cells of a room have 4n corners. They are a forest with the frame, so they share a corner or touch the
/// frame at most n times, or n - 1 if none can touch it. So they use at least 3n different corners, and one more for
/// each cell on the frame, and a crowded room can leave only a few unused. Hints are clearer without this.
fn limit_waste(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    if !rules.clues_are_fixed() {
        return Ok(());
    }
    let (size, rooms) = (board.size(), board.rooms(ROOMS));
    for room in rooms.iter() {
        let Some(number @ 2..) = board.number(NUMBERS, rooms.place(room[0])) else { continue };
        let corners = BTreeSet::from_iter(room.iter().flat_map(|&pos| pos.up_to(pos.step(1, 1))));
        let on_frame = room.iter().filter(|&&pos| size.sides(pos).count() < 4);
        let mut waste: Vec<Lit> = on_frame.map(|&pos| vars.is(SHADED, pos)).collect();
        let Some(spare) = corners.len().checked_sub(3 * number + usize::from(waste.is_empty())) else {
            rules.require(Lit::FALSE);
            break;
        };
        // With half its corners to spare, the limit costs more than it gives.
        if 2 * spare < corners.len() {
            for corner in corners {
                let cells = corner.around_corner().into_iter().filter(|pos| room.binary_search(pos).is_ok());
                waste.push(!rules.any(cells.map(|pos| vars.is(SHADED, pos))));
            }
            rules.cardinality(waste, 0..=spare)?;
        }
    }
    Ok(())
}

fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let largest = if draft.grade == Grade::Easy { LARGEST_EASY_ROOM } else { LARGEST_ROOM };
    board.set_rooms(ROOMS, &draft.rectangles(largest));
    draft.fill(board)
}
