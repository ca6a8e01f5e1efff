//! Intervals of time, which may be optional.

use super::Task;
use crate::{Error, Int, Lit, Model, Relation};

/// A stretch of time, or of one axis. One that is absent takes no room, and constrains nothing.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Interval {
    /// The first moment.
    pub start: Int,
    /// How long the interval lasts.
    pub duration: Int,
    /// Whether the interval is there at all.
    pub is_present: Lit,
}

impl Interval {
    /// An interval that is always present.
    pub fn new(start: Int, duration: impl Into<Int>) -> Interval {
        Interval { start, duration: duration.into(), is_present: Lit::TRUE }
    }

    /// An interval that is present exactly where the literal holds.
    pub fn optional(start: Int, duration: impl Into<Int>, is_present: Lit) -> Interval {
        Interval { start, duration: duration.into(), is_present }
    }
}

impl Model {
    /// The task, for [`cumulative`](Model::cumulative), that has this demand if the interval is present, and
    /// otherwise none. The duration is not negative in either case.
    pub fn task(&mut self, interval: Interval, demand: impl Into<Int>) -> Result<Task, Error> {
        let (Interval { start, duration, is_present }, demand) = (interval, demand.into());
        let state = &self.store.state;
        if state.holds(is_present) {
            return Ok(Task { start, duration, demand });
        }
        let actual = match state.fixed(demand) {
            Some(1) => return Ok(Task { start, duration, demand: is_present.into() }),
            Some(amount) => self.int_in([0, amount])?,
            None => self.int(state.min(demand).min(0)..=state.max(demand).max(0))?,
        };
        let mut model = self.always();
        model.when(is_present).sum([actual, -demand], Relation::Eq, 0)?;
        model.when(!is_present).require(actual.equals(0));
        Ok(Task { start, duration, demand: actual })
    }
}
