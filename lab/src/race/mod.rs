//! Running every configuration on every instance.

mod instance;
mod run;

pub use instance::{Instance, Task};

use crate::results::{Conditions, Line, Plan, Terms};
use crate::{Error, Results, Run};
use cpz_engine::{Config, Limits, Stopped};
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// A named way to search.
pub struct Configuration<'a> {
    name: String,
    apply: Box<dyn Fn(Config) -> Config + Sync + 'a>,
}

impl<'a> Configuration<'a> {
    /// `apply` is given the [task's own](Task::with_config) configuration, with the seed of the run.
    pub fn new(name: impl Into<String>, apply: impl Fn(Config) -> Config + Sync + 'a) -> Configuration<'a> {
        Configuration { name: name.into(), apply: Box::new(apply) }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Configurations, and the terms on which they are compared: by default seeds 0 to 2, one thread and no limit.
#[must_use]
pub struct Race<'a> {
    configurations: Vec<Configuration<'a>>,
    seeds: Vec<u64>,
    time_limit: Option<Duration>,
    limits: Limits,
    threads: usize,
    options: Vec<String>,
    shard: [usize; 2],
    log: Box<dyn Fn(&str) + Sync + 'a>,
    progress: Box<dyn Fn(usize) + Sync + 'a>,
}

impl<'a> Race<'a> {
    /// The first configuration is the default baseline of a report.
    pub fn new(configurations: impl IntoIterator<Item = Configuration<'a>>) -> Race<'a> {
        Race {
            configurations: configurations.into_iter().collect(),
            seeds: vec![0, 1, 2],
            time_limit: None,
            limits: Limits::default(),
            threads: 1,
            options: Vec::new(),
            shard: [1, 1],
            log: Box::new(|_| {}),
            progress: Box::new(|_| {}),
        }
    }

    /// Each configuration runs on each instance once with each of these.
    pub fn with_seeds(self, seeds: impl IntoIterator<Item = u64>) -> Race<'a> {
        Race { seeds: seeds.into_iter().collect(), ..self }
    }

    /// Cuts each run short after this long.
    pub fn with_time_limit(self, time_limit: impl Into<Option<Duration>>) -> Race<'a> {
        Race { time_limit: time_limit.into(), ..self }
    }

    /// Cuts each run short after so many conflicts, which is at the same point on every machine.
    pub fn with_conflict_limit(self, conflicts: impl Into<Option<u64>>) -> Race<'a> {
        Race { limits: self.limits.with_conflicts(conflicts), ..self }
    }

    /// Cuts each run short at about so many [bytes](Limits::memory).
    pub fn with_memory_limit(self, bytes: impl Into<Option<u64>>) -> Race<'a> {
        Race { limits: self.limits.with_memory(bytes), ..self }
    }

    /// Once the flag is set, the race ends with the runs that it has.
    pub fn with_interrupt(self, flag: Arc<AtomicBool>) -> Race<'a> {
        Race { limits: self.limits.with_interrupt(flag), ..self }
    }

    /// Makes so many runs at a time. Their times then disturb each other, but not their conflicts.
    pub fn with_threads(self, threads: usize) -> Race<'a> {
        Race { threads: threads.max(1), ..self }
    }

    /// Notes an option that all the configurations share. Results are [joined](Results::join) only if theirs are the same.
    pub fn with_option(mut self, option: impl Into<String>) -> Race<'a> {
        self.options.push(option.into());
        self
    }

    /// Notes that the instances are one share of so many, from 1, so that a report can miss the others.
    pub fn with_shard(self, number: usize, of: usize) -> Race<'a> {
        Race { shard: [number, of], ..self }
    }

    /// `log` is given the [lines of the results](Results::to_json_lines) as they come, so that a crash loses no run.
    pub fn with_log(self, log: impl Fn(&str) + Sync + 'a) -> Race<'a> {
        Race { log: Box::new(log), ..self }
    }

    /// `progress` is called after each run, with the number that there are to be.
    pub fn with_progress(self, progress: impl Fn(usize) + Sync + 'a) -> Race<'a> {
        Race { progress: Box::new(progress), ..self }
    }

    /// Makes the runs. It fails if an instance cannot be built, a check
    /// finds a fault, or two runs contradict each other.
    pub fn run(&self, instances: &[Instance]) -> Result<Results, Error> {
        check_distinct("configurations", self.configurations.iter().map(Configuration::name))?;
        check_distinct("instances", instances.iter().map(|instance| &instance.name))?;
        check_distinct("seeds", &self.seeds)?;
        // Better to learn now than after hours that the last instance is broken.
        for instance in instances {
            if let Err(Stopped::Interrupted) = instance.task(&self.limits_from(Instant::now()))? {
                break;
            }
        }

        // The configurations take turns, so that a slow spell of the machine falls on them all.
        let mut schedule = Vec::new();
        for instance in instances {
            for &seed in &self.seeds {
                schedule.extend(self.configurations.iter().map(|configuration| (configuration, instance, seed)));
            }
        }
        let conditions = self.conditions(schedule.len());
        (self.log)(&Line::Race(&conditions).text());
        let make = |&(configuration, instance, seed): &(&Configuration, &Instance, u64)| {
            if self.limits.check().is_err() {
                return Ok(None);
            }
            let began = Instant::now();
            let run = Run::make(configuration, instance, seed, began, self.limits_from(began))?;
            if let Some(run) = &run {
                (self.log)(&Line::Run(run).text());
                (self.progress)(schedule.len());
            }
            Ok(run)
        };
        let pool = ThreadPoolBuilder::new().num_threads(self.threads).build();
        let pool = pool.map_err(|error| Error(format!("cannot start {} threads: {error}", self.threads)))?;
        let runs: Result<Vec<Option<Run>>, Error> = pool.install(|| schedule.par_iter().map(make).collect());
        Results::new(vec![conditions], runs?.into_iter().flatten().collect())
    }

    fn conditions(&self, runs: usize) -> Conditions {
        let terms = Terms {
            time_limit: self.time_limit.map(|limit| limit.as_secs_f64()),
            conflict_limit: self.limits.conflicts,
            memory_limit: self.limits.memory,
            options: self.options.clone(),
        };
        let configurations = self.configurations.iter().map(|configuration| configuration.name.clone()).collect();
        Conditions::here(terms, Plan { configurations, runs, shard: self.shard, threads: self.threads })
    }

    fn limits_from(&self, began: Instant) -> Limits {
        self.limits.clone().with_deadline(self.time_limit.and_then(|limit| began.checked_add(limit)))
    }
}

fn check_distinct<T: Ord + Copy + Display>(what: &str, names: impl IntoIterator<Item = T>) -> Result<(), Error> {
    let mut seen = BTreeSet::new();
    match names.into_iter().find(|&name| !seen.insert(name)) {
        Some(name) => Err(Error(format!("two {what} are both `{name}`"))),
        None => Ok(()),
    }
}
