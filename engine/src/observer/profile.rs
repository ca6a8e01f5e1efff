//! Statistics for each kind of constraint.

use super::{Event, Observer};
use crate::core::Reason;
use crate::heuristics::Propagation;
use crate::model::Posted;
use crate::{Conflict, State};
use std::collections::BTreeMap;

/// An observer that counts what each kind of constraint did.
///
/// A propagator has its own [kind](crate::Propagator::kind). What unit propagation handles has no runs,
/// and four kinds: `clause`, `learnt clause`, `sum of literals`, and `implication`, which is for clauses of
/// two literals, at-most-ones and the order of an integer's bounds. What they infer while they are posted
/// is not counted.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    counts: BTreeMap<&'static str, Counts>,
}

/// What one kind of constraint did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Runs of its propagators.
    pub runs: u64,
    /// Atoms or literals that it inferred.
    pub inferences: u64,
    /// Conflicts in which it was the one to fail.
    pub conflicts: u64,
}

impl Profile {
    /// Each kind that did anything, by name.
    pub fn counts(&self) -> impl Iterator<Item = (&'static str, Counts)> {
        self.counts.iter().map(|(&kind, &counts)| (kind, counts))
    }

    fn of(&mut self, kind: &'static str) -> &mut Counts {
        self.counts.entry(kind).or_default()
    }
}

impl Observer for Profile {
    fn observe(&mut self, state: &State, event: Event) {
        match event {
            Event::Run { constraint, inferences } => {
                let counts = self.of(constraint);
                counts.runs += 1;
                counts.inferences += inferences as u64;
            }
            Event::Propagation(Propagation { lits, .. }) => {
                for kind in lits.iter().filter_map(|&lit| core_kind(state, state.trail.origin(lit).reason)) {
                    self.of(kind).inferences += 1;
                }
            }
            Event::Conflict { constraint, .. } => self.of(constraint).conflicts += 1,
            _ => {}
        }
    }
}

/// The kind of constraint behind a reason, unless it is a propagator.
fn core_kind(state: &State, reason: Reason) -> Option<&'static str> {
    match reason {
        Reason::Lit(_) => Some("implication"),
        Reason::Clause(clause) if state.clauses.is_learnt(clause) => Some("learnt clause"),
        Reason::Clause(_) => Some("clause"),
        Reason::PseudoBoolean(_) => Some("sum of literals"),
        Reason::None | Reason::Inference(_) => None,
    }
}

/// The kind of the constraint that has just failed.
pub(crate) fn failed_kind(state: &State, propagators: &[Posted], conflict: &Conflict) -> &'static str {
    // A propagator's conflict follows from its latest inference.
    let latest =
        || state.inferences.last().map(|inference| propagators[inference.propagator.index()].propagator.kind());
    core_kind(state, conflict.reason).or_else(latest).expect("something has failed")
}
