//! All the rows that are known: the model's, and the cuts.

use super::columns::Row;

/// A row is broken if it is missed by this much, with its greatest coefficient scaled to 1.
pub(super) const VIOLATION: f64 = 1e-4;

pub(super) struct Pooled {
    pub row: Row,
    /// The row's greatest coefficient.
    pub scale: f64,
    norm: f64,
}

impl Pooled {
    pub fn new(row: Row) -> Pooled {
        let scale = row.entries.iter().map(|(_, coefficient)| coefficient.abs()).max().unwrap_or(1) as f64;
        let norm =
            row.entries.iter().map(|&(_, coefficient)| coefficient as f64 * coefficient as f64).sum::<f64>().sqrt();
        Pooled { row, scale, norm }
    }

    /// The distance from a point to the row, if the point breaks it.
    pub fn distance(&self, values: &[f64]) -> Option<f64> {
        let Row { entries, lower, upper } = &self.row;
        let value: f64 = entries.iter().map(|&(column, coefficient)| coefficient as f64 * values[column]).sum();
        let violation = (*lower as f64 - value).max(value - *upper as f64);
        (violation > VIOLATION * self.scale).then(|| violation / self.norm)
    }

    pub fn is_equation(&self) -> bool {
        self.row.lower == self.row.upper
    }
}
