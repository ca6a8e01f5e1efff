//! Activity for wide integers, which can be open though all their literals are assigned.

use super::heap::Heap;
use crate::{Lit, State, Variable};

/// Wide integers by activity. Each has the bumps of all its bound literals, which come and go.
#[derive(Default)]
pub(super) struct IntegerRanking {
    /// The domains that have a score, except those in `fixed`.
    pub heap: Heap,
    /// The domains that were found to be fixed. They are all still fixed unless `is_stale`.
    fixed: Vec<usize>,
    is_stale: bool,
}

impl IntegerRanking {
    pub fn bump(&mut self, lits: &[Lit], amount: f64, state: &State) {
        if !state.encoding.has_sparse_domain {
            return;
        }
        self.heap.grow(state.domain_owners.len());
        for link in lits.iter().filter_map(|&lit| state.encoding.link_of(lit)) {
            if state.encoding.is_sparse(link.var) {
                let domain = link.var.domain();
                if self.heap.score(domain) == 0.0 && self.heap.lacks(domain) {
                    self.heap.insert(domain);
                }
                self.heap.set_score(domain, self.heap.score(domain) + amount);
            }
        }
    }

    pub fn undo(&mut self) {
        self.is_stale = true;
    }

    /// The open integer with the highest score, if any has one.
    pub fn best(&mut self, state: &State) -> Option<Variable> {
        if std::mem::take(&mut self.is_stale) {
            for domain in self.fixed.drain(..) {
                if self.heap.lacks(domain) {
                    self.heap.insert(domain);
                }
            }
        }
        while let Some(domain) = self.heap.top() {
            let variable = state.domain_owners[domain];
            if state.size(variable) > 1 {
                return Some(variable);
            }
            self.heap.remove_top();
            self.fixed.push(domain);
        }
        None
    }
}
