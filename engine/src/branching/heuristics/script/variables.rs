//! Which variable to branch on.

use super::values::domain_size;
use crate::{Int, Lit, Random, State};
use std::cmp::Reverse;

/// Which open variable of a [`Stage`](super::Stage) to branch on. Ties go to the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VariableChoice {
    /// The first in the list.
    InputOrder,
    /// The smallest domain.
    FirstFail,
    /// The largest domain.
    AntiFirstFail,
    /// The smallest lower bound.
    Smallest,
    /// The largest upper bound.
    Largest,
    /// The most constraints.
    Occurrence,
    /// The smallest domain, and then the most constraints.
    MostConstrained,
    /// The largest difference between the two smallest values.
    MaxRegret,
    /// The smallest domain for its weighted degree.
    DomWDeg,
    /// Any, at random.
    RandomOrder,
}

impl VariableChoice {
    /// Whether the choice reads the [degrees](super::Script::with_degrees).
    pub fn needs_degrees(self) -> bool {
        matches!(self, VariableChoice::Occurrence | VariableChoice::MostConstrained | VariableChoice::DomWDeg)
    }

    /// Gives `None` once all the variables are fixed.
    pub(super) fn choose(
        self,
        state: &State,
        variables: &[Int],
        degrees: &Degrees,
        random: &mut Random,
    ) -> Option<Int> {
        let mut unfixed = variables.iter().copied().filter(|&x| state.fixed(x).is_none());
        let size = |&x: &Int| domain_size(state, x);
        let constraints = |&x: &Int| degrees.of(state, x).constraints;
        // `max_by_key` would give ties to the last.
        match self {
            VariableChoice::InputOrder => unfixed.next(),
            VariableChoice::FirstFail => unfixed.min_by_key(size),
            VariableChoice::AntiFirstFail => unfixed.min_by_key(|x| Reverse(size(x))),
            VariableChoice::Smallest => unfixed.min_by_key(|&x| state.min(x)),
            VariableChoice::Largest => unfixed.min_by_key(|&x| Reverse(state.max(x))),
            VariableChoice::Occurrence => unfixed.min_by_key(|x| Reverse(constraints(x))),
            VariableChoice::MostConstrained => unfixed.min_by_key(|x| (size(x), Reverse(constraints(x)))),
            VariableChoice::MaxRegret => unfixed.min_by_key(|&x| Reverse(regret(state, x))),
            VariableChoice::DomWDeg => {
                let scored = unfixed.map(|x| (size(&x) as f64 / degrees.of(state, x).weighted() as f64, x));
                scored.min_by(|(a, _), (b, _)| a.total_cmp(b)).map(|(_, x)| x)
            }
            VariableChoice::RandomOrder => unfixed.min_by_key(|_| random.bits()),
        }
    }
}

fn regret(state: &State, x: Int) -> u64 {
    let second_smallest = state.values(x).nth(1).unwrap_or(state.max(x));
    second_smallest.abs_diff(state.min(x))
}

#[derive(Clone, Copy, Default)]
struct Degree {
    constraints: u64,
    /// How often the variable has had a literal in a conflict's nogood.
    failures: u64,
}

impl Degree {
    fn weighted(self) -> u64 {
        self.constraints + self.failures
    }
}

/// The degree of each variable, by its index.
#[derive(Default)]
pub(super) struct Degrees(Vec<Degree>);

impl Degrees {
    pub fn new(constraint_counts: Vec<u64>) -> Degrees {
        Degrees(constraint_counts.into_iter().map(|constraints| Degree { constraints, failures: 0 }).collect())
    }

    fn of(&self, state: &State, x: Int) -> Degree {
        state.variable_of(x).and_then(|variable| self.0.get(variable.index()).copied()).unwrap_or_default()
    }

    pub fn on_conflict(&mut self, state: &State, nogood: &[Lit]) {
        if self.0.is_empty() {
            return;
        }
        for variable in nogood.iter().filter_map(|&lit| state.owner(lit)) {
            if let Some(degree) = self.0.get_mut(variable.index()) {
                degree.failures += 1;
            }
        }
    }
}
