//! Giving back the lazy bound literals that nothing uses.
//!
//! A literal can go if only the search asked for it, it is open, and no clause has it. Until its
//! index is used again it reads as false at the root, so that no heuristic chooses it.

use super::State;
use crate::core::Lit;

/// A pass may cost this many words for each new literal.
const WORDS_PER_LIT: usize = 32;

impl State {
    /// Whether to reclaim after backtracking to `level`: that must open `fewest` lazy literals, and
    /// enough must have been made to pay for a pass over the clauses.
    #[inline]
    pub(crate) fn is_reclaim_due(&self, level: usize, fewest: usize) -> bool {
        let cost = self.clauses.arena.words() + self.encoding.transient.len() + self.lit_count() / 32;
        let is_lazy = |&&lit: &&Lit| self.encoding.link_of(lit).is_some_and(|link| self.encoding.is_sparse(link.var));
        self.encoding.made_since_reclaim * WORDS_PER_LIT > cost
            && self.lits_above(level).iter().filter(is_lazy).count() >= fewest
    }

    /// Gives back every unused lazy literal but those in `spared`.
    pub(crate) fn reclaim(&mut self, spared: impl Iterator<Item = Lit>) {
        let mut is_used = vec![false; self.lit_count()];
        for lit in self.clauses.long_lits().chain(spared) {
            is_used[lit.index()] = true;
        }
        for lit in std::mem::take(&mut self.encoding.transient) {
            let has_binary = [lit, !lit].iter().any(|&lit| !self.clauses.implied_by(lit).is_empty());
            if has_binary || !self.encoding.is_transient(lit) {
                continue;
            }
            if is_used[lit.index()] || self.value(lit).is_some() {
                self.encoding.transient.push(lit);
            } else {
                self.encoding.remove(lit);
                self.trail.retire(lit);
            }
        }
        self.encoding.made_since_reclaim = 0;
    }
}
