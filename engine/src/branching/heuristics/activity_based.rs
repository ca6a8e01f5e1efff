//! Activity-based search (ABS; Michel and Van Hentenryck, 2012), without its first probes.

use super::{Branch, Heuristic, Propagation};
use crate::{State, Variable};

const DECAY: f64 = 0.999;

/// The variable whose domain propagation has narrowed most often of late, for each value left (ABS).
#[derive(Default)]
pub struct ActivityBased {
    activities: Vec<f64>,
    /// A buffer for the variables that one propagation narrowed.
    narrowed: Vec<usize>,
}

impl Heuristic for ActivityBased {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        let mut best: Option<(f64, Variable)> = None;
        for (variable, activity) in state.variables().zip(&mut self.activities) {
            let size = state.size(variable);
            if size > 1 {
                *activity *= DECAY;
                let score = *activity / size as f64;
                if best.is_none_or(|(highest, _)| score > highest) {
                    best = Some((score, variable));
                }
            }
        }
        best.map(|(_, variable)| Branch::Variable(variable))
    }

    fn propagated(&mut self, state: &State, propagation: Propagation) {
        self.activities.resize(state.variables().count(), 0.0);
        self.narrowed.extend(propagation.lits.iter().filter_map(|&lit| state.owner(lit)).map(Variable::index));
        self.narrowed.sort_unstable();
        self.narrowed.dedup();
        for index in self.narrowed.drain(..) {
            self.activities[index] += 1.0;
        }
    }
}
