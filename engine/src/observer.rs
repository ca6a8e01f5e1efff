//! Watching a search.

pub use crate::core::{Event, Observer};

use crate::core::Propagation;
use crate::{Model, State};
use std::any::Any;
use std::collections::BTreeMap;

impl Model {
    /// Adds an observer of every search on this model.
    pub fn observe(&mut self, observer: impl Observer) {
        self.store.observers.0.push(Box::new(observer));
    }

    /// Takes back the first observer of this type.
    pub fn take_observer<O: Observer>(&mut self) -> Option<O> {
        let index = self.store.observers.0.iter().position(|observer| (&**observer as &dyn Any).is::<O>())?;
        let observer: Box<dyn Any> = self.store.observers.0.remove(index);
        observer.downcast().ok().map(|observer| *observer)
    }
}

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
    /// Runs of the propagators of this kind.
    pub runs: u64,
    /// Atoms or literals that constraints of this kind inferred.
    pub inferences: u64,
    /// Conflicts in which a constraint of this kind failed.
    pub conflicts: u64,
}

impl Profile {
    /// The counts of each kind that did anything, by name.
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
                for kind in lits.iter().filter_map(|&lit| state.kind_of(state.trail.origin(lit).reason)) {
                    self.of(kind).inferences += 1;
                }
            }
            Event::Conflict { constraint, .. } => self.of(constraint).conflicts += 1,
            _ => {}
        }
    }
}
