//! What is raced on: anything that can build a model.

use cpz_engine::{Config, Int, Limits, Model, Solution, Stopped};
use std::error::Error;
use std::hash::Hasher;

type Build<'a> = dyn Fn(&Limits) -> Result<Task<'a>, Box<dyn Error>> + Sync + 'a;
pub(super) type Check<'a> = dyn Fn(Solution) -> Result<(), String> + 'a;

/// A named problem, which is built afresh for each run.
pub struct Instance<'a> {
    pub(super) name: String,
    pub(super) fingerprint: Option<String>,
    build: Box<Build<'a>>,
}

impl<'a> Instance<'a> {
    /// Building is timed as a part of the run. One that can be slow should [heed](Model::limit) the run's
    /// limits; an error after they have passed counts as a run cut short.
    pub fn new(
        name: impl Into<String>,
        build: impl Fn(&Limits) -> Result<Task<'a>, Box<dyn Error>> + Sync + 'a,
    ) -> Instance<'a> {
        Instance { name: name.into(), fingerprint: None, build: Box::new(build) }
    }

    /// Notes a hash of the text that it comes from, so that runs of another text with its name are not joined with its own.
    #[must_use]
    pub fn with_source(self, text: &str) -> Instance<'a> {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(text.as_bytes());
        Instance { fingerprint: Some(format!("{:016x}", hasher.finish())), ..self }
    }

    /// Builds it. The inner error is a limit, and the outer one a fault.
    pub(super) fn task(&self, limits: &Limits) -> Result<Result<Task<'a>, Stopped>, crate::Error> {
        match ((self.build)(limits), limits.check()) {
            (Ok(task), _) => Ok(Ok(task)),
            (Err(_), Err(stopped)) => Ok(Err(stopped)),
            (Err(error), Ok(())) => Err(crate::Error(format!("{}: {error}", self.name))),
        }
    }
}

/// A model, and what to look for in it.
pub struct Task<'a> {
    pub(super) model: Model,
    pub(super) goal: Goal,
    pub(super) config: Config,
    pub(super) check: Box<Check<'a>>,
}

#[derive(Clone, Copy)]
pub(super) enum Goal {
    Satisfy,
    Minimize(Int),
    Maximize(Int),
}

impl<'a> Task<'a> {
    /// To find one solution, or show that there is none.
    pub fn satisfy(model: Model) -> Task<'a> {
        Task { model, goal: Goal::Satisfy, config: Config::default(), check: Box::new(|_| Ok(())) }
    }

    /// To find the least `cost`, and prove it.
    pub fn minimize(model: Model, cost: Int) -> Task<'a> {
        Task { goal: Goal::Minimize(cost), ..Task::satisfy(model) }
    }

    /// To find the greatest `gain`, and prove it.
    pub fn maximize(model: Model, gain: Int) -> Task<'a> {
        Task { goal: Goal::Maximize(gain), ..Task::satisfy(model) }
    }

    /// Sets the model's own way to search, which each [`Configuration`](crate::Configuration) starts from.
    #[must_use]
    pub fn with_config(self, config: Config) -> Task<'a> {
        Task { config, ..self }
    }

    /// Sets a check of each solution. A fault ends the race.
    #[must_use]
    pub fn with_check(self, check: impl Fn(Solution) -> Result<(), String> + 'a) -> Task<'a> {
        Task { check: Box::new(check), ..self }
    }
}
