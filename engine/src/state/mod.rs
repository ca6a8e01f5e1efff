//! What is known at a point of the search, and how one literal leads to the next.

mod agenda;
mod atoms;
mod bounds;
mod clauses;
mod counters;
mod lists;
mod trail;
mod variables;

pub(crate) use trail::{Clash, Reason};
pub(crate) use variables::Shape;
pub use variables::Variable;

use crate::int::Base;
use crate::{Atom, Int, Lit, Map};

/// The current domains, as heuristics and propagators read them.
#[derive(Default)]
pub struct State {
    pub(crate) trail: trail::Trail,
    pub(crate) clauses: clauses::Clauses,
    pub(crate) counters: counters::Counters,
    pub(crate) bounds: bounds::Bounds,
    pub(crate) agenda: agenda::Agenda,
    pub(crate) inferences: Vec<Inference>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) domain_owners: Vec<Variable>,
    lit_owners: Vec<Option<Variable>>,
    /// The literals of `x = v` made so far, by domain and value.
    equalities: Map<(u32, i64), Lit>,
    marks: Vec<Mark>,
    /// How much of the trail has been followed up.
    pub(crate) visited: usize,
    pub(crate) propagations: u64,
}

/// What a propagator inferred, kept so that it can be explained later.
#[derive(Clone, Copy)]
pub(crate) struct Inference {
    pub propagator: u32,
    pub note: usize,
    pub atom: Atom,
}

/// Where a level begins in each thing that is undone.
struct Mark {
    trail: usize,
    counters: usize,
    bounds: usize,
    inferences: usize,
}

impl State {
    /// The literal's value, if it has one.
    #[inline]
    pub fn value(&self, lit: Lit) -> Option<bool> {
        self.trail.value(lit)
    }

    /// The least value left.
    #[inline]
    pub fn min(&self, x: Int) -> i64 {
        x.offset
            + match x.base {
                Base::Lit(lit) => i64::from(self.trail.holds(lit)),
                Base::Side(side) => self.bounds.lower(side),
            }
    }

    /// The greatest value left.
    #[inline]
    pub fn max(&self, x: Int) -> i64 {
        -self.min(-x)
    }

    /// The only value left, if there is just one.
    #[inline]
    pub fn fixed(&self, x: Int) -> Option<i64> {
        Some(self.min(x)).filter(|&min| min == self.max(x))
    }

    /// How many literals there are, a negation not counted. Wide domains add to it during search.
    pub fn lit_count(&self) -> usize {
        self.trail.lit_count()
    }

    /// The literals that hold, in the order in which they came to.
    pub fn trail(&self) -> &[Lit] {
        &self.trail.lits
    }

    pub(crate) fn level(&self) -> usize {
        self.marks.len()
    }

    pub(crate) fn level_of(&self, lit: Lit) -> usize {
        self.trail.origin(lit).level as usize
    }

    /// The literals of the levels above `level`.
    pub(crate) fn above(&self, level: usize) -> &[Lit] {
        self.marks.get(level).map_or(&[], |mark| &self.trail.lits[mark.trail..])
    }

    pub(crate) fn open_level(&mut self) {
        self.marks.push(Mark {
            trail: self.trail.lits.len(),
            counters: self.counters.mark(),
            bounds: self.bounds.mark(),
            inferences: self.inferences.len(),
        });
        self.trail.level += 1;
    }

    pub(crate) fn backtrack(&mut self, level: usize) {
        let Some(mark) = self.marks.get(level) else { return };
        self.trail.undo(mark.trail);
        self.counters.undo(mark.counters);
        self.bounds.undo(mark.bounds);
        self.inferences.truncate(mark.inferences);
        self.visited = mark.trail;
        self.marks.truncate(level);
        self.trail.level = level as u32;
        while self.agenda.pop().is_some() {}
    }

    /// Follows up every new literal through the clauses, counters and domains, and wakes its propagators.
    pub(crate) fn follow(&mut self) -> Result<(), Clash> {
        while let Some(&lit) = self.trail.lits.get(self.visited) {
            self.visited += 1;
            self.propagations += 1;
            if let Some(meaning) = self.bounds.meaning(lit) {
                self.bounds.propagate(lit, &mut self.trail)?;
                self.raise(meaning.side, meaning.value);
            }
            self.clauses.propagate_pairs(lit, &mut self.trail)?;
            self.counters.propagate(lit, &mut self.trail)?;
            self.clauses.propagate(lit, &mut self.trail)?;
            self.agenda.wake_lit(lit);
        }
        Ok(())
    }

    /// Empties the state, keeping the buffers that every model uses.
    pub(crate) fn clear(&mut self) {
        self.clauses.clear(self.lit_count());
        self.counters.clear(self.lit_count());
        self.trail.clear();
        self.shapes.clear();
        self.lit_owners.clear();
        self.domain_owners.clear();
        self.inferences.clear();
        self.equalities.clear();
        self.marks.clear();
        (self.bounds, self.agenda, self.visited, self.propagations) = Default::default();
        let truth = self.trail.new_lit();
        self.trail.assign(truth, Reason::Given);
    }
}
