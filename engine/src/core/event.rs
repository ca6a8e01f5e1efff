//! The steps of a search, as branchers and observers are told of them.

use super::{Lit, State};
use std::any::Any;

/// A listener that is told what a search does, and cannot change it. Add one with
/// [`Model::observe`](crate::Model::observe).
///
/// ```
/// use cpz_engine::observer::Event;
/// use cpz_engine::{Model, Observer, Solver, State};
///
/// #[derive(Default)]
/// struct Decisions(Vec<String>);
///
/// impl Observer for Decisions {
///     fn observe(&mut self, state: &State, event: Event) {
///         if let Event::Decision(lit) = event {
///             self.0.push(state.describe(lit));
///         }
///     }
/// }
///
/// let mut model = Model::new();
/// let late = model.bool();
/// model.name_bool(late, "late");
/// model.observe(Decisions::default());
/// let mut solver = Solver::new(model);
/// solver.solve()?;
/// assert_eq!(solver.model().take_observer::<Decisions>().unwrap().0, ["!late"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Observer: Any + Send {
    /// Called with each event, and the state just then.
    fn observe(&mut self, state: &State, event: Event);
}

/// A step of a search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// This literal was chosen, and has opened a level.
    Decision(Lit),
    /// The other branch of a decision was taken with no clause learnt: after a solution, or without learning.
    Flip(Lit),
    /// A propagator ran.
    #[non_exhaustive]
    Run {
        /// The propagator's [kind](crate::Propagator::kind).
        constraint: &'static str,
        /// How many atoms the propagator inferred.
        inferences: usize,
    },
    /// A propagation has ended.
    Propagation(Propagation<'a>),
    /// A constraint failed.
    #[non_exhaustive]
    Conflict {
        /// The constraint's kind, as in a [`Profile`](crate::observer::Profile).
        constraint: &'static str,
        /// The true literals that made the constraint fail. A [sweep](crate::Solutions::sweeping) leaves them out.
        nogood: &'a [Lit],
    },
    /// A clause was learnt from the latest conflict. The search has not backjumped yet.
    #[non_exhaustive]
    Learnt {
        /// The learnt clause, with the asserting literal first.
        clause: &'a [Lit],
        /// The number of decision levels in the clause.
        lbd: u32,
        /// The true literals with which the constraint failed.
        nogood: &'a [Lit],
        /// All the literals that the analysis met.
        involved: &'a [Lit],
        /// The level that the search will backjump to.
        backjump: usize,
    },
    /// These literals are about to be open again. Only the search's own branching is told.
    Backtrack(&'a [Lit]),
    /// A restart. Observers are told before the decisions are dropped, and the search's own branching after.
    Restart,
    /// Every variable is fixed.
    Solution,
    /// When optimising, it is now known that no solution has an objective better than this.
    Bound(i64),
}

/// One propagation, to a fixpoint or a conflict.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Propagation<'a> {
    /// The literals that are new since the last propagation: first the one that was decided or asserted.
    pub lits: &'a [Lit],
    /// Whether the propagation ended in a conflict.
    pub has_failed: bool,
}

#[derive(Default)]
pub(crate) struct Observers(pub Vec<Box<dyn Observer>>);

impl Observers {
    /// Sends an event to each observer. With no observer, the event is not even made.
    #[inline]
    pub fn notify<'a>(&mut self, state: &State, event: impl FnOnce() -> Event<'a>) {
        if !self.0.is_empty() {
            self.notify_all(state, event());
        }
    }

    #[cold]
    fn notify_all(&mut self, state: &State, event: Event) {
        for observer in &mut self.0 {
            observer.observe(state, event);
        }
    }
}
