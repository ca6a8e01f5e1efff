//! The questions that can be put to any puzzle.

mod clash;
mod climb;
mod completion;
mod conformance;
mod encoding;
mod fact;
mod generate;
mod loops;
mod minimise;
mod part;
pub(crate) mod play;
pub(crate) mod reasoning;
mod repair;
mod retouch;
mod session;
mod setting;

pub use clash::Clash;
pub use climb::Sketch;
pub(crate) use climb::climb;
pub use conformance::conformance;
pub use generate::{Draft, DraftError, Request};
pub use part::Part;
pub use reasoning::{Ambiguity, Change, Deduction, Explainer, Grade, Link, Rating, Step};
pub use repair::{Repair, Repairs};
pub use session::{Answers, Session};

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
