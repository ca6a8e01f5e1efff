//! Optimisation in one call, which leaves no bound behind.

use crate::int::Base;
use crate::search::Solver;
use crate::search::optimise::Bounding;
use crate::{Expr, Int, Lit, SolveError, State, Stopped, Var};

/// What to optimise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Objective {
    /// The lower, the better.
    Minimize(Expr),
    /// The higher, the better.
    Maximize(Expr),
}

/// The best solution that was found. It has the variables and literals that the model had then.
#[derive(Clone, Debug)]
pub struct Best {
    objective: Int,
    bound: i64,
    stopped: Option<Stopped>,
    /// By literal index.
    pub(in crate::search) phases: Vec<bool>,
    /// By the code of a signed variable.
    pub(in crate::search) values: Vec<i64>,
}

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
        let (objective, maximizes) = match objective {
            Objective::Minimize(expr) => (self.model().define(expr)?, false),
            Objective::Maximize(expr) => (self.model().define(expr)?, true),
        };
        let mut improvements = self.optimise(objective, maximizes, Bounding::Assumed);
        let mut best = None;
        let stopped = loop {
            match improvements.next_solution() {
                Ok(Some(solution)) => best = Some(Best::new(objective, solution.state)),
                Ok(None) => break None,
                Err(stopped) => break Some(stopped),
            }
        };
        let bound = improvements.bound();
        match (best, stopped) {
            (Some(best), _) => {
                self.core.clear();
                Ok(Some(best.with_bound(bound).with_stopped(stopped)))
            }
            (None, Some(stopped)) => Err(stopped.into()),
            (None, None) => Ok(None),
        }
    }
}

impl Best {
    pub(in crate::search) fn new(objective: Int, state: &State) -> Best {
        let phases = (0..state.lit_count()).map(|index| state.holds(Lit::from_index(index))).collect();
        Best {
            objective,
            bound: state.min(objective),
            stopped: None,
            phases,
            values: state.bounds.all_lower().to_vec(),
        }
    }

    pub(in crate::search) fn with_bound(self, bound: i64) -> Best {
        Best { bound, ..self }
    }

    pub(in crate::search) fn with_stopped(self, stopped: Option<Stopped>) -> Best {
        Best { stopped, ..self }
    }

    /// The objective's value.
    pub fn objective(&self) -> i64 {
        self.int(self.objective)
    }

    /// No solution has an objective better than this.
    pub fn bound(&self) -> i64 {
        self.bound
    }

    /// Whether it is proved that no solution is better.
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none() && self.bound == self.objective()
    }

    /// The limit that ended the search before that was proved, if one did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// Whether the literal holds.
    pub fn holds(&self, lit: Lit) -> bool {
        self.phases[lit.index()] == lit.is_positive()
    }

    /// The integer's value.
    pub fn int(&self, x: Int) -> i64 {
        match x.base {
            Base::Lit(lit) => x.offset + i64::from(self.holds(lit)),
            Base::Signed(var) => x.offset + self.values[var.code()],
        }
    }

    /// The value that the variable chose, as in [`Solution::get`](crate::Solution::get).
    pub fn get<T: Copy>(&self, var: &Var<T>) -> T {
        var.chosen(|lit| self.holds(lit))
    }
}
