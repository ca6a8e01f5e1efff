//! What to optimise, and the best solution.

use crate::{Error, Expr, Int, Lit, Model, Solution, Solver, Stats, Stopped, Var};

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
pub(super) struct Cost {
    pub x: Int,
    /// The objective is the cost times this: 1 or -1.
    pub sign: i64,
}

impl Objective {
    pub(super) fn define_in(&self, model: &mut Model) -> Result<Cost, Error> {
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
    /// A lower bound on the cost of any solution.
    pub(super) least_cost: i64,
    pub(super) stopped: Option<Stopped>,
    stats: Stats,
    values: Vec<Option<bool>>,
    bounds: Vec<i64>,
}

impl Best {
    /// The solution at which the solver stands.
    pub(super) fn new(solver: &Solver, cost: Cost, least_cost: i64) -> Best {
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

    pub(super) fn cost(&self) -> i64 {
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

    /// The limit that ended the search before the optimum was proved, if one did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// The work that the solver had done when it found this solution.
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
