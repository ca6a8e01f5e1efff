//! Propagation alone, step by step.

mod gate;
mod probe;
mod split;

use crate::core::{AtOnce, NOW, Reason};
use crate::{Conflict, Limits, Lit, Model, State, Stats, Stopped};

/// Shows what follows from a stack of assumptions, and why. It never searches and never learns, so
/// what it can see depends only on the model: the basis for hints and for grading.
pub struct Reasoner {
    model: Model,
    limits: Limits,
    /// The conflict that the assumptions have met, and the depth at which they met it.
    conflict: Option<(Conflict, usize)>,
    round: probe::Round,
}

impl Reasoner {
    /// A reasoner that has assumed nothing.
    pub fn new(mut model: Model) -> Reasoner {
        model.begin_questions();
        Reasoner { model, limits: Limits::default(), conflict: None, round: probe::Round::default() }
    }

    /// Sets the limits. There are no conflicts to count.
    pub fn limit(&mut self, limits: Limits) -> &mut Reasoner {
        self.limits = limits;
        self
    }

    /// What is known under the assumptions.
    pub fn state(&self) -> &State {
        &self.model.store.state
    }

    /// The work done so far, all of it propagation.
    pub fn stats(&self) -> Stats {
        Stats { propagations: self.model.store.state.propagations, ..Stats::default() }
    }

    /// How many assumptions are on the stack.
    pub fn depth(&self) -> usize {
        self.model.store.state.level()
    }

    /// Pushes `lit` and draws every consequence. Returns false if there is a conflict,
    /// which lasts until it is retracted. After an error, retract the assumption too.
    pub fn assume(&mut self, lit: Lit) -> Result<bool, Stopped> {
        self.assume_all(&[lit])
    }

    /// As [`assume`](Reasoner::assume), for several literals as one assumption. They are propagated together.
    pub fn assume_all(&mut self, lits: &[Lit]) -> Result<bool, Stopped> {
        self.push(lits)?;
        if self.is_consistent() {
            let outcome = self.model.store.propagate(&self.limits)?;
            self.record(outcome);
        }
        Ok(self.is_consistent())
    }

    /// Assumes the negation of each of the literals that leads to a conflict, until no more do. Returns false if there
    /// is then a conflict.
    #[doc(alias = "failed_literals", alias = "singleton_consistency")]
    pub fn shave(&mut self, lits: &[Lit]) -> Result<bool, Stopped> {
        loop {
            let depth_before = self.depth();
            for &lit in lits {
                if self.is_consistent() && self.state().value(lit).is_none() {
                    let depth = self.depth();
                    let is_possible = self.assume(lit)?;
                    self.retract(depth);
                    if !is_possible {
                        self.assume(!lit)?;
                    }
                }
            }
            if self.depth() == depth_before {
                return Ok(self.is_consistent());
            }
        }
    }

    /// Opens a level for the literals, and does not propagate them.
    fn push(&mut self, lits: &[Lit]) -> Result<(), Stopped> {
        if let Some(stopped) = self.model.stopped() {
            return Err(stopped);
        }
        self.model.store.poll(&self.limits)?;
        if self.depth() == 0 && !self.model.store.refuted {
            self.model.store.refuted = self.model.store.propagate(&self.limits)?.is_err();
        }
        self.model.store.state.open_level();
        if self.is_consistent() {
            let trail = &mut self.model.store.state.trail;
            let outcome = lits.iter().try_for_each(|&lit| trail.imply(lit, Reason::None, &mut AtOnce));
            self.record(outcome);
        }
        Ok(())
    }

    fn record(&mut self, outcome: Result<(), Conflict>) {
        self.conflict = outcome.err().map(|conflict| (conflict, self.depth()));
    }

    fn is_consistent(&self) -> bool {
        self.conflict.is_none() && !self.model.store.refuted
    }

    /// Pops assumptions until `depth` are left.
    pub fn retract(&mut self, depth: usize) {
        self.model.store.state.backtrack(depth);
        self.conflict.take_if(|(_, met_at)| *met_at > depth);
    }

    /// Whether `lit` holds, and came to before `other` did, if that holds at all.
    pub fn precedes(&self, lit: Lit, other: Lit) -> bool {
        let trail = &self.model.store.state.trail;
        let position = if trail.holds(other) { trail.origin(other).position } else { NOW };
        trail.held(lit, position)
    }

    /// Whether `lit` holds without any assumption.
    pub fn is_unconditional(&self, lit: Lit) -> bool {
        self.state().holds(lit) && self.state().level_of(lit) == 0
    }

    /// Earlier literals that imply `lit` in one inference. There are none for a literal that is
    /// assumed, holds without assumptions, or does not hold.
    pub fn reason(&mut self, lit: Lit) -> Vec<Lit> {
        let mut reason = Vec::new();
        if self.state().holds(lit) && self.state().level_of(lit) > 0 {
            self.model.store.reason(lit, &mut reason);
        }
        reason
    }

    /// The conflict's nogood: true literals that contradict each other, or the last assumption.
    /// There are none if all is well.
    pub fn contradiction(&mut self) -> Vec<Lit> {
        let mut nogood = Vec::new();
        if let Some((conflict, _)) = &self.conflict {
            self.model.store.nogood(conflict, &mut nogood);
        }
        nogood
    }
}
