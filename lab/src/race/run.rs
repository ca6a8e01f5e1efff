//! One run: making it, and its record.

use super::instance::{Check, Goal, Task};
use super::{Configuration, Instance};
use crate::Error;
use cpz_engine::{Limits, Solver, Stats, Stopped};
use serde::{Deserialize, Serialize};
use std::time::Instant;

/// One configuration on one instance with one seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The name of the configuration.
    pub configuration: String,
    /// The name of the instance.
    pub instance: String,
    /// A hash of the instance's [source](Instance::with_source).
    pub fingerprint: Option<String>,
    /// The seed.
    pub seed: u64,
    /// How it ended.
    pub status: Status,
    /// For building and search; at most the time limit.
    pub seconds: f64,
    /// As in [`Stats`].
    pub decisions: u64,
    /// As in [`Stats`].
    pub conflicts: u64,
    /// As in [`Stats`].
    pub propagations: u64,
    /// As in [`Stats`].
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

    /// Makes a run; `None` if it was interrupted. It has `limits` from the time that it `began`.
    pub(super) fn make(
        configuration: &Configuration,
        instance: &Instance,
        seed: u64,
        began: Instant,
        limits: Limits,
    ) -> Result<Option<Run>, Error> {
        let mut run = Run {
            configuration: configuration.name.clone(),
            instance: instance.name.clone(),
            fingerprint: instance.fingerprint.clone(),
            seed,
            status: Status::Limit,
            seconds: 0.0,
            decisions: 0,
            conflicts: 0,
            propagations: 0,
            restarts: 0,
            maximizes: false,
            improvements: Vec::new(),
        };
        let ending = match instance.task(&limits)? {
            Ok(Task { model, goal, config, check }) => {
                let mut solver = Solver::with_config(model, (configuration.apply)(config.with_seed(seed)));
                solver.limit(limits.clone());
                let ending = run.search(&mut solver, goal, &*check, began);
                let Stats { decisions, conflicts, propagations, restarts, .. } = solver.stats();
                run = Run { decisions, conflicts, propagations, restarts, ..run };
                ending
            }
            Err(stopped) => Err(Abort::Stopped(stopped)),
        };
        match ending {
            Ok(status) => run.status = status,
            Err(Abort::Stopped(Stopped::Interrupted)) => return Ok(None),
            Err(Abort::Stopped(_)) => run.seconds = began.elapsed().as_secs_f64(),
            Err(Abort::WrongAnswer(fault)) => {
                return Err(Error(format!("{}: {} gave a wrong answer: {fault}", run.instance, run.configuration)));
            }
        }
        if let Some(deadline) = limits.deadline {
            run.seconds = run.seconds.min((deadline - began).as_secs_f64());
        }
        Ok(Some(run))
    }

    /// If it comes to an end, it notes the time.
    fn search(&mut self, solver: &mut Solver, goal: Goal, check: &Check, began: Instant) -> Result<Status, Abort> {
        let (objective, mut improvements) = match goal {
            Goal::Satisfy => {
                let solution = solver.solve()?;
                self.seconds = began.elapsed().as_secs_f64();
                let Some(solution) = solution else { return Ok(Status::Unsatisfiable) };
                check(solution).map_err(Abort::WrongAnswer)?;
                return Ok(Status::Solved);
            }
            Goal::Minimize(cost) => (cost, solver.minimize(cost)),
            Goal::Maximize(gain) => (gain, solver.maximize(gain)),
        };
        self.maximizes = matches!(goal, Goal::Maximize(_));
        while let Some(solution) = improvements.next_solution()? {
            check(solution).map_err(Abort::WrongAnswer)?;
            let (objective, seconds) = (solution.int(objective), began.elapsed().as_secs_f64());
            self.improvements.push(Improvement { objective, seconds, conflicts: improvements.stats().conflicts });
        }
        self.seconds = began.elapsed().as_secs_f64();
        Ok(if self.improvements.is_empty() { Status::Unsatisfiable } else { Status::Solved })
    }
}

/// What ends a run before it has its answer.
enum Abort {
    Stopped(Stopped),
    WrongAnswer(String),
}

impl From<Stopped> for Abort {
    fn from(stopped: Stopped) -> Abort {
        Abort::Stopped(stopped)
    }
}
