//! The strategies by name, and what each must do.

use super::branch_and_bound::BranchAndBound;
use super::core_guided::CoreGuided;
use super::neighbourhoods::Neighbourhoods;
use super::shared::Shared;
use crate::search::run::{Ending, Pause};
use crate::{Solver, Stopped};

/// A way to optimise. Where those of a [`Config`](crate::Config) cannot go on, branch and bound does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Asks for ever better solutions, with the configured heuristic and restarts.
    BranchAndBound,
    /// Branch and bound that tries each term of a linear objective at its best first.
    Greedy,
    /// Large-neighbourhood search: keeps most of the best solution, and searches the rest. It proves little.
    Neighbourhoods,
    /// Assumes that each term of a linear objective is at its best, and raises the bound by what goes wrong.
    CoreGuided,
    /// Branch and bound on a linear relaxation, whose bounds are explained exactly.
    Relaxation,
}

impl Strategy {
    /// Each strategy with its name.
    pub const NAMED: &[(&str, Strategy)] = &[
        ("branch-and-bound", Self::BranchAndBound),
        ("greedy", Self::Greedy),
        ("neighbourhoods", Self::Neighbourhoods),
        ("core-guided", Self::CoreGuided),
        ("relaxation", Self::Relaxation),
    ];

    pub(super) fn needs_solution(self) -> bool {
        self == Strategy::Neighbourhoods
    }

    /// At the root. Gives `None` if the strategy does not suit the model.
    pub(super) fn start(self, shared: &Shared, solver: &mut Solver) -> Option<Box<dyn Running>> {
        Some(match self {
            Strategy::BranchAndBound => Box::new(BranchAndBound::configured()),
            Strategy::Greedy => Box::new(BranchAndBound::greedy(shared, solver)?),
            Strategy::Neighbourhoods => Box::new(Neighbourhoods::new(shared, solver)?),
            Strategy::CoreGuided => Box::new(CoreGuided::new(shared, solver)?),
            Strategy::Relaxation => Box::new(BranchAndBound::on_relaxation(shared, solver)?),
        })
    }
}

/// A strategy under way.
pub(super) trait Running: Send {
    /// Goes on until it has a better solution, has proved that there is none, or the solver's work is past `end`.
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped>;
}

/// A search may overrun its turn for this many conflicts. In a large model, a turn can be shorter than one descent.
const GRACE: u64 = 10;

/// The pause for a search in a turn that ends at this work.
pub(super) fn graceful_pause(solver: &Solver, end: u64) -> Pause {
    Pause { conflicts: solver.stats.conflicts + GRACE, work: end }
}
