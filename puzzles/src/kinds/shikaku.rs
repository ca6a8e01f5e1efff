//! Shikaku: cut the board into rectangles of given areas.

use crate::genre::*;

const AREAS: Layer = Layer::cells("areas").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().permanent().kept();

/// The most cells in a rectangle that is generated.
const LARGEST_AREA: usize = 12;

const RULES: &str = "\
    Cut the board into rectangles along the lines of the grid. Each rectangle holds exactly one number, which counts \
    its cells.";

pub fn kind() -> Kind {
    Kind::of(
        "shikaku",
        "Cut the board into rectangles, each with one number, its area",
        Genre::new([AREAS]).rectangles(AREAS),
    )
    .printed_as("Shikaku", RULES)
    .puzzlink(&["shikaku"], Codec::layer(AREAS, puzzlink::NUMBERS))
    .pzprv3(|file, board| pzprv3::cells(file, board, AREAS))
    .tatham(tatham::Game::new("rect", "a e#").saved_as("rectangles"), Codec::layer(AREAS, tatham::NUMBERS))
    .climbs(10, lay_out, &[Nudge::Swap])
    .example("https://puzz.link/p?shikaku/6/6/h9j4j6j4o4g1g3g131\n")
}

/// Random rectangles, each with its number in a random cell.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let (size, rectangles) = (draft.size, draft.rectangles(LARGEST_AREA));
    for cells in rectangles.iter() {
        board.set(AREAS, cells[draft.random.below(cells.len())], cells.len())?;
    }
    let owner = |pos| size.contains(pos).then(|| rectangles.number(pos));
    let is_line = |segment: Segment| {
        let [a, b] = segment.squares();
        owner(a) != owner(b)
    };
    Ok(Segments::from_fn(size.corners(), false, is_line).position())
}
