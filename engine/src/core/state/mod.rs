//! What is known at a point of the search: decision levels, backtracking and unit propagation.

mod arena;
mod atoms;
mod bounds;
mod clauses;
mod equalities;
mod lists;
mod names;
mod order_encoding;
mod pseudo_boolean;
mod queue;
mod reclaim;
mod subscriptions;
mod trail;
mod trailed;
mod variables;

pub(crate) use arena::{ClauseRef, Vivification};
pub(crate) use pseudo_boolean::Weighted;
pub(crate) use queue::PropagatorId;
pub(crate) use subscriptions::{Subscriber, Trigger};
pub use trail::Conflict;
pub(crate) use trail::{AtOnce, NOW, Reason, Sink, Trail};
pub use trailed::Trailed;
pub(crate) use variables::Shape;
pub use variables::Variable;

use crate::core::{Atom, Base, Int, Lit, SignedVar};
use std::ops::Range;

/// The current domains, as heuristics and propagators read them.
#[derive(Clone, Default)]
pub struct State {
    pub(crate) trail: Trail,
    /// The first literal of the trail that unit propagation has not reached.
    pub(crate) queue_head: usize,
    /// Where each decision level begins, from level 1.
    checkpoints: Vec<Checkpoint>,

    pub(crate) clauses: clauses::Clauses,
    pub(crate) pseudo_boolean: pseudo_boolean::PseudoBoolean,

    pub(crate) bounds: bounds::Bounds,
    pub(crate) encoding: order_encoding::OrderEncoding,
    pub(crate) equalities: equalities::Equalities,

    pub(crate) subscriptions: subscriptions::Subscriptions,
    pub(crate) queue: queue::Queue,
    pub(crate) trailed: trailed::TrailedInts,
    /// What propagators have inferred on this branch, kept so that a reason can be worked out when it is needed.
    pub(crate) inferences: Vec<Inference>,
    /// The reasons that propagators gave at once, end to end.
    pub(crate) eager_reasons: Vec<Lit>,

    /// The shape of each declared variable.
    pub(crate) shapes: Vec<Shape>,
    /// The declared variable of each domain.
    pub(crate) domain_owners: Vec<Variable>,
    /// The declared variable of each literal, by its index; none for a bound literal, whose domain has the owner.
    lit_owners: Vec<Option<Variable>>,
    pub(crate) names: names::Names,

    pub(crate) propagations: u64,
    pub(crate) propagator_work: u64,
}

/// What a propagator inferred.
#[derive(Clone)]
pub(crate) struct Inference {
    pub propagator: PropagatorId,
    pub atom: Atom,
    pub reason: InferenceReason,
}

#[derive(Clone)]
pub(crate) enum InferenceReason {
    /// The reason is left to `Propagator::explain`, which gets this note: a number of the propagator's own choice.
    Lazy(usize),
    /// A range of `State::eager_reasons`.
    Eager(Range<u32>),
}

/// Where a decision level begins in each thing that is undone.
#[derive(Clone)]
struct Checkpoint {
    trail: usize,
    pseudo_boolean: usize,
    bounds: usize,
    trailed: usize,
    inferences: usize,
    eager_reasons: usize,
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
        match x.base {
            Base::Lit(lit) => x.offset + i64::from(self.trail.holds(lit)),
            Base::Signed(var) => x.offset + self.bounds.lower(var),
        }
    }

    /// The greatest value left.
    #[inline]
    pub fn max(&self, x: Int) -> i64 {
        -self.min(-x)
    }

    /// The only value left, once the bounds have met.
    #[inline]
    pub fn fixed(&self, x: Int) -> Option<i64> {
        let min = self.min(x);
        (min == self.max(x)).then_some(min)
    }

    /// How many literals there are, a negation not counted. Wide domains add to it during search,
    /// and the index of a literal that only the search made may be used again for another.
    pub fn lit_count(&self) -> usize {
        self.trail.lit_count()
    }

    /// The literals that hold, in the order in which they came to.
    pub fn trail(&self) -> &[Lit] {
        &self.trail.lits
    }

    /// The decision level: 0 at the root, and one more for each assumption and decision.
    pub fn level(&self) -> usize {
        self.checkpoints.len()
    }

    /// The level at which a literal got its value; none if it is open.
    pub fn assigned_at(&self, lit: Lit) -> Option<usize> {
        self.value(lit).map(|_| self.level_of(lit))
    }

    /// The literal that opened the current level. There is none at the root, nor for an assumption
    /// that held already.
    pub fn last_decision(&self) -> Option<Lit> {
        self.decisions().next_back()?
    }

    /// The decision of each level from 1; none for an assumption that held already.
    pub(crate) fn decisions(&self) -> impl DoubleEndedIterator<Item = Option<Lit>> {
        self.checkpoints.iter().enumerate().map(|(below, checkpoint)| {
            let &first = self.trail.lits.get(checkpoint.trail)?;
            (self.trail.origin(first).reason == Reason::None && self.level_of(first) == below + 1).then_some(first)
        })
    }

    /// The index that the next inference gets. Nothing at the root is explained, so there the log starts again.
    pub(crate) fn next_inference(&mut self) -> usize {
        if self.level() == 0 {
            self.inferences.clear();
        }
        self.inferences.len()
    }

    /// A stand-in for time that is the same on every machine. The unit is about the propagation of one literal.
    pub(crate) fn work(&self) -> u64 {
        self.propagations + self.propagator_work
    }

    pub(crate) fn level_of(&self, lit: Lit) -> usize {
        self.trail.origin(lit).level as usize
    }

    /// The literals of the levels above `level`.
    pub(crate) fn lits_above(&self, level: usize) -> &[Lit] {
        self.checkpoints.get(level).map_or(&[], |checkpoint| &self.trail.lits[checkpoint.trail..])
    }

    /// Opens a decision level. A level that is ever returned to must be left at a fixpoint.
    pub(crate) fn open_level(&mut self) {
        self.checkpoints.push(Checkpoint {
            trail: self.trail.lits.len(),
            pseudo_boolean: self.pseudo_boolean.checkpoint(),
            bounds: self.bounds.checkpoint(),
            trailed: self.trailed.checkpoint(),
            inferences: self.inferences.len(),
            eager_reasons: self.eager_reasons.len(),
        });
        self.trail.level += 1;
    }

    /// Opens a decision level with an open literal.
    pub(crate) fn decide(&mut self, lit: Lit) {
        self.open_level();
        self.trail.assign(lit, Reason::None);
    }

    /// Undoes the levels above `level`, if there are any.
    pub(crate) fn backtrack(&mut self, level: usize) {
        let Some(checkpoint) = self.checkpoints.get(level) else { return };
        self.trail.undo(checkpoint.trail);
        self.pseudo_boolean.undo(checkpoint.pseudo_boolean);
        self.bounds.undo(checkpoint.bounds);
        self.trailed.undo(checkpoint.trailed);
        self.inferences.truncate(checkpoint.inferences);
        self.eager_reasons.truncate(checkpoint.eager_reasons);
        self.queue_head = checkpoint.trail;
        self.checkpoints.truncate(level);
        self.trail.level = level as u32;
        self.queue.clear();
    }

    /// Takes each new literal through the order encoding, the clauses and the pseudo-Boolean
    /// constraints, and queues the propagators that it wakes.
    pub(crate) fn unit_propagate(&mut self, sink: &mut impl Sink) -> Result<(), Conflict> {
        while let Some(&lit) = self.trail.lits.get(self.queue_head) {
            self.queue_head += 1;
            self.propagations += 1;
            if let Some(link) = self.encoding.link_of(lit) {
                self.encoding.propagate(lit, &mut self.trail, sink)?;
                self.raise_bound(link.var, link.value);
            }
            self.clauses.propagate_binary(lit, &mut self.trail, sink)?;
            self.pseudo_boolean.propagate(lit, &mut self.trail, sink)?;
            self.clauses.propagate_long(lit, &mut self.trail, sink)?;
            self.notify(Trigger::Lit(lit));
        }
        Ok(())
    }

    #[inline]
    fn raise_bound(&mut self, var: SignedVar, value: i64) {
        if value > self.bounds.lower(var) {
            self.bounds.raise(var, value, &self.trail);
            self.notify(Trigger::Bound(var));
            if self.bounds.is_fixed(var) {
                self.notify(Trigger::Fixed(var.domain()));
            }
        }
    }

    /// About how much memory the state takes, with what a search and the propagators keep beside it.
    /// Each size is rounded from those of the tables that have an entry for such a thing.
    pub(crate) fn estimated_bytes(&self) -> u64 {
        let counts_and_sizes = [
            (self.lit_count(), 130),
            (self.domain_owners.len(), 170),
            (self.equalities.len(), 50),
            (self.clauses.words(), 4),
            (self.pseudo_boolean.term_count(), 32),
            (self.subscriptions.len(), 30),
            (self.queue.propagator_count(), 100),
            (self.inferences.len(), 100),
            (self.eager_reasons.len(), 4),
            (self.level(), 100),
        ];
        counts_and_sizes.into_iter().map(|(count, bytes)| count as u64 * bytes).sum()
    }

    /// The state of an empty model. It reuses the buffers that every model needs.
    pub(crate) fn recycled(self) -> State {
        let State { mut trail, mut checkpoints, mut clauses, mut pseudo_boolean, mut shapes, mut lit_owners, .. } =
            self;
        clauses.clear(trail.lit_count());
        pseudo_boolean.clear(trail.lit_count());
        trail.clear();
        checkpoints.clear();
        shapes.clear();
        lit_owners.clear();
        let truth = trail.new_lit();
        debug_assert_eq!(truth, Lit::TRUE);
        trail.assign(truth, Reason::None);
        State { trail, checkpoints, clauses, pseudo_boolean, shapes, lit_owners, ..State::default() }
    }
}
