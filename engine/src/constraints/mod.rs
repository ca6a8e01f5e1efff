//! The constraints. Each file adds its methods to [`Model`](crate::Model).

mod linear;
mod no_adjacent;
mod sum;
mod table;
mod weights;

pub(crate) use sum::Scratch;
pub use sum::{Relation, Term};
