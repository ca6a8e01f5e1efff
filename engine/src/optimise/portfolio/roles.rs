//! Who does what in a portfolio.

use crate::Strategy::{BranchAndBound, CoreGuided, Greedy, Neighbourhoods, Relaxation};
use crate::branching::heuristics::{Activity, ConflictHistory, LearningRate, Recency};
use crate::{Config, Restarts};

/// The first worker's configuration. Unless it names strategies, those that prove little are left to the others.
pub fn first(config: Config, workers: usize) -> Config {
    if workers > 1 && config.strategies.is_empty() {
        config.with_strategies([BranchAndBound, CoreGuided, Relaxation])
    } else {
        config
    }
}

/// The configuration of a further worker. These are numbered from 1.
pub fn helper(number: usize, seed: u64) -> Config {
    let config = Config::default().with_seed(seed.wrapping_add(number as u64));
    match number % 4 {
        1 => config.with_heuristic(Box::<LearningRate>::default()).with_strategies([
            BranchAndBound,
            Greedy,
            Neighbourhoods,
        ]),
        2 => config
            .with_heuristic(Box::<ConflictHistory>::default())
            .with_restarts(Restarts::Quality)
            .with_strategies([BranchAndBound, CoreGuided]),
        3 => config.with_heuristic(Box::<Recency>::default()).with_strategies([Neighbourhoods]),
        _ => config.with_heuristic(Box::<Activity>::default()),
    }
}
