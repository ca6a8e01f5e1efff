//! One piece, of at least some size. From any chosen vertex, the *root*, what cannot be reached is left
//! out. A cut vertex or a bridge is chosen if a chosen vertex lies beyond it, or too few before it.

use super::Graph;
use super::barrier::Barrier;
use super::cuts::{Cut, Cuts};
use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Int, Priority, Propagator, Watches};

#[derive(Clone)]
pub(super) struct Connected {
    graph: Graph,
    /// If any vertex is chosen, so are this many. Only its lower bound is used.
    size: Int,
    cuts: Cuts,
    barrier: Barrier,
}

/// What would go wrong without an inference, for the vertex in the note.
#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    /// The vertex would be chosen, and parted from another that is.
    CutOff,
    /// The vertex would have too little room.
    Cramped,
}

impl Rule for Trouble {
    const ALL: &[Self] = &[Self::CutOff, Self::Cramped];
}

impl Connected {
    pub fn new(graph: Graph) -> Connected {
        Connected::with_size(graph, Int::constant(0))
    }

    pub fn with_size(graph: Graph, size: Int) -> Connected {
        Connected { graph, size, cuts: Cuts::default(), barrier: Barrier::default() }
    }
}

impl Propagator for Connected {
    fn kind(&self) -> &'static str {
        "connected (cut vertices)"
    }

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
        match Trouble::from_note(note) {
            (Trouble::CutOff, start) => self.barrier.cite_cut_off(&self.graph, start, inferred, because),
            (Trouble::Cramped, start) => self.barrier.cite_cramped(&self.graph, start, self.size, inferred, because),
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
