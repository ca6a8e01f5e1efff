//! Branch and bound, by a heuristic or on the linear relaxation.

use super::objective_first::ObjectiveFirst;
use super::relaxation::Detached;
use super::shared::{AT_ONCE, Ending, Request, Shared};
use super::strategy::{GRACE, Running, descent_work, graceful_pause};
use crate::branching::{Guide, Tries};
use crate::core::Pause;
use crate::{Config, Solver, Stopped, Strategy};

/// An improvement that takes no more conflicts than this is easy.
const EASY_CONFLICTS: u64 = 20;

#[derive(Default)]
pub(super) struct BranchAndBound {
    /// The guide to use in place of the configured one.
    guide: Option<Guide>,
    leaps: Leaps,
    /// How many searches have overrun their turn so far that they were cut off. Each doubles the next one's limit.
    overruns: u32,
}

impl BranchAndBound {
    pub fn greedy(shared: &Shared, solver: &Solver) -> Option<BranchAndBound> {
        if shared.linear.terms.len() < 2 {
            return None;
        }
        let objective_first = ObjectiveFirst::new(&shared.linear, solver.model.state());
        let guide = solver.new_guide(Config::default().with_heuristic(Box::new(objective_first)));
        Some(BranchAndBound { guide: Some(guide), ..BranchAndBound::default() })
    }
}

impl Running for BranchAndBound {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        // A descent with no conflict may take quadratic work, where another strategy would be quick.
        let last_work = end.checked_add(descent_work(solver).saturating_mul(1 << self.overruns.min(40)));
        let request = Request { last_work, ..Request::new(self.guide.as_mut(), graceful_pause(solver, end)) };
        let ending = self.leaps.attempt(shared, solver, request)?;
        self.overruns += u32::from(last_work.is_some_and(|last| solver.model.state().work() >= last));
        Ok(ending)
    }
}

pub(super) struct BranchAndCut {
    guide: Guide,
    leaps: Leaps,
    /// The least work of a search. One descent may outlast a turn, so this doubles whenever none has come to its end.
    least_work: u64,
}

impl BranchAndCut {
    pub fn new(shared: &mut Shared, solver: &mut Solver) -> Option<BranchAndCut> {
        if shared.relaxation.is_none() {
            let id = solver.model.post_relaxation(shared.cost.x, &shared.linear)?;
            shared.relaxation = Some(Detached::new(id, &mut solver.model.store));
        }
        Some(BranchAndCut { guide: solver.new_guide(Config::default()), leaps: Leaps::default(), least_work: 0 })
    }
}

impl Running for BranchAndCut {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        // The root is solved first, over as many turns as that takes.
        loop {
            let request = Request { uses_relaxation: true, ..Request::new(Some(&mut self.guide), AT_ONCE) };
            let ending = shared.attempt(solver, request, Tries(std::iter::empty()))?;
            if !matches!(ending, Ending::Paused) || solver.model.state().work() >= end {
                return Ok(ending);
            }
            if !shared.relaxation.as_ref().is_some_and(Detached::is_unfinished) {
                break;
            }
        }
        let (work, conflicts) = (solver.model.state().work(), solver.search.stats.conflicts);
        let pause = Pause { conflicts: 0, work: end.max(work + self.least_work) };
        let request = Request { uses_relaxation: true, ..Request::new(Some(&mut self.guide), pause) };
        let ending = self.leaps.attempt(shared, solver, request)?;
        if matches!(ending, Ending::Paused) && solver.search.stats.conflicts < conflicts + GRACE {
            self.least_work = 2 * (pause.work - work);
        }
        Ok(ending)
    }
}

/// A *leap* is a bound on the cost that is decided first. So that the cost does not creep across a wide domain, a
/// streak of easy improvements aims twice as far ahead each time.
#[derive(Default)]
pub(super) struct Leaps {
    easy_streak: u32,
    /// How much the last improvement took off the cost.
    step: i64,
}

impl Leaps {
    pub fn attempt(&mut self, shared: &mut Shared, solver: &mut Solver, request: Request) -> Result<Ending, Stopped> {
        let before = shared.best_cost();
        let aim = before.and_then(|cost| self.aim_from(cost, shared, solver));
        let leap = Tries(aim.map(|aim| shared.cost.x.at_most(aim)).into_iter());
        let conflicts_before = solver.search.stats.conflicts;
        let attempt = shared.attempt(solver, request, leap)?;
        let is_easy = matches!(attempt, Ending::Better(_))
            && solver.search.stats.conflicts - conflicts_before <= EASY_CONFLICTS
            && (aim.is_none() || shared.best_cost() <= aim);
        self.easy_streak = if is_easy { self.easy_streak + 1 } else { 0 };
        self.step = before.zip(shared.best_cost()).map_or(0, |(before, after)| before.saturating_sub(after));
        Ok(attempt)
    }

    /// The cost to leap to, if the streak is long enough.
    fn aim_from(&self, cost: i64, shared: &Shared, solver: &Solver) -> Option<i64> {
        let half_way = (cost.abs_diff(shared.bound) / 2) as i64;
        let stride = self.step.saturating_mul(2).min(half_way);
        // Alone, branch and bound is there to follow its heuristic. Among other strategies it is bolder.
        let is_alone = solver.strategies == [Strategy::BranchAndBound];
        let patience = solver.model.tuning.easy_improvements / if is_alone { 1 } else { 4 };
        (self.easy_streak >= patience).then(|| cost - stride)
    }
}
