//! `circuit` and `subcircuit`, after Francis and Stuckey (2014).
//!
//! The successors are all different, so they form cycles. `subtours.rs` allows only one that is longer
//! than a loop, and `reach.rs` sees early that some nodes are cut off from it. A circuit is a
//! subcircuit in which no node has a loop.

mod arcs;
mod reach;
mod subtours;

use crate::{Int, Lit, Model};
use reach::Reach;
pub(crate) use subtours::Subtours;

impl Model {
    /// Going from each node `i` to `successors[i]` makes one tour of them all. Nodes count from 0,
    /// and none is its own successor.
    #[doc(alias = "hamiltonian_cycle", alias = "tsp")]
    pub fn circuit(&mut self, successors: &[Int]) {
        for (node, successor) in (0..).zip(successors) {
            self.require(successor.differs(node));
        }
        self.subcircuit(successors);
    }

    /// As [`circuit`](Model::circuit), but a node that is its own successor is left out of the tour.
    /// They may all be.
    pub fn subcircuit(&mut self, successors: &[Int]) {
        let last = successors.len() as i64 - 1;
        for successor in successors {
            self.require(successor.at_least(0));
            self.require(successor.at_most(last));
        }
        let mut arcs = Vec::new();
        for &successor in successors {
            if self.should_stop() {
                return;
            }
            let heads = self.possible_nodes(successor, last);
            arcs.push(self.equalities(successor, heads));
        }
        let loops: Vec<Lit> = (0..).zip(&arcs).map(|(node, arcs)| arcs.is(node)).collect();
        let arc_count: usize = arcs.iter().map(|arcs| arcs.options().len()).sum();
        self.store.table_bytes += 2 * size_of::<(usize, Lit)>() as u64 * arc_count as u64;
        self.post_redundant(Reach::new(&arcs, loops.clone()), 2 * arc_count);
        self.post_cloneable(Subtours::new(successors.to_vec(), loops));
        self.all_different_choices(arcs.into_iter());
    }

    /// The values of `successor` that are nodes. Under a guard, it may have any number of other values too.
    fn possible_nodes(&self, successor: Int, last: i64) -> Vec<i64> {
        if self.store.state.min(successor) >= 0 {
            self.store.state.values(successor).take_while(|&node| node <= last).collect()
        } else {
            (0..=last).filter(|&node| !self.store.state.holds(successor.differs(node))).collect()
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
