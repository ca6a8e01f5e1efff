//! The edges at each vertex, end to end in one list.

use super::Edge;
use crate::Lit;
use std::ops::Range;

/// An edge as it is seen from one of its ends.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arc {
    head: u32,
    edge: u32,
    pub head_lit: Lit,
    pub edge_lit: Lit,
}

impl Arc {
    /// The vertex at the other end.
    pub fn head(self) -> usize {
        self.head as usize
    }

    pub fn edge(self) -> usize {
        self.edge as usize
    }

    /// The literal, of the vertex ahead or else of the edge, that bars the way.
    #[inline]
    pub fn barrier(self, is_false: impl Fn(Lit) -> bool) -> Option<Lit> {
        [self.head_lit, self.edge_lit].into_iter().find(|&lit| is_false(lit))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Adjacency {
    /// By vertex, and one more: where its arcs begin.
    starts: Vec<usize>,
    pub arcs: Vec<Arc>,
}

impl Adjacency {
    pub fn new(vertices: &[Lit], edges: &[Edge]) -> Adjacency {
        // A counting sort: each entry starts at the end of its vertex's arcs, and moves down as they are placed.
        let mut starts = vec![0; vertices.len() + 1];
        for end in edges.iter().flat_map(|edge| edge.ends) {
            starts[end] += 1;
        }
        for vertex in 1..starts.len() {
            starts[vertex] += starts[vertex - 1];
        }
        let mut arcs = vec![Arc { head: 0, edge: 0, head_lit: Lit::FALSE, edge_lit: Lit::FALSE }; 2 * edges.len()];
        for (edge, &Edge { ends: [a, b], lit }) in edges.iter().enumerate() {
            for (tail, head) in [(a, b), (b, a)] {
                starts[tail] -= 1;
                arcs[starts[tail]] =
                    Arc { head: head as u32, edge: edge as u32, head_lit: vertices[head], edge_lit: lit };
            }
        }
        Adjacency { starts, arcs }
    }

    /// Where the arcs from a vertex lie in `arcs`.
    #[inline]
    pub fn range(&self, vertex: usize) -> Range<usize> {
        self.starts[vertex]..self.starts[vertex + 1]
    }

    #[inline]
    pub fn of(&self, vertex: usize) -> &[Arc] {
        &self.arcs[self.range(vertex)]
    }
}
