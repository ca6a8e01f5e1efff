//! The assignment that the search steers towards: the best solution, or the nearest miss.

use crate::int::Base;
use crate::{Int, Lit, State};

/// The restarts after which a shorter run of literals may replace the nearest miss.
const MEMORY: u32 = 8;

#[derive(Default)]
pub(super) struct Guide {
    /// By literal index.
    lits: Vec<Option<bool>>,
    /// By side; only for a solution.
    bounds: Vec<i64>,
    pub is_solution: bool,
    /// The most literals that have stood without a conflict.
    longest: usize,
    restarts: u32,
}

impl Guide {
    fn remember(&mut self, state: &State, length: usize) {
        self.lits.resize(state.lit_count(), None);
        state.trail()[..length].iter().for_each(|lit| self.lits[lit.index()] = Some(lit.is_positive()));
    }

    pub fn note_solution(&mut self, state: &State) {
        self.remember(state, state.trail().len());
        self.bounds = state.bounds.sides().map(|side| state.bounds.lower(side)).collect();
        self.is_solution = true;
    }

    pub fn note_dead_end(&mut self, state: &State) {
        let length = state.trail().len() - state.above(state.level() - 1).len();
        if length > self.longest {
            self.longest = length;
            self.remember(state, length);
        }
    }

    pub fn note_restart(&mut self) {
        self.restarts = (self.restarts + 1) % MEMORY;
        if self.restarts == 0 {
            self.longest = 0;
        }
    }

    /// The value of a positive literal, even of a bound made since the solution.
    pub fn value(&self, lit: Lit, state: &State) -> Option<bool> {
        self.lits.get(lit.index()).copied().flatten().or_else(|| {
            let bound = state.bounds.meaning(lit)?;
            Some(*self.bounds.get(bound.side.index())? >= bound.value)
        })
    }

    pub fn int(&self, x: Int) -> Option<i64> {
        let Base::Side(side) = x.base else { return None };
        Some(self.bounds.get(side.index())? + x.offset)
    }

    /// Lets go of a near miss, which is no guide to further solutions.
    pub fn forget(&mut self) {
        self.lits.clear();
    }
}
