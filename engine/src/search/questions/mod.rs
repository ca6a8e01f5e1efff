//! The questions that take more than one search, or more than one solution from a search.

mod assumptions;
mod best;
mod cores;
mod enumerate;

pub(crate) use best::Cost;
pub use best::{Best, Objective};
pub use cores::Core;
pub use enumerate::Solutions;
