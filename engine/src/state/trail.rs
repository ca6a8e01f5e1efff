//! The trail: the literals that hold, in order, each with its reason.

use crate::Lit;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It was decided or assumed, or holds at the root.
    Given,
    /// This one literal implies it.
    Lit(Lit),
    Clause(u32),
    Counter(u32),
    /// A propagator's inference, explained on demand.
    Inference(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Origin {
    pub level: u32,
    pub position: u32,
    pub reason: Reason,
}

#[derive(Default)]
pub(crate) struct Trail {
    pub lits: Vec<Lit>,
    pub level: u32,
    /// By literal code.
    values: Vec<Option<bool>>,
    /// By literal index; stale once the literal is open again.
    origins: Vec<Origin>,
    /// By literal index: the last value held.
    pub phases: Vec<bool>,
    /// While this is `Some`, implied literals wait here instead of taking effect.
    pub deferred: Option<Vec<(Lit, Reason)>>,
}

impl Trail {
    pub fn new_lit(&mut self) -> Lit {
        self.values.extend_from_slice(&[None, None]);
        self.origins.push(Origin { level: 0, position: 0, reason: Reason::Given });
        self.phases.push(false);
        Lit::from_index(self.origins.len() - 1)
    }

    pub fn lit_count(&self) -> usize {
        self.origins.len()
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
    pub fn origin(&self, lit: Lit) -> &Origin {
        &self.origins[lit.index()]
    }

    pub fn set_reason(&mut self, lit: Lit, reason: Reason) {
        self.origins[lit.index()].reason = reason;
    }

    /// Makes an open literal true.
    #[inline(always)]
    pub fn assign(&mut self, lit: Lit, reason: Reason) {
        debug_assert_eq!(self.value(lit), None);
        if let Some(deferred) = &mut self.deferred {
            return defer(deferred, lit, reason);
        }
        self.values[lit.code()] = Some(true);
        self.values[(!lit).code()] = Some(false);
        self.origins[lit.index()] = Origin { level: self.level, position: self.lits.len() as u32, reason };
        self.lits.push(lit);
    }

    /// Makes `lit` true, or reports that it is false.
    #[inline(always)]
    pub fn imply(&mut self, lit: Lit, reason: Reason) -> Result<(), Clash> {
        match self.value(lit) {
            None => self.assign(lit, reason),
            Some(true) => {}
            Some(false) => return Err(Clash { lit, reason }),
        }
        Ok(())
    }

    pub fn undo(&mut self, len: usize) {
        for &lit in &self.lits[len..] {
            self.values[lit.code() & !1..][..2].fill(None);
            self.phases[lit.index()] = lit.is_positive();
        }
        self.lits.truncate(len);
    }

    pub fn clear(&mut self) {
        self.lits.clear();
        self.values.clear();
        self.origins.clear();
        self.phases.clear();
        self.level = 0;
    }
}

#[cold]
fn defer(deferred: &mut Vec<(Lit, Reason)>, lit: Lit, reason: Reason) {
    deferred.push((lit, reason));
}

/// A reason that demands a literal which is false.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clash {
    pub lit: Lit,
    pub reason: Reason,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn undo_opens_the_later_literals_and_saves_their_phases() {
        let mut trail = Trail::default();
        let [a, b, c] = [(); 3].map(|()| trail.new_lit());
        trail.assign(a, Reason::Given);
        trail.assign(!b, Reason::Lit(a));
        trail.assign(c, Reason::Lit(!b));
        assert!(trail.held(!b, 2) && !trail.held(c, 2));
        assert!(trail.imply(b, Reason::Given).is_err());
        trail.undo(1);
        assert_eq!([a, b, !b, c].map(|lit| trail.value(lit)), [Some(true), None, None, None]);
        assert_eq!(trail.phases[1..], [false, true]);
    }
}
