//! A row, read as knapsacks of literals.

use crate::core::Base;
use crate::optimise::relaxation::columns::{Columns, Row, extremes};
use crate::{Lit, State, Term};

/// `sum of weight * lit <= capacity`, with positive weights, the lightest first.
pub(super) struct Knapsack {
    pub items: Vec<(i64, Lit)>,
    pub capacity: i64,
}

impl Knapsack {
    /// The knapsack of each side of the row that can overflow. An integer counts with its least part.
    pub fn of(row: &Row, columns: &Columns, state: &State) -> impl Iterator<Item = Knapsack> {
        [(1, row.upper), (-1, -row.lower)].into_iter().filter_map(|(sign, mut capacity)| {
            let mut items = Vec::new();
            for &(column, coefficient) in &row.entries {
                let (weight, base) = (sign * coefficient, columns.bases[column]);
                capacity -= extremes(Term::from((weight, base.int())), state)[0];
                if let Base::Lit(lit) = base {
                    items.push((weight.abs(), lit.is(weight > 0)));
                }
            }
            items.sort_unstable();
            let capacity = i64::try_from(capacity).ok()?;
            (items.iter().map(|(weight, _)| weight).sum::<i64>() > capacity).then_some(Knapsack { items, capacity })
        })
    }
}
