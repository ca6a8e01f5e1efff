//! From the options of a search to a configuration of the engine.

use crate::args::Search;
use crate::engine::heuristics::Maker;
use crate::engine::{Config, Restarts, Strategy, ValueOrder};
use crate::puzzles::Registry;

/// In place of a heuristic's name: the search that a FlatZinc file asks for.
pub const ANNOTATIONS: &str = "annotations";

/// One way to search. What it leaves open stays as the model has it.
#[derive(Clone)]
pub struct Choice {
    pub heuristic: Option<Maker>,
    pub values: Option<ValueOrder>,
    pub restarts: Option<Restarts>,
    pub learning: bool,
    pub strategies: Vec<Strategy>,
}

impl Choice {
    /// Of a list, as `bench` takes, it has the first.
    pub fn of(search: &Search, registry: &Registry) -> Choice {
        let named = |wanted: &String| registry.heuristics().iter().find(|(name, _)| name == wanted);
        Choice {
            heuristic: search.heuristic.first().and_then(named).map(|&(_, make)| make),
            values: search.values.first().copied(),
            restarts: search.restarts.first().copied(),
            learning: !search.no_learning,
            strategies: search.strategies.clone(),
        }
    }

    pub fn apply_to(&self, mut config: Config) -> Config {
        if let Some(make) = self.heuristic {
            // A model's own restarts were meant for its own heuristic.
            config = Config::default().with_seed(config.seed).with_gap(config.gap).with_heuristic(make());
            config.strategies = vec![Strategy::BranchAndBound];
        }
        if !self.strategies.is_empty() {
            config.strategies.clone_from(&self.strategies);
        }
        if let Some(values) = self.values {
            config.values = values;
        }
        if let Some(restarts) = self.restarts {
            config.restarts = restarts;
            config.runs = None;
        }
        config.with_learning(self.learning)
    }
}

/// Refuses lists of choices.
pub fn check_single(search: &Search) -> Result<(), String> {
    if search.heuristic.len() > 1 || search.values.len() > 1 || search.restarts.len() > 1 {
        return Err("only `bench` takes more than one heuristic, value order or restart policy".into());
    }
    Ok(())
}
