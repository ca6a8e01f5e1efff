//! Optimisation: several strategies that take turns in one solver, and share what it learns.

mod branch_and_bound;
mod core_guided;
mod neighbourhoods;
mod objective_first;
mod searchers;
mod shared;
mod strategy;
mod turns;

pub(super) use searchers::Searchers;
pub(super) use shared::Bounding;
pub use strategy::Strategy;

use super::goal::Goal;
use super::{Solution, Solver};
use crate::{Int, Stats, Stopped};
use shared::Shared;
use turns::Turns;

/// Ever better solutions. Made by [`Solver::minimize`] and [`Solver::maximize`].
pub struct Improvements<'a> {
    solver: &'a mut Solver,
    shared: Shared,
    turns: Turns,
}

impl Solver {
    /// Solutions of ever lower `cost`; the last before `None` is optimal.
    /// Each bound stays in the model, so later questions see only solutions better than the last.
    /// [`best`](Solver::best) leaves none.
    pub fn minimize(&mut self, cost: Int) -> Improvements<'_> {
        self.optimise(cost, false, Bounding::Permanent)
    }

    /// As [`minimize`](Solver::minimize), for ever higher `gain`.
    pub fn maximize(&mut self, gain: Int) -> Improvements<'_> {
        self.optimise(gain, true, Bounding::Permanent)
    }

    pub(super) fn optimise(&mut self, objective: Int, maximizes: bool, bounding: Bounding) -> Improvements<'_> {
        self.begin_question();
        self.begin_search(Goal::Best { leap: None });
        let shared = Shared::new(self, objective, maximizes, bounding);
        Improvements { turns: Turns::new(self), shared, solver: self }
    }
}

impl Improvements<'_> {
    /// A solution better than the last, if there is one.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        let found = self.turns.improve(&mut self.shared, self.solver);
        self.shared.drop_assumptions(self.solver);
        Ok(found?.then(|| self.solver.solution()))
    }

    /// No solution has an objective better than this. Once the optimum is proved, it is that.
    pub fn bound(&self) -> i64 {
        self.shared.objective_bound()
    }

    /// As [`Solver::stats`].
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }
}
