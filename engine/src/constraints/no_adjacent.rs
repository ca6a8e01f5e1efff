//! `no_adjacent`: at most one literal of each edge or clique.

use crate::{Lit, Model};

/// Up to this size a clique is cheaper as two-literal clauses.
const PAIRWISE: usize = 4;

impl Model {
    /// No two literals of a group hold together. A group of two is an edge; a larger one is a
    /// clique, and propagates as one at-most-one.
    pub fn no_adjacent<G: IntoIterator<Item = Lit>>(&mut self, groups: impl IntoIterator<Item = G>) {
        groups.into_iter().for_each(|group| {
            let mut lits = group.into_iter();
            let (Some(a), Some(b)) = (lits.next(), lits.next()) else { return };
            match lits.next() {
                None => self.implies(a, !b),
                Some(c) => self.at_most(&mut [a, b, c].into_iter().chain(lits).map(|lit| (lit, 1)).collect(), 1),
            }
        });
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
