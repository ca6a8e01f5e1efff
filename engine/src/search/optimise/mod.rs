//! Optimisation: several strategies that take turns in one solver, and share what it learns.

mod branch_and_bound;
mod core_guided;
mod neighbourhoods;
mod objective_first;
mod searchers;
mod shared;
mod strategy;
mod turns;

pub(super) use searchers::Searchers;
pub(super) use shared::Bounding;
pub use strategy::Strategy;

use super::goal::Goal;
use super::{Solver, questions::Cost};
use crate::{Best, Stopped};
use shared::Shared;
use turns::Turns;

impl Solver {
    /// Hands out ever better solutions. Returns how that ended, and a cost that no solution is below.
    pub(super) fn optimise(
        &mut self,
        cost: Cost,
        bounding: Bounding,
        mut on_better: impl FnMut(Best),
    ) -> (Result<(), Stopped>, i64) {
        self.begin_question();
        self.begin_search(Goal::Best { leap: None });
        let mut shared = Shared::new(self, if cost.sign < 0 { -cost.x } else { cost.x }, cost.sign < 0, bounding);
        let mut turns = Turns::new(self);
        let outcome = loop {
            match turns.improve(&mut shared, self) {
                Ok(true) => on_better(Best::new(self, cost, shared.bound)),
                ending => break ending.map(drop),
            }
        };
        shared.drop_assumptions(self);
        (outcome, shared.bound)
    }
}
