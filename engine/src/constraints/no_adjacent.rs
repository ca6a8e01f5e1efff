//! `no_adjacent`: at most one literal of each edge or clique.

use crate::{Lit, Model};
use smallvec::SmallVec;

/// Up to this size a clique is cheaper as two-literal clauses.
const PAIRWISE: usize = 4;

impl Model {
    /// No two literals of a group hold together. A group of two is an edge; a larger one is a
    /// clique, and propagates as one at-most-one.
    pub fn no_adjacent<G: IntoIterator<Item = Lit>>(&mut self, groups: impl IntoIterator<Item = G>) {
        for group in groups {
            let mut lits = SmallVec::<[Lit; 16]>::new();
            for lit in group.into_iter().filter(|&lit| self.state.value(lit) != Some(false)) {
                lits.push(lit);
            }
            match lits[..] {
                [] | [_] => {}
                [a, b] => self.clause([!a, !b]),
                _ => self.at_most(&mut lits.iter().map(|&lit| (lit, 1)).collect(), 1),
            }
        }
    }

    /// At most one of these distinct, open literals holds, whatever the guard.
    pub(crate) fn exclude(&mut self, lits: &[Lit]) {
        if lits.len() > PAIRWISE {
            return self.state.counters.add(lits.iter().map(|&lit| (lit, 1)), 1);
        }
        for (at, &a) in lits.iter().enumerate() {
            for &b in &lits[..at] {
                self.state.clauses.add(&[!a, !b], 0, 0);
            }
        }
    }
}
