//! Optimisation: several strategies that take turns with one solver, and share what it learns.

mod ascent;
mod best;
mod branch_and_bound;
mod core_guided;
mod exchange;
mod linear_cost;
mod local_search;
mod neighbourhoods;
mod objective_first;
mod portfolio;
mod precedences;
mod relaxation;
mod shared;
mod strategy;
mod turns;

pub use best::{Best, Objective};
pub use portfolio::{Finish, Portfolio};

use crate::{SolveError, Solver, Stopped};
use shared::{Bounding, Shared};
use turns::Turns;

impl Solver {
    /// The best solution under the assumptions; `None` if there is no solution. Later questions
    /// still see every solution.
    ///
    /// If a limit ends the search after a solution was found, the result is that solution, and
    /// [`Best::is_optimal`] is false.
    ///
    /// The expression is [defined](crate::Model::define) as a variable, which stays in the model. To
    /// optimise one many times, define it once and pass the variable.
    ///
    /// ```
    /// use cpz_engine::{Model, Objective::Maximize, Solver};
    ///
    /// let mut model = Model::new();
    /// let [chairs, tables] = model.int_array(0..=10)?;
    /// model.require((2 * chairs + 5 * tables).at_most(24))?;
    /// let mut solver = Solver::new(model);
    /// let best = solver.best(Maximize(3 * chairs + 8 * tables))?.expect("making nothing is allowed");
    /// assert_eq!((best.objective(), best.int(chairs), best.int(tables)), (38, 2, 4));
    /// assert_eq!(solver.count([tables])?, 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn best(&mut self, objective: Objective) -> Result<Option<Best>, SolveError> {
        self.best_with_progress(objective, |_| {})
    }

    /// As [`best`](Solver::best), and calls `on_better` with each solution that is better than the last.
    pub fn best_with_progress(
        &mut self,
        objective: Objective,
        mut on_better: impl FnMut(&Best),
    ) -> Result<Option<Best>, SolveError> {
        let cost = objective.define_in(self.model())?;
        let mut shared = Shared::new(self, cost, Bounding::Assumed, None);
        let mut best = None;
        let outcome = optimise(&mut shared, self, |better| on_better(best.insert(better)));
        match best {
            Some(mut best) => {
                self.core.clear();
                best.least_cost = shared.bound;
                best.stopped = outcome.err();
                Ok(Some(best))
            }
            None => Ok(outcome.map(|()| None)?),
        }
    }
}

/// Hands out ever better solutions, until the last is proved optimal or a limit is reached.
fn optimise(shared: &mut Shared, solver: &mut Solver, mut on_better: impl FnMut(Best)) -> Result<(), Stopped> {
    let mut turns = Turns::new(solver);
    let outcome = loop {
        match turns.improve(shared, solver) {
            Ok(Some(best)) => on_better(best),
            ending => break ending.map(drop),
        }
    };
    // What the strategies posted under the guard is switched off for good.
    if let Some(guard) = shared.guard {
        solver.model().require(!guard);
    }
    outcome
}
