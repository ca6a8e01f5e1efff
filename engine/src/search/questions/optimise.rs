//! Branch and bound.

use crate::search::goal::Goal;
use crate::search::{Solution, Solver};
use crate::{Atom, Int, Stats, Stopped};

/// An improvement that takes no more conflicts than this is easy.
const EASY_CONFLICTS: u64 = 20;

/// Ever better solutions. Made by [`Solver::minimize`] and [`Solver::maximize`].
pub struct Improvements<'a> {
    solver: &'a mut Solver,
    cost: Int,
    bounding: Bounding,
    /// The cost of the solution that the solver stands at.
    last_cost: Option<i64>,
    /// How many easy improvements there have been in a row.
    easy_streak: u32,
}

/// How the search is kept from solutions that are no better than the last.
#[derive(Clone, Copy)]
pub(super) enum Bounding {
    /// By a bound in the model.
    Permanent,
    /// By one more assumption, after the caller's so many.
    Assumed { after: usize },
}

impl Solver {
    /// Solutions of ever lower `cost`; the last before `None` is optimal.
    /// Each bound stays in the model, so later questions see only solutions better than the last.
    /// [`best`](Solver::best) leaves none.
    pub fn minimize(&mut self, cost: Int) -> Improvements<'_> {
        self.branch_and_bound(cost, Bounding::Permanent)
    }

    /// As [`minimize`](Solver::minimize), for ever higher `gain`.
    pub fn maximize(&mut self, gain: Int) -> Improvements<'_> {
        self.minimize(-gain)
    }

    pub(super) fn branch_and_bound(&mut self, cost: Int, bounding: Bounding) -> Improvements<'_> {
        self.begin_question();
        self.begin_search(Goal::Best { leap: None });
        Improvements { solver: self, cost, bounding, last_cost: None, easy_streak: 0 }
    }
}

impl Improvements<'_> {
    /// A solution better than the last, if there is one.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        self.solver.return_to_root();
        let mut leap = None;
        if let Some(cost) = self.last_cost.take() {
            self.demand_cost_below(cost);
            leap = self.leap_from(cost);
        }
        let solver = &mut *self.solver;
        solver.goal = Goal::Best { leap };
        let conflicts_before = solver.stats.conflicts;
        if !solver.search()? {
            return Ok(None);
        }
        let state = &solver.model.state;
        let is_easy =
            solver.stats.conflicts - conflicts_before <= EASY_CONFLICTS && leap.is_none_or(|leap| state.holds(leap));
        self.easy_streak = if is_easy { self.easy_streak + 1 } else { 0 };
        self.last_cost = Some(state.min(self.cost));
        solver.brancher.target.on_solution(state);
        Ok(Some(solver.solution()))
    }

    /// As [`Solver::stats`].
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }

    fn demand_cost_below(&mut self, cost: i64) {
        let bound = self.solver.model.lit(self.cost.at_most(cost - 1));
        match self.bounding {
            Bounding::Permanent => self.solver.model.clause([bound]),
            Bounding::Assumed { after } => {
                self.solver.assumptions.truncate(after);
                self.solver.assumptions.push(bound);
            }
        }
    }

    /// So that the cost does not creep across a wide domain, a long streak aims twice as far ahead each time.
    fn leap_from(&self, cost: i64) -> Option<Atom> {
        let doublings = self.easy_streak.checked_sub(self.solver.model.tuning.easy_improvements)?;
        let stride = 2i64.saturating_pow(doublings + 1).min(Int::LIMIT);
        Some(self.cost.at_most(cost.saturating_sub(stride)))
    }
}
