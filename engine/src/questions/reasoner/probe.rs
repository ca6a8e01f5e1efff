//! Probing to a limited depth: propagation in rounds, each one inference further than the last.

use super::Reasoner;
use crate::core::{AtOnce, PropagatorId, Reason, Sink, Store, Trail};
use crate::{Conflict, Lit, Stopped};

/// Holds implied literals back, so that nothing follows from them yet.
#[derive(Default)]
struct Deferred(Vec<(Lit, Reason)>);

impl Sink for Deferred {
    fn assign(&mut self, _: &mut Trail, lit: Lit, reason: Reason) {
        self.0.push((lit, reason));
    }
}

/// The buffers of a round.
#[derive(Default)]
pub(super) struct Round {
    implied: Deferred,
    woken: Vec<PropagatorId>,
}

impl Round {
    /// Draws the consequences that are one inference away. They take effect together, so that the
    /// order in which constraints are visited makes no difference.
    fn run(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.implied.0.clear();
        store.state.unit_propagate(&mut self.implied)?;
        self.woken.clear();
        self.woken.extend(std::iter::from_fn(|| store.state.queue.pop()));
        for &id in &self.woken {
            store.run_propagator(id, &mut self.implied)?;
        }
        for &(lit, reason) in &self.implied.0 {
            store.state.trail.imply(lit, reason, &mut AtOnce)?;
        }
        Ok(())
    }
}

impl Reasoner {
    /// As [`assume`](Reasoner::assume), but follows chains of at most `rounds` inferences.
    /// Retract it before assuming anything more.
    pub fn probe(&mut self, lit: Lit, rounds: usize) -> Result<bool, Stopped> {
        self.push(&[lit])?;
        for _ in 0..rounds {
            if !self.is_consistent() {
                break;
            }
            let known = self.state().trail().len();
            let outcome = self.round.run(&mut self.model.store);
            self.record(outcome);
            if self.state().trail().len() == known {
                break;
            }
        }
        Ok(self.is_consistent())
    }

    /// Failed-literal probing: assumes the negation of each of `lits` that a
    /// [`probe`](Reasoner::probe) refutes, until no more are. Returns false if there is a conflict.
    pub fn rule_out(&mut self, lits: &[Lit], rounds: usize) -> Result<bool, Stopped> {
        let mut since_last_failure = 0;
        for &lit in lits.iter().cycle() {
            if since_last_failure == lits.len() || !self.is_consistent() {
                break;
            }
            since_last_failure += 1;
            if self.state().value(lit).is_some() {
                continue;
            }
            let depth = self.depth();
            let survives = self.probe(lit, rounds)?;
            self.retract(depth);
            if !survives {
                self.assume(!lit)?;
                since_last_failure = 0;
            }
        }
        Ok(self.is_consistent())
    }
}
