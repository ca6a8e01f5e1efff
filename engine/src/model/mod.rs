//! A model under construction.

mod fixpoint;
mod variables;

use crate::constraints::Scratch;
use crate::propagator::Guarded;
use crate::state::Reason;
use crate::{Atom, Lit, Propagator, State, Watches};
use std::ops::{Deref, DerefMut};

/// Variables and the constraints on them.
///
/// Clauses and sums of literals take effect as they are posted, so [`Model::state`] already shows
/// what they rule out. A constraint that cannot hold is no error: the model then has no solution.
pub struct Model {
    pub(crate) state: State,
    pub(crate) propagators: Vec<Box<dyn Propagator>>,
    /// The condition on whatever is being posted.
    pub(crate) guard: Lit,
    /// Set once it is known that there is no solution.
    pub(crate) refuted: bool,
    pub(crate) scratch: Scratch,
    /// How many values have been given literals or clauses that they could have done without.
    spent: u64,
    /// Propagation steps, counted to know when to look at the clock.
    ticks: u32,
}

impl Default for Model {
    fn default() -> Model {
        Model::new()
    }
}

impl Model {
    /// An empty model.
    pub fn new() -> Model {
        let (state, propagators, scratch) = Default::default();
        Model { state, propagators, scratch, guard: Lit::TRUE, refuted: false, spent: 0, ticks: 0 }.cleared()
    }

    pub(crate) fn cleared(mut self) -> Model {
        self.state.clear();
        self.propagators.clear();
        Model { guard: Lit::TRUE, refuted: false, spent: 0, ticks: 0, ..self }
    }

    /// What is known so far.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Constraints posted through the result need hold only where `condition` does.
    ///
    /// ```
    /// # use cpz_engine::{Model, Relation::Le, Solver};
    /// let mut model = Model::new();
    /// let (small, x) = (model.bool(), model.int(1..=9)?);
    /// model.when(small).sum([x], Le, 2)?;
    /// assert_eq!(Solver::new(model).count([small.into(), x])?, 2 + 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn when(&mut self, condition: Lit) -> When<'_> {
        let outer = self.guard;
        self.guard = if outer == Lit::TRUE { condition } else { self.all([outer, condition]) };
        When { model: self, outer }
    }

    /// Posts constraints that define a helper variable, which no condition may switch off.
    pub(crate) fn always(&mut self) -> When<'_> {
        When { outer: std::mem::replace(&mut self.guard, Lit::TRUE), model: self }
    }

    /// The atom or literal holds.
    pub fn require(&mut self, atom: impl Into<Atom>) {
        let lit = self.lit(atom);
        self.clause([lit]);
    }

    /// Where `condition` holds, so does `consequence`.
    #[inline(always)]
    pub fn implies(&mut self, condition: Lit, consequence: Lit) {
        match (self.state.value(condition), self.state.value(consequence)) {
            (Some(false), _) | (_, Some(true)) => {}
            (None, None) if self.guard == Lit::TRUE && condition.index() != consequence.index() => {
                self.state.clauses.add_pair(!condition, consequence);
            }
            _ => self.clause([!condition, consequence]),
        }
    }

    /// At least one of the literals holds.
    pub fn clause(&mut self, lits: impl IntoIterator<Item = Lit>) {
        let mut open = std::mem::take(&mut self.scratch.clause);
        open.clear();
        let mut keep = |lit| {
            let value = self.state.value(lit);
            open.extend(value.is_none().then_some(lit));
            value != Some(true)
        };
        if keep(!self.guard) && lits.into_iter().all(keep) {
            open.sort_unstable();
            open.dedup();
            match open[..] {
                [] => self.refuted = true,
                [lit] => self.fix(lit),
                _ if open.windows(2).any(|pair| pair[0] == !pair[1]) => {}
                _ => drop(self.state.clauses.add(&open, 0, 0)),
            }
        }
        self.scratch.clause = open;
    }

    /// Makes a literal true for good, and follows it up.
    pub(crate) fn fix(&mut self, lit: Lit) {
        self.refuted =
            self.refuted || self.state.trail.imply(lit, Reason::Given).and_then(|()| self.state.follow()).is_err();
    }

    /// Adds a propagator. It first runs when a question is asked.
    pub fn post(&mut self, propagator: impl Propagator + 'static) {
        match self.state.value(self.guard) {
            Some(true) => self.enrol(Box::new(propagator)),
            Some(false) => {}
            None => self.enrol(Box::new(Guarded { guard: self.guard, inner: propagator })),
        }
    }

    fn enrol(&mut self, propagator: Box<dyn Propagator>) {
        // After a contradiction the domains mean nothing, and no propagator will run.
        if !self.refuted {
            let id = self.state.agenda.enrol(propagator.is_costly());
            propagator.watch(&mut Watches { state: &mut self.state, propagator: id });
            self.propagators.push(propagator);
        }
    }

    /// Asks the search to try `lit` before its negation, the first time that it branches on it.
    pub fn prefer(&mut self, lit: Lit) {
        self.state.trail.phases[lit.index()] = lit.is_positive();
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
