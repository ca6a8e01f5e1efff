//! The sizes of all pieces, none of which has a fixed root. Each change is answered by walks around it, which
//! stop at the size in question, so that the time for it does not grow with the graph.

use super::Graph;
use super::adjacency::Arc;
use super::barrier::cite_unless_supposed;
use super::walk::{Vertices, is_joining};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Lit, Model, Priority, Propagator, Watches};
use std::ops::RangeInclusive;

impl Model {
    /// Each *piece* has a number of vertices in this range. A piece is a chosen vertex, and all that are joined to it,
    /// directly or through each other.
    ///
    /// It leaves out a vertex that has too little room or would make a piece too large, and chooses the vertices
    /// beside a piece without which that has too little room.
    #[doc(alias = "component_sizes", alias = "polyominoes")]
    pub fn piece_sizes(&mut self, graph: &Graph, sizes: RangeInclusive<usize>) {
        let (least, most) = sizes.into_inner();
        self.post_cloneable(PieceSizes {
            graph: graph.clone(),
            least,
            most,
            changed: Vertices::new(graph),
            has_room: Vertices::new(graph),
            is_in_piece: Vertices::new(graph),
            exits: Vertices::new(graph),
            walk: Vertices::new(graph),
        });
    }
}

#[derive(Clone)]
struct PieceSizes {
    graph: Graph,
    least: usize,
    most: usize,
    // The rest is for one run.
    changed: Vertices,
    has_room: Vertices,
    /// The vertices of the pieces that have been looked at.
    is_in_piece: Vertices,
    exits: Vertices,
    walk: Vertices,
}

/// What the piece of the vertex in the note would be without an inference.
#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    TooSmall,
    TooLarge,
}

impl Rule for Trouble {
    const ALL: &[Self] = &[Self::TooSmall, Self::TooLarge];
}

fn is_passable(arc: Arc, is_false: impl Fn(Lit) -> bool) -> bool {
    arc.barrier(is_false).is_none()
}

impl PieceSizes {
    /// Leaves out all that a vertex can reach, if that is too little. The pieces near it count as changed.
    fn require_room(&mut self, vertex: usize, now: &mut Context) -> Result<(), Conflict> {
        let is_open = |arc| is_passable(arc, |lit| now.value(lit) == Some(false));
        let has_room = self.walk.reach(&self.graph, vertex, self.least, is_open);
        for &near in &self.walk.list {
            let lit = self.graph.vertices[near];
            if !has_room {
                now.infer(!lit, Trouble::TooSmall.note(near))?;
            } else if now.value(lit) == Some(true) {
                self.changed.add(near);
            }
            self.has_room.add(near);
        }
        Ok(())
    }

    /// Leaves a vertex out, if its piece would be too large.
    fn limit_piece(&mut self, vertex: usize, now: &mut Context) -> Result<(), Conflict> {
        let joins = |arc| is_joining(arc, |lit| now.value(lit) == Some(true));
        if self.most < self.graph.vertices.len() && self.walk.reach(&self.graph, vertex, self.most + 1, joins) {
            now.infer(!self.graph.vertices[vertex], Trouble::TooLarge.note(vertex))?;
        }
        Ok(())
    }

    /// Decides what it can of the open vertices beside the piece of a chosen one.
    fn grow_piece(&mut self, vertex: usize, now: &mut Context) -> Result<(), Conflict> {
        self.limit_piece(vertex, now)?;
        self.walk.reach(&self.graph, vertex, usize::MAX, |arc| is_joining(arc, |lit| now.value(lit) == Some(true)));
        let is_too_small = self.walk.list.len() < self.least;
        self.exits.clear();
        for &member in &self.walk.list {
            self.is_in_piece.add(member);
            let arcs = self.graph.adjacency.of(member).iter();
            arcs.filter(|arc| now.value(arc.head_lit).is_none()).for_each(|arc| self.exits.add(arc.head()));
        }
        for at in 0..self.exits.list.len() {
            let exit = self.exits.list[at];
            let lit = self.graph.vertices[exit];
            self.limit_piece(exit, now)?;
            let avoids_exit = |arc| is_passable(arc, |other| other == lit || now.value(other) == Some(false));
            if is_too_small && !self.walk.reach(&self.graph, vertex, self.least, avoids_exit) {
                now.infer(lit, Trouble::TooSmall.note(vertex))?;
            }
        }
        Ok(())
    }
}

impl Propagator for PieceSizes {
    fn kind(&self) -> &'static str {
        "piece_sizes"
    }

    /// The tag of an edge is its first end.
    fn watch(&self, wake: &mut Watches) {
        for (vertex, &lit) in self.graph.vertices.iter().enumerate() {
            wake.tagged(vertex).bounds(lit.into());
        }
        for edge in self.graph.edges.iter().filter(|edge| edge.lit != Lit::TRUE) {
            wake.tagged(edge.ends[0]).bounds(edge.lit.into());
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.changed.clear();
        self.has_room.clear();
        self.is_in_piece.clear();
        while let Some(vertex) = now.next_change() {
            self.changed.add(vertex);
            self.graph.adjacency.of(vertex).iter().for_each(|arc| self.changed.add(arc.head()));
        }
        let mut next = 0;
        while let Some(&vertex) = self.changed.list.get(next) {
            let is_chosen = now.value(self.graph.vertices[vertex]);
            if is_chosen != Some(false) && !self.has_room.contains[vertex] {
                self.require_room(vertex, now)?;
            }
            if is_chosen == Some(true) && !self.is_in_piece.contains[vertex] {
                self.grow_piece(vertex, now)?;
            }
            next += 1;
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let Atom::True(inferred) = atom else { unreachable!("only literals are inferred") };
        let (trouble, start) = Trouble::from_note(note);
        cite_unless_supposed(because, self.graph.vertices[start], inferred);
        if trouble == Trouble::TooLarge {
            self.walk.reach(&self.graph, start, self.most + 1, |arc| {
                let joins = is_joining(arc, |lit| because.held(lit));
                if joins {
                    cite_unless_supposed(because, arc.head_lit, inferred);
                    cite_unless_supposed(because, arc.edge_lit, inferred);
                }
                joins
            });
            return;
        }
        let is_false = |lit: Lit, because: &Explanation| lit == inferred || because.held(!lit);
        self.walk.reach(&self.graph, start, usize::MAX, |arc| is_passable(arc, |lit| is_false(lit, because)));
        let arcs = self.walk.list.iter().flat_map(|&vertex| self.graph.adjacency.of(vertex));
        for arc in arcs.filter(|arc| !self.walk.contains[arc.head()]) {
            let barrier = arc.barrier(|lit| is_false(lit, because)).expect("the walk took every other arc");
            cite_unless_supposed(because, !barrier, inferred);
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
