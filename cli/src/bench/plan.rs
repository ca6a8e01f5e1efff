//! From the options of a bench to a race.

use crate::args::{RaceArgs, Search, Shard, View};
use crate::choice::Choice;
use crate::engine::heuristics::Maker;
use crate::engine::{Restarts, Strategy, ValueOrder};
use crate::lab::{Configuration, Race};
use crate::{interrupt, setup};
use std::time::Duration;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(1);
const LEARNING: &[(&str, bool)] = &[("learning", true), ("no-learning", false)];

/// The options that shape a race.
pub struct Plan<'a> {
    pub args: &'a RaceArgs,
    pub search: &'a Search,
    pub time_limit: Option<Duration>,
    pub seed: u64,
    pub threads: Option<u16>,
    pub shard: Shard,
}

impl<'a> Plan<'a> {
    /// `heuristics` are all that there are. One with no maker is the model's own.
    pub fn race<'n>(&self, heuristics: impl Iterator<Item = (&'n str, Option<Maker>)>) -> Result<Race<'a>, String> {
        let Plan { args, search, seed, .. } = *self;
        if search.no_learning && !args.learning.is_empty() {
            return Err("--learning and --no-learning do not go together".into());
        }
        let configurations = self.combinations(heuristics);
        check_rows(&args.view, &configurations)?;
        let default_time_limit = search.conflict_limit.is_none().then_some(DEFAULT_TIME_LIMIT);
        let race = Race::new(configurations)
            .with_seeds((0..args.seeds).map(|offset| seed.wrapping_add(offset.into())))
            .with_time_limit(self.time_limit.or(default_time_limit))
            .with_conflict_limit(search.conflict_limit)
            .with_threads(setup::threads(self.threads.or(Some(1))))
            .with_shard(self.shard.index + 1, self.shard.of)
            .with_interrupt(interrupt::flag());
        let chosen = Strategy::NAMED.iter().filter(|(_, strategy)| search.strategies.contains(strategy));
        let race = chosen.fold(race, |race, &(name, _)| race.with_option(name));
        Ok(if search.no_learning { race.with_option("--no-learning") } else { race })
    }

    /// Of all that the options name. With no heuristic named, it takes them all.
    fn combinations<'n>(&self, heuristics: impl Iterator<Item = (&'n str, Option<Maker>)>) -> Vec<Configuration<'a>> {
        let search = self.search;
        let is_wanted = |name| search.heuristic.is_empty() || search.heuristic.iter().any(|named| named == name);
        let mut configurations = Vec::new();
        for (name, heuristic) in heuristics.filter(|&(name, _)| is_wanted(name)) {
            for (values_suffix, values) in choices(ValueOrder::NAMED, &search.values) {
                for (restarts_suffix, restarts) in choices(Restarts::NAMED, &search.restarts) {
                    for (learning_suffix, learning) in choices(LEARNING, &self.args.learning) {
                        let name = format!("{name}{values_suffix}{restarts_suffix}{learning_suffix}");
                        let choice = Choice {
                            heuristic,
                            values,
                            restarts,
                            learning: learning.unwrap_or(!search.no_learning),
                            strategies: search.strategies.clone(),
                        };
                        configurations.push(Configuration::new(name, move |config| choice.apply_to(config)));
                    }
                }
            }
        }
        configurations
    }
}

/// The wanted entries of a table, each with what it adds to a name. With none wanted, no choice, which adds nothing.
fn choices<T: Copy + PartialEq>(table: &[(&str, T)], wanted: &[T]) -> Vec<(String, Option<T>)> {
    if wanted.is_empty() {
        return vec![(String::new(), None)];
    }
    let entries = table.iter().filter(|(_, choice)| wanted.contains(choice));
    entries.map(|&(name, choice)| (format!("/{name}"), Some(choice))).collect()
}

/// Better to learn now than after the runs that a row is missing.
fn check_rows(view: &View, configurations: &[Configuration]) -> Result<(), String> {
    let rows: Vec<&str> = configurations.iter().map(Configuration::name).collect();
    if let Some(name) = [&view.baseline, &view.rival].into_iter().flatten().find(|name| !rows.contains(&name.as_str()))
    {
        return Err(format!("there is no row `{name}`; the rows are: {}", rows.join(", ")));
    }
    if view.scatter.is_some() && rows.len() < 2 {
        return Err("--scatter needs two rows".into());
    }
    Ok(())
}
