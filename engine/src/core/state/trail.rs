//! The trail: the literals that hold, in order, each with its reason.

use super::arena::ClauseRef;
use crate::core::Lit;
use std::panic::RefUnwindSafe;

/// Why a literal holds. `Store::reason` turns one into literals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// The literal was decided or assumed, or holds at the root.
    None,
    /// The negation of a decision that failed, with learning off: the decisions up to its level imply it.
    Decisions,
    /// One true literal: from a binary clause, an at-most-one or the order of bounds, or `TRUE` for a learnt unit.
    Lit(Lit),
    Clause(ClauseRef),
    PseudoBoolean(u32),
    /// An index into `State::inferences`.
    Inference(u32),
}

/// A contradiction. Hand it back to the engine with `?`.
#[derive(Debug)]
pub struct Conflict {
    /// A literal that is false, though `reason` implies it. For a propagator's inference it is
    /// `Lit::FALSE`, and the atom is in `State::inferences`.
    pub(crate) lit: Lit,
    pub(crate) reason: Reason,
}

/// When and why a literal was assigned.
#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

/// A trail position after every assignment so far.
pub(crate) const NOW: u32 = u32::MAX;

/// What propagation does with an open literal that it has found to be implied.
///
/// A `Context` holds one, and is public, so a sink has the auto traits that a `State` has.
pub(crate) trait Sink: Send + Sync + RefUnwindSafe {
    fn assign(&mut self, trail: &mut Trail, lit: Lit, reason: Reason);
}

/// Assigns each literal at once. The search uses no other sink; a probe of limited depth holds literals back.
pub(crate) struct AtOnce;

impl Sink for AtOnce {
    #[inline(always)]
    fn assign(&mut self, trail: &mut Trail, lit: Lit, reason: Reason) {
        trail.assign(lit, reason);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Trail {
    pub lits: Vec<Lit>,
    /// The current decision level.
    pub level: u32,
    /// The value of each literal, by its code.
    values: Vec<Option<bool>>,
    /// The origin of each literal, by its index; stale once the literal is open again.
    origins: Vec<Origin>,
    /// By literal index: the saved phase, which is the last value held. Only branchers act on it.
    pub phases: Vec<bool>,
    /// Reclaimed bound literals, whose indices are free. They read as false, but are not in `lits`.
    retired: Vec<Lit>,
    /// Retired literals that are open again with a new meaning. The brancher drains this before it decides.
    pub revived: Vec<Lit>,
}

impl Trail {
    pub fn new_lit(&mut self) -> Lit {
        self.values.extend_from_slice(&[None, None]);
        self.origins.push(Origin { level: 0, position: 0, reason: Reason::None });
        self.phases.push(false);
        Lit::from_index(self.origins.len() - 1)
    }

    /// A retired literal, or else a new one.
    pub fn spare_lit(&mut self) -> Lit {
        let Some(lit) = self.retired.pop() else { return self.new_lit() };
        self.values[lit.code()] = None;
        self.values[(!lit).code()] = None;
        self.revived.push(lit);
        lit
    }

    /// Takes an open, positive literal out of use.
    pub fn retire(&mut self, lit: Lit) {
        debug_assert!(lit.is_positive() && self.value(lit).is_none());
        self.values[lit.code()] = Some(false);
        self.values[(!lit).code()] = Some(true);
        self.origins[lit.index()] = Origin { level: 0, position: 0, reason: Reason::None };
        self.retired.push(lit);
    }

    pub fn lit_count(&self) -> usize {
        self.origins.len()
    }

    pub fn values(&self) -> &[Option<bool>] {
        &self.values
    }

    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.values[lit.code()]
    }

    #[inline]
    pub fn holds(&self, lit: Lit) -> bool {
        self.value(lit) == Some(true)
    }

    /// Whether `lit` held when the trail was `position` long.
    #[inline]
    pub fn held(&self, lit: Lit, position: u32) -> bool {
        self.holds(lit) && self.origin(lit).position < position
    }

    #[inline]
    pub fn holds_at_root(&self, lit: Lit) -> bool {
        self.holds(lit) && self.origin(lit).level == 0
    }

    #[inline]
    pub fn origin(&self, lit: Lit) -> &Origin {
        debug_assert!(self.value(lit).is_some(), "an open literal has no origin");
        &self.origins[lit.index()]
    }

    pub fn set_reason(&mut self, lit: Lit, reason: Reason) {
        self.origins[lit.index()].reason = reason;
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert_eq!(self.value(lit), None);
        self.values[lit.code()] = Some(true);
        self.values[(!lit).code()] = Some(false);
        self.origins[lit.index()] = Origin { level: self.level, position: self.lits.len() as u32, reason };
        self.lits.push(lit);
    }

    /// Hands `lit` to the sink if it is open, and reports a conflict if it is false.
    #[inline(always)]
    pub fn imply(&mut self, lit: Lit, reason: Reason, sink: &mut (impl Sink + ?Sized)) -> Result<(), Conflict> {
        match self.value(lit) {
            None => sink.assign(self, lit, reason),
            Some(true) => {}
            Some(false) => return Err(Conflict { lit, reason }),
        }
        Ok(())
    }

    /// Opens all but the first `len` literals again, and saves their phases.
    pub fn undo(&mut self, len: usize) {
        for &lit in &self.lits[len..] {
            let positive = Lit::from_index(lit.index()).code();
            self.values[positive..positive + 2].fill(None);
            self.phases[lit.index()] = lit.is_positive();
        }
        self.lits.truncate(len);
    }

    pub fn clear(&mut self) {
        self.lits.clear();
        self.values.clear();
        self.origins.clear();
        self.phases.clear();
        self.retired.clear();
        self.revived.clear();
        self.level = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_opens_the_later_literals_and_saves_their_phases() {
        let mut trail = Trail::default();
        let [a, b, c] = [(); 3].map(|()| trail.new_lit());
        trail.assign(a, Reason::None);
        trail.assign(!b, Reason::Lit(a));
        trail.assign(c, Reason::Lit(!b));
        assert!(trail.held(!b, 2) && !trail.held(c, 2));
        assert!(trail.imply(b, Reason::None, &mut AtOnce).is_err());
        trail.undo(1);
        assert_eq!([a, b, !b, c].map(|lit| trail.value(lit)), [Some(true), None, None, None]);
        assert_eq!(trail.phases[1..], [false, true]);
    }
}
