//! Halving a wide integer that fails value by value.
//!
//! In place of a step to an end of its domain, the half at that end is decided, and so on until it is fixed. That
//! leads to the same value, but a conflict on the way refutes many at once.

use crate::core::{Atom, Base, Brancher, Event, Int, Lit, Map, NOW, Resolved, State, Store};

/// A brancher that turns the steps of `inner` into halvings, on the integers where steps have failed.
pub(crate) struct Halving<'a, B> {
    pub inner: B,
    pub failed: &'a mut FailedSteps,
}

pub(crate) struct FailedSteps {
    /// By domain: how often since the last solution a conflict has removed just one value from an end.
    counts: Map<usize, u32>,
    /// The count at which an integer is halved.
    patience: u32,
    /// The integer that is being halved towards its greatest value, until it is fixed or the search backtracks.
    halved: Option<Int>,
}

impl FailedSteps {
    pub fn new(patience: u32) -> FailedSteps {
        FailedSteps { counts: Map::default(), patience, halved: None }
    }

    /// Takes note of a literal that a conflict asserts, where the trail is `position` long.
    fn on_asserted(&mut self, lit: Lit, position: u32, state: &State) {
        if let Some(link) = state.encoding.link_of(lit)
            && state.encoding.is_sparse(link.var)
            && link.value == state.bounds.lower_at(link.var, position) + 1
        {
            *self.counts.entry(link.var.domain()).or_default() += 1;
        }
    }

    /// The next decision of the halving that is under way.
    fn next_half(&mut self, state: &State) -> Option<Atom> {
        self.halved.take_if(|x| state.fixed(*x).is_some());
        let x = self.halved?;
        let (min, max) = (state.min(x), state.max(x));
        Some(x.at_least(min + (max.abs_diff(min) / 2) as i64 + 1))
    }
}

impl<B: Brancher> Brancher for Halving<'_, B> {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        if let Some(half) = self.failed.next_half(&store.state) {
            return Some(half);
        }
        let decision = self.inner.decide(store)?;
        if let Resolved::AtLeast(var, value) = decision.resolve()
            && value == -store.state.bounds.lower(-var)
            && self.failed.counts.get(&var.domain()).is_some_and(|&count| count >= self.failed.patience)
        {
            self.failed.halved = Some(Base::Signed(var).int());
            return self.failed.next_half(&store.state);
        }
        Some(decision)
    }

    fn observe(&mut self, state: &State, event: Event) {
        match event {
            Event::Learnt { clause, backjump, .. } => {
                let position = state.trail().len() - state.lits_above(backjump).len();
                self.failed.on_asserted(clause[0], position as u32, state);
            }
            Event::Flip(lit) => self.failed.on_asserted(lit, NOW, state),
            Event::Backtrack(_) => self.failed.halved = None,
            Event::Solution => self.failed.counts.clear(),
            _ => {}
        }
        self.inner.observe(state, event);
    }

    fn wants_restart(&mut self) -> bool {
        self.inner.wants_restart()
    }
}
