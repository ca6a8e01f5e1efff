//! `table`: the variables together take one of the given rows.
//!
//! It is posted as clauses over a literal for each row. Unit propagation on them is domain-consistent,
//! and the search can learn about rows.

use crate::{Error, Lit, Map, Model, Var};
use smallvec::SmallVec;
use std::borrow::Borrow;

impl Model {
    /// The variables take the values of one of the rows. With no rows, there is no solution.
    pub fn table<T: Copy + Ord>(
        &mut self,
        vars: impl IntoIterator<Item = impl Borrow<Var<T>>>,
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<(), Error> {
        let vars: Vec<_> = vars.into_iter().collect();
        let vars: Vec<&Var<T>> = vars.iter().map(Borrow::borrow).collect();
        let first_use: Vec<usize> =
            vars.iter().map(|var| vars.iter().take_while(|other| *other != var).count()).collect();
        let mut sorted: Vec<Var<T>> = vars.iter().copied().cloned().collect();
        sorted.iter_mut().for_each(|var| var.options.sort_unstable());
        let is = |var: &Var<T>, value: &T| {
            var.options.binary_search_by(|option| option.0.cmp(value)).map_or(Lit::FALSE, |at| var.options[at].1)
        };
        let mut possible: Vec<SmallVec<[Lit; 4]>> = Vec::new();
        for row in rows {
            let row = row.as_ref();
            if row.len() != vars.len() {
                return Err(Error::Invalid("each row of a table needs one value for each variable"));
            }
            let lits: SmallVec<_> = sorted.iter().zip(row).map(|(var, value)| is(var, value)).collect();
            let consistent = row.iter().zip(&first_use).all(|(value, &first)| *value == row[first]);
            if consistent && lits.iter().all(|&lit| self.state.value(lit) != Some(false)) {
                possible.push(lits);
            }
        }
        // With two columns, a value is supported by its partners, and rows need no literals.
        let chosen: Vec<Lit> = match vars.len() {
            2 => Vec::new(),
            _ => possible.iter().map(|row| self.all(row.iter().copied())).collect(),
        };
        if vars.is_empty() {
            self.clause(chosen.iter().copied());
        }
        for (column, var) in vars.iter().enumerate() {
            let mut supports: Map<Lit, Vec<Lit>> = Map::default();
            for (at, row) in possible.iter().enumerate() {
                supports
                    .entry(row[column])
                    .or_default()
                    .push(chosen.get(at).copied().unwrap_or_else(|| row[1 - column]));
            }
            for lit in var.lits() {
                self.clause(supports.get(&lit).into_iter().flatten().copied().chain([!lit]));
            }
        }
        Ok(())
    }

    /// New variables that take the values of one of the rows: a [`table`](Model::table) that makes
    /// its own variables. They are views of the choice of row, so they cost one variable in all.
    pub fn table_vars<T: Copy + PartialEq, const N: usize>(&mut self, rows: &[[T; N]]) -> [Var<T>; N] {
        let chosen = self.one_of(rows.len());
        std::array::from_fn(|column| {
            let mut options = SmallVec::<[(T, Lit); 3]>::new();
            for (row, &lit) in rows.iter().zip(&chosen) {
                match options.iter_mut().find(|option| option.0 == row[column]) {
                    Some(option) => option.1 = self.any([option.1, lit]),
                    None => options.push((row[column], lit)),
                }
            }
            Var { options }
        })
    }
}
