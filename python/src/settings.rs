//! The parameters of a `CpSolver`, as the engine takes them.

use crate::guest::deadline;
use cpz_engine::heuristics::Script;
use cpz_engine::{Config, Gap, Limits};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::num::NonZero;

/// The number of `FIXED_SEARCH`.
const FIXED_SEARCH: u8 = 1;

/// The number of workers is limited to that of the cores, but no lower than this.
const LEAST_WORKER_LIMIT: usize = 4;

/// The attributes of a `SatParameters`.
#[derive(FromPyObject)]
pub struct Parameters {
    max_time_in_seconds: f64,
    max_number_of_conflicts: u64,
    max_memory_in_mb: u64,
    absolute_gap_limit: f64,
    relative_gap_limit: f64,
    random_seed: i64,
    num_workers: usize,
    search_branching: u8,
    pub enumerate_all_solutions: bool,
    pub fix_variables_to_their_hinted_value: bool,
}

/// The parameters that are fixed once a solver of the engine has been made.
#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    seed: u64,
    gap: Gap,
    is_fixed_search: bool,
}

impl Parameters {
    /// The limits of a search that begins now.
    pub fn limits(&self) -> PyResult<Limits> {
        Ok(Limits::default()
            .with_deadline(deadline(self.max_time_in_seconds)?)
            .with_conflicts(self.max_number_of_conflicts)
            .with_memory(self.max_memory_in_mb.saturating_mul(1 << 20)))
    }

    pub fn style(&self) -> PyResult<Style> {
        if !(self.absolute_gap_limit >= 0.0 && self.relative_gap_limit >= 0.0) {
            return Err(PyValueError::new_err("absolute_gap_limit and relative_gap_limit must be 0 or more"));
        }
        Ok(Style {
            seed: self.random_seed as u64,
            gap: Gap { absolute: self.absolute_gap_limit as u64, relative: self.relative_gap_limit },
            is_fixed_search: self.search_branching == FIXED_SEARCH,
        })
    }

    /// How many workers to start. More than there are cores would only slow each other.
    pub fn workers(&self) -> usize {
        match self.num_workers {
            0 | 1 => 1,
            wanted => wanted.min(std::thread::available_parallelism().map_or(1, NonZero::get).max(LEAST_WORKER_LIMIT)),
        }
    }
}

impl Style {
    pub fn config(self, script: Option<Script>) -> Config {
        let config = Config::default().with_seed(self.seed).with_gap(self.gap);
        match script {
            Some(script) if self.is_fixed_search => script.alone(config),
            Some(script) => script.in_turns(config),
            None => config,
        }
    }
}
