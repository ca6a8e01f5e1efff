//! What a run is taken to have cost.

use crate::{Improvement, Results, Run};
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

#[derive(Clone, Copy)]
pub(crate) struct Meter {
    pub measure: Measure,
    /// What a run that was cut short counts as: the limit in this measure, or else the most that any run took.
    pub limit: f64,
}

impl Meter {
    /// With no measure given, it is conflicts if they were limited.
    pub fn new(measure: Option<Measure>, results: &Results) -> Meter {
        let terms = results.terms();
        let usual = if terms.conflict_limit.is_some() { Measure::Conflicts } else { Measure::Seconds };
        let measure = measure.unwrap_or(usual);
        let limit = match measure {
            Measure::Seconds => terms.time_limit,
            Measure::Conflicts => terms.conflict_limit.map(|limit| limit as f64),
        };
        let efforts = results.runs().iter().map(|run| measure.of(run.seconds, run.conflicts));
        Meter { measure, limit: limit.unwrap_or_else(|| efforts.fold(0.0, f64::max)) }
    }

    pub fn effort(self, run: &Run) -> f64 {
        if run.is_finished() { self.measure.of(run.seconds, run.conflicts) } else { self.limit }
    }

    pub fn log_effort(self, run: &Run) -> f64 {
        self.effort(run).max(self.measure.least()).ln()
    }

    pub fn effort_until(self, improvement: &Improvement) -> f64 {
        self.measure.of(improvement.seconds, improvement.conflicts)
    }
}
