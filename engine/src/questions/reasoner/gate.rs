//! Propagation that stops short of some literals, to see which of them are one step away.

use super::Reasoner;
use crate::core::{Reason, Sink, Trail};
use crate::{Lit, Stopped};
use std::panic::RefUnwindSafe;

/// Assigns each implied literal at once, but for those that it holds back.
struct Gate<F> {
    is_held: F,
    held: Vec<Lit>,
}

impl<F: Fn(Lit) -> bool + Send + Sync + RefUnwindSafe> Sink for Gate<F> {
    fn assign(&mut self, trail: &mut Trail, lit: Lit, reason: Reason) {
        if (self.is_held)(lit) { self.held.push(lit) } else { trail.assign(lit, reason) }
    }
}

impl Reasoner {
    /// As [`assume_all`](Reasoner::assume_all), but an implied literal that `is_held` stays open, and nothing follows
    /// from it. Returns those literals, sorted, or `None` if there is a conflict.
    ///
    /// They may not be inferred again, so the consequences are complete only once each has been assumed in its turn.
    pub fn assume_up_to(
        &mut self,
        lits: &[Lit],
        is_held: impl Fn(Lit) -> bool + Send + Sync + RefUnwindSafe,
    ) -> Result<Option<Vec<Lit>>, Stopped> {
        self.push(lits)?;
        let mut gate = Gate { is_held, held: Vec::new() };
        while self.is_consistent() {
            let store = &mut self.model.store;
            store.poll(&self.limits)?;
            let mut outcome = store.state.unit_propagate(&mut gate);
            if outcome.is_ok() {
                let Some(id) = store.state.queue.pop() else { break };
                outcome = store.run_propagator(id, &mut gate);
            }
            self.record(outcome);
        }
        gate.held.sort_unstable();
        gate.held.dedup();
        Ok(self.is_consistent().then_some(gate.held))
    }
}

#[test]
fn a_literal_that_is_held_back_leads_to_nothing() {
    let mut model = crate::Model::new();
    let [start, passed, held, beyond] = [(); 4].map(|()| model.bool());
    for (cause, effect) in [(start, passed), (passed, held), (held, beyond)] {
        model.implies(cause, effect);
    }
    let mut reasoner = Reasoner::new(model);
    assert_eq!(reasoner.assume_up_to(&[start], |lit| lit == held), Ok(Some(vec![held])));
    assert_eq!([passed, held, beyond].map(|lit| reasoner.state().value(lit)), [Some(true), None, None]);
    assert_eq!(reasoner.assume_up_to(&[held], |_| false), Ok(Some(Vec::new())));
    assert_eq!(reasoner.assume_up_to(&[!beyond], |_| false), Ok(None));
}
