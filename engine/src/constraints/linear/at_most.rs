//! The propagator of a linear inequality, on bounds.
//!
//! Each run adds up the sum afresh, which is the faster way for all but very long sums. Those have a [`Tally`].

use super::Term;
use super::tally::Tally;
use crate::constraints::Inequality;
use crate::{Atom, Conflict, Context, Explanation, Lit, Model, Propagator, State, Watches};

/// `guard -> sum of terms <= total`. Coefficients are positive, and variables distinct.
#[derive(Clone)]
pub(crate) struct AtMost {
    pub guard: Lit,
    pub terms: Vec<Term>,
    pub total: i128,
    /// The most by which any one term can rise. With this much slack, nothing is narrowed.
    widest_term: i128,
    tally: Option<Box<Tally>>,
}

impl AtMost {
    pub fn new(guard: Lit, terms: Vec<Term>, total: i128, state: &State) -> AtMost {
        let widest_term = terms.iter().map(|term| term.width(state)).max().unwrap_or(0);
        AtMost { guard, total, widest_term, terms, tally: None }
    }

    pub(super) fn post(mut self, model: &mut Model) {
        if self.terms.len() > model.tuning.recounted_terms {
            self.tally = Tally::new(&self.terms, model).map(Box::new);
        }
        model.always().post_cloneable(self);
    }

    /// How many notes there are: the index of each term, and one more for an inference about the guard.
    pub fn note_count(&self) -> usize {
        self.terms.len() + 1
    }

    /// The inequality behind a bound that was inferred with this `note` in the current propagation.
    pub fn inequality(&self, note: usize) -> Option<Inequality> {
        let conditions = vec![self.guard.into()];
        (note < self.terms.len()).then(|| Inequality { conditions, terms: self.terms.clone(), total: self.total })
    }

    /// Propagates the inequality, with `first_note` added to each note.
    #[inline]
    pub fn propagate_from(&self, first_note: usize, now: &mut Context) -> Result<(), Conflict> {
        let least_sum = match &self.tally {
            Some(tally) => tally.least_sum(&self.terms, now),
            None if now.value(self.guard) == Some(false) => return Ok(()),
            None => self.terms.iter().map(|term| term.at(now.min(term.x))).sum(),
        };
        let slack = self.total - least_sum;
        if slack < 0 {
            return now.infer(!self.guard, first_note + self.terms.len());
        }
        if now.value(self.guard) != Some(true) || slack >= self.widest_term {
            return Ok(());
        }
        match &self.tally {
            Some(tally) => {
                tally.wider_than(slack, now).try_for_each(|index| self.narrow(index, slack, first_note, now))
            }
            None => (0..self.terms.len()).try_for_each(|index| self.narrow(index, slack, first_note, now)),
        }
    }

    #[inline]
    fn narrow(&self, index: usize, slack: i128, first_note: usize, now: &mut Context) -> Result<(), Conflict> {
        let term = self.terms[index];
        if term.width(now) <= slack {
            return Ok(());
        }
        let max = now.min(term.x).saturating_add(steps_within(slack, term.coefficient));
        now.infer(term.x.at_most(max), first_note + index)
    }
}

/// `amount / coefficient` for an amount that is not negative, at most `i64::MAX`.
fn steps_within(amount: i128, coefficient: i64) -> i64 {
    // Division in 64 bits is much the faster.
    match i64::try_from(amount) {
        Ok(amount) => amount / coefficient,
        Err(_) => i64::try_from(amount / i128::from(coefficient)).unwrap_or(i64::MAX),
    }
}

impl Propagator for AtMost {
    fn kind(&self) -> &'static str {
        "sum"
    }

    fn watch(&self, wake: &mut Watches) {
        wake.when(self.guard);
        for (index, term) in self.terms.iter().enumerate() {
            match self.tally {
                Some(_) => wake.tagged(index).min(term.x),
                None => wake.min(term.x),
            }
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.propagate_from(0, now)
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let others = || self.terms.iter().enumerate().filter(|&(index, _)| index != note).map(|(_, &term)| term);
        // The least that the sum could be if the atom were false.
        let mut least_sum: i128 = others().map(|term| term.at(because.min(term.x))).sum();
        if let Atom::AtMost(_, max) = atom {
            because.cite(self.guard);
            least_sum += self.terms[note].at(max + 1);
        }
        // Lifting: what the sum has to spare in breaking the total is spent on citing weaker bounds.
        let mut excess = least_sum - (self.total + 1);
        for term in others() {
            let min = because.min(term.x);
            let (above_root, mut weakening) = (min.saturating_sub(because.state.root_min(term.x)), 0);
            if above_root == 0 {
                continue;
            }
            if excess >= term.coefficient.into() {
                weakening = steps_within(excess, term.coefficient).min(above_root);
                excess -= term.at(weakening);
            }
            because.cite(term.x.at_least(min - weakening));
        }
    }
}
