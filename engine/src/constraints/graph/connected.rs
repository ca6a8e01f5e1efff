//! One piece, of at least some size. From any chosen vertex, the *root*, what cannot be reached is left
//! out. A cut vertex or a bridge is chosen if a chosen vertex lies beyond it, or too few before it.

use super::Graph;
use super::cuts::{Cut, Cuts};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Int, Lit, Priority, Propagator, Watches};

pub(super) struct Connected {
    graph: Graph,
    /// If any vertex is chosen, so are this many. Only its lower bound is used.
    size: Int,
    cuts: Cuts,
    // The rest is for one explanation.
    sides: Vec<Side>,
    stack: Vec<usize>,
}

/// What would go wrong without an inference, for the vertex in the note.
#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    /// It would be chosen, and parted from another that is.
    CutOff,
    /// It would have too little room.
    Cramped,
}

impl Rule for Trouble {
    const ALL: &[Self] = &[Self::CutOff, Self::Cramped];
}

/// Where a vertex lies in an explanation.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Unknown,
    /// It can be reached from the vertex in the note.
    Inside,
    /// It is false, and next to the inside.
    Wall,
    Outside,
}

impl Connected {
    pub fn new(graph: Graph) -> Connected {
        Connected::with_size(graph, Int::constant(0))
    }

    pub fn with_size(graph: Graph, size: Int) -> Connected {
        Connected { graph, size, cuts: Cuts::default(), sides: Vec::new(), stack: Vec::new() }
    }

    /// Marks what can be reached from `start`, and the false vertices around it.
    fn mark_inside(&mut self, start: usize, is_false: impl Fn(Lit) -> bool) {
        self.sides.clear();
        self.sides.resize(self.graph.vertices.len(), Side::Unknown);
        self.sides[start] = Side::Inside;
        self.stack.push(start);
        while let Some(vertex) = self.stack.pop() {
            for arc in self.graph.adjacency.of(vertex) {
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
    fn for_each_barrier(&mut self, start: usize, mut on_barrier: impl FnMut(Lit)) {
        match std::mem::replace(&mut self.sides[start], Side::Outside) {
            Side::Wall => on_barrier(self.graph.vertices[start]),
            _ => self.stack.push(start),
        }
        while let Some(vertex) = self.stack.pop() {
            for arc in self.graph.adjacency.of(vertex) {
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

impl Propagator for Connected {
    fn watch(&self, wake: &mut Watches) {
        for &lit in &self.graph.vertices {
            wake.bounds(lit.into());
        }
        for edge in &self.graph.edges {
            wake.when(!edge.lit);
        }
        wake.min(self.size);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let Some(root) = self.graph.vertices.iter().position(|&lit| now.holds(lit)) else { return Ok(()) };
        self.cuts.search(&self.graph, root, now);
        for (vertex, &lit) in self.graph.vertices.iter().enumerate() {
            if !self.cuts.is_reached(vertex) {
                now.infer(!lit, Trouble::CutOff.note(vertex))?;
            }
        }
        let spare = i64::from(self.cuts.reached) - now.min(self.size);
        for &Cut { lit, beyond } in &self.cuts.found {
            if let Some(chosen) = beyond.chosen {
                now.infer(lit, Trouble::CutOff.note(chosen as usize))?;
            } else if i64::from(beyond.count) > spare {
                now.infer(lit, Trouble::Cramped.note(root))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let Atom::True(inferred) = atom else { unreachable!("only literals are inferred") };
        let (trouble, start) = Trouble::from_note(note);
        self.mark_inside(start, |lit| lit == inferred || because.held(!lit));
        let cite = |because: &mut Explanation, lit: Lit| {
            if lit != !inferred {
                because.cite(lit);
            }
        };
        cite(because, self.graph.vertices[start]);
        match trouble {
            Trouble::CutOff => {
                let is_chosen_outside =
                    |&vertex: &usize| self.sides[vertex] == Side::Unknown && because.held(self.graph.vertices[vertex]);
                let other = (0..self.sides.len()).find(is_chosen_outside).expect("it is cut off from the root");
                because.cite(self.graph.vertices[other]);
                self.for_each_barrier(other, |lit| cite(because, !lit));
            }
            Trouble::Cramped => {
                let room = self.sides.iter().filter(|&&side| side == Side::Inside).count();
                because.cite(self.size.at_least(room as i64 + 1));
                for vertex in 0..self.sides.len() {
                    if matches!(self.sides[vertex], Side::Unknown | Side::Wall) {
                        self.for_each_barrier(vertex, |lit| cite(because, !lit));
                    }
                }
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
