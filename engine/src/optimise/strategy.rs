//! What each strategy must do.

use super::ascent::Ascent;
use super::branch_and_bound::{BranchAndBound, BranchAndCut};
use super::core_guided::CoreGuided;
use super::local_search::LocalSearch;
use super::neighbourhoods::Neighbourhoods;
use super::shared::{Ending, Shared};
use crate::core::Pause;
use crate::{Solver, Stopped, Strategy};

impl Strategy {
    pub(super) fn needs_solution(self) -> bool {
        self == Strategy::Neighbourhoods
    }

    /// Whether the strategy is sure to end the question, given time.
    pub(super) fn can_prove(self) -> bool {
        !matches!(self, Strategy::Neighbourhoods | Strategy::LocalSearch)
    }

    /// Sets the strategy up, at the root. Gives `None` if it does not suit the model.
    pub(super) fn start(self, shared: &mut Shared, solver: &mut Solver) -> Option<Box<dyn Running>> {
        Some(match self {
            Strategy::BranchAndBound => Box::new(BranchAndBound::default()),
            Strategy::Greedy => Box::new(BranchAndBound::greedy(shared, solver)?),
            Strategy::Neighbourhoods => Box::new(Neighbourhoods::new(shared, solver)?),
            Strategy::CoreGuided if shared.linear.terms.len() == 1 => Box::new(Ascent::new(solver)),
            Strategy::CoreGuided => Box::new(CoreGuided::new(shared, solver)?),
            Strategy::LocalSearch => Box::new(LocalSearch::new(shared, solver)?),
            Strategy::Relaxation => Box::new(BranchAndCut::new(shared, solver)?),
        })
    }
}

/// A strategy under way.
pub(super) trait Running {
    /// Goes on until it has a better solution, has proved that there is none, or the solver's work is past `end`.
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped>;
}

/// A search may overrun its turn for this many conflicts. In a large model, a turn can be shorter than one descent.
pub(super) const GRACE: u64 = 10;

/// The pause for a search in a turn that ends at this work.
pub(super) fn graceful_pause(solver: &Solver, end: u64) -> Pause {
    Pause { conflicts: solver.search.stats.conflicts + GRACE, work: end }
}

/// A generous guess at the work of one descent through the model.
pub(super) fn descent_work(solver: &Solver) -> u64 {
    10 * solver.model.state().lit_count() as u64
}
