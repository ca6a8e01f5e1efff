//! Sums of literals: each becomes clauses, an at-most-one or a counter, whichever is cheapest.

use crate::{Lit, Model};
use smallvec::SmallVec;

/// The most that the weights of a counter add up to, so that its guard still fits in 32 bits.
pub(super) const TOTAL_WEIGHT: i128 = 1 << 29;

impl Model {
    /// `sum of weight * lit <= bound`, for positive weights within [`TOTAL_WEIGHT`].
    pub(super) fn at_most(&mut self, terms: &mut Vec<(Lit, i32)>, bound: i32) {
        let bound = bound - self.tidy(terms);
        self.tidy_at_most(terms, bound);
    }

    /// Merges repeated literals and takes out the fixed ones. Returns the weight that is certain.
    pub(super) fn tidy(&self, terms: &mut Vec<(Lit, i32)>) -> i32 {
        let mut certain = 0;
        terms.retain(|&(lit, weight)| {
            certain += if self.state.trail.holds(lit) { weight } else { 0 };
            self.state.value(lit).is_none()
        });
        if !terms.is_sorted_by(|a, b| a.0.index() < b.0.index()) {
            terms.sort_unstable_by_key(|term| term.0);
            terms.dedup_by(|next, kept| {
                if next.0 == kept.0 {
                    kept.1 += next.1;
                } else if next.0 == !kept.0 {
                    certain += kept.1.min(next.1);
                    *kept = (if kept.1 > next.1 { kept.0 } else { next.0 }, (kept.1 - next.1).abs());
                }
                next.0.index() == kept.0.index()
            });
            terms.retain(|term| term.1 > 0);
        }
        certain
    }

    /// As [`at_most`](Model::at_most), for terms that are tidy.
    pub(super) fn tidy_at_most(&mut self, terms: &mut Vec<(Lit, i32)>, bound: i32) {
        let (total, lightest, heaviest) = terms.iter().fold((0, i32::MAX, 0), |(total, lightest, heaviest), term| {
            (total + term.1, term.1.min(lightest), term.1.max(heaviest))
        });
        if total <= bound {
        } else if bound < 0 {
            self.clause([]);
        } else if heaviest > bound {
            terms.iter().filter(|term| term.1 > bound).for_each(|term| self.implies(term.0, Lit::FALSE));
            terms.retain(|term| term.1 <= bound);
            self.at_most(terms, bound);
        } else if total - lightest <= bound {
            self.clause(terms.iter().map(|term| !term.0));
        } else if !self.state.trail.holds(self.guard) {
            // A guard is one more term, so heavy that the rest fit whenever it is false.
            terms.push((self.guard, total - bound));
            self.always().at_most(terms, total);
        } else if 2 * lightest > bound {
            self.exclude(&terms.iter().map(|term| term.0).collect::<SmallVec<[Lit; 32]>>());
        } else {
            if lightest < heaviest {
                terms.sort_unstable_by_key(|term| (-term.1, term.0));
            }
            self.state.counters.add(terms.iter().copied(), bound);
        }
    }
}
