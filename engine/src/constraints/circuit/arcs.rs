//! Circuits over a literal for each arc: one tour, or several routes from a depot.

use crate::{Error, Graph, Lit, Model};
use std::collections::BTreeMap;

/// An arc's tail and head, and whether it is taken.
type Arc = (usize, usize, Lit);

impl Model {
    /// The arcs that are taken make one tour of the nodes, which count from 0. Each arc is its tail, its head and its
    /// literal. A node is left out exactly where an arc from it to itself is taken, and they may all be.
    pub fn circuit_of_arcs(&mut self, node_count: usize, arcs: &[(usize, usize, Lit)]) -> Result<(), Error> {
        let mut successors = Vec::new();
        for leaving in by_node(node_count, arcs, |&(tail, ..)| tail)? {
            let mut by_head: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
            leaving.iter().for_each(|&(_, head, lit)| by_head.entry(head as i64).or_default().push(lit));
            self.cardinality(leaving.iter().map(|&(.., lit)| lit), 1..=1)?;
            if by_head.is_empty() {
                return Ok(());
            }
            let successor = self.int_in(by_head.keys().copied())?;
            for (head, lits) in by_head {
                let goes_there = self.lit(successor.equals(head));
                lits.iter().for_each(|&lit| self.implies(lit, goes_there));
                self.clause(lits.into_iter().chain([!goes_there]));
            }
            successors.push(successor);
        }
        self.subcircuit(&successors);
        Ok(())
    }

    /// The arcs that are taken make any number of routes from node 0 and back, which between them visit each other
    /// node once. A node is left out exactly where an arc from it to itself is taken. Node 0 may have no such arc.
    #[doc(alias = "multiple_circuit", alias = "vrp")]
    pub fn routes(&mut self, node_count: usize, arcs: &[(usize, usize, Lit)]) -> Result<(), Error> {
        if arcs.iter().any(|&(tail, head, _)| (tail, head) == (0, 0)) {
            return Err(Error::Invalid("the depot of `routes` has no arc to itself"));
        }
        for ends in [by_node(node_count, arcs, |&(tail, ..)| tail)?, by_node(node_count, arcs, |&(_, head, _)| head)?] {
            ends.iter().skip(1).try_for_each(|arcs| self.cardinality(arcs.iter().map(|&(.., lit)| lit), 1..=1))?;
        }
        // Each node has one arc in and one out, so any loop of these arcs is a route that misses the depot.
        let between_stops = arcs.iter().copied().filter(|&(tail, head, _)| tail != 0 && head != 0 && tail != head);
        self.forest(&Graph::new(vec![Lit::TRUE; node_count], between_stops));
        if self.guard == Lit::TRUE {
            self.records.routes.push(arcs.to_vec());
        }
        Ok(())
    }
}

/// The arcs of each node, by one of their ends.
fn by_node(node_count: usize, arcs: &[Arc], end: fn(&Arc) -> usize) -> Result<Vec<Vec<Arc>>, Error> {
    let mut nodes = vec![Vec::new(); node_count];
    for arc in arcs {
        if arc.0.max(arc.1) >= node_count {
            return Err(Error::Invalid("an arc ends at no node"));
        }
        nodes[end(arc)].push(*arc);
    }
    Ok(nodes)
}
