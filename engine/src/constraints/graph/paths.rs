//! Paths that may close only if there is no other. Each end of a path knows the other, so a new edge
//! takes constant time.

use super::{Edge, Graph};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Model, Propagator, Trailed, Watches};

/// Stands for no vertex.
const NONE: i64 = -1;

#[derive(Clone)]
pub(super) struct Paths {
    graph: Graph,
    /// By vertex: the other end of its path; itself if it has no edge, and `NONE` if it has two.
    other_ends: Vec<Trailed>,
    /// By vertex: its edges, in the order in which they were added. It has as many as `other_ends` says.
    edges_at: Vec<[usize; 2]>,
    /// The edges in the order in which they were added, as far as `added_count`.
    added: Vec<usize>,
    added_count: Trailed,
    /// By edge: its place in `added`, if it is there.
    places: Vec<usize>,
    path_count: Trailed,
    /// An end of a path that was free to close, being the only one.
    lone_end: Trailed,
    // The rest is for one run.
    new_ends: Vec<usize>,
    is_on_path: Vec<bool>,
    path: Vec<usize>,
}

/// The index in a note is the edge that closes a path, or would.
#[derive(Clone, Copy, PartialEq)]
enum PathRule {
    KeepOpen,
    LeaveOut,
}

impl Rule for PathRule {
    const ALL: &[Self] = &[Self::KeepOpen, Self::LeaveOut];
}

impl Paths {
    pub fn new(graph: Graph, model: &mut Model) -> Paths {
        let (vertices, edges) = (graph.vertices.len(), graph.edges.len());
        Paths {
            graph,
            other_ends: (0..vertices).map(|vertex| model.trailed(vertex as i64)).collect(),
            edges_at: vec![[0; 2]; vertices],
            added: Vec::new(),
            added_count: model.trailed(0),
            places: vec![0; edges],
            path_count: model.trailed(0),
            lone_end: model.trailed(NONE),
            new_ends: Vec::new(),
            is_on_path: vec![false; edges],
            path: Vec::new(),
        }
    }

    fn is_added(&self, edge: usize) -> bool {
        self.added.get(self.places[edge]) == Some(&edge)
    }

    fn other_end(&self, vertex: usize, now: &Context) -> Option<usize> {
        usize::try_from(now.get(self.other_ends[vertex])).ok()
    }

    fn add(&mut self, edge: usize, now: &mut Context) -> Result<(), Conflict> {
        let [a, b] = self.graph.edges[edge].ends;
        let (far_a, far_b) = match (self.other_end(a, now), self.other_end(b, now)) {
            (Some(far_a), Some(far_b)) if a != b || far_a == a => (far_a, far_b),
            (None, _) => return self.fail_at_branch(a, now),
            _ => return self.fail_at_branch(b, now),
        };
        self.places[edge] = self.added.len();
        self.added.push(edge);
        now.set(self.added_count, self.added.len() as i64);

        let mut path_count = now.get(self.path_count) + 1;
        for (end, far) in [(a, far_a), (b, far_b)] {
            let has_edge = far != end;
            self.edges_at[end][usize::from(has_edge)] = edge;
            path_count -= i64::from(has_edge);
            now.set(self.other_ends[end], NONE);
        }
        now.set(self.path_count, path_count);
        if far_a == b {
            return self.leave_out_the_rest(edge, now);
        }
        now.set(self.other_ends[far_a], far_b as i64);
        now.set(self.other_ends[far_b], far_a as i64);
        self.new_ends.extend([far_a, far_b]);
        Ok(())
    }

    fn fail_at_branch(&self, vertex: usize, now: &mut Context) -> Result<(), Conflict> {
        now.fail_because(|because| {
            for arc in self.graph.adjacency.of(vertex) {
                if because.held(arc.edge_lit) {
                    because.cite(arc.edge_lit);
                }
            }
        })
    }

    fn leave_out_the_rest(&mut self, closing: usize, now: &mut Context) -> Result<(), Conflict> {
        self.trace_path(closing);
        for (edge, &Edge { lit, .. }) in self.graph.edges.iter().enumerate() {
            if edge != closing && !self.is_on_path[edge] {
                now.infer(!lit, PathRule::LeaveOut.note(closing))?;
            }
        }
        Ok(())
    }

    fn keep_open(&self, end: usize, now: &mut Context) -> Result<(), Conflict> {
        let other_end = self.other_end(end, now);
        for arc in self.graph.adjacency.of(end) {
            if Some(arc.head()) == other_end && !self.is_added(arc.edge()) {
                now.infer(!arc.edge_lit, PathRule::KeepOpen.note(arc.edge()))?;
            }
        }
        Ok(())
    }

    /// Finds the path between the ends of `closing`. Edges added since it was whole come later at each vertex.
    fn trace_path(&mut self, closing: usize) {
        for edge in self.path.drain(..) {
            self.is_on_path[edge] = false;
        }
        let [mut vertex, last] = self.graph.edges[closing].ends;
        while vertex != last {
            let [first, second] = self.edges_at[vertex];
            let edge = if self.is_on_path[first] { second } else { first };
            self.is_on_path[edge] = true;
            self.path.push(edge);
            let [a, b] = self.graph.edges[edge].ends;
            vertex = if a == vertex { b } else { a };
        }
    }
}

impl Propagator for Paths {
    fn kind(&self) -> &'static str {
        "single_loop"
    }

    fn watch(&self, wake: &mut Watches) {
        for (index, edge) in self.graph.edges.iter().enumerate() {
            wake.tagged(index).when(edge.lit);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.added.truncate(now.get(self.added_count) as usize);
        self.new_ends.clear();
        while let Some(edge) = now.next_change() {
            if now.holds(self.graph.edges[edge].lit) && !self.is_added(edge) {
                self.add(edge, now)?;
            }
        }
        if now.get(self.lone_end) != NONE {
            self.new_ends.push(now.get(self.lone_end) as usize);
        }
        if now.get(self.path_count) < 2 {
            let end = self.new_ends.iter().find(|&&end| self.other_end(end, now).is_some());
            now.set(self.lone_end, end.map_or(NONE, |&end| end as i64));
            return Ok(());
        }
        now.set(self.lone_end, NONE);
        self.new_ends.iter().try_for_each(|&end| self.keep_open(end, now))
    }

    fn explain(&mut self, _: Atom, note: usize, because: &mut Explanation) {
        let (rule, closing) = PathRule::from_note(note);
        self.trace_path(closing);
        let last = match rule {
            // The earliest edge off the path, which has most often been chosen for good.
            PathRule::KeepOpen => {
                *self.added.iter().find(|&&edge| !self.is_on_path[edge]).expect("there was another path")
            }
            PathRule::LeaveOut => closing,
        };
        for &edge in self.path.iter().chain([&last]) {
            because.cite(self.graph.edges[edge].lit);
        }
    }
}
