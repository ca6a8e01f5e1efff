//! A finite-domain constraint engine: variables, propagators, and backtracking on a trail with
//! clause learning.
//!
//! Build a [`Model`], then put questions to a [`Solver`].
//!
//! ```
//! use cpz_engine::{Model, Solver};
//!
//! let mut model = Model::new();
//! let [hens, goats] = model.int_array(0..=100)?;
//! model.require((hens + goats).equals(35))?;
//! model.require((2 * hens + 4 * goats).equals(94))?;
//!
//! let mut solver = Solver::new(model);
//! let farm = solver.solve()?.expect("the legs add up");
//! assert_eq!((farm.int(hens), farm.int(goats)), (23, 12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To extend the engine, implement [`Propagator`] (a constraint) or [`Heuristic`] (a way to branch).
//! To watch a search, implement [`Observer`].
//! A handle ([`Lit`], [`Var`], [`Int`]) means something only to the model that made it.

mod atom;
mod constraints;
mod cycles;
mod equations;
mod error;
mod expression;
mod graph;
pub mod heuristics;
mod int;
mod limits;
mod linear_cost;
mod lit;
mod model;
mod names;
pub mod observer;
mod propagator;
mod random;
mod reasoner;
mod redundant;
mod relaxation;
mod search;
mod state;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
mod tuning;
mod var;

pub use atom::Atom;
pub use constraints::{Discrete, Graph, Task, Term};
pub use error::{Error, SolveError};
pub use expression::{Condition, Expr, Statement};
pub use heuristics::Heuristic;
pub use int::{Comparand, Int, Relation};
pub use limits::{Limits, Stopped};
pub use lit::Lit;
pub use model::{Model, When};
pub use observer::Observer;
pub use propagator::{Context, Explanation, Priority, Propagator, Watches};
pub use random::Random;
pub use reasoner::Reasoner;
pub use search::{
    Best, Config, Core, Finish, Objective, Portfolio, Restarts, Solution, Solutions, Solver, Stats, Strategy,
    ValueOrder,
};
pub use state::{Conflict, State, Trailed, Variable};
pub use var::Var;

/// A map with integer keys. Nothing may depend on its order.
type Map<K, V> = fxhash::FxHashMap<K, V>;
