//! Reasons about reach: the false literals that enclose a vertex.

use super::Graph;
use crate::{Explanation, Int, Lit};

/// The buffers for a reason about reach. Each such reason supposes that `inferred` is false.
#[derive(Clone, Default)]
pub(super) struct Barrier {
    sides: Vec<Side>,
    stack: Vec<usize>,
}

/// Where a vertex lies in an explanation.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unknown,
    /// Within reach of the vertex that is enclosed.
    Inside,
    /// A false vertex next to the inside.
    Wall,
    Outside,
}

impl Barrier {
    /// Cites why the vertex `start` would be chosen, and parted from another that is.
    pub fn cite_cut_off(&mut self, graph: &Graph, start: usize, inferred: Lit, because: &mut Explanation) {
        self.mark_inside(graph, start, |lit| lit == inferred || because.held(!lit));
        cite_unless_supposed(because, graph.vertices[start], inferred);
        let is_chosen_outside =
            |&vertex: &usize| self.sides[vertex] == Side::Unknown && because.held(graph.vertices[vertex]);
        let other = (0..self.sides.len()).find(is_chosen_outside).expect("it is cut off from a chosen vertex");
        because.cite(graph.vertices[other]);
        self.for_each_barrier(graph, other, |lit| cite_unless_supposed(because, !lit, inferred));
    }

    /// Cites why the vertex `start` would have less room than `size`.
    pub fn cite_cramped(&mut self, graph: &Graph, start: usize, size: Int, inferred: Lit, because: &mut Explanation) {
        self.mark_inside(graph, start, |lit| lit == inferred || because.held(!lit));
        cite_unless_supposed(because, graph.vertices[start], inferred);
        let room = self.sides.iter().filter(|&&side| side == Side::Inside).count();
        because.cite(size.at_least(room as i64 + 1));
        for vertex in 0..self.sides.len() {
            if matches!(self.sides[vertex], Side::Unknown | Side::Wall) {
                self.for_each_barrier(graph, vertex, |lit| cite_unless_supposed(because, !lit, inferred));
            }
        }
    }

    /// Marks what can be reached from `start`, and the false vertices around it.
    fn mark_inside(&mut self, graph: &Graph, start: usize, is_false: impl Fn(Lit) -> bool) {
        self.sides.clear();
        self.sides.resize(graph.vertices.len(), Side::Unknown);
        self.sides[start] = Side::Inside;
        self.stack.push(start);
        while let Some(vertex) = self.stack.pop() {
            for arc in graph.adjacency.of(vertex) {
                if self.sides[arc.head()] != Side::Unknown || is_false(arc.edge_lit) {
                    continue;
                }
                if is_false(arc.head_lit) {
                    self.sides[arc.head()] = Side::Wall;
                } else {
                    self.sides[arc.head()] = Side::Inside;
                    self.stack.push(arc.head());
                }
            }
        }
    }

    /// The false literals around the inside that a walk from `start` meets, if it passes all others. So
    /// those of holes in the inside are spared.
    fn for_each_barrier(&mut self, graph: &Graph, start: usize, mut on_barrier: impl FnMut(Lit)) {
        match std::mem::replace(&mut self.sides[start], Side::Outside) {
            Side::Wall => on_barrier(graph.vertices[start]),
            _ => self.stack.push(start),
        }
        while let Some(vertex) = self.stack.pop() {
            for arc in graph.adjacency.of(vertex) {
                match self.sides[arc.head()] {
                    Side::Outside => {}
                    Side::Inside => on_barrier(arc.edge_lit),
                    Side::Wall => {
                        self.sides[arc.head()] = Side::Outside;
                        on_barrier(arc.head_lit);
                    }
                    Side::Unknown => {
                        self.sides[arc.head()] = Side::Outside;
                        self.stack.push(arc.head());
                    }
                }
            }
        }
    }
}

pub(super) fn cite_unless_supposed(because: &mut Explanation, lit: Lit, inferred: Lit) {
    if lit != !inferred {
        because.cite(lit);
    }
}
