//! The constraints. Each file adds its methods to [`Model`](crate::Model), and has their tests.

mod all_different;
mod circuit;
mod confine;
mod cumulative;
mod discrete;
mod distribution;
mod element;
mod graph;
mod linear;
mod lookup;
mod maximum;
mod no_adjacent;
mod note;
mod parity;
mod power;
mod product;
mod regular;
mod table;
mod value_set;

pub(crate) use circuit::Subtours;
pub(crate) use cumulative::Energy;
pub use cumulative::{Interval, Task};
pub use discrete::Discrete;
pub(crate) use element::Element;
pub use graph::Graph;
pub(crate) use linear::{AtMost, Inequality, Linear};
pub use linear::{Multiple, Term};
pub(crate) use maximum::Maximum;
pub(crate) use product::Product;
pub(crate) use regular::Regular;

/// The nearest `i64`. As a bound it says the same, since no domain reaches that far.
pub(crate) fn saturate(value: i128) -> i64 {
    value.clamp(i64::MIN.into(), i64::MAX.into()) as i64
}

/// `dividend / divisor` rounded up, for a positive divisor.
pub(crate) fn div_ceil(dividend: i128, divisor: i128) -> i128 {
    -(-dividend).div_euclid(divisor)
}

pub(crate) fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
pub(crate) mod tests;
