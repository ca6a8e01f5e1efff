//! Reasoning that clause learning cannot do, or does slowly, and that only a hard search pays for.

mod cycles;
mod equations;
mod vivify;

pub(crate) use cycles::cut_cycle_short;

use crate::core::{Brancher, Inprocessor, Limits, Search, Stopped, Store};
use crate::model::{Records, Tuning};
use equations::Finding;
use vivify::Vivifier;

/// Combining equations may take one step for this many propagations.
const PROPAGATIONS_PER_STEP: u64 = 2;

/// If combining equations runs out of steps, it is tried again after this many times the conflicts.
const RETRY_FACTOR: u64 = 4;

/// In deciding when a search has proved hard, this many propagations count as one conflict.
const COSTLY_CONFLICT: u64 = 3000;

/// When each kind of inprocessing is due. A solver keeps it from one search to the next.
#[derive(Default)]
pub(crate) struct Schedule {
    vivifier: Vivifier,
    /// The totals of conflicts and propagations when the search for a first solution began.
    conflicts_before: u64,
    propagations_before: u64,
    /// The conflicts of the search for a first solution after which the equations are combined.
    equations_due: Option<u64>,
}

impl Schedule {
    pub fn on_new_search(&mut self, search: &Search, store: &Store, tuning: &Tuning) {
        self.conflicts_before = search.stats.conflicts;
        self.propagations_before = store.state.propagations;
        self.equations_due = Some(tuning.equation_conflicts);
    }
}

/// The inprocessor of one search: it posts the reserve, combines the equations, and vivifies learnt clauses.
pub(crate) struct Inprocessing<'a> {
    pub schedule: &'a mut Schedule,
    pub records: &'a mut Records,
    pub tuning: &'a Tuning,
    pub limits: &'a Limits,
    /// How many assumptions the search has.
    pub floor: usize,
    /// Whether the question has had a solution.
    pub has_solution: bool,
}

impl Inprocessor for Inprocessing<'_> {
    fn run_if_due(
        &mut self,
        search: &mut Search,
        store: &mut Store,
        brancher: &mut dyn Brancher,
    ) -> Result<bool, Stopped> {
        if self.is_reserve_due(search, store) {
            search.return_to_root(store, brancher);
            self.records.post_reserve(store, *self.tuning, self.limits)?;
        } else if self.are_equations_due(search) {
            self.combine_equations(search, store, brancher);
        } else if self.schedule.vivifier.is_due(&search.stats, self.tuning) {
            search.return_to_root(store, brancher);
            self.schedule.vivifier.run(search, store, self.limits)?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }
}

impl Inprocessing<'_> {
    /// Whether to post the reserve. It is posted for good, so the work of all questions counts.
    fn is_reserve_due(&self, search: &Search, store: &Store) -> bool {
        let (conflicts, due) = (search.stats.conflicts, self.tuning.reserve_conflicts);
        let are_conflicts_costly = conflicts > 0 && store.state.propagations >= due * COSTLY_CONFLICT;
        !self.records.reserve.is_empty() && (conflicts >= due || are_conflicts_costly)
    }

    fn are_equations_due(&self, search: &Search) -> bool {
        let conflicts = search.stats.conflicts - self.schedule.conflicts_before;
        !self.has_solution && self.schedule.equations_due.is_some_and(|due| conflicts >= due)
    }

    /// Combines the equations that are in force under the assumptions alone.
    fn combine_equations(&mut self, search: &mut Search, store: &mut Store, brancher: &mut dyn Brancher) {
        search.backtrack(self.floor, store, brancher);
        let extra_steps = (store.state.propagations - self.schedule.propagations_before) / PROPAGATIONS_PER_STEP;
        let due = self.schedule.equations_due.take();
        match equations::combine(&self.records.equations, &store.state, extra_steps, self.limits) {
            Finding::Contradiction(guards) => {
                search.return_to_root(store, brancher);
                store.add_clause(&mut guards.into_iter().map(|guard| !guard).collect());
            }
            Finding::OutOfSteps => self.schedule.equations_due = due.map(|due| RETRY_FACTOR * due.max(1)),
            Finding::Nothing => {}
        }
    }
}
