//! Nurikabe: islands of given sizes in one sea.

use crate::genre::*;

const LAND: Mark = Mark::background('.', "land");
const SEA: Mark = Mark::new('#', "sea").drawn(|| Glyph::default().dark());
const SIZES: Layer =
    Layer::cells("sizes").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().holding(LAND).permanent().kept();

const ONE_SEA: Rule = Rule::new("the sea is connected").forcing("the sea must stay connected").known_as("escape");
const NO_POOLS: Rule = Rule::new("the sea has no 2x2 block").known_as("no pools");

/// The largest island of a first draft.
const LARGEST_ISLAND: usize = 7;
/// How often each cell of a draft is tried, on average.
const TRIES_PER_CELL: usize = 20;

const RULES: &str = "\
    Shade a sea around islands. Each island has one number, which counts its cells, and shares no side with another \
    island. The sea is connected through the sides of its cells, and has no block of 2x2.";

pub fn kind() -> Kind {
    let genre = Genre::new([SIZES])
        .marks([LAND, SEA])
        .law("a number is the size of its island", islands(LAND, SIZES))
        .law(ONE_SEA, connected(SEA))
        .law(NO_POOLS, count(SEA).in_each(block).at_most(3));
    Kind::of("nurikabe", "Leave an island of each number's size; the sea is connected, and has no 2x2 block", genre)
        .printed_as("Nurikabe", RULES)
        .puzzlink(&["nurikabe"], Codec::layer(SIZES, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, SIZES))
        .climbs(7, lay_out, &[Nudge::Entry, Nudge::Swap])
        .example("4x4\n1...\n..3.\n....\n.3..\n")
}

/// Islands raised from the sea until it has no 2x2 block, each with its number in a random cell.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut is_land = Grid::filled(size, false);
    for _ in 0..TRIES_PER_CELL * size.area() {
        draft.check_limits()?;
        let pos = size.cell(draft.random.below(size.area()));
        let mut changed = is_land.clone();
        changed[pos] = !is_land[pos];
        // Islands grow freely, but shrink or begin only where that leaves the sea no more blocks.
        let grows = changed[pos] && size.sides(pos).any(|side| is_land[side]);
        let is_welcome = grows || pools(&changed) < pools(&is_land) + usize::from(is_land[pos]);
        if is_welcome && is_sound(&changed) {
            is_land = changed;
        }
    }
    if pools(&is_land) > 0 {
        return Err(DraftError::Again);
    }
    for island in Regions::of(&is_land).iter().filter(|cells| is_land[cells[0]]) {
        board.set(SIZES, island[draft.random.below(island.len())], island.len())?;
    }
    Ok(is_land.map(|&is_land| Some(if is_land { LAND } else { SEA }.symbol)))
}

/// How many 2x2 blocks the sea has.
fn pools(is_land: &Grid<bool>) -> usize {
    is_land.size().blocks().filter(|block| block.iter().all(|&pos| !is_land[pos])).count()
}

/// Whether the sea is in one piece, and no island is too large.
fn is_sound(is_land: &Grid<bool>) -> bool {
    let pieces = Regions::of(is_land);
    let (islands, seas): (Vec<&[Pos]>, Vec<&[Pos]>) = pieces.iter().partition(|cells| is_land[cells[0]]);
    seas.len() <= 1 && islands.iter().all(|island| island.len() <= LARGEST_ISLAND)
}
