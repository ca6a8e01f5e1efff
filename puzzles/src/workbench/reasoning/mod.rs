//! Solving as a person does: hints, grades and ratings.
//!
//! `trace` follows the engine's reasons back to clues, named rules and facts about cells. Over that, `proof`
//! finds the easiest deduction, `tell` makes a step of it with `words`, and `explain` gives out those that matter.

mod cases;
mod exhaust;
mod explain;
mod grade;
mod proof;
mod rating;
mod step;
mod tell;
#[cfg(test)]
mod tests;
mod trace;
pub(crate) mod words;

pub use explain::{Ambiguity, Explainer};
pub use grade::Grade;
pub(super) use proof::Prover;
pub use rating::Rating;
pub use step::{Change, Link, Step};
pub use words::Deduction;
pub(crate) use words::{cell_statement, place, statement};
