//! Constraints on the part of an undirected graph that literals choose: one piece, one loop, no loop, or
//! pieces of given sizes.

mod adjacency;
mod barrier;
mod connected;
mod cuts;
mod forest;
mod group;
mod paths;
mod piece_sizes;
mod pieces;
mod walk;

use crate::{Lit, Model, Relation};
use connected::Connected;
use paths::Paths;
use pieces::Pieces;

/// An undirected graph, with a literal for each vertex and each edge that says whether it is chosen.
///
/// Two chosen vertices are *joined* by a chosen edge between them. So where only the vertices are to
/// be chosen, every edge has [`Lit::TRUE`], and the other way round.
///
/// ```
/// use cpz_engine::{Graph, Lit, Model, Solver};
///
/// let mut model = Model::new();
/// let in_a_row = [(); 4].map(|()| model.bool());
/// model.connected(&Graph::new(in_a_row, (0..3).map(|left| (left, left + 1, Lit::TRUE))));
/// // Ten stretches, or nothing.
/// assert_eq!(Solver::new(model).count(in_a_row)?, 11);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Graph {
    vertices: Vec<Lit>,
    edges: Vec<Edge>,
    adjacency: adjacency::Adjacency,
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    ends: [usize; 2],
    lit: Lit,
}

impl Graph {
    /// Makes a graph. Each edge is its two ends, as indices into `vertices`, and its literal. Edges may repeat, and
    /// join a vertex to itself.
    ///
    /// # Panics
    ///
    /// If an end is no vertex.
    pub fn new(vertices: impl IntoIterator<Item = Lit>, edges: impl IntoIterator<Item = (usize, usize, Lit)>) -> Graph {
        let vertices: Vec<Lit> = vertices.into_iter().collect();
        let edges: Vec<Edge> = edges.into_iter().map(|(a, b, lit)| Edge { ends: [a, b], lit }).collect();
        for end in edges.iter().flat_map(|edge| edge.ends) {
            assert!(end < vertices.len(), "an edge ends at vertex {end}, but there are only {}", vertices.len());
        }
        let adjacency = adjacency::Adjacency::new(&vertices, &edges);
        Graph { vertices, edges, adjacency }
    }

    /// About how many steps a pass over the graph takes.
    fn size(&self) -> usize {
        self.vertices.len() + 2 * self.edges.len()
    }
}

impl Model {
    /// The chosen vertices are all joined, directly or through each other. There may be none.
    ///
    /// It leaves out what is beyond reach, and chooses the cut vertices and bridges between chosen vertices.
    #[doc(alias = "reachable")]
    pub fn connected(&mut self, graph: &Graph) {
        let pieces = Pieces::new(graph.clone(), self);
        self.post_cloneable(pieces);
        self.post_redundant(Connected::new(graph.clone()), graph.size());
    }

    /// The chosen edges form one piece, or there are none. They are given as for [`Graph::new`].
    pub fn connected_edges(&mut self, edges: &[(usize, usize, Lit)]) {
        let count = edges.iter().map(|&(a, b, _)| a.max(b) + 1).max().unwrap_or(0);
        let mut incident = vec![Vec::new(); count];
        for &(a, b, lit) in edges {
            incident[a].push(lit);
            incident[b].push(lit);
        }
        let touched: Vec<Lit> = incident.into_iter().map(|lits| self.any(lits)).collect();
        self.connected(&Graph::new(touched, edges.iter().copied()));
    }

    /// The chosen edges form exactly one loop, and the chosen vertices are those on it.
    #[doc(alias = "single_cycle")]
    pub fn single_loop(&mut self, graph: &Graph) {
        self.clause(graph.edges.iter().map(|edge| edge.lit));
        self.loops(graph);
        self.paths_or_loop(graph);
        self.post_redundant(Connected::new(graph.clone()), graph.size());
    }

    /// The chosen edges form any number of loops that share no vertex, and the chosen vertices are
    /// those on them.
    pub fn loops(&mut self, graph: &Graph) {
        for (vertex, &is_on_loop) in graph.vertices.iter().enumerate() {
            let edges = graph.adjacency.of(vertex).iter().map(|arc| arc.edge_lit);
            for edge in edges.clone() {
                self.implies(edge, is_on_loop);
            }
            self.sum(edges.clone(), Relation::Le, 2).expect("literals cannot overflow");
            self.when(is_on_loop).sum(edges, Relation::Ge, 2).expect("literals cannot overflow");
        }
    }

    /// The chosen edges form paths that share no vertex, or else one loop and nothing more. It pays no
    /// heed to the literals of the vertices.
    ///
    /// It keeps a path from closing while there is another. A third edge at a vertex fails, but is not ruled out in
    /// advance, as it is by [`loops`](Model::loops).
    #[doc(alias = "no_subtour")]
    pub fn paths_or_loop(&mut self, graph: &Graph) {
        let paths = Paths::new(graph.clone(), self);
        self.post_cloneable(paths);
    }
}

#[cfg(test)]
pub(super) mod tests;
