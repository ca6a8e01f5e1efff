//! No loop. Each chosen vertex knows its tree. When two trees join, the smaller takes the name of the larger, and only
//! the open vertices and edges beside it can newly close a loop.

use super::adjacency::Arc;
use super::barrier::cite_unless_supposed;
use super::walk::{Vertices, is_joining};
use super::{Edge, Graph};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Lit, Model, Propagator, Trailed, Watches};

/// The tree of a vertex that is not chosen yet.
const NONE: i64 = -1;

impl Model {
    /// The chosen vertices, and the chosen edges between them, close no loop.
    ///
    /// It leaves out each vertex and each edge that would close one.
    #[doc(alias = "acyclic")]
    pub fn forest(&mut self, graph: &Graph) {
        let node = |vertex| Node { tree: self.trailed(NONE), next: self.trailed(vertex as i64), size: self.trailed(1) };
        let forest = Forest {
            nodes: (0..graph.vertices.len()).map(node).collect(),
            is_added: graph.edges.iter().map(|_| self.trailed(0)).collect(),
            graph: graph.clone(),
            renamed: Vertices::new(graph),
            walk: Vertices::new(graph),
            arrivals: vec![0; graph.vertices.len()],
        };
        self.post_cloneable(forest);
    }
}

#[derive(Clone)]
struct Forest {
    graph: Graph,
    nodes: Vec<Node>,
    /// By edge: 1 once it has joined two trees.
    is_added: Vec<Trailed>,
    /// The vertices that have got a new tree in this run.
    renamed: Vertices,
    walk: Vertices,
    /// By vertex: the edge along which the walk came to it.
    arrivals: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Node {
    /// A tree is named after one of its vertices.
    tree: Trailed,
    /// The vertices of a tree are a ring.
    next: Trailed,
    /// The size of the tree that is named after the vertex.
    size: Trailed,
}

/// The loop in question runs through the edge in the note.
#[derive(Clone, Copy, PartialEq)]
enum Loop {
    FromFirstEnd,
    FromSecondEnd,
}

impl Rule for Loop {
    const ALL: &[Self] = &[Self::FromFirstEnd, Self::FromSecondEnd];
}

impl Forest {
    fn tree(&self, vertex: usize, now: &Context) -> i64 {
        now.get(self.nodes[vertex].tree)
    }

    fn add_vertex(&mut self, vertex: usize, now: &mut Context) -> Result<(), Conflict> {
        if !now.holds(self.graph.vertices[vertex]) || self.tree(vertex, now) != NONE {
            return Ok(());
        }
        now.set(self.nodes[vertex].tree, vertex as i64);
        self.renamed.add(vertex);
        self.graph.adjacency.range(vertex).try_for_each(|at| self.add_edge(self.graph.adjacency.arcs[at].edge(), now))
    }

    fn add_edge(&mut self, edge: usize, now: &mut Context) -> Result<(), Conflict> {
        let Edge { ends, lit } = self.graph.edges[edge];
        let trees = ends.map(|end| self.tree(end, now));
        if trees.contains(&NONE) || !now.holds(lit) || now.get(self.is_added[edge]) == 1 {
            return Ok(());
        }
        if trees[0] == trees[1] {
            return now.fail(Loop::FromFirstEnd.note(edge));
        }
        now.set(self.is_added[edge], 1);
        let [a, b] = trees.map(|tree| tree as usize);
        let [small, large] = if now.get(self.nodes[a].size) < now.get(self.nodes[b].size) { [a, b] } else { [b, a] };
        let mut vertex = small;
        while self.tree(vertex, now) != large as i64 {
            now.set(self.nodes[vertex].tree, large as i64);
            self.renamed.add(vertex);
            vertex = now.get(self.nodes[vertex].next) as usize;
        }
        let (small, large) = (self.nodes[small], self.nodes[large]);
        let (after_small, after_large) = (now.get(small.next), now.get(large.next));
        now.set(small.next, after_large);
        now.set(large.next, after_small);
        now.set(large.size, now.get(small.size) + now.get(large.size));
        Ok(())
    }

    /// Leaves out what an arc from a chosen vertex leads along or to, if that would lead back into the same tree.
    fn keep_open(&self, from: usize, arc: Arc, now: &mut Context) -> Result<(), Conflict> {
        let tree = self.tree(from, now);
        let from_head =
            if self.graph.edges[arc.edge()].ends[0] == arc.head() { Loop::FromFirstEnd } else { Loop::FromSecondEnd };
        let leads_back = |other: &Arc| {
            other.edge() != arc.edge() && self.tree(other.head(), now) == tree && now.holds(other.edge_lit)
        };
        let closing = match (now.value(arc.edge_lit), now.value(arc.head_lit)) {
            (None, Some(true)) if self.tree(arc.head(), now) == tree => arc.edge_lit,
            (Some(true), None) if self.graph.adjacency.of(arc.head()).iter().any(leads_back) => arc.head_lit,
            _ => return Ok(()),
        };
        now.infer(!closing, from_head.note(arc.edge()))
    }
}

impl Propagator for Forest {
    fn kind(&self) -> &'static str {
        "forest"
    }

    /// The tags of the edges follow those of the vertices.
    fn watch(&self, wake: &mut Watches) {
        let edge_lits = self.graph.edges.iter().map(|edge| edge.lit);
        for (tag, lit) in self.graph.vertices.iter().copied().chain(edge_lits).enumerate() {
            if tag < self.nodes.len() || lit != Lit::TRUE {
                wake.tagged(tag).when(lit);
            }
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.renamed.clear();
        while let Some(tag) = now.next_change() {
            match tag.checked_sub(self.nodes.len()) {
                None => self.add_vertex(tag, now)?,
                Some(edge) => self.add_edge(edge, now)?,
            }
        }
        for &vertex in &self.renamed.list {
            self.graph.adjacency.of(vertex).iter().try_for_each(|&arc| self.keep_open(vertex, arc, now))?;
        }
        Ok(())
    }

    /// The reason is the shortest loop through the edge.
    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let Atom::True(inferred) = atom else { unreachable!("only literals are inferred") };
        let (from, closing) = Loop::from_note(note);
        let Edge { ends: [a, b], lit } = self.graph.edges[closing];
        let [start, mut vertex] = if from == Loop::FromFirstEnd { [a, b] } else { [b, a] };
        let mut has_arrived = start == vertex;
        self.walk.reach(&self.graph, start, usize::MAX, |arc| {
            let takes = !has_arrived && arc.edge() != closing && is_joining(arc, |lit| because.held(lit));
            if takes {
                self.arrivals[arc.head()] = arc.edge();
                has_arrived = arc.head() == vertex;
            }
            takes
        });
        cite_unless_supposed(because, lit, inferred);
        cite_unless_supposed(because, self.graph.vertices[start], inferred);
        while vertex != start {
            let Edge { ends: [a, b], lit } = self.graph.edges[self.arrivals[vertex]];
            cite_unless_supposed(because, self.graph.vertices[vertex], inferred);
            cite_unless_supposed(because, lit, inferred);
            vertex = if a == vertex { b } else { a };
        }
    }
}
