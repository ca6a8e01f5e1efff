//! The inverse of a sparse basis, as a product of *etas*: matrices that differ from the identity in one column.
//!
//! Gaussian elimination gives the etas of L and U, and each change of the basis adds one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

/// An entry that is smaller than this is rounding error.
pub const NOISE: f64 = 1e-11;

/// A column with no larger entry depends on the others.
const LEAST_PIVOT: f64 = 1e-8;

/// A pivot is at least this part of the largest entry in its column, which keeps the rounding error small.
const THRESHOLD: f64 = 0.1;

/// A sparse vector: indices, with their values.
pub type Sparse = Vec<(usize, f64)>;

#[derive(Default)]
pub struct Factors {
    etas: Vec<Eta>,
    /// The entries of the etas beside their pivots, end to end.
    entries: Vec<(u32, f64)>,
    /// The entries that elimination has read or written.
    pub elimination_steps: usize,
}

struct Eta {
    row: u32,
    /// The end of the eta's part of `entries`.
    end: u32,
    pivot: f64,
}

impl Factors {
    /// Factorises the basis that has these columns, and a unit column for each row that is not `tight`. Also
    /// returns the row of each column's pivot, if it has one. A row that gets no pivot has its unit column too.
    pub fn new(columns: &[&Sparse], is_tight: &[bool]) -> (Factors, Vec<Option<usize>>) {
        let mut factors = Factors::default();
        let mut matrix = Remaining::new(columns, is_tight);
        let mut pivots = Vec::new();
        let mut pivot_rows = vec![None; columns.len()];
        while let Some((row, column, pivot)) = matrix.next_pivot() {
            let multipliers = matrix.eliminate(row, column, pivot);
            factors.push(row, 1.0, multipliers);
            pivots.push((row, column, pivot));
            pivot_rows[column] = Some(row);
        }
        for (row, column, pivot) in pivots.into_iter().rev() {
            factors.push(row, pivot, take(&mut matrix.upper[column]));
        }
        factors.elimination_steps = matrix.steps;
        (factors, pivot_rows)
    }

    /// The work of one multiplication by the inverse.
    pub fn size(&self) -> usize {
        self.entries.len() + 2 * self.etas.len()
    }

    /// Replaces the basis's column at `row` by the one that the inverse takes to `direction`.
    pub fn replace(&mut self, row: usize, direction: &[f64]) {
        let others = direction.iter().copied().enumerate().filter(|&(at, entry)| at != row && entry.abs() > NOISE);
        self.push(row, direction[row], others);
    }

    fn push(&mut self, row: usize, pivot: f64, others: impl IntoIterator<Item = (usize, f64)>) {
        let start = self.entries.len();
        self.entries.extend(others.into_iter().map(|(row, entry)| (row as u32, entry)));
        if self.entries.len() > start || pivot != 1.0 {
            self.etas.push(Eta { row: row as u32, end: self.entries.len() as u32, pivot });
        }
    }

    /// Multiplies a column by the inverse (FTRAN). Returns the steps that it took.
    pub fn solve(&self, column: &mut [f64]) -> usize {
        let mut steps = 2 * self.etas.len();
        let mut start = 0;
        for eta in &self.etas {
            let (row, end) = (eta.row as usize, eta.end as usize);
            if column[row].abs() > NOISE {
                let value = column[row] / eta.pivot;
                column[row] = value;
                for &(other, entry) in &self.entries[start..end] {
                    column[other as usize] -= entry * value;
                }
                steps += 10 + end - start;
            }
            start = end;
        }
        steps
    }

    /// Multiplies a row by the inverse (BTRAN).
    pub fn solve_transposed(&self, row: &mut [f64]) {
        for (index, eta) in self.etas.iter().enumerate().rev() {
            let start = index.checked_sub(1).map_or(0, |before| self.etas[before].end);
            let entries = &self.entries[start as usize..eta.end as usize];
            let others: f64 = entries.iter().map(|&(other, entry)| entry * row[other as usize]).sum();
            row[eta.row as usize] = (row[eta.row as usize] - others) / eta.pivot;
        }
    }
}

/// The part of the matrix that has not been eliminated.
struct Remaining {
    columns: Vec<Sparse>,
    /// By row: the columns that have it.
    rows: Vec<Vec<usize>>,
    /// By column: its entries in the rows that have been eliminated.
    upper: Vec<Sparse>,
    /// The columns by length. An item with an earlier length is stale.
    shortest: BinaryHeap<Reverse<(usize, usize)>>,
    /// Rows that have had just one column. Eliminating such a row makes no new entry.
    singletons: Vec<usize>,
    /// A buffer by row, all 0 between uses.
    pending: Vec<f64>,
    steps: usize,
}

impl Remaining {
    fn new(whole_columns: &[&Sparse], is_tight: &[bool]) -> Remaining {
        let split = |column: &&Sparse| column.iter().copied().partition::<Sparse, _>(|&(row, _)| is_tight[row]);
        let (columns, upper): (Vec<Sparse>, Vec<Sparse>) = whole_columns.iter().map(split).unzip();
        let mut rows = vec![Vec::new(); is_tight.len()];
        for (index, column) in columns.iter().enumerate() {
            column.iter().for_each(|&(row, _)| rows[row].push(index));
        }
        Remaining {
            shortest: columns.iter().enumerate().map(|(index, column)| Reverse((column.len(), index))).collect(),
            singletons: (0..rows.len()).filter(|&row| rows[row].len() == 1).collect(),
            pending: vec![0.0; rows.len()],
            steps: whole_columns.iter().map(|column| 40 + 8 * column.len()).sum(),
            columns,
            rows,
            upper,
        }
    }

    /// The row, the column and the value of a pivot that makes few new entries (after Markowitz).
    fn next_pivot(&mut self) -> Option<(usize, usize, f64)> {
        loop {
            let column = match self.singletons.pop().map(|row| &self.rows[row][..]) {
                Some(&[column]) => column,
                Some(_) => continue,
                None => match self.shortest.pop()? {
                    Reverse((length, column)) if length == self.columns[column].len() => column,
                    _ => continue,
                },
            };
            let largest = self.columns[column].iter().map(|(_, entry)| entry.abs()).fold(0.0, f64::max);
            let least = LEAST_PIVOT.max(THRESHOLD * largest);
            let stable = self.columns[column].iter().filter(|(_, entry)| entry.abs() >= least);
            if let Some(&(row, pivot)) = stable.min_by_key(|&&(row, _)| self.rows[row].len()) {
                return Some((row, column, pivot));
            }
        }
    }

    /// Takes multiples of the pivot's row from the other rows of its column, and returns the multipliers.
    fn eliminate(&mut self, row: usize, column: usize, pivot: f64) -> Sparse {
        let mut multipliers = take(&mut self.columns[column]);
        for (other, entry) in &mut multipliers {
            *entry /= pivot;
            self.rows[*other].retain(|&holder| holder != column);
            self.steps += self.rows[*other].len();
        }
        multipliers.retain(|&(other, _)| other != row);
        for holder in take(&mut self.rows[row]) {
            let entries = &mut self.columns[holder];
            let at = entries.iter().position(|&(other, _)| other == row).expect("rows and columns agree");
            let (_, factor) = entries.swap_remove(at);
            self.upper[holder].push((row, factor));
            for &(other, multiplier) in &multipliers {
                self.pending[other] = multiplier * factor;
            }
            for (other, entry) in entries.iter_mut() {
                *entry -= take(&mut self.pending[*other]);
            }
            for &(other, _) in &multipliers {
                let fill = take(&mut self.pending[other]);
                if fill.abs() > NOISE {
                    entries.push((other, -fill));
                    self.rows[other].push(holder);
                }
            }
            self.steps += 20 + 2 * (entries.len() + multipliers.len());
            self.shortest.push(Reverse((entries.len(), holder)));
        }
        self.singletons
            .extend(multipliers.iter().map(|&(other, _)| other).filter(|&other| self.rows[other].len() == 1));
        multipliers
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    const SIZE: usize = 12;

    fn dense(column: &Sparse) -> Vec<f64> {
        (0..SIZE).map(|row| column.iter().find(|&&(at, _)| at == row).map_or(0.0, |&(_, entry)| entry)).collect()
    }

    /// Both multiplications take the basis, whose columns are by the rows of their pivots, to the identity.
    fn assert_inverts(factors: &Factors, basis: &[Sparse]) {
        for (place, column) in basis.iter().enumerate() {
            let mut solved = dense(column);
            factors.solve(&mut solved);
            let mut inverse_row = dense(&vec![(place, 1.0)]);
            factors.solve_transposed(&mut inverse_row);
            for (other, column) in basis.iter().enumerate() {
                let product: f64 = column.iter().map(|&(row, entry)| inverse_row[row] * entry).sum();
                let expected = f64::from(other == place);
                assert!((solved[other] - expected).abs() < 1e-7 && (product - expected).abs() < 1e-7);
            }
        }
    }

    #[test]
    fn random_bases_are_inverted_even_if_singular_and_after_a_change() {
        let random = &mut Random::new(1);
        let any_column = |random: &mut Random| -> Sparse {
            let entries = (0..SIZE).map(|row| (row, [1.0, -1.0, 3.0].get(random.below(10)).copied()));
            entries.filter_map(|(row, entry)| Some((row, entry?))).collect()
        };
        for _ in 0..200 {
            let is_tight: Vec<bool> = (0..SIZE).map(|_| random.below(4) > 0).collect();
            let columns: Vec<Sparse> = (0..SIZE - 2).map(|_| any_column(random)).collect();
            let (mut factors, pivot_rows) = Factors::new(&columns.iter().collect::<Vec<_>>(), &is_tight);
            let mut basis: Vec<Sparse> = (0..SIZE).map(|row| vec![(row, 1.0)]).collect();
            for (column, row) in columns.into_iter().zip(pivot_rows) {
                row.into_iter().for_each(|row| basis[row] = column.clone());
            }
            assert_inverts(&factors, &basis);

            let entering = any_column(random);
            let mut direction = dense(&entering);
            factors.solve(&mut direction);
            if let Some(row) = direction.iter().position(|entry| entry.abs() > 0.1) {
                factors.replace(row, &direction);
                basis[row] = entering;
                assert_inverts(&factors, &basis);
            }
        }
    }
}
