//! Cut vertices and bridges, by one depth-first search (Hopcroft and Tarjan, 1973).

use super::Graph;
use crate::{Lit, State};
use std::ops::Range;

const UNSEEN: u32 = u32::MAX;

/// An open vertex or edge without which some vertices could not be reached from the root.
#[derive(Clone)]
pub(super) struct Cut {
    pub lit: Lit,
    pub beyond: Vertices,
}

/// What matters about a set of vertices.
#[derive(Clone, Copy, Default)]
pub(super) struct Vertices {
    pub count: u32,
    /// A chosen vertex of the set, if there is one.
    pub chosen: Option<u32>,
}

impl Vertices {
    fn add(&mut self, others: Vertices) {
        self.count += others.count;
        self.chosen = self.chosen.or(others.chosen);
    }
}

/// The result of a search, in buffers that last from one to the next.
#[derive(Clone, Default)]
pub(super) struct Cuts {
    pub found: Vec<Cut>,
    pub reached: u32,
    /// By vertex: when the search came to it.
    order: Vec<u32>,
    path: Vec<Visit>,
}

/// A vertex on the path of the search.
#[derive(Clone)]
struct Visit {
    vertex: usize,
    /// The edge that led to the vertex.
    edge: Option<usize>,
    arcs_left: Range<usize>,
    /// The earliest vertex that an edge from this vertex's subtree leads to.
    low: u32,
    subtree: Vertices,
    /// The vertex, and the part of its subtree that can be reached only through it.
    dependent: Vertices,
}

impl Cuts {
    /// Finds the cuts, by a search from `root` through all vertices and edges that are not false.
    pub fn search(&mut self, graph: &Graph, root: usize, state: &State) {
        self.found.clear();
        self.reached = 0;
        self.order.clear();
        self.order.resize(graph.vertices.len(), UNSEEN);
        let mut visit = self.enter(graph, root, None, state);
        loop {
            while let Some(index) = visit.arcs_left.next() {
                let arc = graph.adjacency.arcs[index];
                if Some(arc.edge()) == visit.edge || arc.barrier(|lit| state.value(lit) == Some(false)).is_some() {
                    continue;
                }
                if self.is_reached(arc.head()) {
                    visit.low = visit.low.min(self.order[arc.head()]);
                } else {
                    let child = self.enter(graph, arc.head(), Some(arc.edge()), state);
                    self.path.push(std::mem::replace(&mut visit, child));
                }
            }
            let Some(mut parent) = self.path.pop() else { return };
            self.leave(graph, visit, &mut parent, state);
            visit = parent;
        }
    }

    pub fn is_reached(&self, vertex: usize) -> bool {
        self.order[vertex] != UNSEEN
    }

    #[inline]
    fn enter(&mut self, graph: &Graph, vertex: usize, edge: Option<usize>, state: &State) -> Visit {
        let low = self.reached;
        self.order[vertex] = low;
        self.reached += 1;
        let is_chosen = state.value(graph.vertices[vertex]) == Some(true);
        let itself = Vertices { count: 1, chosen: is_chosen.then_some(vertex as u32) };
        Visit { vertex, edge, arcs_left: graph.adjacency.range(vertex), low, subtree: itself, dependent: itself }
    }

    #[inline]
    fn leave(&mut self, graph: &Graph, child: Visit, parent: &mut Visit, state: &State) {
        let mut report = |lit: Lit, beyond: Vertices| {
            if state.value(lit).is_none() {
                self.found.push(Cut { lit, beyond });
            }
        };
        report(graph.vertices[child.vertex], child.dependent);
        if child.low >= self.order[parent.vertex] {
            parent.dependent.add(child.subtree);
        }
        if let Some(edge) = child.edge
            && child.low > self.order[parent.vertex]
        {
            report(graph.edges[edge].lit, child.subtree);
        }
        parent.low = parent.low.min(child.low);
        parent.subtree.add(child.subtree);
    }
}
