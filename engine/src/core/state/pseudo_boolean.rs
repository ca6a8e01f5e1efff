//! Pseudo-Boolean constraints, `sum of weight * lit <= bound`, propagated by counting.
//!
//! They are in the core, and not propagators, because models are full of them.

use super::lists::Lists;
use super::trail::{Conflict, Reason, Sink, Trail};
use crate::core::Lit;
use smallvec::SmallVec;
use std::cmp::Reverse;
use std::num::NonZeroI32;

/// A literal with a positive weight.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weighted {
    pub lit: Lit,
    pub weight: i32,
}

#[derive(Clone)]
struct Constraint {
    /// The constraint's range of `terms`, where the heaviest come first.
    start: u32,
    end: u32,
    bound: i32,
}

/// The part of a constraint that every visit reads.
#[derive(Clone)]
struct Counter {
    /// The bound, less the weights of the true literals propagated so far.
    slack: i32,
    max_weight: i32,
}

#[derive(Clone, Copy)]
struct Occurrence {
    constraint: u32,
    /// The literal's weight; `None` in an at-most-one, which needs no count and so no undoing.
    weight: Option<NonZeroI32>,
}

/// A weight that was taken off a slack.
#[derive(Clone)]
struct Counted {
    constraint: u32,
    weight: i32,
}

#[derive(Clone, Default)]
pub(crate) struct PseudoBoolean {
    constraints: Vec<Constraint>,
    counters: Vec<Counter>,
    terms: Vec<Weighted>,
    /// The constraints in which each literal occurs, by its code.
    occurrences: Lists<Occurrence>,
    undo_log: Vec<Counted>,
}

impl PseudoBoolean {
    /// Adds `sum of terms <= bound`. The literals are distinct, open, heaviest first, and no heavier than `bound`.
    pub fn add(&mut self, terms: impl Iterator<Item = Weighted>, bound: i32) {
        let constraint = self.constraints.len() as u32;
        let start = self.terms.len();
        self.terms.extend(terms);
        let terms = &self.terms[start..];
        debug_assert!(terms.is_sorted_by_key(|term| Reverse(term.weight)) && terms[0].weight <= bound);
        let is_at_most_one = bound == 1;
        for term in terms {
            let weight = if is_at_most_one { None } else { NonZeroI32::new(term.weight) };
            self.occurrences.push(term.lit.code(), Occurrence { constraint, weight });
        }
        self.counters.push(Counter { slack: bound, max_weight: terms[0].weight });
        self.constraints.push(Constraint { start: start as u32, end: self.terms.len() as u32, bound });
    }

    #[inline]
    fn terms(&self, constraint: u32) -> &[Weighted] {
        let Constraint { start, end, .. } = self.constraints[constraint as usize];
        &self.terms[start as usize..end as usize]
    }

    /// Counts `lit`, which has become true, and falsifies the literals that no longer fit.
    #[inline]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail, sink: &mut impl Sink) -> Result<(), Conflict> {
        for &Occurrence { constraint, weight } in self.occurrences.get(lit.code()) {
            let Some(weight) = weight else {
                for other in self.terms(constraint) {
                    if other.lit != lit {
                        trail.imply(!other.lit, Reason::Lit(lit), sink)?;
                    }
                }
                continue;
            };
            self.undo_log.push(Counted { constraint, weight: weight.get() });
            let counter = &mut self.counters[constraint as usize];
            counter.slack -= weight.get();
            let slack = counter.slack;
            if slack < 0 {
                return Err(Conflict { lit: Lit::FALSE, reason: Reason::PseudoBoolean(constraint) });
            }
            if slack < counter.max_weight {
                for other in self.terms(constraint).iter().take_while(|term| term.weight > slack) {
                    if trail.value(other.lit).is_none() {
                        sink.assign(trail, !other.lit, Reason::PseudoBoolean(constraint));
                    }
                }
            }
        }
        Ok(())
    }

    /// Lists literals from before `position` that leave no room for the negation of `implied`.
    pub fn explain(&self, constraint: u32, implied: Lit, position: u32, trail: &Trail, out: &mut Vec<Lit>) {
        let terms = self.terms(constraint);
        let start = out.len();
        // The weight beyond the least that breaks the bound.
        let mut excess = -(self.constraints[constraint as usize].bound + 1);
        for term in terms {
            if trail.held(term.lit, position) {
                excess += term.weight;
                out.push(term.lit);
            } else if term.lit == !implied {
                excess += term.weight;
            }
        }
        debug_assert!(excess >= 0);
        if excess == 0 {
            return;
        }
        // Leave out the latest literals that the excess pays for.
        out.truncate(start);
        let mut held: SmallVec<[Weighted; 64]> =
            terms.iter().copied().filter(|term| trail.held(term.lit, position)).collect();
        held.sort_unstable_by_key(|term| Reverse(trail.origin(term.lit).position));
        for term in held {
            if term.weight <= excess && trail.origin(term.lit).level > 0 {
                excess -= term.weight;
            } else {
                out.push(term.lit);
            }
        }
    }

    /// The terms and the bound of each constraint.
    pub fn iter(&self) -> impl Iterator<Item = (&[Weighted], i32)> {
        (0..).zip(&self.constraints).map(|(index, constraint)| (self.terms(index), constraint.bound))
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    pub fn checkpoint(&self) -> usize {
        self.undo_log.len()
    }

    pub fn undo(&mut self, checkpoint: usize) {
        for Counted { constraint, weight } in self.undo_log.drain(checkpoint..) {
            self.counters[constraint as usize].slack += weight;
        }
    }

    pub fn clear(&mut self, lit_count: usize) {
        self.constraints.clear();
        self.counters.clear();
        self.terms.clear();
        self.occurrences.clear(2 * lit_count);
        self.undo_log.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{AtOnce, NOW};

    fn constraint<const N: usize>(weights: [i32; N], bound: i32) -> (PseudoBoolean, Trail, [Lit; N]) {
        let mut trail = Trail::default();
        let lits = [(); N].map(|()| trail.new_lit());
        trail.level = 1;
        let mut constraints = PseudoBoolean::default();
        constraints.add(lits.into_iter().zip(weights).map(|(lit, weight)| Weighted { lit, weight }), bound);
        (constraints, trail, lits)
    }

    fn decide(constraints: &mut PseudoBoolean, trail: &mut Trail, lit: Lit) {
        trail.assign(lit, Reason::None);
        constraints.propagate(lit, trail, &mut AtOnce).unwrap();
    }

    #[test]
    fn only_what_exceeds_the_slack_is_falsified_and_undo_gives_the_slack_back() {
        let (mut constraints, mut trail, [five, three, two, one]) = constraint([5, 3, 2, 1], 6);
        for _ in 0..2 {
            decide(&mut constraints, &mut trail, one);
            assert_eq!(trail.lits, [one]);
            decide(&mut constraints, &mut trail, three);
            assert_eq!(trail.lits, [one, three, !five]);
            assert_eq!(trail.value(two), None);
            trail.undo(0);
            constraints.undo(0);
        }
    }

    #[test]
    fn a_reason_leaves_out_the_latest_literals_that_it_can_spare() {
        let (mut constraints, mut trail, [five, two, one, other_one]) = constraint([5, 2, 1, 1], 7);
        for lit in [one, other_one, two] {
            decide(&mut constraints, &mut trail, lit);
        }
        let mut reason = Vec::new();
        constraints.explain(0, !five, trail.origin(five).position, &trail, &mut reason);
        assert_eq!(reason, [two, one]);
    }

    #[test]
    fn literals_that_arrive_together_can_conflict() {
        let (mut constraints, mut trail, lits) = constraint([1; 4], 2);
        for lit in &lits[..3] {
            trail.assign(*lit, Reason::None);
        }
        let outcomes = lits.map(|lit| trail.holds(lit) && constraints.propagate(lit, &mut trail, &mut AtOnce).is_err());
        assert_eq!(outcomes, [false, false, true, false]);
        let mut reason = Vec::new();
        constraints.explain(0, Lit::FALSE, NOW, &trail, &mut reason);
        assert_eq!(reason, lits[..3]);
    }

    #[test]
    fn an_at_most_one_gives_binary_reasons_and_logs_nothing() {
        let (mut constraints, mut trail, [a, b, c]) = constraint([1; 3], 1);
        decide(&mut constraints, &mut trail, b);
        assert_eq!(trail.lits, [b, !a, !c]);
        assert_eq!(trail.origin(c).reason, Reason::Lit(b));
        assert_eq!(constraints.checkpoint(), 0);
    }
}
