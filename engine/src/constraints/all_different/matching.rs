//! Domain consistency for `all_different`, by Régin's matching.
//!
//! Each variable is matched to a value of its own. It can take another's value instead only if that
//! one can move on, and so on, round a cycle or to a free value. Where it cannot, the variables on
//! the way form a *Hall set*: they have just as many values left as they need. The reason is that
//! they have lost all others (Downing, Feydy and Stuckey, 2012).

use super::digraph::Digraph;
use crate::{Atom, Conflict, Context, Explanation, Lit, Priority, Propagator, Watches};

/// The literal holds where the variable takes the value. Both are numbered from 0.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub var: u32,
    pub value: u32,
    pub lit: Lit,
}

/// The matching is not trailed, since it stays valid when domains grow. Once every variable has an
/// edge, every one keeps one, even through a failure.
#[derive(Clone)]
pub(super) struct Matching {
    /// The edges of each variable.
    edges: Vec<Vec<Edge>>,
    matched: Vec<Option<Edge>>,
    /// By value: the variable that is matched to it.
    owners: Vec<Option<usize>>,
    // The rest is for one search.
    /// By value: the edge along which it was reached.
    reached_by: Vec<Option<Edge>>,
    reached_vars: Vec<usize>,
    graph: Digraph,
}

impl Matching {
    pub fn new(all_edges: &[Edge]) -> Matching {
        let var_count = all_edges.iter().map(|edge| edge.var as usize + 1).max().unwrap_or(0);
        let value_count = all_edges.iter().map(|edge| edge.value as usize + 1).max().unwrap_or(0);
        let mut edges = vec![Vec::new(); var_count];
        for &edge in all_edges {
            edges[edge.var as usize].push(edge);
        }
        Matching {
            edges,
            matched: vec![None; var_count],
            owners: vec![None; value_count],
            reached_by: vec![None; value_count],
            reached_vars: Vec::new(),
            graph: Digraph::default(),
        }
    }

    pub fn var_count(&self) -> usize {
        self.edges.len()
    }

    /// Goes breadth first from a variable to its values, and from each to its owner. Returns a free
    /// value, if it comes to one.
    fn search_from(&mut self, var: usize, is_possible: impl Fn(Lit) -> bool) -> Option<usize> {
        self.reached_by.fill(None);
        self.reached_vars.clear();
        self.reached_vars.push(var);
        let mut next = 0;
        while let Some(&reached) = self.reached_vars.get(next) {
            next += 1;
            for &edge in &self.edges[reached] {
                let value = edge.value as usize;
                if self.reached_by[value].is_some() || !is_possible(edge.lit) {
                    continue;
                }
                self.reached_by[value] = Some(edge);
                match self.owners[value] {
                    None => return Some(value),
                    Some(owner) if owner != var => self.reached_vars.push(owner),
                    Some(_) => {}
                }
            }
        }
        None
    }

    /// Matches a variable anew, along an augmenting path. Returns whether there is one.
    fn rematch(&mut self, var: usize, now: &Context) -> bool {
        let old = self.matched[var].take();
        if let Some(edge) = old {
            self.owners[edge.value as usize] = None;
        }
        let free_value = self.search_from(var, |lit| !now.holds(!lit));
        let mut next = free_value.map_or(old, |value| self.reached_by[value]);
        while let Some(edge) = next {
            self.owners[edge.value as usize] = Some(edge.var as usize);
            let given_up = self.matched[edge.var as usize].replace(edge);
            next = given_up.and_then(|edge| self.reached_by[edge.value as usize]);
        }
        free_value.is_some()
    }

    /// Cites that the variables of the last search have lost the values that it did not reach.
    fn cite_confinement(&self, because: &mut Explanation) {
        for edge in self.reached_vars.iter().flat_map(|&var| &self.edges[var]) {
            if self.reached_by[edge.value as usize].is_none() {
                because.cite(!edge.lit);
            }
        }
    }

    /// In the graph, a variable points to the owners of its values. One more node owns the free
    /// values and points to every variable, so that a path to a free value is a cycle too.
    fn remove_unsupported(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let free = self.var_count();
        let owner = |edge: &Edge| self.owners[edge.value as usize].unwrap_or(free);
        self.graph.clear();
        for edges in &self.edges {
            self.graph.add_node(edges.iter().filter(|edge| !now.holds(!edge.lit)).map(owner));
        }
        self.graph.add_node(0..free);
        let components = self.graph.components();
        for (var, edges) in self.edges.iter().enumerate() {
            for edge in edges {
                if components[owner(edge)] != components[var] {
                    now.infer(!edge.lit, edge.value as usize)?;
                }
            }
        }
        Ok(())
    }
}

impl Propagator for Matching {
    fn kind(&self) -> &'static str {
        "all_different (matching)"
    }

    fn watch(&self, wake: &mut Watches) {
        for edge in self.edges.iter().flatten() {
            wake.when(!edge.lit);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        for var in 0..self.var_count() {
            let is_matched = self.matched[var].is_some_and(|edge| !now.holds(!edge.lit));
            if !is_matched && !self.rematch(var, now) {
                return now.fail_because(|because| self.cite_confinement(because));
            }
        }
        self.remove_unsupported(now)
    }

    /// The note is the value that was removed. Whatever the matching is by now, its owner is in the Hall set.
    fn explain(&mut self, _: Atom, value: usize, because: &mut Explanation) {
        let owner = self.owners[value].expect("a value of a Hall set is matched");
        let free_value = self.search_from(owner, |lit| !because.held(!lit));
        debug_assert_eq!(free_value, None);
        self.cite_confinement(because);
    }

    fn priority(&self) -> Priority {
        Priority::Lowest
    }
}
