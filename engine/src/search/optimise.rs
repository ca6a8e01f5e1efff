//! Branch and bound.

use super::{Solution, Solver};
use crate::int::{Base, Fact};
use crate::{Int, Lit, State, Stopped};

/// Ever better solutions. Made by [`Solver::minimize`] and [`Solver::maximize`].
pub struct Improvements<'a> {
    solver: &'a mut Solver,
    cost: Int,
    /// The cost of the solution that the solver stands at.
    last: Option<i64>,
}

/// The best solution so far, which the search steers towards.
pub(super) struct Best {
    lits: Vec<bool>,
    sides: Vec<i64>,
}

impl Best {
    fn of(state: &State) -> Best {
        Best {
            lits: (0..state.lit_count()).map(|index| state.trail.holds(Lit::from_index(index))).collect(),
            sides: state.bounds.sides().map(|side| state.bounds.lower(side)).collect(),
        }
    }

    /// The value of a positive literal, even of a bound made since.
    pub fn value(&self, lit: Lit, state: &State) -> Option<bool> {
        let by_bound = || state.bounds.meaning(lit).map(|bound| self.sides[bound.side.index()] >= bound.value);
        self.lits.get(lit.index()).copied().or_else(by_bound)
    }

    pub fn int(&self, x: Int) -> Option<i64> {
        let Base::Side(side) = x.base else { return None };
        Some(self.sides[side.index()] + x.offset)
    }
}

impl Solver {
    /// Solutions of ever lower `cost`; the last before `None` is optimal.
    /// Each bound stays in the model, so later questions see only solutions better than the last.
    pub fn minimize(&mut self, cost: Int) -> Improvements<'_> {
        self.begin();
        Improvements { solver: self, cost, last: None }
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
            let better: Fact = self.cost.at_most(cost - 1).resolve();
            let better = solver.model.state.lit(better);
            solver.model.fix(better);
        }
        if !solver.search()? {
            return Ok(None);
        }
        self.last = Some(solver.model.state.min(self.cost));
        solver.best = Some(Best::of(&solver.model.state));
        Ok(Some(solver.solution()))
    }
}
