//! Branch and bound, by the configured heuristic or on the linear relaxation.

use super::objective_first::ObjectiveFirst;
use super::searchers::SearcherId;
use super::shared::{Attempt, Shared};
use super::strategy::{Running, graceful_pause};
use crate::heuristics::Activity;
use crate::search::run::{Ending, Pause};
use crate::{Atom, Lit, Restarts, Solver, Stopped, Strategy};

/// An improvement that takes no more conflicts than this is easy.
const EASY_CONFLICTS: u64 = 20;

pub(super) struct BranchAndBound {
    searcher: SearcherId,
    /// Whether one descent may take far longer than any other strategy's.
    is_slow: bool,
    leaps: Leaps,
}

impl BranchAndBound {
    pub fn configured() -> BranchAndBound {
        BranchAndBound { searcher: SearcherId::CONFIGURED, is_slow: false, leaps: Leaps::default() }
    }

    pub fn greedy(shared: &Shared, solver: &mut Solver) -> Option<BranchAndBound> {
        if shared.linear.terms.len() < 2 {
            return None;
        }
        let objective_first = ObjectiveFirst::new(&shared.linear, &solver.model.state);
        Some(BranchAndBound {
            searcher: solver.add_searcher(Box::new(objective_first), Restarts::Luby, None),
            is_slow: false,
            leaps: Leaps::default(),
        })
    }

    pub fn on_relaxation(shared: &Shared, solver: &mut Solver) -> Option<BranchAndBound> {
        let relaxation = solver.model.post_relaxation(shared.cost, &shared.linear)?;
        solver.model.switch_propagator(relaxation, false);
        let searcher = solver.add_searcher(Box::new(Activity::default()), Restarts::Luby, Some(relaxation));
        Some(BranchAndBound { searcher, is_slow: true, leaps: Leaps::default() })
    }
}

impl Running for BranchAndBound {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        solver.pause = if self.is_slow { Pause { conflicts: 0, work: end } } else { graceful_pause(solver, end) };
        shared.prepare(solver, self.searcher);
        match self.leaps.attempt(shared, solver, &[])? {
            Attempt::Ended(ending) => Ok(ending),
            Attempt::Core(_) => unreachable!("it assumes nothing"),
        }
    }
}

/// So that the cost does not creep across a wide domain, a streak of easy improvements aims twice as far ahead each time.
#[derive(Default)]
pub(super) struct Leaps {
    easy_streak: u32,
    /// That of the last improvement.
    step: i64,
}

impl Leaps {
    pub fn attempt(&mut self, shared: &mut Shared, solver: &mut Solver, assumed: &[Lit]) -> Result<Attempt, Stopped> {
        let before = shared.best_cost();
        let leap = before.and_then(|cost| self.leap_from(cost, shared, solver));
        let conflicts_before = solver.stats.conflicts;
        let attempt = shared.attempt(solver, assumed, leap)?;
        let is_easy = matches!(attempt, Attempt::Ended(Ending::Solution))
            && solver.stats.conflicts - conflicts_before <= EASY_CONFLICTS
            && leap.is_none_or(|leap| solver.model.state.holds(leap));
        self.easy_streak = if is_easy { self.easy_streak + 1 } else { 0 };
        self.step = before.zip(shared.best_cost()).map_or(0, |(before, after)| before.saturating_sub(after));
        Ok(attempt)
    }

    fn leap_from(&self, cost: i64, shared: &Shared, solver: &Solver) -> Option<Atom> {
        let half_way = (cost.abs_diff(shared.bound) / 2) as i64;
        let stride = self.step.saturating_mul(2).min(half_way);
        // Alone, branch and bound is there to follow its heuristic. Among other strategies it is bolder.
        let is_alone = solver.strategies == [Strategy::BranchAndBound];
        let patience = solver.model.tuning.easy_improvements / if is_alone { 1 } else { 4 };
        (self.easy_streak >= patience).then(|| shared.cost.at_most(cost - stride))
    }
}
