//! Stronger reasoning that only a hard search pays for.

use crate::Stopped;
use crate::equations::Finding;
use crate::search::Solver;
use crate::search::goal::Goal;

/// Combining equations may take one step for this many propagations.
const PROPAGATIONS_PER_STEP: u64 = 2;

/// If it runs out of steps, it is tried again after this many times the conflicts.
const RETRY_FACTOR: u64 = 4;

/// In deciding when a search has proved hard, this many propagations count as one conflict.
const COSTLY_CONFLICT: u64 = 3000;

/// When the equations are combined in one search.
pub(crate) struct Reinforcements {
    /// The conflicts and the propagations before it began.
    conflicts: u64,
    propagations: u64,
    /// After so many conflicts of its own, the equations are combined.
    equations_due: Option<u64>,
}

impl Reinforcements {
    pub const NONE: Reinforcements = Reinforcements { conflicts: 0, propagations: 0, equations_due: None };
}

impl Solver {
    pub(crate) fn schedule_reinforcements(&mut self) {
        self.reinforcements = Reinforcements {
            conflicts: self.stats.conflicts,
            propagations: self.model.state.propagations,
            equations_due: Some(self.model.tuning.equation_conflicts),
        };
    }

    /// An enumeration cannot, once it has given out a solution.
    pub(super) fn may_return_to_root(&self) -> bool {
        !self.has_solution || matches!(self.goal, Goal::Best { .. })
    }

    pub(crate) fn is_reinforcement_due(&self) -> bool {
        self.may_return_to_root() && (self.is_reserve_due() || self.are_equations_due())
    }

    pub(crate) fn reinforce(&mut self) -> Result<(), Stopped> {
        if self.is_reserve_due() {
            self.return_to_root();
            return self.model.post_reserve(&self.limits);
        }
        self.combine_equations();
        Ok(())
    }

    /// The reserve is posted for good, so the work of all questions counts.
    fn is_reserve_due(&self) -> bool {
        if self.model.reserve.is_empty() {
            return false;
        }
        let (conflicts, due) = (self.stats.conflicts, self.model.tuning.reserve_conflicts);
        let are_conflicts_costly = self.model.state.propagations >= due * COSTLY_CONFLICT;
        conflicts >= due || (conflicts > 0 && are_conflicts_costly)
    }

    fn are_equations_due(&self) -> bool {
        let conflicts = self.stats.conflicts - self.reinforcements.conflicts;
        !self.has_solution && self.reinforcements.equations_due.is_some_and(|due| conflicts >= due)
    }

    /// The assumptions are in force meanwhile, and nothing else.
    fn combine_equations(&mut self) {
        self.backtrack(self.assumptions.len());
        let propagations = self.model.state.propagations - self.reinforcements.propagations;
        let due = self.reinforcements.equations_due.take();
        match self.model.combine_equations(propagations / PROPAGATIONS_PER_STEP, &self.limits) {
            Finding::Contradiction(guards) => self.model().clause(guards.into_iter().map(|guard| !guard)),
            Finding::OutOfSteps => self.reinforcements.equations_due = due.map(|due| RETRY_FACTOR * due.max(1)),
            Finding::Nothing => {}
        }
    }
}
