//! VSIDS, with MiniSat's exponential bumps.

use super::integers::IntegerRanking;
use super::ranking::Ranking;
use super::{Branch, ConflictInfo, Heuristic};
use crate::{Lit, State};

const DECAY: f64 = 0.93;

/// Once the bump passes this, it and all the scores are scaled down.
const RESCALE_ABOVE: f64 = 1e100;
const RESCALE_FACTOR: f64 = 1e-100;

/// The literal most involved in recent conflicts (VSIDS); once every literal has a value, the
/// wide integer most involved in them.
pub struct Activity {
    ranking: Ranking,
    integers: IntegerRanking,
    /// What a conflict adds to a score. It grows with each conflict, which is cheaper than decaying every score.
    bump: f64,
}

impl Default for Activity {
    fn default() -> Activity {
        Activity { ranking: Ranking::default(), integers: IntegerRanking::default(), bump: 1.0 }
    }
}

impl Heuristic for Activity {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        self.ranking.best(state).map(Branch::Lit).or_else(|| self.integers.best(state).map(Branch::Variable))
    }

    fn seed(&mut self, seed: u64) {
        self.ranking.seed(seed);
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.ranking.grow(state);
        let heap = &mut self.ranking.heap;
        for lit in conflict.involved {
            heap.set_score(lit.index(), heap.score(lit.index()) + self.bump);
        }
        self.integers.bump(conflict.involved, self.bump, state);
        self.bump /= DECAY;
        if self.bump > RESCALE_ABOVE {
            heap.scale_scores(RESCALE_FACTOR);
            self.integers.heap.scale_scores(RESCALE_FACTOR);
            self.bump *= RESCALE_FACTOR;
        }
    }

    fn undo(&mut self, lits: &[Lit]) {
        self.integers.undo();
        for &lit in lits {
            self.ranking.reopen(lit);
        }
    }
}
