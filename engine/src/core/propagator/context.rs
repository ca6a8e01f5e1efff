//! What a propagator can do while it runs.

use crate::core::{
    Atom, Conflict, Explanation, Inference, InferenceReason, Lit, NOW, PropagatorId, Reason, Sink, State, Trailed,
};
use std::ops::Deref;

/// The current domains, open to a propagator's inferences. Reads as a [`State`].
///
/// Do not count on reading an inference back in the same run. A bound usually moves at once, but
/// what follows from an atom waits for unit propagation: after `x.equals(5)` is inferred,
/// [`fixed(x)`](State::fixed) is still `None`. And while a [`Reasoner`](crate::Reasoner) probes,
/// nothing shows until the round ends. A propagator is woken by its own changes, and sees them then.
pub struct Context<'a> {
    pub(crate) state: &'a mut State,
    pub(crate) propagator: PropagatorId,
    pub(crate) sink: &'a mut dyn Sink,
    /// Whether the propagator has been handed a conflict, which it must return.
    pub(crate) has_failed: bool,
}

impl Context<'_> {
    /// Makes the atom true. The `note` comes back in [`Propagator::explain`](crate::Propagator::explain)
    /// if the reason is ever needed.
    #[inline]
    pub fn infer(&mut self, atom: impl Into<Atom>, note: usize) -> Result<(), Conflict> {
        let atom = atom.into();
        if self.state.holds(atom) {
            return Ok(());
        }
        self.record(atom, InferenceReason::Lazy(note))
    }

    /// Makes the atom true, for the reason that `explain` cites. It is called at once, unless the
    /// atom already holds or nothing has been decided yet.
    pub fn infer_because(
        &mut self,
        atom: impl Into<Atom>,
        explain: impl FnOnce(&mut Explanation),
    ) -> Result<(), Conflict> {
        let atom = atom.into();
        if self.state.holds(atom) {
            return Ok(());
        }
        let start = self.state.eager_reasons.len() as u32;
        if self.state.level() > 0 {
            let mut reasons = std::mem::take(&mut self.state.eager_reasons);
            explain(&mut Explanation { state: self.state, position: NOW, out: &mut reasons });
            self.state.eager_reasons = reasons;
        }
        let end = self.state.eager_reasons.len() as u32;
        self.record(atom, InferenceReason::Eager(start..end))
    }

    /// Reports that the constraint cannot hold. The `note` is as in [`infer`](Context::infer).
    pub fn fail(&mut self, note: usize) -> Result<(), Conflict> {
        self.infer(Lit::FALSE, note)
    }

    /// Reports that the constraint cannot hold, for the reason that `explain` cites.
    pub fn fail_because(&mut self, explain: impl FnOnce(&mut Explanation)) -> Result<(), Conflict> {
        self.infer_because(Lit::FALSE, explain)
    }

    fn record(&mut self, atom: Atom, reason: InferenceReason) -> Result<(), Conflict> {
        let state = &mut *self.state;
        let index = state.inferences.len() as u32;
        state.inferences.push(Inference { propagator: self.propagator, atom, reason });
        let reason = if state.level() == 0 { Reason::None } else { Reason::Inference(index) };
        // A false atom may have no literal, and none can be made for it now.
        if state.holds(!atom) {
            self.has_failed = true;
            return Err(Conflict { lit: Lit::FALSE, reason });
        }
        state.enforce(atom.resolve(), reason, self.sink)
    }

    /// The next unread [tag](crate::Watches::tagged), oldest first.
    ///
    /// Every tag comes once at the start, and again after each of its events, so one may come
    /// several times. Backtracking undoes the reading too, so tags keep step with trailed integers.
    pub fn next_change(&mut self) -> Option<usize> {
        self.state.next_change(self.propagator).map(|tag| tag as usize)
    }

    /// The value of a trailed integer.
    #[inline]
    pub fn get(&self, integer: Trailed) -> i64 {
        self.state.trailed.get(integer)
    }

    /// Sets a trailed integer, until the search backtracks past this point.
    #[inline]
    pub fn set(&mut self, integer: Trailed, value: i64) {
        self.state.trailed.set(integer, value, &self.state.trail);
    }
}

impl Deref for Context<'_> {
    type Target = State;

    fn deref(&self) -> &State {
        self.state
    }
}
