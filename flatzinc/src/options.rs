//! What a caller may ask of a run.

use cpz_engine::{Gap, Limits};

/// MiniZinc's standard flags, and what else shapes a run.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// `-a`: every solution; when optimising, each better one.
    pub all: bool,
    /// `-n`: stop after this many solutions of a satisfaction problem; 0 asks for all.
    pub most: Option<u64>,
    /// `-i`: each better solution.
    pub intermediate: bool,
    /// `-f`: search annotations need not be followed.
    pub free: bool,
    /// `-s`: end with statistics.
    pub statistics: bool,
    /// `-r`: the seed of every random choice.
    pub seed: u64,
    /// `-p`: with more than one, so many workers make a [portfolio](cpz_engine::Portfolio), unless several
    /// solutions of a satisfaction problem are asked for.
    pub workers: usize,
    /// `-t`, an interrupt and the memory. They hold while loading too.
    pub limits: Limits,
    /// `--gap` and `--absolute-gap`: stop optimising this near to the bound.
    pub gap: Gap,
    /// `--explain`: if there is no solution, name a minimal set of constraints that clash, in comments.
    pub explain: bool,
    /// Give the engine the names of the variables, for an [observer](cpz_engine::Observer).
    pub names: bool,
}

impl Options {
    /// Sets [`all`](Options::all).
    #[must_use]
    pub fn with_all(self, all: bool) -> Options {
        Options { all, ..self }
    }

    /// Sets [`most`](Options::most).
    #[must_use]
    pub fn with_most(self, most: impl Into<Option<u64>>) -> Options {
        Options { most: most.into(), ..self }
    }

    /// Sets [`intermediate`](Options::intermediate).
    #[must_use]
    pub fn with_intermediate(self, intermediate: bool) -> Options {
        Options { intermediate, ..self }
    }

    /// Sets [`free`](Options::free).
    #[must_use]
    pub fn with_free(self, free: bool) -> Options {
        Options { free, ..self }
    }

    /// Sets [`statistics`](Options::statistics).
    #[must_use]
    pub fn with_statistics(self, statistics: bool) -> Options {
        Options { statistics, ..self }
    }

    /// Sets [`seed`](Options::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Options {
        Options { seed, ..self }
    }

    /// Sets [`workers`](Options::workers).
    #[must_use]
    pub fn with_workers(self, workers: usize) -> Options {
        Options { workers, ..self }
    }

    /// Sets [`limits`](Options::limits).
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Options {
        Options { limits, ..self }
    }

    /// Sets [`gap`](Options::gap).
    #[must_use]
    pub fn with_gap(self, gap: Gap) -> Options {
        Options { gap, ..self }
    }

    /// Sets [`explain`](Options::explain).
    #[must_use]
    pub fn with_explain(self, explain: bool) -> Options {
        Options { explain, ..self }
    }

    /// Sets [`names`](Options::names).
    #[must_use]
    pub fn with_names(self, names: bool) -> Options {
        Options { names, ..self }
    }

    /// How many solutions of a satisfaction problem to find, or `None` for all.
    pub(crate) fn solution_limit(&self) -> Option<u64> {
        match self.most {
            Some(0) => None,
            Some(most) => Some(most),
            None if self.all => None,
            None => Some(1),
        }
    }
}
