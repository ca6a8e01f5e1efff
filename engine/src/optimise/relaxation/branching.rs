//! Branching on the solution of the relaxation, by pseudo-costs.

use super::subprogram::Subprogram;
use crate::core::Base;
use crate::{Atom, State};

/// A value this close to an integer counts as that integer.
const INTEGRALITY: f64 = 1e-4;

/// The widest integer that is rounded. Rounding a wider one may lead through its domain step by step.
const WIDEST: u64 = 4096;

/// The least that a gain counts as, so that a product of gains still tells the other side apart.
const LEAST_GAIN: f64 = 1e-6;

pub(super) struct Branching {
    /// By column, down and up: the rises of the objective for each unit that it was moved.
    gains: Vec<[Mean; 2]>,
    overall: Mean,
    last: Option<LastBranch>,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f64,
    count: f64,
}

struct LastBranch {
    column: usize,
    is_up: bool,
    distance: f64,
    objective: f64,
    level: usize,
}

impl Mean {
    fn add(&mut self, value: f64) {
        self.sum += value;
        self.count += 1.0;
    }

    fn or(self, default: f64) -> f64 {
        if self.count > 0.0 { self.sum / self.count } else { default }
    }
}

impl Branching {
    pub fn new(column_count: usize) -> Branching {
        Branching { gains: vec![Default::default(); column_count], overall: Mean::default(), last: None }
    }

    /// Takes note of what the last branch has led to, if the search is still at it.
    pub fn on_solved(&mut self, objective: f64, state: &State) {
        if let Some(branch) = self.last.take().filter(|branch| branch.level + 1 == state.level()) {
            let gain = (objective - branch.objective).max(0.0) / branch.distance;
            self.gains[branch.column][usize::from(branch.is_up)].add(gain);
            self.overall.add(gain);
        }
    }

    /// Rounds the fractional column that promises most on both sides. With none, it follows the solution.
    pub fn choose(&mut self, part: &Subprogram, columns: &[Base], state: &State) -> Option<Atom> {
        let usual = self.overall.or(1.0);
        let mut best: Option<(f64, usize)> = None;
        let (mut raised, mut lowered) = (None, None);
        let mut has_wide_fraction = false;
        for &column in &part.open {
            let (x, value) = (columns[column].int(), part.values[column]);
            let (min, max, nearest) = (state.min(x), state.max(x), value.round() as i64);
            if min == max || value < min as f64 - INTEGRALITY || value > max as f64 + INTEGRALITY {
                continue;
            }
            let fraction = value - value.floor();
            let is_fractional = fraction.min(1.0 - fraction) > INTEGRALITY;
            if is_fractional && max.abs_diff(min) > WIDEST {
                has_wide_fraction = true;
            } else if is_fractional {
                let [down, up] = self.gains[column].map(|gain| gain.or(usual));
                let score = (down * fraction).max(LEAST_GAIN) * (up * (1.0 - fraction)).max(LEAST_GAIN);
                // Wide integers mostly follow from the Booleans.
                let score = score / (max - min) as f64;
                if best.is_none_or(|(highest, _)| score > highest) {
                    best = Some((score, column));
                }
            } else if nearest > min {
                raised = raised.or(Some(x.at_least(nearest)));
            } else {
                lowered = lowered.or(Some(x.at_most(nearest)));
            }
        }
        let Some((_, column)) = best else { return raised.or(lowered).filter(|_| !has_wide_fraction) };
        let (x, value) = (columns[column].int(), part.values[column]);
        let is_up = value.round() > value;
        let distance = (value.round() - value).abs();
        self.last = Some(LastBranch { column, is_up, distance, objective: part.cost(), level: state.level() });
        Some(if is_up { x.at_least(value.round() as i64) } else { x.at_most(value.round() as i64) })
    }
}
