//! The choices that shape a search.

use crate::Heuristic;
use crate::branching::heuristics::Activity;

/// How to search. Every configuration finds the same set of solutions.
#[non_exhaustive]
pub struct Config {
    /// What to branch on.
    pub heuristic: Box<dyn Heuristic>,
    /// Which value to try first.
    pub values: ValueOrder,
    /// When to start again from the top.
    pub restarts: Restarts,
    /// A schedule in place of `restarts`: the conflicts in each run. After the last there is no restart.
    pub runs: Option<Box<dyn Iterator<Item = u64> + Send>>,
    /// Whether a conflict is analysed into a clause, or only flips the last decision.
    pub learning: bool,
    /// The ways to optimise, which take turns. Empty, as by default, stands for them all. With learning
    /// off, there is only branch and bound.
    pub strategies: Vec<Strategy>,
    /// How near to the bound a solution must come for optimisation to stop; by default, all the way.
    pub gap: Gap,
    /// Seeds every random choice, and the order in which ties are broken.
    pub seed: u64,
}

impl Default for Config {
    fn default() -> Config {
        Config {
            heuristic: Box::new(Activity::default()),
            values: ValueOrder::default(),
            restarts: Restarts::default(),
            runs: None,
            learning: true,
            strategies: Vec::new(),
            gap: Gap::default(),
            seed: 0,
        }
    }
}

impl Config {
    /// Sets [`heuristic`](Config::heuristic).
    #[must_use]
    pub fn with_heuristic(self, heuristic: Box<dyn Heuristic>) -> Config {
        Config { heuristic, ..self }
    }

    /// Sets [`values`](Config::values).
    #[must_use]
    pub fn with_values(self, values: ValueOrder) -> Config {
        Config { values, ..self }
    }

    /// Sets [`restarts`](Config::restarts).
    #[must_use]
    pub fn with_restarts(self, restarts: Restarts) -> Config {
        Config { restarts, ..self }
    }

    /// Sets [`runs`](Config::runs).
    #[must_use]
    pub fn with_runs(self, runs: impl Iterator<Item = u64> + Send + 'static) -> Config {
        Config { runs: Some(Box::new(runs)), ..self }
    }

    /// Sets [`learning`](Config::learning).
    #[must_use]
    pub fn with_learning(self, learning: bool) -> Config {
        Config { learning, ..self }
    }

    /// Sets [`strategies`](Config::strategies).
    #[must_use]
    pub fn with_strategies(self, strategies: impl IntoIterator<Item = Strategy>) -> Config {
        Config { strategies: strategies.into_iter().collect(), ..self }
    }

    /// Sets [`gap`](Config::gap).
    #[must_use]
    pub fn with_gap(self, gap: Gap) -> Config {
        Config { gap, ..self }
    }

    /// Sets [`seed`](Config::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Config {
        Config { seed, ..self }
    }
}

/// A distance between the best objective and its bound that is small enough. Either part will do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gap {
    /// The distance itself.
    pub absolute: u64,
    /// The distance over the size of the best objective: 0.01 is one per cent.
    pub relative: f64,
}

impl Gap {
    /// Whether to stop short of the optimum.
    pub(crate) fn is_met(self, best: i64, bound: i64) -> bool {
        let distance = best.abs_diff(bound);
        distance > 0 && (distance <= self.absolute || distance as f64 <= self.relative * best.unsigned_abs() as f64)
    }
}

/// Which value of a variable to try first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The variable's target phase, from the longest trail without a conflict or from the best solution;
    /// failing that its saved phase, the value that it had last.
    #[default]
    Saved,
    /// False, or the first or least value.
    Lowest,
    /// True, or the last or greatest value.
    Highest,
    /// A value chosen at random.
    Random,
}

impl ValueOrder {
    /// Each order with its name, the default first.
    pub const NAMED: &[(&str, ValueOrder)] =
        &[("saved", Self::Saved), ("lowest", Self::Lowest), ("highest", Self::Highest), ("random", Self::Random)];
}

/// When to drop the decisions and branch afresh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Restarts {
    /// Restart after 1, 1, 2, 1, 1, 2, 4, ... times 50 conflicts.
    #[default]
    Luby,
    /// Restart after 50 conflicts, then half as many again each time.
    Geometric,
    /// Restart when the LBD of recent clauses is higher than usual, as in Glucose. With learning off, as `Luby`.
    Quality,
    /// Never restart.
    None,
}

impl Restarts {
    /// 1, 1, 2, 1, 1, 2, 4 and so on, for a schedule of [your own](Config::runs).
    pub fn luby_sequence() -> impl Iterator<Item = u64> {
        (1..).map(super::restarts::luby)
    }

    /// Each policy with its name, the default first.
    pub const NAMED: &[(&str, Restarts)] =
        &[("luby", Self::Luby), ("geometric", Self::Geometric), ("quality", Self::Quality), ("none", Self::None)];
}

/// A way to optimise. If no strategy of a [`Config`] can prove the optimum, branch and bound joins them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Asks for ever better solutions, with the configured heuristic and restarts.
    BranchAndBound,
    /// Branch and bound that tries each term of a linear objective at its best first.
    Greedy,
    /// Large-neighbourhood search: keeps most of the best solution, and searches the rest. It proves little.
    Neighbourhoods,
    /// Assumes that each term of a linear objective is at its best, and raises the bound by what goes wrong.
    CoreGuided,
    /// Branch and cut on a linear relaxation, whose bounds are explained exactly.
    Relaxation,
    /// Moves one variable at a time to mend the violated constraints, in a model of clauses and sums. It proves nothing.
    LocalSearch,
}

impl Strategy {
    /// Each strategy with its name.
    pub const NAMED: &[(&str, Strategy)] = &[
        ("branch-and-bound", Self::BranchAndBound),
        ("local-search", Self::LocalSearch),
        ("greedy", Self::Greedy),
        ("neighbourhoods", Self::Neighbourhoods),
        ("core-guided", Self::CoreGuided),
        ("relaxation", Self::Relaxation),
    ];
}
