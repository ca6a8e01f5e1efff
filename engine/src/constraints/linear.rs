//! The propagators of sums over integers. Coefficients are positive, and variables distinct.

use crate::{Atom, Conflict, Context, Explanation, Int, Lit, Propagator, Watches};

/// The note of an inference about the guard; any other is the index of a term.
const GUARD: usize = usize::MAX;

fn times(coefficient: i64, value: i64) -> i128 {
    i128::from(coefficient) * i128::from(value)
}

/// `amount / coefficient` for an amount that is not negative, at most `i64::MAX`.
fn share(amount: i128, coefficient: i64) -> i64 {
    match i64::try_from(amount) {
        Ok(amount) => amount / coefficient,
        Err(_) => i64::try_from(amount / i128::from(coefficient)).unwrap_or(i64::MAX),
    }
}

/// `guard -> sum of terms <= total`
pub(super) struct AtMost {
    pub guard: Lit,
    pub terms: Vec<(i64, Int)>,
    pub total: i128,
}

impl Propagator for AtMost {
    fn watch(&self, wake: &mut Watches) {
        wake.when(self.guard);
        self.terms.iter().for_each(|term| wake.min(term.1));
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let active = now.value(self.guard);
        if active == Some(false) {
            return Ok(());
        }
        let slack = self.total - self.terms.iter().map(|&(a, x)| times(a, now.min(x))).sum::<i128>();
        if slack < 0 {
            return now.infer(!self.guard, GUARD);
        }
        if active == Some(true) {
            for (at, &(a, x)) in self.terms.iter().enumerate() {
                let min = now.min(x);
                if times(a, now.max(x)) - times(a, min) > slack {
                    now.infer(x.at_most(min.saturating_add(share(slack, a)).max(min)), at)?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let others = || self.terms.iter().enumerate().filter(|term| term.0 != note).map(|term| *term.1);
        let mut spare = others().map(|(a, x)| times(a, because.min(x))).sum::<i128>() - self.total - 1;
        if let Atom::AtMost(_, max) = atom {
            because.cite(self.guard);
            spare += times(self.terms[note].0, max + 1);
        }
        // What the sum overshoots by is spent on citing weaker bounds.
        for (a, x) in others() {
            let min = because.min(x);
            let lowered =
                if spare < a.into() { 0 } else { share(spare, a).min(min.saturating_sub(because.root_min(x))) };
            spare -= times(a, lowered);
            because.cite(x.at_least(min - lowered));
        }
    }
}

/// `guard -> sum of terms != total`
pub(super) struct NotEqual {
    pub guard: Lit,
    pub terms: Vec<(i64, Int)>,
    pub total: i128,
}

impl Propagator for NotEqual {
    fn watch(&self, wake: &mut Watches) {
        wake.when(self.guard);
        self.terms.iter().for_each(|term| wake.bounds(term.1));
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let (mut rest, mut open) = (self.total, None);
        for (at, &(a, x)) in self.terms.iter().enumerate() {
            match now.fixed(x) {
                Some(value) => rest -= times(a, value),
                None if open.is_none() => open = Some(at),
                None => return Ok(()),
            }
        }
        let Some(at) = open else { return if rest == 0 { now.infer(!self.guard, GUARD) } else { Ok(()) } };
        let (a, x) = self.terms[at];
        match i64::try_from(rest / i128::from(a)) {
            Ok(value) if now.holds(self.guard) && times(a, value) == rest => now.infer(x.differs(value), at),
            _ => Ok(()),
        }
    }

    fn explain(&mut self, _: Atom, note: usize, because: &mut Explanation) {
        if note != GUARD {
            because.cite(self.guard);
        }
        for (_, &(_, x)) in self.terms.iter().enumerate().filter(|term| term.0 != note) {
            because.cite(x.equals(because.min(x)));
        }
    }
}
