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

mod branching;
mod constraints;
mod core;
mod expression;
mod model;
pub mod observer;
mod optimise;
mod questions;
mod strengthen;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use crate::core::{Atom, Comparand, Conflict, Int, Limits, Lit, Random, Relation, State, Stats, Stopped, Variable};
pub use crate::core::{Context, Explanation, Observer, Priority, Propagator, Trailed, Watches};
pub use branching::{Config, Gap, Heuristic, Restarts, Strategy, ValueOrder, heuristics};
pub use constraints::{Discrete, Graph, Interval, Multiple, Task, Term};
pub use expression::{Condition, Expr};
pub use model::{Error, Model, SolveError, Statement, Var, When};
pub use optimise::{Best, Finish, Objective, Portfolio};
pub use questions::{Core, Reasoner, Solution, Solutions, Solver};
