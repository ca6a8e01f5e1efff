//! One piece, kept up incrementally. A trailed union-find holds the pieces of what is chosen, each with the
//! number of its *exits*: the ends, at its vertices, of edges that may yet join something.
//!
//! While there are several pieces, one with no exit fails, and one with a single exit takes it. That enforces
//! the constraint, in time that does not grow with the graph. [`Connected`](super::Connected) sees more.

use super::barrier::Barrier;
use super::{Edge, Graph};
use crate::{Atom, Conflict, Context, Explanation, Model, Propagator, Trailed, Watches};

/// The parent of a vertex that is in no piece yet.
const NONE: i64 = -1;

#[derive(Clone)]
pub(super) struct Pieces {
    graph: Graph,
    /// The union-find node of each vertex.
    nodes: Vec<Node>,
    /// By edge: 1 once it is barred, or has joined its ends. Until then it is an exit.
    is_settled: Vec<Trailed>,
    count: Trailed,
    /// Vertices of the pieces that have changed in this run.
    changed: Vec<usize>,
    barrier: Barrier,
}

/// A union-find node. A root is its own parent, and only a root's other fields, about its piece, are kept up.
#[derive(Clone, Copy)]
struct Node {
    parent: Trailed,
    size: Trailed,
    exits: Trailed,
    /// The sum of the exits' edge indices, which names the last exit.
    exit_sum: Trailed,
}

fn add_to(integer: Trailed, amount: i64, now: &mut Context) {
    now.set(integer, now.get(integer) + amount);
}

impl Pieces {
    pub fn new(graph: Graph, model: &mut Model) -> Pieces {
        let node = |_| Node {
            parent: model.trailed(NONE),
            size: model.trailed(1),
            exits: model.trailed(0),
            exit_sum: model.trailed(0),
        };
        Pieces {
            nodes: graph.vertices.iter().map(node).collect(),
            is_settled: graph.edges.iter().map(|_| model.trailed(0)).collect(),
            count: model.trailed(0),
            graph,
            changed: Vec::new(),
            barrier: Barrier::default(),
        }
    }

    fn root(&self, mut vertex: usize, now: &Context) -> Option<usize> {
        loop {
            let parent = usize::try_from(now.get(self.nodes[vertex].parent)).ok()?;
            if parent == vertex {
                return Some(vertex);
            }
            vertex = parent;
        }
    }

    fn count_exit(&self, root: usize, edge: usize, amount: i64, now: &mut Context) {
        add_to(self.nodes[root].exits, amount, now);
        add_to(self.nodes[root].exit_sum, amount * edge as i64, now);
    }

    fn update_vertex(&mut self, vertex: usize, now: &mut Context) {
        let Some(is_chosen) = now.value(self.graph.vertices[vertex]) else { return };
        if is_chosen && self.root(vertex, now).is_none() {
            now.set(self.nodes[vertex].parent, vertex as i64);
            add_to(self.count, 1, now);
            self.changed.push(vertex);
            for arc in self.graph.adjacency.of(vertex) {
                if now.get(self.is_settled[arc.edge()]) == 0 {
                    self.count_exit(vertex, arc.edge(), 1, now);
                }
            }
        }
        for index in self.graph.adjacency.range(vertex) {
            self.update_edge(self.graph.adjacency.arcs[index].edge(), now);
        }
    }

    fn update_edge(&mut self, edge: usize, now: &mut Context) {
        if now.get(self.is_settled[edge]) == 1 {
            return;
        }
        let Edge { ends, lit } = self.graph.edges[edge];
        let is_barred = now.holds(!lit) || ends.iter().any(|&end| now.holds(!self.graph.vertices[end]));
        let roots = ends.map(|end| self.root(end, now));
        match roots {
            _ if is_barred => self.settle(edge, roots, now),
            [Some(a), Some(b)] if now.holds(lit) => {
                self.settle(edge, roots, now);
                self.unite(a, b, now);
            }
            _ => {}
        }
    }

    fn settle(&mut self, edge: usize, roots: [Option<usize>; 2], now: &mut Context) {
        now.set(self.is_settled[edge], 1);
        for root in roots.into_iter().flatten() {
            self.count_exit(root, edge, -1, now);
            self.changed.push(root);
        }
    }

    /// Merges two pieces. Union by size keeps the paths short, since compressing them would have to be trailed.
    fn unite(&self, a: usize, b: usize, now: &mut Context) {
        if a == b {
            return;
        }
        let [small, large] = if now.get(self.nodes[a].size) < now.get(self.nodes[b].size) { [a, b] } else { [b, a] };
        let (from, to) = (self.nodes[small], self.nodes[large]);
        now.set(from.parent, large as i64);
        for (total, part) in [(to.size, from.size), (to.exits, from.exits), (to.exit_sum, from.exit_sum)] {
            add_to(total, now.get(part), now);
        }
        add_to(self.count, -1, now);
    }
}

impl Propagator for Pieces {
    fn kind(&self) -> &'static str {
        "connected"
    }

    /// The tags of the edges follow those of the vertices.
    fn watch(&self, wake: &mut Watches) {
        let edge_lits = self.graph.edges.iter().map(|edge| edge.lit);
        for (tag, lit) in self.graph.vertices.iter().copied().chain(edge_lits).enumerate() {
            wake.tagged(tag).bounds(lit.into());
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.changed.clear();
        while let Some(tag) = now.next_change() {
            match tag.checked_sub(self.nodes.len()) {
                None => self.update_vertex(tag, now),
                Some(edge) => self.update_edge(edge, now),
            }
        }
        if now.get(self.count) < 2 {
            return Ok(());
        }
        for &vertex in &self.changed {
            let root = self.root(vertex, now).expect("it is in a piece");
            match now.get(self.nodes[root].exits) {
                0 => return now.fail(root),
                1 => {
                    let Edge { ends: [a, b], lit } = self.graph.edges[now.get(self.nodes[root].exit_sum) as usize];
                    for lit in [lit, self.graph.vertices[a], self.graph.vertices[b]] {
                        now.infer(lit, root)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, root: usize, because: &mut Explanation) {
        let Atom::True(inferred) = atom else { unreachable!("only literals are inferred") };
        self.barrier.cite_cut_off(&self.graph, root, inferred, because);
    }
}
