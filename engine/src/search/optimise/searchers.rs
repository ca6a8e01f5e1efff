//! Several ways to branch in one solver, which share all that is learnt.

use crate::core::PropagatorId;
use crate::relaxation::Relaxation;
use crate::search::Solver;
use crate::search::restarts::RestartSchedule;
use crate::{Conflict, Context, Heuristic, Lit, Propagator, Restarts, Watches};
use std::any::Any;
use std::mem::swap;

/// A searcher's place among them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::search) struct SearcherId(usize);

impl SearcherId {
    /// The one of the solver's configuration.
    pub const CONFIGURED: SearcherId = SearcherId(0);
}

/// The active searcher's heuristic and schedule are the solver's. Its own place then holds those that are configured.
#[derive(Default)]
pub(in crate::search) struct Searchers {
    /// From the id 1.
    others: Vec<Searcher>,
    active: SearcherId,
    /// That of the active one.
    adviser: Option<PropagatorId>,
    guard: Option<Lit>,
}

struct Searcher {
    heuristic: Box<dyn Heuristic>,
    restarts: RestartSchedule,
    /// A propagator that runs only for this searcher, and is asked for each decision before the heuristic.
    adviser: Option<PropagatorId>,
}

/// In place of an adviser that will not run again, to free its memory.
struct Retired;

impl Propagator for Retired {
    fn watch(&self, _: &mut Watches) {}

    fn propagate(&mut self, _: &mut Context) -> Result<(), Conflict> {
        Ok(())
    }
}

impl Solver {
    /// It lasts until the next search begins.
    pub(in crate::search) fn add_searcher(
        &mut self,
        mut heuristic: Box<dyn Heuristic>,
        restarts: Restarts,
        adviser: Option<PropagatorId>,
    ) -> SearcherId {
        heuristic.seed(self.seed);
        self.searchers.others.push(Searcher { heuristic, restarts: RestartSchedule::new(restarts, None), adviser });
        SearcherId(self.searchers.others.len())
    }

    /// Goes back to the root, so that no heuristic misses an undo.
    pub(in crate::search) fn switch_to(&mut self, id: SearcherId) {
        self.return_to_root();
        if id != self.searchers.active {
            self.exchange_with_active(false);
            self.searchers.active = id;
            self.exchange_with_active(true);
        }
    }

    fn exchange_with_active(&mut self, begins: bool) {
        let Some(index) = self.searchers.active.0.checked_sub(1) else { return };
        let searcher = &mut self.searchers.others[index];
        swap(&mut self.brancher.heuristic, &mut searcher.heuristic);
        swap(&mut self.restarts, &mut searcher.restarts);
        self.searchers.adviser = searcher.adviser.filter(|_| begins);
        if let Some(adviser) = searcher.adviser {
            self.model.switch_propagator(adviser, begins);
        }
    }

    pub(in crate::search) fn drop_searchers(&mut self) {
        self.switch_to(SearcherId::CONFIGURED);
        for adviser in self.searchers.others.drain(..).filter_map(|searcher| searcher.adviser) {
            self.model.propagators[adviser.index()].propagator = Box::new(Retired);
        }
        if let Some(guard) = self.searchers.guard.take() {
            self.model.fix(!guard);
        }
    }

    /// A literal that is made false when the next search begins.
    pub(in crate::search) fn add_guard(&mut self) -> Lit {
        let guard = self.model().bool();
        *self.searchers.guard.insert(guard)
    }

    pub(in crate::search) fn advice(&mut self) -> Option<Lit> {
        let adviser = &mut self.model.propagators[self.searchers.adviser?.index()];
        let relaxation: &mut dyn Any = &mut *adviser.propagator;
        let atom = relaxation.downcast_mut::<Relaxation>()?.advise(&self.model.state)?;
        self.brancher.lit_to_try(atom, &mut self.model.state)
    }
}
