//! What a model refuses.

use crate::Stopped;

/// Why a variable or a constraint was refused. The model keeps the solutions that it had.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value or a coefficient is past [`Int::LIMIT`](crate::Int::LIMIT), or a sum could pass 2^125.
    #[error("the numbers are too large: values and coefficients must lie within 2^62 of zero, and sums within 2^125")]
    Overflow,
    /// The arguments do not fit together, or are not of the kind that the constraint takes.
    #[error("{0}")]
    Invalid(&'static str),
}

/// Why a question that also adds to the model went unanswered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A limit was reached.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The model refused what the question needs.
    #[error(transparent)]
    Model(#[from] Error),
}
