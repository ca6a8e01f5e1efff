//! Who does what in a portfolio. The first worker has the caller's configuration.

use crate::Strategy::{BranchAndBound, CoreGuided, Greedy, LocalSearch, Neighbourhoods};
use crate::branching::heuristics::{Activity, ConflictHistory, LearningRate, Recency};
use crate::{Config, Restarts};

/// The configuration of a further worker. These are numbered from 1.
pub fn helper(number: usize, seed: u64) -> Config {
    let config = Config::default().with_seed(seed.wrapping_add(number as u64));
    match number % 4 {
        1 => config.with_heuristic(Box::<LearningRate>::default()).with_strategies([
            BranchAndBound,
            LocalSearch,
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
