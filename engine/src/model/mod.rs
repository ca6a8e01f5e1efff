//! A model under construction: conditions, clauses and propagators.

mod error;
mod limits;
mod names;
mod records;
mod statement;
mod tuning;
mod var;
mod variables;

pub use error::{Error, SolveError};
pub(crate) use records::{Equations, Records, TableSupports, WeightedChoice};
pub use statement::Statement;
pub(crate) use tuning::Tuning;
pub use var::Var;
pub(crate) use variables::sorted_set;

use crate::core::{Cloner, Store, Throttle, Weighted};
use crate::{Atom, Int, Limits, Lit, Propagator, State, Stopped, Trailed};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

/// Variables and the constraints on them.
///
/// Clauses and sums of literals take effect as they are posted, so [`Model::state`] already shows
/// what they rule out. A constraint that cannot hold is no error: the model then has no solution.
pub struct Model {
    /// The store is at the root whenever a caller has the model.
    pub(crate) store: Store,
    pub(crate) records: Records,
    /// The condition on whatever is being posted.
    pub(crate) guard: Lit,
    /// The atoms that the search is to decide first.
    pub(crate) hints: VecDeque<Atom>,
    pub(crate) tuning: Tuning,
    pub(crate) scratch: Scratch,
    /// The limits on building the model.
    limits: Limits,
    /// The limit that has cut a post short. The store is then refuted too.
    stopped: Option<Stopped>,
    /// Steps of posting, counted to know when to look at the limits.
    steps: u32,
}

/// Buffers that one constraint hands on to the next, so that posting does not allocate.
#[derive(Default)]
pub(crate) struct Scratch {
    pub clause: Vec<Lit>,
    pub terms: Vec<Weighted>,
    pub negated_terms: Vec<Weighted>,
}

impl Default for Model {
    fn default() -> Model {
        Model::new()
    }
}

impl Model {
    /// An empty model.
    pub fn new() -> Model {
        Model::in_buffers(State::default(), Scratch::default(), Records::default())
    }

    /// An empty model in this one's memory.
    pub(crate) fn recycled(self) -> Model {
        Model::in_buffers(self.store.state, self.scratch, self.records.recycled())
    }

    fn in_buffers(state: State, scratch: Scratch, records: Records) -> Model {
        Model {
            store: Store::recycling(state),
            records,
            guard: Lit::TRUE,
            hints: VecDeque::new(),
            tuning: Tuning::default(),
            scratch,
            limits: Limits::default(),
            stopped: None,
            steps: 0,
        }
    }

    /// A copy without the observers; `None` if a propagator cannot be cloned.
    pub(crate) fn duplicate(&self) -> Option<Model> {
        Some(Model {
            store: self.store.duplicate()?,
            records: self.records.clone(),
            hints: self.hints.clone(),
            scratch: Scratch::default(),
            limits: self.limits.clone(),
            ..*self
        })
    }

    /// What is known so far.
    pub fn state(&self) -> &State {
        &self.store.state
    }

    /// Constraints posted through the result need hold only where `condition` does.
    ///
    /// ```
    /// # use cpz_engine::{Model, Solver};
    /// let mut model = Model::new();
    /// let small = model.bool();
    /// let x = model.int(1..=9)?;
    /// model.when(small).require(x.at_most(2));
    /// assert_eq!(Solver::new(model).count([small.into(), x])?, 2 + 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "half_reification", alias = "only_enforce_if")]
    pub fn when(&mut self, condition: impl Into<Atom>) -> When<'_> {
        let (outer, condition) = (self.guard, self.lit(condition));
        self.guard = if outer == Lit::TRUE { condition } else { self.all([outer, condition]) };
        When { model: self, outer }
    }

    /// Posts constraints that define a helper variable, which no condition may switch off.
    pub(crate) fn always(&mut self) -> When<'_> {
        let outer = std::mem::replace(&mut self.guard, Lit::TRUE);
        When { model: self, outer }
    }

    /// Where `condition` holds, so does `consequence`.
    #[inline(always)]
    pub fn implies(&mut self, condition: impl Into<Atom>, consequence: impl Into<Atom>) {
        let (condition, consequence) = (self.lit(condition), self.lit(consequence));
        match (self.store.state.value(condition), self.store.state.value(consequence)) {
            (Some(false), _) | (_, Some(true)) => {}
            (None, None) if self.guard == Lit::TRUE && condition.index() != consequence.index() => {
                self.store.state.clauses.add_binary(!condition, consequence);
            }
            _ => self.clause([!condition, consequence]),
        }
    }

    /// At least one of the literals or atoms holds.
    pub fn clause<A: Into<Atom>>(&mut self, atoms: impl IntoIterator<Item = A>) {
        let mut lits = std::mem::take(&mut self.scratch.clause);
        lits.clear();
        lits.push(!self.guard);
        lits.extend(atoms.into_iter().map(|atom| self.lit(atom)));
        self.store.add_clause(&mut lits);
        self.scratch.clause = lits;
    }

    /// Posts a constraint that never holds.
    pub(crate) fn contradiction(&mut self) {
        self.clause([Lit::FALSE]);
    }

    /// A new trailed integer, for a propagator's state.
    #[doc(alias = "reversible")]
    pub fn trailed(&mut self, value: i64) -> Trailed {
        self.store.state.trailed.add(value)
    }

    /// Adds a propagator. It first runs when a question is asked.
    pub fn post(&mut self, propagator: impl Propagator + 'static) {
        self.post_boxed(Box::new(propagator), None, None);
    }

    /// As [`post`](Model::post), for a model that is copied to the workers of a [`Portfolio`](crate::Portfolio).
    pub fn post_cloneable<P: Propagator + Clone>(&mut self, propagator: P) {
        self.post_boxed(Box::new(propagator), Some(clone_as::<P>), None);
    }

    /// Posts a propagator that only adds strength, and of which a run takes about so many `steps`.
    pub(crate) fn post_redundant<P: Propagator + Clone>(&mut self, propagator: P, steps: usize) {
        self.post_boxed(Box::new(propagator), Some(clone_as::<P>), Some(Throttle::new(steps)));
    }

    fn post_boxed(&mut self, propagator: Box<dyn Propagator>, cloner: Option<Cloner>, throttle: Option<Throttle>) {
        if self.should_stop() || self.store.refuted {
            return;
        }
        match self.store.state.value(self.guard) {
            Some(false) => {}
            Some(true) => self.store.add_propagator(Lit::TRUE, propagator, cloner, throttle),
            None => self.store.add_propagator(self.guard, propagator, cloner, throttle),
        }
    }

    /// Says that a solution is made of these variables, and that the rest follow from them. To improve a
    /// solution, the search then keeps most of these, and not most of all there are.
    pub fn mark_decisions<X: Into<Int>>(&mut self, xs: impl IntoIterator<Item = X>) {
        self.records.decisions.extend(xs.into_iter().map(Into::into));
    }

    /// Asks the search to try `lit` before its negation, the first time that it branches on it.
    pub fn prefer(&mut self, lit: Lit) {
        self.store.state.trail.phases[lit.index()] = lit.is_positive();
    }

    /// As [`prefer`](Model::prefer), but every time, whatever value the literal had last. It suits a literal that
    /// settles much if it holds and little if it does not, such as that a piece lies at one place.
    pub fn always_prefer(&mut self, lit: Lit) {
        self.records.always_preferred.push(lit);
    }

    /// Asks the search to decide `atom`, such as `x.equals(7)`, before its heuristic chooses anything.
    /// Each hint is tried once, in order, by the first search to get that far. A wrong one costs only time.
    #[doc(alias = "warm_start")]
    pub fn hint(&mut self, atom: impl Into<Atom>) {
        self.hints.push_back(atom.into());
    }

    /// Drops the [hints](Model::hint) that no search has tried yet.
    pub fn clear_hints(&mut self) {
        self.hints.clear();
    }
}

fn clone_as<P: Propagator + Clone>(propagator: &dyn Propagator) -> Option<Box<dyn Propagator>> {
    Some(Box::new(propagator.downcast::<P>()?.clone()))
}

/// A [`Model`] whose new constraints are conditional. Made by [`Model::when`].
pub struct When<'a> {
    model: &'a mut Model,
    outer: Lit,
}

impl Deref for When<'_> {
    type Target = Model;

    fn deref(&self) -> &Model {
        self.model
    }
}

impl DerefMut for When<'_> {
    fn deref_mut(&mut self) -> &mut Model {
        self.model
    }
}

impl Drop for When<'_> {
    fn drop(&mut self) {
        self.model.guard = self.outer;
    }
}

#[cfg(test)]
mod tests;
