//! What a run is taken to have cost.

use crate::results::Terms;
use crate::{Improvement, Run};
use serde::Serialize;

/// What runs are compared by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    /// Wall time.
    Seconds,
    /// Conflicts, which are the same on every machine.
    Conflicts,
}

impl Measure {
    /// Each measure with its name.
    pub const NAMED: &[(&str, Measure)] = &[("seconds", Measure::Seconds), ("conflicts", Measure::Conflicts)];

    /// An amount below this counts as this wherever its logarithm is taken.
    pub(crate) fn least(self) -> f64 {
        match self {
            Measure::Seconds => 1e-6,
            Measure::Conflicts => 1.0,
        }
    }

    fn of(self, seconds: f64, conflicts: u64) -> f64 {
        match self {
            Measure::Seconds => seconds,
            Measure::Conflicts => conflicts as f64,
        }
    }
}

/// A measure, and the limit that the runs had in it.
#[derive(Clone, Copy)]
pub(crate) struct Meter {
    pub measure: Measure,
    pub limit: Option<f64>,
}

impl Meter {
    /// With no measure given, it is conflicts if they were limited.
    pub fn new(measure: Option<Measure>, terms: &Terms) -> Meter {
        let usual = if terms.conflict_limit.is_some() { Measure::Conflicts } else { Measure::Seconds };
        let measure = measure.unwrap_or(usual);
        let limit = match measure {
            Measure::Seconds => terms.time_limit,
            Measure::Conflicts => terms.conflict_limit.map(|limit| limit as f64),
        };
        Meter { measure, limit }
    }

    /// A run that was cut short counts as the limit, whatever stopped it.
    pub fn effort(self, run: &Run) -> f64 {
        match self.limit {
            Some(limit) if !run.is_finished() => limit,
            _ => self.measure.of(run.seconds, run.conflicts),
        }
    }

    pub fn log_effort(self, run: &Run) -> f64 {
        self.effort(run).max(self.measure.least()).ln()
    }

    pub fn effort_until(self, improvement: &Improvement) -> f64 {
        self.measure.of(improvement.seconds, improvement.conflicts)
    }
}
