//! `all_different`: an at-most-one for each value.

use crate::{Lit, Model, Var};
use std::borrow::Borrow;

impl Model {
    /// No two of the variables take the same value.
    pub fn all_different<T: Copy + Ord>(&mut self, vars: impl IntoIterator<Item = impl Borrow<Var<T>>>) {
        let (mut takers, mut count) = (Vec::<(T, Lit)>::new(), 0);
        for var in vars {
            takers.extend(var.borrow().options().iter().filter(|option| self.state.value(option.1) != Some(false)));
            count += 1;
        }
        takers.sort_unstable();
        let by_value = || takers.chunk_by(|a, b| a.0 == b.0).map(|same| same.iter().map(|taker| taker.1));
        self.no_adjacent(by_value());
        // With no value to spare, each must be taken.
        match by_value().count().checked_sub(count) {
            None => self.clause([]),
            Some(0) => by_value().for_each(|lits| self.clause(lits)),
            Some(_) => {}
        }
    }
}
