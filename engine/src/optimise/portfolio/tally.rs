//! Adding up what the workers say, on the caller's thread.

use super::Finish;
use crate::{Best, Solver, Stats, Stopped};
use std::sync::Arc;

pub enum Message {
    Better(Arc<Best>),
    Ended { outcome: Result<(), Stopped>, least_cost: i64, stats: Stats },
}

pub struct Tally {
    best: Option<Best>,
    pub is_proved: bool,
    stopped: Option<Stopped>,
    /// The highest bound that any worker has on solutions better than its own best.
    least_cost: i64,
    stats: Stats,
}

impl Tally {
    pub fn new() -> Tally {
        Tally { best: None, is_proved: false, stopped: None, least_cost: i64::MIN, stats: Stats::default() }
    }

    pub fn add(&mut self, message: Message, on_better: &mut impl FnMut(&Best)) {
        match message {
            Message::Better(best) => {
                self.least_cost = self.least_cost.max(best.least_cost);
                let best = self.best.insert(Arc::unwrap_or_clone(best));
                best.least_cost = self.least_cost.min(best.cost());
                on_better(best);
            }
            Message::Ended { outcome, least_cost, stats } => {
                self.is_proved |= outcome.is_ok();
                self.stopped = outcome.err();
                self.least_cost = self.least_cost.max(least_cost);
                self.stats += stats;
            }
        }
    }

    /// The portfolio's result, in which the objective is the cost times `sign`.
    pub fn into_finish(mut self, sign: i64, solver: Solver) -> Finish {
        let stopped = self.stopped.filter(|_| !self.is_proved);
        if let Some(best) = &mut self.best {
            self.least_cost = if self.is_proved { best.cost() } else { self.least_cost.min(best.cost()) };
            best.least_cost = self.least_cost;
            best.stopped = stopped;
        }
        Finish { best: self.best, stopped, bound: self.least_cost.saturating_mul(sign), stats: self.stats, solver }
    }
}
