//! Listening to the workers, on the caller's thread.

use super::Finish;
use crate::{Best, Limits, Solver, Stats, Stopped};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

/// How often the caller's interrupt is looked at.
const POLL: Duration = Duration::from_millis(10);

pub enum Message {
    Better(Arc<Best>),
    Ended { outcome: Result<(), Stopped>, cost_bound: i64, stats: Stats },
}

/// What the workers have said.
pub struct Tally {
    /// The cost is the objective times this.
    sign: i64,
    best: Option<Best>,
    is_proved: bool,
    stopped: Option<Stopped>,
    cost_bound: i64,
    stats: Stats,
}

impl Tally {
    /// Until every worker has ended.
    pub fn gather(
        receiver: &Receiver<Message>,
        maximizes: bool,
        limits: &Limits,
        is_over: &AtomicBool,
        mut on_better: impl FnMut(&Best),
    ) -> Tally {
        let mut tally = Tally {
            sign: if maximizes { -1 } else { 1 },
            best: None,
            is_proved: false,
            stopped: None,
            cost_bound: i64::MIN,
            stats: Stats::default(),
        };
        loop {
            match receiver.recv_timeout(POLL) {
                Ok(Message::Better(best)) => {
                    tally.cost_bound = tally.cost_bound.max(tally.sign * best.bound());
                    let bound = tally.sign * tally.cost_bound.min(tally.sign * best.objective());
                    on_better(tally.best.insert(Arc::unwrap_or_clone(best).with_bound(bound)));
                }
                Ok(Message::Ended { outcome, cost_bound, stats }) => {
                    tally.is_proved |= outcome.is_ok();
                    tally.stopped = outcome.err();
                    tally.cost_bound = tally.cost_bound.max(cost_bound);
                    tally.stats += stats;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return tally,
            }
            if tally.is_proved || limits.check() == Err(Stopped::Interrupted) {
                is_over.store(true, Relaxed);
            }
        }
    }

    pub fn into_finish(self, solver: Solver) -> Finish {
        let sign = self.sign;
        let stopped = self.stopped.filter(|_| !self.is_proved);
        let bound = match self.best.as_ref().map(|best| sign * best.objective()) {
            Some(cost) if self.is_proved || cost < self.cost_bound => sign * cost,
            _ => self.cost_bound.saturating_mul(sign),
        };
        let best = self.best.map(|best| best.with_bound(bound).with_stopped(stopped));
        Finish { best, stopped, bound, stats: self.stats, solver }
    }
}
