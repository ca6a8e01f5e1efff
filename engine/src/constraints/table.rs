//! `table`: the variables together take one of the given rows.
//!
//! It is posted as clauses over a literal for each row. Unit propagation on them is domain-consistent,
//! and the search can learn about rows.

use crate::core::Map;
use crate::model::TableSupports;
use crate::{Discrete, Error, Lit, Model, Var};
use smallvec::SmallVec;
use std::collections::BTreeSet;

/// The literal of each value in a row.
type Row = SmallVec<[Lit; 4]>;

impl Model {
    /// The variables take the values of one of the rows. With no rows, there is no solution.
    pub fn table<T: Copy + Ord>(
        &mut self,
        vars: impl IntoIterator<Item = impl Discrete<T>>,
        rows: impl IntoIterator<Item = impl AsRef<[T]>>,
    ) -> Result<(), Error> {
        let vars: Vec<_> = vars.into_iter().collect();
        let rows: Vec<_> = rows.into_iter().collect();
        let rows: Vec<&[T]> = rows.iter().map(AsRef::as_ref).collect();
        if rows.iter().any(|row| row.len() != vars.len()) {
            return Err(Error::Invalid("each row of a table needs one value for each variable"));
        }
        let mut choices = Vec::with_capacity(vars.len());
        for (column, var) in vars.iter().enumerate() {
            choices.push(var.with_literals(rows.iter().map(|row| row[column]), self));
        }
        let rows = self.possible_rows(&choices, &rows);
        self.post_supports(&choices, &rows);
        Ok(())
    }

    /// The distinct rows whose values are all still possible, and which give a repeated variable one value.
    fn possible_rows<T: Copy + Ord>(&mut self, vars: &[Var<T>], rows: &[&[T]]) -> Vec<Row> {
        let first_columns: Vec<usize> =
            vars.iter().map(|var| vars.iter().take_while(|&earlier| earlier != var).count()).collect();
        let mut sorted = vars.to_vec();
        for var in &mut sorted {
            var.options.sort_unstable();
        }
        let lit_of = |var: &Var<T>, value: &T| match var.options.binary_search_by(|(known, _)| known.cmp(value)) {
            Ok(index) => var.options[index].1,
            Err(_) => Lit::FALSE,
        };
        let (mut possible, mut seen) = (Vec::new(), BTreeSet::new());
        for &row in rows.iter().filter(|&&row| seen.insert(row)) {
            if self.should_stop() {
                return Vec::new();
            }
            let lits: Row = sorted.iter().zip(row).map(|(var, value)| lit_of(var, value)).collect();
            let agrees_with_itself = row.iter().zip(&first_columns).all(|(value, &first)| *value == row[first]);
            if agrees_with_itself && lits.iter().all(|&lit| self.store.state.value(lit) != Some(false)) {
                possible.push(lits);
            }
        }
        possible
    }

    /// A clause for each value: a variable that takes it takes one of the rows that have it.
    fn post_supports<T: Copy + PartialEq>(&mut self, vars: &[Var<T>], rows: &[Row]) {
        if rows.is_empty() {
            self.contradiction();
            return;
        }
        // With two columns, a value is supported by its partners, and rows need no literals.
        let is_binary = vars.len() == 2;
        let mut row_lits = Vec::new();
        if !is_binary {
            for row in rows {
                if self.should_stop() {
                    return;
                }
                row_lits.push(self.all(row.iter().copied()));
            }
        }
        let mut values = Vec::new();
        for (column, var) in vars.iter().enumerate() {
            let mut supports: Map<Lit, Vec<Lit>> = Map::default();
            for (index, row) in rows.iter().enumerate() {
                if self.should_stop() {
                    return;
                }
                let support = if is_binary { row[1 - column] } else { row_lits[index] };
                supports.entry(row[column]).or_default().push(support);
            }
            for lit in var.lits() {
                let supports = supports.get(&lit).cloned().unwrap_or_default();
                self.clause(supports.iter().copied().chain([!lit]));
                values.push((lit, supports));
            }
        }
        if !is_binary && self.guard == Lit::TRUE {
            self.records.tables.push(TableSupports { values });
        }
    }

    /// New variables that take the values of one of the rows: a [`table`](Model::table) that makes
    /// its own variables. They are views of the choice of row, so they cost one variable in all.
    pub fn table_vars<T: Copy + PartialEq, const N: usize>(&mut self, rows: &[[T; N]]) -> [Var<T>; N] {
        let row_lits = self.one_of(rows.len());
        std::array::from_fn(|column| {
            let mut options = SmallVec::<[(T, Lit); 3]>::new();
            for (row, &row_lit) in rows.iter().zip(&row_lits) {
                if self.should_stop() {
                    break;
                }
                match options.iter_mut().find(|(value, _)| *value == row[column]) {
                    Some((_, lit)) => *lit = self.any([*lit, row_lit]),
                    None => options.push((row[column], row_lit)),
                }
            }
            Var { options }
        })
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::constraints::tests::assert_domain_consistent;
    use crate::testing::{Case, Scenario, check};

    pub fn any_table(case: &mut Case) {
        let (vars, xs): (Vec<_>, Vec<_>) = case.list(3, Case::var).into_iter().unzip();
        let rows = case.list(15, |case| xs.iter().map(|_| case.number(-1..=2)).collect::<Vec<_>>());
        if case.one_of(&[false, true]) {
            case.model().table::<i64>(vars, &rows).unwrap();
        } else {
            case.model().table(&xs, &rows).unwrap();
        }
        case.means(move |point| rows.contains(&point.ints(&xs)));
    }

    pub fn any_table_vars(case: &mut Case) {
        let rows = case.list(7, |case| [case.number(-1..=2), case.number(-1..=2)]);
        let xs = [case.int(), case.int()];
        let model = case.model();
        for (var, x) in model.table_vars(&rows).iter().zip(xs) {
            for &(value, lit) in var.options() {
                model.when(lit).require(x.equals(value));
            }
        }
        case.means(move |point| rows.contains(&xs.map(|x| point.int(x))));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_table);
        check(any_table_vars);
    }

    #[test]
    fn a_value_goes_with_the_last_of_its_rows() {
        Scenario::new([0..=4, 0..=4, 0..=4])
            .post(|model, xs| model.table(xs, [[0, 1, 2], [1, 3, 2], [2, 2, 1], [3, 2, 3]]).unwrap())
            .narrows_to([0..=3, 1..=3, 1..=3])
            .given(["x0 != 1", "x1 >= 2"])
            .leaves("x2", [1, 3])
            .because("x2 != 2", ["x0 != 1", "x1 >= 2"]);
    }

    #[test]
    fn it_is_domain_consistent() {
        for arity in [2, 3, 4] {
            assert_domain_consistent(arity, |model, xs, random| {
                let row = |_| xs.iter().map(|_| random.below(4) as i64).collect();
                let rows: Vec<Vec<i64>> = (0..2 << arity).map(row).collect();
                model.table(xs, rows).unwrap();
            });
        }
    }
}
