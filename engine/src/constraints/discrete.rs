//! What `table` and `all_different` work on: choices, or integers.

use crate::{Int, Model, Var};
use std::borrow::Borrow;

/// A variable with values of type `T`: a [`Var<T>`], or an [`Int`] for `i64`, or a reference to either.
pub trait Discrete<T>: Sealed<T> {}

impl<T, C: Sealed<T>> Discrete<T> for C {}

/// The methods of [`Discrete`]. Not exported, so that only this crate can implement or call them.
pub trait Sealed<T>: Sized {
    /// The variable with a literal for each value that it can take among `values`, and perhaps for others.
    /// If it has values with no literal, it is confined to the rest.
    fn with_literals(&self, values: impl Iterator<Item = T>, model: &mut Model) -> Var<T>;

    fn post_all_different(vars: impl Iterator<Item = Self>, model: &mut Model);
}

impl<T: Copy + Ord, V: Borrow<Var<T>>> Sealed<T> for V {
    fn with_literals(&self, _: impl Iterator<Item = T>, _: &mut Model) -> Var<T> {
        self.borrow().clone()
    }

    fn post_all_different(vars: impl Iterator<Item = V>, model: &mut Model) {
        model.all_different_choices(vars);
    }
}

impl Sealed<i64> for Int {
    fn with_literals(&self, values: impl Iterator<Item = i64>, model: &mut Model) -> Var<i64> {
        model.confine_to_values(*self, values)
    }

    fn post_all_different(xs: impl Iterator<Item = Int>, model: &mut Model) {
        model.all_different_ints(xs.collect(), None);
    }
}

impl Sealed<i64> for &Int {
    fn with_literals(&self, values: impl Iterator<Item = i64>, model: &mut Model) -> Var<i64> {
        model.confine_to_values(**self, values)
    }

    fn post_all_different(xs: impl Iterator<Item = Self>, model: &mut Model) {
        model.all_different_ints(xs.copied().collect(), None);
    }
}
