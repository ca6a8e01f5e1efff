//! Walks that cost only as much as the part of the graph that they reach.

use super::Graph;
use super::adjacency::Arc;
use crate::Lit;

/// A set of vertices, in the order in which they were added.
#[derive(Clone)]
pub(super) struct Vertices {
    pub list: Vec<usize>,
    pub contains: Vec<bool>,
}

impl Vertices {
    pub fn new(graph: &Graph) -> Vertices {
        Vertices { list: Vec::new(), contains: vec![false; graph.vertices.len()] }
    }

    pub fn clear(&mut self) {
        self.list.drain(..).for_each(|vertex| self.contains[vertex] = false);
    }

    pub fn add(&mut self, vertex: usize) {
        if !std::mem::replace(&mut self.contains[vertex], true) {
            self.list.push(vertex);
        }
    }

    /// Becomes the vertices that `start` reaches along the arcs that it `takes`, breadth first, until there are
    /// `enough`. Returns whether there are.
    pub fn reach(&mut self, graph: &Graph, start: usize, enough: usize, mut takes: impl FnMut(Arc) -> bool) -> bool {
        self.clear();
        self.add(start);
        let mut next = 0;
        while let Some(&vertex) = self.list.get(next) {
            for &arc in graph.adjacency.of(vertex) {
                if self.list.len() >= enough {
                    return true;
                }
                if !self.contains[arc.head()] && takes(arc) {
                    self.add(arc.head());
                }
            }
            next += 1;
        }
        self.list.len() >= enough
    }
}

/// Whether an arc from a chosen vertex joins it to another.
pub(super) fn is_joining(arc: Arc, holds: impl Fn(Lit) -> bool) -> bool {
    holds(arc.head_lit) && holds(arc.edge_lit)
}
