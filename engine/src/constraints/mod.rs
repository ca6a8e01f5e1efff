//! The constraints. Each file adds its methods to [`Model`](crate::Model).

mod all_different;
mod cumulative;
mod element;
mod linear;
mod maximum;
mod no_adjacent;
mod power;
mod product;
mod regular;
mod sum;
mod table;
mod weights;

pub use cumulative::Task;
pub(crate) use sum::Scratch;
pub use sum::{Relation, Term};

/// The nearest `i64`. As a bound it says the same, since no domain reaches that far.
fn narrow(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}
