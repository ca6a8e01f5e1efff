//! Upper bounds on sums of literals, kept in the core because models are full of them.

use super::lists::Lists;
use super::trail::{Clash, Reason, Trail};
use crate::Lit;

/// `sum of weight * lit <= bound`, with the heaviest terms first.
struct Counter {
    start: u32,
    end: u32,
    bound: i32,
}

/// The part of a counter that every visit reads.
struct Gauge {
    /// The bound, less the weights of the true literals visited so far.
    slack: i32,
    heaviest: i32,
}

#[derive(Clone, Copy)]
struct Occurrence {
    counter: u32,
    /// 0 in an at-most-one, which needs no count and so no undoing.
    weight: i32,
}

#[derive(Default)]
pub(crate) struct Counters {
    counters: Vec<Counter>,
    gauges: Vec<Gauge>,
    terms: Vec<(Lit, i32)>,
    occurrences: Lists<Occurrence>,
    log: Vec<Occurrence>,
}

impl Counters {
    /// Takes distinct open literals, heaviest first, none of them heavier than `bound`.
    pub fn add(&mut self, terms: impl Iterator<Item = (Lit, i32)>, bound: i32) {
        let (counter, start) = (self.counters.len() as u32, self.terms.len());
        self.terms.extend(terms);
        for &(lit, weight) in &self.terms[start..] {
            self.occurrences.push(lit.code(), Occurrence { counter, weight: if bound == 1 { 0 } else { weight } });
        }
        self.gauges.push(Gauge { slack: bound, heaviest: self.terms[start].1 });
        self.counters.push(Counter { start: start as u32, end: self.terms.len() as u32, bound });
    }

    #[inline]
    fn terms(&self, counter: u32) -> &[(Lit, i32)] {
        let Counter { start, end, .. } = self.counters[counter as usize];
        &self.terms[start as usize..end as usize]
    }

    /// Counts `lit`, which has become true.
    #[inline]
    pub fn propagate(&mut self, lit: Lit, trail: &mut Trail) -> Result<(), Clash> {
        for &occurrence in self.occurrences.get(lit.code()) {
            let Occurrence { counter, weight } = occurrence;
            if weight == 0 {
                let mut others = self.terms(counter).iter().filter(|term| term.0 != lit);
                others.try_for_each(|&(other, _)| trail.imply(!other, Reason::Lit(lit)))?;
                continue;
            }
            self.log.push(occurrence);
            let gauge = &mut self.gauges[counter as usize];
            gauge.slack -= weight;
            let slack = gauge.slack;
            if slack < 0 {
                return Err(Clash { lit: Lit::FALSE, reason: Reason::Counter(counter) });
            }
            if slack < gauge.heaviest {
                for &(other, _) in self.terms(counter).iter().take_while(|term| term.1 > slack) {
                    if trail.value(other).is_none() {
                        trail.assign(!other, Reason::Counter(counter));
                    }
                }
            }
        }
        Ok(())
    }

    /// Lists literals from before `position` that leave no room for the negation of `lit`.
    pub fn explain(&self, counter: u32, lit: Lit, position: u32, trail: &Trail, out: &mut Vec<Lit>) {
        let terms = self.terms(counter);
        let (start, mut spare) = (out.len(), -self.counters[counter as usize].bound - 1);
        for &(term, weight) in terms {
            if trail.held(term, position) {
                spare += weight;
                out.push(term);
            } else if term == !lit {
                spare += weight;
            }
        }
        if spare == 0 {
            return;
        }
        // Leave out the latest literals that the excess pays for.
        out.truncate(start);
        let mut held: smallvec::SmallVec<[(Lit, i32); 64]> =
            terms.iter().copied().filter(|term| trail.held(term.0, position)).collect();
        held.sort_unstable_by_key(|term| !trail.origin(term.0).position);
        for (term, weight) in held {
            if weight <= spare && trail.origin(term).level > 0 {
                spare -= weight;
            } else {
                out.push(term);
            }
        }
    }

    pub fn mark(&self) -> usize {
        self.log.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for Occurrence { counter, weight } in self.log.drain(mark..) {
            self.gauges[counter as usize].slack += weight;
        }
    }

    pub fn clear(&mut self, lit_count: usize) {
        self.counters.clear();
        self.gauges.clear();
        self.terms.clear();
        self.occurrences.clear(2 * lit_count);
        self.log.clear();
    }
}
