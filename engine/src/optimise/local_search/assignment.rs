//! A value for each variable, and how far that breaks each row.

use super::rows::{Reading, Row};

pub(super) struct Assignment {
    pub rows: Vec<Row>,
    pub values: Vec<i64>,
    /// By row: its sum less its total. The row is violated where that is positive.
    pub excesses: Vec<i64>,
    /// By row: what a unit of violation costs.
    pub weights: Vec<f64>,
    /// The violated rows, and by row its place among them.
    pub violated: Vec<usize>,
    places: Vec<Option<usize>>,
    /// By variable: its entries, in the order of their readings.
    columns: Vec<Vec<Occurrence>>,
    /// Scratch: by row, what the move in hand adds to its sum; and the rows that it touches.
    shifts: Vec<i64>,
    touched: Vec<usize>,
    /// The entries that have been looked at, and not yet counted as work.
    pub steps: usize,
}

struct Occurrence {
    reading: Reading,
    row: usize,
    coefficient: i64,
}

/// A new value for one variable.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub variable: usize,
    pub value: i64,
}

impl Assignment {
    pub fn new(rows: Vec<Row>, values: Vec<i64>) -> Assignment {
        let mut columns: Vec<Vec<Occurrence>> = values.iter().map(|_| Vec::new()).collect();
        for (row, entry) in
            rows.iter().enumerate().flat_map(|(index, row)| row.entries.iter().map(move |it| (index, it)))
        {
            columns[entry.variable].push(Occurrence { reading: entry.reading, row, coefficient: entry.coefficient });
        }
        columns.iter_mut().for_each(|column| column.sort_by_key(|occurrence| occurrence.reading));
        let mut assignment = Assignment {
            excesses: vec![0; rows.len()],
            weights: rows.iter().map(|row| 1.0 / row.scale as f64).collect(),
            violated: Vec::new(),
            places: vec![None; rows.len()],
            shifts: vec![0; rows.len()],
            touched: Vec::new(),
            steps: rows.iter().map(|row| row.entries.len()).sum(),
            rows,
            values,
            columns,
        };
        for index in 0..assignment.rows.len() {
            let row = &assignment.rows[index];
            assignment.shift(index, row.sum(|variable| assignment.values[variable]) - row.total);
        }
        assignment
    }

    pub fn set_total(&mut self, row: usize, total: i64) {
        let before = std::mem::replace(&mut self.rows[row].total, total);
        self.shift(row, before - total);
    }

    /// By how much the move would raise the weighted violation.
    pub fn penalty(&mut self, step: Move) -> f64 {
        let mut penalty = 0.0;
        self.for_each_shift(step, |this, row, shift| {
            let excess = this.excesses[row];
            penalty += this.weights[row] * ((excess + shift).max(0) - excess.max(0)) as f64;
        });
        penalty
    }

    /// Whether the move would add to the violation of any row.
    pub fn harms(&mut self, step: Move) -> bool {
        let mut harms = false;
        self.for_each_shift(step, |this, row, shift| harms |= shift > 0 && this.excesses[row] + shift > 0);
        harms
    }

    pub fn make(&mut self, step: Move) {
        self.for_each_shift(step, Assignment::shift);
        self.values[step.variable] = step.value;
    }

    /// Visits each row whose sum the move would change, with that change.
    fn for_each_shift(&mut self, Move { variable, value }: Move, mut visit: impl FnMut(&mut Assignment, usize, i64)) {
        let (column, before) = (&self.columns[variable], self.values[variable]);
        let between = |first: Reading, last: Reading| {
            let rest = &column[column.partition_point(|occurrence| occurrence.reading < first)..];
            rest.iter().take_while(move |occurrence| occurrence.reading <= last)
        };
        let changed = between(Reading::Value, Reading::Value)
            .chain(between(Reading::AtLeast(before.min(value) + 1), Reading::AtLeast(before.max(value))))
            .chain([before, value].into_iter().flat_map(|at| between(Reading::Equal(at), Reading::Equal(at))));
        changed.for_each(|&Occurrence { reading, row, coefficient }| {
            self.shifts[row] += coefficient * (reading.of(value) - reading.of(before));
            self.touched.push(row);
        });
        self.steps += 4 + self.touched.len();
        while let Some(row) = self.touched.pop() {
            let shift = std::mem::take(&mut self.shifts[row]);
            if shift != 0 {
                visit(self, row, shift);
            }
        }
    }

    fn shift(&mut self, row: usize, amount: i64) {
        self.excesses[row] += amount;
        match (self.places[row], self.excesses[row] > 0) {
            (None, true) => {
                self.places[row] = Some(self.violated.len());
                self.violated.push(row);
            }
            (Some(place), false) => {
                self.places[row] = None;
                self.violated.swap_remove(place);
                if let Some(&moved) = self.violated.get(place) {
                    self.places[moved] = Some(place);
                }
            }
            _ => {}
        }
    }
}
