//! Country Road: one loop that passes through each room once.

use crate::genre::*;
use std::collections::BTreeMap;

const ROOMS: Layer = Layer::rooms("rooms");
const NUMBERS: Layer = Layer::regions("numbers").numbers(0..=puzzlink::LARGEST_NUMBER);

const ONCE: Rule =
    Rule::new("the loop enters and leaves each room once").forcing("the loop crosses the walls of {place} just twice");
const ONE_DOOR: Rule = Rule::new("the loop goes from one room to another at most once");
const ONE_STRETCH: Rule = Rule::new("the cells of a room that are on the loop are one stretch");
const NO_GAP: &str = "of two cells across a wall, one is on the loop";

/// The cells of the loop in a room of a first draft, on average.
const STRETCH: usize = 3;

const RULES: &str = "\
    Draw one loop from cell to cell that never touches or crosses itself, and passes through each room exactly once. \
    A number counts the cells of its room that are on the loop. Two cells on both sides of a wall are never both off \
    the loop.";

pub fn kind() -> Kind {
    let genre = Genre::new([ROOMS, NUMBERS])
        .one_loop(Size::centres)
        .law(ONCE, count(Lines).in_each(doors(ROOMS)).exactly(2))
        .law("a number counts the cells of its room on the loop", count(Visits).in_each(room(ROOMS)).equals(NUMBERS))
        .law(NO_GAP, count(Visits).in_each(pair_across_wall(ROOMS)).at_least(1))
        .redundant(pass_once);
    Kind::of("country", "Draw one loop that passes through each room once; a number counts its cells there", genre)
        .printed_as("Country Road", RULES)
        .puzzlink(&["country"], [puzzlink::strict_walls(ROOMS), Codec::layer(NUMBERS, puzzlink::NUMBERS)])
        .pzprv3(|file, board| pzprv3::rooms_with_numbers(file, board, ROOMS, NUMBERS))
        .climbs(8, lay_out, &[Nudge::Copy, Nudge::Flip])
        .example("https://puzz.link/p?country/6/6/khbnlgfvqk4ui4g56h3g\n")
}

/// What follows from passing through each of three rooms or more just once.
fn pass_once(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    let rooms = board.rooms(ROOMS);
    if rooms.iter().len() < 3 {
        return Ok(());
    }
    let mut lines_between: BTreeMap<[Place; 2], Vec<Lit>> = BTreeMap::new();
    for [a, b] in board.size().side_pairs() {
        let [a_room, b_room] = [a, b].map(|pos| rooms.place(pos));
        lines_between.entry([a_room.min(b_room), a_room.max(b_room)]).or_default().push(vars.lines().between(a, b));
    }
    for ([room, other], lines) in lines_between {
        if room != other {
            rules.rule(ONE_DOOR).no_adjacent([lines]);
        } else if let Some(count) = board.number(NUMBERS, room).and_then(|cells| cells.checked_sub(1)) {
            rules.rule_with(ONE_STRETCH, [board.clue(NUMBERS, room)]).cardinality(lines, count..=count)?;
        }
    }
    Ok(())
}

/// A loop that is cut into stretches, each with a room. Each piece of the rest joins a room beside it.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let lines = draft.random_loop(size.centres())?;
    let is_off = |pos| !lines.at(pos).contains(&true);
    let is_uncut =
        Segments::from_fn(size.centres(), false, |segment| lines[segment] && draft.random.below(STRETCH) > 0);
    let pieces = Regions::joining(size, |a, b| is_uncut.between(a, b) || (is_off(a) && is_off(b)));
    let mut owners = Grid::from_fn(size, |pos| pieces.number(pos));
    for cells in pieces.iter().filter(|cells| is_off(cells[0])) {
        let beside: Vec<Pos> = cells.iter().flat_map(|&pos| size.sides(pos)).filter(|&side| !is_off(side)).collect();
        let owner = owners[draft.random.pick(&beside).ok_or(DraftError::Again)?];
        cells.iter().for_each(|&pos| owners[pos] = owner);
    }
    board.set_rooms(ROOMS, &Regions::of(&owners));
    Ok(lines.position())
}
