//! Random Kakuro: blocks that a half turn leaves the same, and digits between them.

use super::{Kakuro, Square, value};
use crate::engine::Random;
use crate::prelude::*;

/// Blocks are added to break up the runs that are longer than this.
const LONG_RUN: usize = 5;

/// The most cells that one added block may take with it.
const MOST_BLOCKS_AT_ONCE: usize = 6;

#[derive(Clone)]
pub struct Digits {
    /// A block has none.
    digits: Grid<Option<usize>>,
}

pub fn draw(draft: &mut Draft) -> Result<Digits, DraftError> {
    let size = draft.size;
    if size.width.min(size.height) < 2 {
        return Err(DraftError::refuse("a Kakuro has at least two cells each way"));
    }
    let mut is_white = Grid::filled(size, true);
    let mut cells: Vec<Pos> = size.cells().collect();
    draft.random.shuffle(&mut cells);
    for pos in cells {
        draft.check_limits()?;
        if size.runs(|pos| is_white[pos]).iter().any(|(_, run)| run.len() > LONG_RUN && run.contains(&pos)) {
            is_white = with_block(&is_white, pos).unwrap_or(is_white);
        }
    }
    if size.runs(|pos| is_white[pos]).iter().any(|(_, run)| run.len() > 9) {
        return Err(DraftError::Again);
    }
    let answer = draft.fill(&board(&is_white, |_| None))?;
    Ok(Digits { digits: answer.map(|cell| cell.and_then(value)) })
}

/// The board with one more block, its opposite, and those that keep any run from being one cell long; if the
/// white cells stay in one piece.
fn with_block(before: &Grid<bool>, block: Pos) -> Option<Grid<bool>> {
    let size = before.size();
    let mut is_white = before.clone();
    let mut next = Some(block);
    for _ in 0..MOST_BLOCKS_AT_ONCE / 2 {
        let Some(pos) = next else { break };
        (is_white[pos], is_white[size.opposite(pos)]) = (false, false);
        next = size.runs(|pos| is_white[pos]).into_iter().find(|(_, run)| run.len() == 1).map(|(_, run)| run[0]);
    }
    let pieces = Regions::of(&is_white).iter().filter(|cells| is_white[cells[0]]).count();
    (next.is_none() && pieces == 1).then_some(is_white)
}

/// The puzzle with these white cells, in which `sum` gives the clue of each run.
fn board(is_white: &Grid<bool>, sum: impl Fn(&[Pos]) -> Option<usize>) -> Kakuro {
    let size = is_white.size();
    let mut board = Grid::from_fn(Size { width: size.width + 1, height: size.height + 1 }, |printed_at| {
        if is_white.get(printed_at.step(-1, -1)) == Some(&true) {
            Square::White
        } else {
            Square::Block { down: None, across: None }
        }
    });
    for (line, run) in size.runs(|pos| is_white[pos]) {
        let is_across = matches!(line, Line::Row(_));
        let printed_at = if is_across { run[0].step(0, 1) } else { run[0].step(1, 0) };
        if let Square::Block { down, across } = &mut board[printed_at] {
            *(if is_across { across } else { down }) = sum(&run);
        }
    }
    Kakuro { board }
}

impl Sketch for Digits {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(board(&self.digits.map(Option::is_some), |run| run.iter().map(|&pos| self.digits[pos]).sum()))
    }

    /// Changes a digit to one that its runs do not have.
    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        let runs = self.digits.size().runs(|pos| self.digits[pos].is_some());
        let in_sight: Vec<Pos> =
            runs.into_iter().filter(|(_, run)| run.contains(&near)).flat_map(|(_, run)| run).collect();
        let free: Vec<usize> =
            (1..=9).filter(|&digit| in_sight.iter().all(|&pos| self.digits[pos] != Some(digit))).collect();
        self.digits[near] = self.digits[near].and(random.pick(&free));
        self.digits[near].is_some()
    }
}
