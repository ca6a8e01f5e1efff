//! Random Battleship boards, and the fleets for them.

use super::FLEET;
use crate::genre::*;

pub fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let fleet = match draft.option("fleet") {
        Some(text) => parse_fleet(text)?,
        None => customary_fleet(size),
    };
    if !may_fit(&fleet, size) {
        return Err(DraftError::refuse(format_args!("the fleet does not fit on a {size} board")));
    }
    board.set(FLEET, Place::Board, Value::List(fleet))?;
    draft.fill(board)
}

/// A quick test that every fleet that fits passes.
fn may_fit(fleet: &[usize], size: Size) -> bool {
    // With half a cell of water all round, ships tile part of a board one larger each way.
    let room = (size.width + 1) * (size.height + 1);
    fleet.iter().all(|&length| length <= size.width.max(size.height))
        && fleet.iter().map(|length| 2 * (length + 1)).sum::<usize>() <= room
}

/// A staircase up to 3 on 6x6, 4 from 8x8, 5 from 12x12, and so on.
fn customary_fleet(size: Size) -> Vec<usize> {
    /// The areas from which the longest ship grows by a cell.
    const AREAS: [usize; 7] = [9, 36, 64, 144, 324, 576, 900];
    let longest = 1 + AREAS.iter().filter(|&&area| size.area() >= area).count();
    let shorter_side = size.width.min(size.height);
    staircase(longest.min(shorter_side + 1))
}

/// One ship of the longest length, two of the next, and so on.
pub fn staircase(longest: usize) -> Vec<usize> {
    (1..=longest).flat_map(|count| vec![longest + 1 - count; count]).collect()
}

fn parse_fleet(text: &str) -> Result<Vec<usize>, DraftError> {
    let words = text.split([',', ' ']).filter(|word| !word.is_empty());
    let fleet: Option<Vec<usize>> = words.map(|word| word.parse().ok()).collect();
    let fleet = fleet.filter(|fleet| !fleet.is_empty() && !fleet.contains(&0));
    fleet.ok_or_else(|| DraftError::refuse(format_args!("--fleet: expected lengths such as 4,3,3,2, found `{text}`")))
}
