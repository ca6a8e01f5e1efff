//! The classic heuristics, which look over the declared variables at each decision.

use super::{Branch, ConflictInfo, Heuristic};
use crate::{Random, State, Variable};

fn open(state: &State) -> impl Iterator<Item = Variable> {
    state.variables().filter(|&variable| state.size(variable) > 1)
}

/// The first open variable.
#[derive(Default)]
#[non_exhaustive]
pub struct InputOrder;

impl Heuristic for InputOrder {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        open(state).next().map(Branch::Variable)
    }
}

/// The variable with the fewest values left.
#[derive(Default)]
#[non_exhaustive]
pub struct SmallestDomain;

impl Heuristic for SmallestDomain {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        open(state).min_by_key(|&variable| state.size(variable)).map(Branch::Variable)
    }
}

/// The variable with the fewest values for each time that it was in a conflict's nogood.
#[derive(Default)]
pub struct DomWdeg {
    /// By variable: how often it was in a conflict's nogood.
    conflicts: Vec<u64>,
}

impl Heuristic for DomWdeg {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        let weight = |variable: Variable| 1 + self.conflicts.get(variable.index()).unwrap_or(&0);
        let scored = open(state).map(|variable| (state.size(variable) as f64 / weight(variable) as f64, variable));
        let (_, best) = scored.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(Branch::Variable(best))
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.conflicts.resize(state.variables().count(), 0);
        for variable in conflict.clashing.iter().filter_map(|&lit| state.owner(lit)) {
            self.conflicts[variable.index()] += 1;
        }
    }
}

/// Any open variable.
pub struct RandomVariable(Random);

impl Default for RandomVariable {
    fn default() -> RandomVariable {
        RandomVariable(Random::new(0))
    }
}

impl Heuristic for RandomVariable {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        open(state).nth(self.0.below(open(state).count())).map(Branch::Variable)
    }

    fn seed(&mut self, seed: u64) {
        self.0 = Random::new(seed);
    }
}
