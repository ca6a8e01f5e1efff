//! The questions that can be put to any puzzle.

mod cases;
mod clash;
mod conformance;
mod encoding;
mod explain;
mod fact;
mod generate;
mod grade;
mod loops;
mod minimise;
mod part;
mod proof;
mod session;
mod words;

pub use clash::Clash;
pub use conformance::conformance;
pub use explain::{Change, Explainer, Step};
pub use generate::{Draft, DraftError, Request};
pub use grade::Grade;
pub use part::Part;
pub use session::{Answers, Session};
pub use words::Deduction;

/// The earlier name of [`DraftError`].
// Not a type alias, through which `use Setback::*` would not compile.
#[deprecated(note = "renamed to `DraftError`")]
pub use generate::DraftError as Setback;

use crate::engine::{Error, Stopped};

/// Why a question went unanswered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The engine refused the puzzle's model.
    #[error(transparent)]
    Model(#[from] Error),
    /// The request cannot be met, for this reason.
    #[error("{0}")]
    Refused(String),
}
