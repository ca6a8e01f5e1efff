//! Norinori: shade dominoes, two cells in each room.

use crate::genre::*;

const ROOMS: Layer = Layer::rooms("rooms");

const DOMINOES: &str = "each shaded cell shares a side with just one other";

const RULES: &str = "\
    Shade two cells in each room. Each shaded cell shares a side with exactly one other, in its own room or not.";

pub fn kind() -> Kind {
    let genre = Genre::new([ROOMS])
        .marks([UNSHADED, SHADED])
        .law("each room has two shaded cells", count(SHADED).in_each(room(ROOMS)).exactly(2).under(ROOMS))
        .law(DOMINOES, pattern(SHADED, Pos::cross, has_one_partner).everywhere());
    Kind::of("norinori", "Shade dominoes that share no side, with two shaded cells in each room", genre)
        .printed_as("Norinori", RULES)
        .puzzlink(&["norinori"], puzzlink::walls(ROOMS))
        .pzprv3(|file, board| pzprv3::rooms(file, board, ROOMS))
        .climbs(8, lay_out, &[Nudge::CopyAndSolve])
        .example("https://puzz.link/p?norinori/6/6/iss4km6071g3\n")
}

fn has_one_partner([is_shaded, sides @ ..]: [bool; 5]) -> bool {
    !is_shaded || sides.into_iter().filter(|&side| side).count() == 1
}

/// Dominoes wherever they still fit, and then rooms around two shaded cells each.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let mut answer = Grid::filled(draft.size, Some(UNSHADED.symbol));
    for pair in draft.shuffled(draft.size.side_pairs()) {
        if pair.into_iter().flat_map(Pos::cross).all(|pos| answer.get(pos) != Some(&Some(SHADED.symbol))) {
            pair.into_iter().for_each(|pos| answer[pos] = Some(SHADED.symbol));
        }
    }
    board.set_rooms(ROOMS, &draft.rooms_with(2, SHADED, &answer)?);
    Ok(answer)
}
