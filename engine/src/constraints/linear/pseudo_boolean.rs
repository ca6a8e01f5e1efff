//! Sums of literals: each becomes clauses, an at-most-one or a pseudo-Boolean constraint, whichever is cheapest.

use super::Relation;
use crate::core::Weighted;
use crate::{Lit, Model};
use smallvec::SmallVec;
use std::cmp::Reverse;

/// The most that the weights of a sum add up to, so that with its guard they still fit in 32 bits.
pub(super) const MAX_TOTAL_WEIGHT: i32 = 1 << 29;

impl Model {
    /// Posts a sum of weighted literals in any relation but `!=` to `total`.
    pub(super) fn post_pseudo_boolean(&mut self, terms: &mut Vec<Weighted>, relation: Relation, total: i128) {
        debug_assert_ne!(relation, Relation::Ne);
        // Every total outside the range of the sum says the same as the nearest one outside it.
        let total = total.clamp(-1, i128::from(MAX_TOTAL_WEIGHT) + 1) as i32;
        let total = total - self.simplify(terms);
        if relation == Relation::Le {
            self.simplified_at_most(terms, total);
            return;
        }
        // At least so much holds where at most the rest fails.
        let mut negated = std::mem::take(&mut self.scratch.negated_terms);
        negated.clear();
        negated.extend(terms.iter().map(|term| Weighted { lit: !term.lit, weight: term.weight }));
        let rest = terms.iter().map(|term| term.weight).sum::<i32>() - total;
        let assigned = self.store.state.trail().len();
        if relation == Relation::Eq {
            self.simplified_at_most(terms, total);
        }
        let is_still_simplified = self.store.state.trail().len() == assigned;
        if is_still_simplified {
            self.simplified_at_most(&mut negated, rest);
        } else {
            self.weighted_at_most(&mut negated, rest);
        }
        self.scratch.negated_terms = negated;
    }

    /// `sum of weight * lit <= bound`, for weights within [`MAX_TOTAL_WEIGHT`].
    pub(crate) fn weighted_at_most(&mut self, terms: &mut Vec<Weighted>, bound: i32) {
        let bound = bound - self.simplify(terms);
        self.simplified_at_most(terms, bound);
    }

    /// Takes out the assigned literals and merges the repeated ones. Returns the weight that is certain.
    fn simplify(&self, terms: &mut Vec<Weighted>) -> i32 {
        let mut certain = 0;
        terms.retain(|term| {
            let value = self.store.state.value(term.lit);
            if value == Some(true) {
                certain += term.weight;
            }
            value.is_none()
        });
        let are_distinct = terms.is_sorted_by(|a, b| a.lit.index() < b.lit.index());
        if !are_distinct {
            certain += merge_repeats(terms);
        }
        certain
    }

    fn simplified_at_most(&mut self, terms: &mut Vec<Weighted>, bound: i32) {
        let mut total = 0;
        let mut lightest = i32::MAX;
        let mut heaviest = 0;
        for term in terms.iter() {
            total += term.weight;
            lightest = lightest.min(term.weight);
            heaviest = heaviest.max(term.weight);
        }
        if total <= bound {
            return;
        }
        if bound < 0 {
            self.contradiction();
        } else if heaviest > bound {
            for term in terms.iter().filter(|term| term.weight > bound) {
                self.implies(term.lit, Lit::FALSE);
            }
            terms.retain(|term| term.weight <= bound);
            self.weighted_at_most(terms, bound);
        } else if total - lightest <= bound {
            // Any one false literal is enough.
            self.clause(terms.iter().map(|term| !term.lit));
        } else if !self.store.state.trail.holds(self.guard) {
            // A guard is one more term, so heavy that the rest fit whenever it is false.
            terms.push(Weighted { lit: self.guard, weight: total - bound });
            self.always().weighted_at_most(terms, total);
        } else if 2 * lightest > bound {
            let lits: SmallVec<[Lit; 32]> = terms.iter().map(|term| term.lit).collect();
            self.add_at_most_one(&lits);
        } else {
            if lightest < heaviest {
                terms.sort_unstable_by_key(|term| (Reverse(term.weight), term.lit));
            }
            self.store.state.pseudo_boolean.add(terms.iter().copied(), bound);
        }
    }
}

/// Leaves one term for each variable. Returns the weight that is certain because a literal and its
/// negation both count.
fn merge_repeats(terms: &mut Vec<Weighted>) -> i32 {
    let mut certain = 0;
    terms.sort_unstable_by_key(|term| term.lit);
    terms.dedup_by(|next, kept| {
        if next.lit.index() != kept.lit.index() {
            return false;
        }
        if next.lit == kept.lit {
            kept.weight += next.weight;
        } else {
            certain += kept.weight.min(next.weight);
            let heavier = if kept.weight > next.weight { kept.lit } else { next.lit };
            *kept = Weighted { lit: heavier, weight: (kept.weight - next.weight).abs() };
        }
        true
    });
    terms.retain(|term| term.weight > 0);
    certain
}
