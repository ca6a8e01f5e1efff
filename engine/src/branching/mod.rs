//! Branchers, which steer the core's search, and the choices that configure them.
//!
//! A solver composes them as `Then(hints, Halving(Then(adviser, Guided)))`: the first that has a decision makes it,
//! and all are told of each event.

mod config;
mod guided;
mod halving;
pub mod heuristics;
mod phases;
mod restarts;
mod target_phase;

pub use config::{Config, Gap, Restarts, Strategy, ValueOrder};
pub(crate) use guided::{Guide, Guided};
pub(crate) use halving::{FailedSteps, Halving};
pub use heuristics::Heuristic;
pub(crate) use phases::Phases;

use crate::core::{Atom, Brancher, Event, State, Store};

/// A brancher that tries each of some atoms once, in order.
pub(crate) struct Tries<I>(pub I);

impl<I: Iterator<Item = Atom>> Brancher for Tries<I> {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        self.0.find(|&atom| store.state.is_open(atom))
    }
}

/// Two branchers, of which the second decides only where the first does not.
pub(crate) struct Then<A, B>(pub A, pub B);

impl<A: Brancher, B: Brancher> Brancher for Then<A, B> {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        self.0.decide(store).or_else(|| self.1.decide(store))
    }

    fn observe(&mut self, state: &State, event: Event) {
        self.0.observe(state, event);
        self.1.observe(state, event);
    }

    fn wants_restart(&mut self) -> bool {
        self.0.wants_restart() || self.1.wants_restart()
    }
}
