//! The question of the best solution, and its answer.

use crate::search::Solver;
use crate::search::optimise::Bounding;
use crate::{Error, Expr, Int, Lit, Model, Solution, SolveError, Stats, Stopped, Var};

/// What to optimise.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Objective {
    /// The lower, the better.
    Minimize(Expr),
    /// The higher, the better.
    Maximize(Expr),
}

/// An objective as one variable, of which less is better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub x: Int,
    /// The objective is the cost times this: 1 or -1.
    pub sign: i64,
}

impl Objective {
    pub(crate) fn define_in(&self, model: &mut Model) -> Result<Cost, Error> {
        Ok(match self {
            Objective::Minimize(expr) => Cost { x: model.define(expr.clone())?, sign: 1 },
            Objective::Maximize(expr) => Cost { x: -model.define(expr.clone())?, sign: -1 },
        })
    }
}

/// The best solution that was found. It has the variables and literals that the model had then.
#[derive(Clone, Debug)]
pub struct Best {
    cost: Cost,
    /// No solution costs less.
    pub(crate) least_cost: i64,
    pub(crate) stopped: Option<Stopped>,
    stats: Stats,
    values: Vec<Option<bool>>,
    bounds: Vec<i64>,
}

impl Solver {
    /// The best solution under the assumptions; `None` if there is no solution. Later questions
    /// still see every solution.
    ///
    /// If a limit ends the search after a solution was found, the result is that solution, and
    /// [`Best::is_optimal`] is false.
    ///
    /// The expression is [defined](crate::Model::define) as a variable, which stays in the model. To
    /// optimise one many times, define it once and pass the variable. To see each better solution as it
    /// comes, use a [`Portfolio`](crate::Portfolio), which may have just one worker.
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
        let cost = objective.define_in(self.model())?;
        let mut best = None;
        let (outcome, least_cost) = self.optimise(cost, Bounding::Assumed, |better| best = Some(better));
        match best {
            Some(best) => {
                self.core.clear();
                Ok(Some(Best { least_cost, stopped: outcome.err(), ..best }))
            }
            None => Ok(outcome.map(|()| None)?),
        }
    }
}

impl Best {
    /// The solution at which the solver stands.
    pub(crate) fn new(solver: &Solver, cost: Cost, least_cost: i64) -> Best {
        let Solution { values, bounds } = solver.solution();
        Best {
            cost,
            least_cost,
            stopped: None,
            stats: solver.stats(),
            values: values.to_vec(),
            bounds: bounds.to_vec(),
        }
    }

    pub(crate) fn cost(&self) -> i64 {
        self.int(self.cost.x)
    }

    /// The objective's value.
    pub fn objective(&self) -> i64 {
        self.cost.sign * self.cost()
    }

    /// No solution has an objective better than this.
    pub fn bound(&self) -> i64 {
        self.cost.sign * self.least_cost
    }

    /// Whether it is proved that no solution is better.
    pub fn is_optimal(&self) -> bool {
        self.stopped.is_none() && self.least_cost == self.cost()
    }

    /// The limit that ended the search before that was proved, if one did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// The work that its solver had done when it was found.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The values of the variables.
    pub fn solution(&self) -> Solution<'_> {
        Solution { values: &self.values, bounds: &self.bounds }
    }

    /// Whether the literal holds.
    pub fn holds(&self, lit: Lit) -> bool {
        self.solution().holds(lit)
    }

    /// The integer's value.
    pub fn int(&self, x: Int) -> i64 {
        self.solution().int(x)
    }

    /// The value that the variable chose, as in [`Solution::get`].
    pub fn get<T: Copy>(&self, var: &Var<T>) -> T {
        self.solution().get(var)
    }
}
