//! Cuts: inequalities that hold in every solution, but not at the point where the relaxation stands.

mod automaton;
mod cliques;
mod covers;
mod dimension;
mod knapsack;
mod tour;

pub(super) use automaton::Automaton;
pub(super) use cliques::Cliques;
pub(super) use covers::Covers;
pub(super) use tour::Tour;

use super::columns::{Columns, Row};
use crate::{Int, State, Term};

/// A value this close to an integer counts as that integer.
const NEGLIGIBLE: f64 = 1e-4;

/// A cut must be broken by this much.
const LEAST_VIOLATION: f64 = 0.02;

/// A source of cuts.
pub(super) trait Separator: Send {
    /// Adds cuts that the point breaks. Returns the steps that it took.
    fn separate(&mut self, point: &Point, cuts: &mut Vec<Cut>) -> usize;
}

/// `sum of terms <= total`
pub(super) struct Cut {
    terms: Vec<Term>,
    total: i128,
}

impl Cut {
    pub fn row(&self, columns: &Columns, state: &State) -> Option<Row> {
        columns.row(&self.terms, i128::MIN, self.total, state)
    }
}

/// A value for each column.
pub(super) struct Point<'a> {
    pub columns: &'a Columns,
    pub values: &'a [f64],
    pub state: &'a State,
}

impl Point<'_> {
    /// What is no column counts with its least value.
    fn value(&self, x: impl Into<Int>) -> f64 {
        let x = x.into();
        let (sign, _, offset) = x.unfolded();
        match self.columns.find(x) {
            Some(column) => sign as f64 * self.values[column] + offset as f64,
            None => self.state.min(x) as f64,
        }
    }
}

#[cfg(test)]
mod tests;
