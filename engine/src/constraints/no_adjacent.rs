//! `no_adjacent`: at most one literal of each edge or clique.

use crate::{Lit, Model};

/// Up to this size a clique is cheaper as two-literal clauses.
const PAIRWISE: usize = 4;

impl Model {
    /// No two literals of a group hold together. A group of two is an edge; a larger one is a
    /// clique, and propagates as one at-most-one.
    #[inline(always)]
    pub fn no_adjacent<G: IntoIterator<Item = Lit>>(&mut self, groups: impl IntoIterator<Item = G>) {
        for group in groups {
            let mut lits = group.into_iter();
            // For arrays this is settled at compile time.
            if lits.size_hint() == (2, Some(2)) {
                if let (Some(a), Some(b)) = (lits.next(), lits.next()) {
                    self.implies(a, !b);
                }
            } else {
                let mut terms = std::mem::take(&mut self.scratch.lits);
                terms.clear();
                terms.extend(lits.map(|lit| (lit, 1)));
                self.at_most(&mut terms, 1);
                self.scratch.lits = terms;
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
                self.state.clauses.add_pair(!a, !b);
            }
        }
    }
}
