//! A model under construction: conditions, clauses and propagators.

mod error;
mod fixpoint;
mod limits;
pub(crate) mod names;
mod reasons;
pub(crate) mod redundant;
pub(crate) mod tuning;
mod var;
mod variables;

pub use error::{Error, SolveError};
pub use var::Var;

use crate::core::{AtOnce, PropagatorId, Reason, Subscriber, Weighted};
use crate::equations::Equations;
use crate::model::redundant::{Reserved, Throttle};
use crate::model::tuning::Tuning;
use crate::observer::Observers;
use crate::relaxation::WeightedChoice;
use crate::{Atom, Int, Limits, Lit, Propagator, State, Stopped, Trailed, Watches};
use std::collections::VecDeque;
use std::ops::{Deref, DerefMut};

/// A run of a propagator counts as one unit of work for this many of its watches.
const WATCHES_PER_WORK: u32 = 16;

/// Variables and the constraints on them.
///
/// Clauses and sums of literals take effect as they are posted, so [`Model::state`] already shows
/// what they rule out. A constraint that cannot hold is no error: the model then has no solution.
pub struct Model {
    /// At the root whenever a caller has the model.
    pub(crate) state: State,
    pub(crate) propagators: Vec<Posted>,
    pub(crate) reserve: VecDeque<Reserved>,
    /// Whether redundant propagators may miss a run. Only a solver allows it, so that what a reasoner
    /// sees does not depend on its past.
    pub(crate) is_throttled: bool,
    pub(crate) equations: Equations,
    /// The condition on whatever is being posted.
    pub(crate) guard: Lit,
    /// Set once it is known that there is no solution. The domains then mean nothing.
    pub(crate) refuted: bool,
    /// What the search is to decide first.
    pub(crate) hints: VecDeque<Atom>,
    pub(crate) decisions: Vec<Int>,
    /// Each `element` over constants that always holds, for the linear relaxation.
    pub(crate) weighted_choices: Vec<WeightedChoice>,
    pub(crate) observers: Observers,
    pub(crate) tuning: Tuning,
    pub(crate) scratch: Scratch,
    /// How much of [`Tuning::eager_budget`] has been asked for.
    eager_values: u64,
    /// Those for building.
    limits: Limits,
    /// Set, with `refuted`, once a post has been cut short.
    stopped: Option<Stopped>,
    /// What propagators hold in tables of their own, beyond a few words for each subscription.
    pub(crate) table_bytes: u64,
    /// Steps of posting and of propagation, counted to know when to look at the limits.
    steps: u32,
}

/// A propagator that runs only while `guard` holds. The guard is a part of each of its reasons.
pub(crate) struct Posted {
    pub guard: Lit,
    pub work_per_run: u32,
    pub propagator: Box<dyn Propagator>,
    /// Only for a redundant one.
    pub throttle: Option<Throttle>,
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
        Model::in_buffers(State::default(), Scratch::default(), Equations::default())
    }

    /// An empty model in this one's memory.
    pub(crate) fn recycled(mut self) -> Model {
        self.equations.clear();
        Model::in_buffers(self.state, self.scratch, self.equations)
    }

    fn in_buffers(state: State, scratch: Scratch, equations: Equations) -> Model {
        Model {
            state: state.recycled(),
            propagators: Vec::new(),
            reserve: VecDeque::new(),
            is_throttled: false,
            equations,
            guard: Lit::TRUE,
            refuted: false,
            hints: VecDeque::new(),
            decisions: Vec::new(),
            weighted_choices: Vec::new(),
            observers: Observers::default(),
            tuning: Tuning::default(),
            scratch,
            eager_values: 0,
            limits: Limits::default(),
            stopped: None,
            table_bytes: 0,
            steps: 0,
        }
    }

    /// A copy without the observers; `None` if a propagator cannot be [duplicated](Propagator::duplicate).
    pub(crate) fn duplicate(&self) -> Option<Model> {
        let duplicate = |posted: &Posted| {
            Some(Posted { propagator: posted.propagator.duplicate()?, throttle: posted.throttle.clone(), ..*posted })
        };
        Some(Model {
            state: self.state.clone(),
            propagators: self.propagators.iter().map(duplicate).collect::<Option<_>>()?,
            reserve: self.reserve.clone(),
            equations: self.equations.clone(),
            hints: self.hints.clone(),
            decisions: self.decisions.clone(),
            weighted_choices: self.weighted_choices.clone(),
            observers: Observers::default(),
            scratch: Scratch::default(),
            limits: self.limits.clone(),
            ..*self
        })
    }

    /// What is known so far.
    pub fn state(&self) -> &State {
        &self.state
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
        match (self.state.value(condition), self.state.value(consequence)) {
            (Some(false), _) | (_, Some(true)) => {}
            (None, None) if self.guard == Lit::TRUE && condition.index() != consequence.index() => {
                self.state.clauses.add_binary(!condition, consequence);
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
        self.add_clause(&mut lits);
        self.scratch.clause = lits;
    }

    fn add_clause(&mut self, open: &mut Vec<Lit>) {
        if open.iter().any(|&lit| self.state.trail.holds(lit)) {
            return;
        }
        open.retain(|&lit| self.state.value(lit).is_none());
        open.sort_unstable();
        open.dedup();
        // Sorting puts a literal beside its negation.
        let is_tautology = open.windows(2).any(|pair| pair[0] == !pair[1]);
        if is_tautology {
            return;
        }
        match open[..] {
            [] => self.refuted = true,
            [lit] => self.fix(lit),
            _ => self.state.clauses.add(open),
        }
    }

    /// Posts a constraint that never holds.
    pub(crate) fn contradiction(&mut self) {
        self.clause([Lit::FALSE]);
    }

    /// Makes a literal true for good, whatever the guard, and unit-propagates it.
    pub(crate) fn fix(&mut self, lit: Lit) {
        debug_assert_eq!(self.state.level(), 0);
        if !self.refuted {
            let assigned = self.state.trail.imply(lit, Reason::None, &mut AtOnce);
            self.refuted = assigned.and_then(|()| self.state.unit_propagate(&mut AtOnce)).is_err();
        }
    }

    /// A new trailed integer, for a propagator's state.
    #[doc(alias = "reversible")]
    pub fn trailed(&mut self, value: i64) -> Trailed {
        self.state.trailed.add(value)
    }

    /// Adds a propagator. It first runs when a question is asked.
    pub fn post(&mut self, propagator: impl Propagator + 'static) {
        self.post_boxed(Box::new(propagator));
    }

    fn post_boxed(&mut self, propagator: Box<dyn Propagator>) {
        if self.should_stop() || self.refuted {
            return;
        }
        let guard = match self.state.value(self.guard) {
            Some(false) => return,
            Some(true) => Lit::TRUE,
            None => self.guard,
        };
        let id = self.state.queue.register(propagator.priority());
        let mut wake = Watches { state: &mut self.state, subscriber: Subscriber { propagator: id, tag: None } };
        wake.when(guard);
        let subscriptions_before = wake.state.subscriptions.len();
        propagator.watch(&mut wake);
        let work_per_run = 1 + (self.state.subscriptions.len() - subscriptions_before) as u32 / WATCHES_PER_WORK;
        self.propagators.push(Posted { guard, work_per_run, propagator, throttle: None });
    }

    /// Switches an unconditional propagator on or off, at the root.
    pub(crate) fn switch_propagator(&mut self, id: PropagatorId, is_on: bool) {
        debug_assert_eq!(self.state.level(), 0);
        self.propagators[id.index()].guard = is_on.into();
        self.state.queue.push(id);
    }

    /// Says that a solution is made of these variables, and that the rest follow from them. To improve a
    /// solution, the search then keeps most of these, and not most of all there are.
    pub fn mark_decisions<X: Into<Int>>(&mut self, xs: impl IntoIterator<Item = X>) {
        self.decisions.extend(xs.into_iter().map(Into::into));
    }

    /// Asks the search to try `lit` before its negation, the first time that it branches on it.
    pub fn prefer(&mut self, lit: Lit) {
        self.state.trail.phases[lit.index()] = lit.is_positive();
    }

    /// Asks the search to decide `atom`, such as `x.equals(7)`, before its heuristic chooses anything.
    /// Each hint is tried once, in order, by the first search to get that far. A wrong one costs only time.
    #[doc(alias = "warm_start")]
    pub fn hint(&mut self, atom: impl Into<Atom>) {
        self.hints.push_back(atom.into());
    }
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
