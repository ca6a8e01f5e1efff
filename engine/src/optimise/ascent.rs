//! Core-guided search for a cost of one term, such as a makespan: it refutes ever higher values, from below.

use super::shared::{Ending, Request, Shared};
use super::strategy::{Running, descent_work, graceful_pause};
use crate::branching::{Guide, Tries};
use crate::{Config, Solver, Stopped};

/// At most one in so many of the values between the bound and the best cost are refuted at once.
const PARTS_OF_GAP: u64 = 4;

pub(super) struct Ascent {
    guide: Guide,
    /// How many values to refute at once. It doubles after a success, and halves after a turn with none.
    stride: u64,
}

impl Ascent {
    pub fn new(solver: &Solver) -> Ascent {
        Ascent { guide: solver.new_guide(Config::default()), stride: 1 }
    }
}

impl Running for Ascent {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        let (guard, cost) = (shared.guard(solver), shared.cost.x);
        while solver.model.state().work() < end {
            let gap = shared.best_cost().unwrap_or(solver.model.state().max(cost)).abs_diff(shared.bound);
            self.stride = self.stride.min(gap / PARTS_OF_GAP).max(1);
            let aim = shared.bound + (self.stride - 1) as i64;
            let is_reached = solver.model().lit(cost.at_most(aim));
            // In a large model, the conflicts of the grace may take far longer than a turn.
            let last_work = end.checked_add(descent_work(solver));
            let request = Request {
                assumed: &[is_reached],
                last_work,
                ..Request::new(Some(&mut self.guide), graceful_pause(solver, end))
            };
            match shared.attempt(solver, request, Tries(std::iter::empty()))? {
                Ending::Core(_) => self.stride *= 2,
                ending => {
                    self.stride /= 2;
                    return Ok(ending);
                }
            }
            solver.model().when(guard).require(!is_reached);
            shared.raise_bound(aim + 1, solver);
        }
        Ok(Ending::Paused)
    }
}
