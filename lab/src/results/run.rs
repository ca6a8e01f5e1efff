//! The record of one run.

use serde::{Deserialize, Serialize};

/// One configuration on one instance with one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The name of the configuration.
    pub configuration: String,
    /// The name of the instance.
    pub instance: String,
    /// A hash of the instance's [source](crate::Instance::with_source).
    pub fingerprint: Option<String>,
    /// The seed.
    pub seed: u64,
    /// How it ended.
    pub status: Status,
    /// For building and search; at most the time limit.
    pub seconds: f64,
    /// As in [`Stats`](cpz_engine::Stats).
    pub decisions: u64,
    /// As in [`Stats`](cpz_engine::Stats).
    pub conflicts: u64,
    /// As in [`Stats`](cpz_engine::Stats).
    pub propagations: u64,
    /// As in [`Stats`](cpz_engine::Stats).
    pub restarts: u64,
    /// Whether a higher objective is better.
    pub maximizes: bool,
    /// When optimising, each solution.
    pub improvements: Vec<Improvement>,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// It found a solution; when optimising, one that it proved best.
    Solved,
    /// It proved that there is none.
    Unsatisfiable,
    /// A limit cut it short.
    Limit,
}

/// A solution better than those before it, and when it came.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Improvement {
    /// Its objective.
    pub objective: i64,
    /// Since the run began.
    pub seconds: f64,
    /// Since the run began.
    pub conflicts: u64,
}

impl Run {
    /// The best objective that it found.
    pub fn objective(&self) -> Option<i64> {
        self.improvements.last().map(|improvement| improvement.objective)
    }

    /// Its best objective, negated where need be so that lower is better.
    pub(crate) fn cost(&self) -> Option<i128> {
        self.objective().map(|objective| if self.maximizes { -i128::from(objective) } else { objective.into() })
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.status != Status::Limit
    }
}
