//! Propagation alone, step by step.

use crate::state::{Clash, Reason};
use crate::{Limits, Lit, Model, State, Stopped};

/// Shows what follows from a stack of assumptions, and why. It never searches and never learns, so
/// what it can see depends only on the model: the basis for hints and for grading.
pub struct Reasoner {
    model: Model,
    limits: Limits,
    /// The contradiction that the assumptions have met, and the depth at which they met it.
    clash: Option<(Clash, usize)>,
}

impl Reasoner {
    /// A reasoner that has assumed nothing.
    pub fn new(model: Model) -> Reasoner {
        Reasoner { model, limits: Limits::default(), clash: None }
    }

    /// Sets the deadline and the interrupt.
    pub fn limit(&mut self, limits: Limits) -> &mut Reasoner {
        self.limits = limits;
        self
    }

    /// What is known under the assumptions.
    pub fn state(&self) -> &State {
        &self.model.state
    }

    /// How many assumptions are on the stack.
    pub fn depth(&self) -> usize {
        self.model.state.level()
    }

    /// Pushes `lit` and draws every consequence. Returns false if there is a contradiction,
    /// which lasts until it is retracted. After an error, retract the assumption too.
    pub fn assume(&mut self, lit: Lit) -> Result<bool, Stopped> {
        if self.push(lit)? {
            let outcome = self.model.propagate(&self.limits)?;
            self.record(outcome);
        }
        Ok(self.is_consistent())
    }

    /// As [`assume`](Reasoner::assume), but follows chains of at most `rounds` inferences.
    /// Retract it before assuming anything more.
    pub fn glance(&mut self, lit: Lit, rounds: usize) -> Result<bool, Stopped> {
        if self.push(lit)? {
            let mut waiting = Vec::new();
            let outcome = (0..rounds).try_for_each(|_| self.round(&mut waiting));
            self.record(outcome);
        }
        Ok(self.is_consistent())
    }

    /// Draws the consequences that are one inference away. They take effect together, so that the
    /// order in which constraints are visited makes no difference.
    fn round(&mut self, waiting: &mut Vec<(Lit, Reason)>) -> Result<(), Clash> {
        let state = &mut self.model.state;
        state.trail.deferred = Some(std::mem::take(waiting));
        let outcome = state.follow();
        let woken: Vec<u32> = std::iter::from_fn(|| self.model.state.agenda.pop()).collect();
        let outcome = outcome.and_then(|()| woken.into_iter().try_for_each(|id| self.model.run(id)));
        let trail = &mut self.model.state.trail;
        *waiting = trail.deferred.take().unwrap_or_default();
        outcome?;
        waiting.drain(..).try_for_each(|(lit, reason)| trail.imply(lit, reason))
    }

    fn push(&mut self, lit: Lit) -> Result<bool, Stopped> {
        if self.depth() == 0 && !self.model.refuted {
            self.model.refuted = self.model.propagate(&self.limits)?.is_err();
        }
        self.model.state.open_level();
        if self.is_consistent() {
            let outcome = self.model.state.trail.imply(lit, Reason::Given);
            self.record(outcome);
        }
        Ok(self.is_consistent())
    }

    fn record(&mut self, outcome: Result<(), Clash>) {
        self.clash = outcome.err().map(|clash| (clash, self.depth()));
    }

    fn is_consistent(&self) -> bool {
        self.clash.is_none() && !self.model.refuted
    }

    /// Pops assumptions until `depth` are left.
    pub fn retract(&mut self, depth: usize) {
        self.model.state.backtrack(depth);
        self.clash = self.clash.filter(|clash| clash.1 <= depth);
    }

    /// Earlier literals that imply `lit` in one inference. There are none for a literal that is
    /// assumed, holds without assumptions, or does not hold.
    pub fn grounds(&mut self, lit: Lit) -> Vec<Lit> {
        let mut grounds = Vec::new();
        if self.state().holds(lit) && self.state().level_of(lit) > 0 {
            self.model.grounds(lit, &mut grounds);
        }
        grounds
    }

    /// True literals that contradict each other, or the last assumption; none if all is well.
    pub fn contradiction(&mut self) -> Vec<Lit> {
        let mut clashing = Vec::new();
        if let Some((clash, _)) = self.clash {
            self.model.clashing(clash, &mut clashing);
        }
        clashing
    }
}
