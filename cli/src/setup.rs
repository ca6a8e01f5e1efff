//! What the options mean for one puzzle command.

use crate::args::{Options, Protocol, Shard};
use crate::engine::heuristics::Maker;
use crate::engine::{Config, Limits, Model};
use crate::puzzles::{Failure, Format, Kind, Puzzle, Session};
use crate::{Registry, interrupt};
use std::cell::Cell;
use std::time::Instant;

pub struct Setup<'a> {
    pub registry: &'a Registry,
    pub kind: &'a Kind,
    pub options: Options,
    /// The values given for the kind's own options.
    pub own_options: Vec<(&'static str, String)>,
}

thread_local! {
    /// The last model that this thread was done with.
    static SPARE: Cell<Option<Model>> = const { Cell::new(None) };
}

impl<'a> Setup<'a> {
    pub fn is_json(&self) -> bool {
        self.options.protocol == Some(Protocol::Json)
    }

    pub fn format(&self, name: Option<&String>) -> Option<&'a Format> {
        self.kind.format_named(name?)
    }

    pub fn shard(&self) -> Shard {
        self.options.shard.unwrap_or(Shard::WHOLE)
    }

    pub fn threads(&self) -> usize {
        self.options.threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
    }

    pub fn limits(&self, began: Instant) -> Limits {
        interrupt::limits(self.options.time_limit.and_then(|limit| began.checked_add(limit)))
    }

    /// The heuristics that were named, in that order.
    pub fn heuristics(&self) -> impl Iterator<Item = (&'static str, Maker)> {
        let find = |name: &String| self.registry.heuristics().iter().find(|heuristic| heuristic.0 == name).copied();
        self.options.heuristic.iter().filter_map(find)
    }

    pub fn config(&self) -> Config {
        let mut config = Config::default();
        if let Some((_, make)) = self.heuristics().next() {
            config.heuristic = make();
        }
        config.values = self.options.values.first().copied().unwrap_or_default();
        config.restarts = self.options.restarts.first().copied().unwrap_or_default();
        (config.learning, config.seed) = (!self.options.no_learning, self.options.seed);
        config
    }
}

/// Does some work in a session, and keeps its memory for the next.
pub fn in_session<T>(
    puzzle: &dyn Puzzle,
    config: Config,
    limits: Limits,
    work: impl FnOnce(&mut Session) -> T,
) -> Result<T, Failure> {
    let mut session = Session::with(puzzle, config, limits, SPARE.take().unwrap_or_default())?;
    let outcome = work(&mut session);
    SPARE.set(Some(session.recycle()));
    Ok(outcome)
}
