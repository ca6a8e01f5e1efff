//! Random islands. As in published puzzles, few have just one cell: those give too much away.

use super::{LAND, SEA, SIZES};
use crate::engine::Random;
use crate::genre::*;

/// The largest island of a first draft, and of a puzzle.
const LARGEST_AT_FIRST: usize = 4;
const LARGEST_ISLAND: usize = 9;
/// There may be one island of one cell, and another for each so many cells of the board.
const CELLS_PER_SINGLE: usize = 80;
/// How often each cell of a draft may be tried, on average.
const TRIES_PER_CELL: usize = 200;
/// One in so many of the changes that add a flaw is kept, to get out of a dead end.
const SETBACK_ODDS: usize = 30;

/// Islands raised from the sea until it has no flaw, each with its number in a random cell.
pub fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let mut is_land = Grid::filled(size, false);
    let mut flaw_count = flaws(&is_land);
    for _ in 0..TRIES_PER_CELL * size.area() {
        if flaw_count == 0 {
            number_islands(board, &is_land, &mut draft.random);
            return Ok(position(&is_land));
        }
        draft.check_limits()?;
        let changed = flipped(&is_land, size.cell(draft.random.below(size.area())), &mut draft.random);
        let new_count = flaws(&changed);
        let is_welcome =
            new_count <= flaw_count || (new_count == flaw_count + 1 && draft.random.below(SETBACK_ODDS) == 0);
        if is_welcome && is_sound(&changed, LARGEST_AT_FIRST) {
            (is_land, flaw_count) = (changed, new_count);
        }
    }
    Err(DraftError::Again)
}

/// Changes the shore at a cell. Islands may part or join.
pub fn reshape(board: &mut Board, answer: &mut Position, pos: Pos, random: &mut Random) -> Option<()> {
    let is_land = flipped(&answer.map(|&cell| cell == Some(LAND.symbol)), pos, random);
    (flaws(&is_land) == 0 && is_sound(&is_land, LARGEST_ISLAND)).then(|| {
        number_islands(board, &is_land, random);
        *answer = position(&is_land);
    })
}

/// The land with a cell flooded or raised, and perhaps one that touches it too.
fn flipped(is_land: &Grid<bool>, pos: Pos, random: &mut Random) -> Grid<bool> {
    let other = random.pick(&is_land.size().around(pos)).filter(|_| random.below(2) == 0);
    let mut flipped = is_land.clone();
    [pos].into_iter().chain(other).for_each(|cell| flipped[cell] = !is_land[cell]);
    flipped
}

fn position(is_land: &Grid<bool>) -> Position {
    is_land.map(|&is_land| Some(if is_land { LAND } else { SEA }.symbol))
}

/// Moves the number of an island to one of its cells.
pub fn move_number(board: &mut Board, answer: &mut Position, pos: Pos, _: &mut Random) -> Option<()> {
    (answer[pos] == Some(LAND.symbol) && !board.has(SIZES, pos)).then_some(())?;
    Regions::of(answer).cells(pos).iter().for_each(|&cell| board.clear(SIZES, cell));
    board.set(SIZES, pos, Value::Hidden).ok()
}

/// Leaves each island one number, where it was if there was any.
fn number_islands(board: &mut Board, is_land: &Grid<bool>, random: &mut Random) {
    for cells in Regions::of(is_land).iter() {
        let numbered = cells.iter().copied().find(|&pos| board.has(SIZES, pos));
        cells.iter().for_each(|&pos| board.clear(SIZES, pos));
        if is_land[cells[0]] {
            board.put(SIZES, numbered.unwrap_or_else(|| cells[random.below(cells.len())]), Value::Number(cells.len()));
        }
    }
}

/// The 2x2 blocks of the sea, and the islands of one cell that are too many.
fn flaws(is_land: &Grid<bool>) -> usize {
    let size = is_land.size();
    let pools = size.blocks().filter(|block| block.iter().all(|&pos| !is_land[pos])).count();
    let singles = size.cells().filter(|&pos| is_land[pos] && size.sides(pos).all(|side| !is_land[side])).count();
    pools + singles.saturating_sub(1 + size.area() / CELLS_PER_SINGLE)
}

/// Whether the sea is in one piece, and no island is too large.
fn is_sound(is_land: &Grid<bool>, largest: usize) -> bool {
    let pieces = Regions::of(is_land);
    let (islands, seas): (Vec<&[Pos]>, Vec<&[Pos]>) = pieces.iter().partition(|cells| is_land[cells[0]]);
    seas.len() <= 1 && islands.iter().all(|island| island.len() <= largest)
}
