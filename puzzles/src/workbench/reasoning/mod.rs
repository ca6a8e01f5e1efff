//! Solving as a person does: hints, grades and ratings.
//!
//! `trace` follows the engine's reasons back to clues, named rules and facts about cells. Over that, `proof` and
//! `chains` find the easiest deduction, `tell` makes steps of it with `words` and `sentences`, and `explain` gives out
//! those that matter. `exhaust` takes all deductions at once, for `grade`.

mod cases;
mod chains;
mod exhaust;
mod explain;
mod grade;
mod meanings;
mod proof;
mod rating;
mod sentences;
mod step;
mod tell;
#[cfg(test)]
mod tests;
mod trace;
pub(crate) mod words;

pub(super) use exhaust::Shortcut;
pub use explain::{Ambiguity, Explainer};
pub use grade::Grade;
pub(super) use proof::Prover;
pub use rating::Rating;
pub use step::{Change, Link, Step};
pub use words::Deduction;
pub(crate) use words::{cell_statement, place, statement};
