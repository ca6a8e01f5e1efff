//! Repairing a draft: hill climbing toward one answer, and then toward the wanted grade.

use super::reasoning::Prover;
use crate::engine::{Config, Limits, Model, Random, Stopped};
use crate::prelude::*;
use crate::{Grade, Session};
use std::cmp::Reverse;

/// How many changes are tried for each cell of the board, before the draft is given up. A fresh draft does
/// better than a long climb.
const NUDGES_PER_CELL: usize = 10;

/// After so many refused changes in a row, the next is kept whatever it does, to leave a local optimum.
const PATIENCE: usize = 20;

/// Changes are judged several at a time while they are kept: up to one for so many cells in doubt, or of the board.
const DOUBTS_PER_CHANGE: usize = 4;
const CELLS_PER_CHANGE: usize = 16;

/// The conflicts allowed for finding the cells in which a draft's answers differ.
const CONFLICTS: u64 = 2_000;

/// A puzzle in the making, which knows one of its answers and can be changed a little.
/// See [`Kind::climber`].
pub trait Sketch: Clone + 'static {
    /// The puzzle as it stands. It has an answer.
    fn puzzle(&self) -> Box<dyn Puzzle>;

    /// Makes a small random change at or near a cell of the board, where the puzzle is still in doubt.
    /// If it returns false, the changed sketch is thrown away.
    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool;
}

/// How far a puzzle is from what is wanted. The nearer ones come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Distance {
    Arrived,
    /// The more steps it takes that are not easy, the nearer it is.
    TooEasy(Reverse<usize>),
    /// The reasoning of the grade leaves so many values of cells open.
    TooHard(usize),
    /// Its answers differ in so many cells.
    Ambiguous(usize),
}

/// Changes a sketch, and keeps each change that takes it no further from its goal.
pub(crate) fn climb<S: Sketch>(mut sketch: S, draft: &mut Draft) -> Result<Box<dyn Puzzle>, DraftError> {
    if draft.starts_easy {
        sketch = climb_to(Grade::Easy, sketch, draft)?;
    }
    Ok(climb_to(draft.grade, sketch, draft)?.puzzle())
}

fn climb_to<S: Sketch>(grade: Grade, mut sketch: S, draft: &mut Draft) -> Result<S, DraftError> {
    let limits = draft.limits;
    let (mut distance, mut doubts) = judge(&*sketch.puzzle(), grade, limits)?;
    let (mut refusals, mut stride) = (0, 1);
    for _ in 0..NUDGES_PER_CELL * draft.size.area() {
        if distance == Distance::Arrived {
            return Ok(sketch);
        }
        let Some(changed) = nudged(&sketch, stride, &doubts, draft) else { continue };
        let (new_distance, new_doubts) = judge(&*changed.puzzle(), grade, limits)?;
        let is_kept = new_distance <= distance;
        let longest =
            1 + if doubts.is_empty() { draft.size.area() / CELLS_PER_CHANGE } else { doubts.len() / DOUBTS_PER_CHANGE };
        stride = if is_kept { 2 * stride } else { stride / 2 }.clamp(1, longest);
        refusals += 1;
        if is_kept || refusals > PATIENCE {
            refusals = 0;
            (sketch, distance, doubts) = (changed, new_distance, new_doubts);
        }
    }
    Err(DraftError::Again)
}

/// The sketch after so many tries at a change, each near a doubt if there is any. It is `None` if all fail.
fn nudged<S: Sketch>(sketch: &S, tries: usize, doubts: &[Pos], draft: &mut Draft) -> Option<S> {
    let mut latest: Option<S> = None;
    for _ in 0..tries {
        let anywhere = draft.size.cell(draft.random.below(draft.size.area()));
        let near = draft.random.pick(doubts).unwrap_or(anywhere);
        let mut changed = latest.as_ref().unwrap_or(sketch).clone();
        if changed.nudge(near, &mut draft.random) {
            latest = Some(changed);
        }
    }
    latest
}

/// A puzzle's distance, and the cells that are to blame. Below extreme, what the reasoning fills has one answer.
fn judge(puzzle: &dyn Puzzle, grade: Grade, limits: &Limits) -> Result<(Distance, Vec<Pos>), Failure> {
    if grade == Grade::Extreme {
        let doubts = open_cells(puzzle, &shared_by_all_answers(puzzle, limits)?);
        if !doubts.is_empty() {
            return Ok((Distance::Ambiguous(doubts.len()), doubts));
        }
    }
    let most = grade.min(Grade::Hard);
    let mut prover = Prover::with_every_clue(puzzle, most, limits)?;
    let (hardest, steps) = prover.exhaust_in_turn(most)?;
    Ok(match (prover.is_solved()?, grade) {
        (true, _) if hardest < grade => (Distance::TooEasy(Reverse(steps)), Vec::new()),
        (true, _) | (false, Grade::Extreme) => (Distance::Arrived, Vec::new()),
        (false, _) => {
            (Distance::TooHard(prover.tracer.open_fills().len()), open_cells(puzzle, &prover.tracer.position()))
        }
    })
}

/// The cells that all answers share; none if they are too hard to find.
fn shared_by_all_answers(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Position, Failure> {
    let mut session = Session::with(puzzle, Config::default(), limits.clone().with_conflicts(CONFLICTS), Model::new())?;
    match session.common() {
        Ok(Some(common)) => Ok(common),
        Ok(None) | Err(Stopped::Conflicts) => Ok(Grid::filled(puzzle.size(), None)),
        Err(stopped) => Err(stopped.into()),
    }
}

/// The cell of the board at each open place of the answer grid.
fn open_cells(puzzle: &dyn Puzzle, position: &Position) -> Vec<Pos> {
    let (open, lattice) = (position.iter().filter(|(_, symbol)| symbol.is_none()), puzzle.lattice());
    open.map(|(place, _)| lattice.map_or(place, |lattice| lattice.cell_near(place))).collect()
}
