//! Learning-rate branching (LRB).

use super::ranking::{Ranking, step_size};
use super::{Branch, ConflictInfo, Heuristic};
use crate::{Lit, State};

/// The literal that, while it has a value, takes part in the greatest share of conflicts (LRB).
#[derive(Default)]
pub struct LearningRate {
    ranking: Ranking,
    conflicts: u64,
    /// By literal index: the current interval, if the literal has had its value through a conflict.
    intervals: Vec<Option<Interval>>,
}

/// The time for which a literal has had its value.
#[derive(Clone, Copy)]
struct Interval {
    /// The number of conflicts before the interval.
    start: u64,
    /// The conflicts in the interval that the literal took part in.
    participated: u32,
}

impl Heuristic for LearningRate {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        self.ranking.best(state).map(Branch::Lit)
    }

    fn seed(&mut self, seed: u64) {
        self.ranking.seed(seed);
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.ranking.grow(state);
        self.intervals.resize(state.lit_count(), None);
        // The literals assigned since the last conflict are at the end of the trail.
        for lit in state.trail().iter().rev() {
            let interval = &mut self.intervals[lit.index()];
            if interval.is_some() {
                break;
            }
            *interval = Some(Interval { start: self.conflicts, participated: 0 });
        }
        self.conflicts += 1;
        for lit in conflict.involved {
            if let Some(interval) = &mut self.intervals[lit.index()] {
                interval.participated += 1;
            }
        }
    }

    fn undo(&mut self, lits: &[Lit]) {
        let step = step_size(self.conflicts);
        for &lit in lits {
            if let Some(interval) = self.intervals.get_mut(lit.index()).and_then(Option::take) {
                let rate = f64::from(interval.participated) / (self.conflicts - interval.start) as f64;
                self.ranking.reward(lit, rate, step);
            }
            self.ranking.reopen(lit);
        }
    }
}
