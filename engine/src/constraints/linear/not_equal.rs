//! The propagator of a linear disequality. It waits until at most one variable is open.

use super::Term;
use crate::{Atom, Conflict, Context, Explanation, Lit, Propagator, Watches};

/// The note of an inference about the guard; any other is the index of a term.
const GUARD: usize = usize::MAX;

/// `guard -> sum of terms != total`. Coefficients are positive, and variables distinct.
#[derive(Clone)]
pub(super) struct NotEqual {
    pub guard: Lit,
    pub terms: Vec<Term>,
    pub total: i128,
    /// A domain wider than this loses a value only at an end, as one from inside would cost lasting literals.
    pub widest_with_holes: u64,
}

impl Propagator for NotEqual {
    fn kind(&self) -> &'static str {
        "sum (not equal)"
    }

    fn watch(&self, wake: &mut Watches) {
        wake.when(self.guard);
        for term in &self.terms {
            wake.bounds(term.x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let mut rest = self.total;
        let mut open = None;
        for (index, term) in self.terms.iter().enumerate() {
            match now.fixed(term.x) {
                Some(value) => rest -= term.at(value),
                None if open.is_none() => open = Some(index),
                None => return Ok(()),
            }
        }
        let Some(index) = open else {
            return if rest == 0 { now.infer(!self.guard, GUARD) } else { Ok(()) };
        };
        let term = self.terms[index];
        if now.holds(self.guard)
            && let Ok(value) = i64::try_from(rest / i128::from(term.coefficient))
            && term.at(value) == rest
        {
            let (min, max) = (now.min(term.x), now.max(term.x));
            if max.abs_diff(min) <= self.widest_with_holes {
                now.infer(term.x.differs(value), index)?;
            } else if value == min {
                now.infer(term.x.at_least(min + 1), index)?;
            } else if value == max {
                now.infer(term.x.at_most(max - 1), index)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        match atom {
            Atom::AtLeast(x, min) => because.cite(x.at_least(min - 1)),
            Atom::AtMost(x, max) => because.cite(x.at_most(max + 1)),
            _ => {}
        }
        if note != GUARD {
            because.cite(self.guard);
        }
        for (index, term) in self.terms.iter().enumerate() {
            if index != note {
                because.cite(term.x.equals(because.min(term.x)));
            }
        }
    }
}
