//! Branch and bound.

use super::{Solution, Solver};
use crate::{Int, Stopped};

/// After this many easy solutions in a row, the search aims twice as far ahead each time.
const CREEP: u32 = 8;
const EASY_CONFLICTS: u64 = 20;

/// Ever better solutions. Made by [`Solver::minimize`] and [`Solver::maximize`].
pub struct Improvements<'a> {
    solver: &'a mut Solver,
    cost: Int,
    /// The cost of the solution that the solver stands at.
    last: Option<i64>,
    /// How many solutions in a row came with hardly a conflict.
    easy: u32,
}

impl Solver {
    /// Solutions of ever lower `cost`; the last before `None` is optimal.
    /// Each bound stays in the model, so later questions see only solutions better than the last.
    pub fn minimize(&mut self, cost: Int) -> Improvements<'_> {
        self.begin();
        Improvements { solver: self, cost, last: None, easy: 0 }
    }

    /// As [`minimize`](Solver::minimize), for ever higher `gain`.
    pub fn maximize(&mut self, gain: Int) -> Improvements<'_> {
        self.minimize(-gain)
    }
}

impl Improvements<'_> {
    /// A solution better than the last, if there is one.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        let solver = &mut *self.solver;
        solver.return_to_root();
        if let Some(cost) = self.last.take() {
            solver.model.require(self.cost.at_most(cost - 1));
            let stride = self.easy.checked_sub(CREEP).map(|doublings| 2 << doublings.min(61));
            solver.aim = stride.map(|stride| self.cost.at_most(cost.saturating_sub(stride)));
        }
        let (conflicts, aim) = (solver.stats.conflicts, solver.aim);
        if !solver.search()? {
            return Ok(None);
        }
        let is_easy =
            solver.stats.conflicts - conflicts <= EASY_CONFLICTS && aim.is_none_or(|aim| solver.model.state.holds(aim));
        self.easy = if is_easy { self.easy + 1 } else { 0 };
        self.last = Some(solver.model.state.min(self.cost));
        solver.guide.note_solution(&solver.model.state);
        Ok(Some(solver.solution()))
    }
}
