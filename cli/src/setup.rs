//! What the options mean for one puzzle command.

use crate::args::{Options, Protocol, Shard};
use crate::choice::Choice;
use crate::engine::{Config, Limits};
use crate::interrupt;
use crate::puzzles::{Format, Kind, Registry};
use crate::watcher::Watcher;
use std::time::Instant;

/// Threads are capped at the cores, but not below this, as the count of cores may be too low.
const LOWEST_THREAD_CAP: usize = 4;

/// What all the jobs of a command share.
pub struct Setup<'a> {
    pub registry: &'a Registry,
    pub kind: &'a Kind,
    pub options: Options,
    /// The values given for the kind's own options of `generate`.
    pub generator_options: Vec<(&'static str, String)>,
    pub watcher: Watcher,
}

impl<'a> Setup<'a> {
    pub fn is_json(&self) -> bool {
        self.options.protocol == Some(Protocol::Json)
    }

    /// The format that `--from` names.
    pub fn input_format(&self) -> Option<&'a Format> {
        self.kind.format_named(self.options.from.as_ref()?)
    }

    pub fn shard(&self) -> Shard {
        self.options.shard.unwrap_or(Shard::WHOLE)
    }

    /// Searches that are watched come one at a time.
    pub fn threads(&self) -> usize {
        if self.options.watch.is_wanted() { 1 } else { threads(self.options.threads) }
    }

    /// The limits of a job that began then.
    pub fn limits(&self, began: Instant) -> Limits {
        interrupt::limits(began, self.options.time_limit).with_conflicts(self.options.search.conflict_limit)
    }

    /// The search that the options ask for.
    pub fn config(&self) -> Config {
        Choice::of(&self.options.search, self.registry).apply_to(Config::default().with_seed(self.options.seed))
    }
}

/// The work is all computing, so many more threads than cores would only wait for each other.
pub fn threads(wanted: Option<u16>) -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    wanted.map_or(cores, |threads| usize::from(threads).min(cores.max(LOWEST_THREAD_CAP)))
}
