//! Conflict-history branching (CHB; Liang, Ganesh, Poupart and Czarnecki, 2016).

use super::ranking::{Ranking, step_size};
use super::{Branch, ConflictInfo, Heuristic, Propagation};
use crate::{Lit, State};

/// A propagation that meets no conflict earns this share of the reward.
const REWARD_WITHOUT_CONFLICT: f64 = 0.9;

/// The literal that is propagated soonest after the conflicts that it took part in (CHB).
#[derive(Default)]
pub struct ConflictHistory {
    ranking: Ranking,
    conflicts: u64,
    /// By literal index: the number of the last conflict that it took part in.
    last_conflicts: Vec<Option<u64>>,
}

impl Heuristic for ConflictHistory {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        self.ranking.best(state).map(Branch::Lit)
    }

    fn seed(&mut self, seed: u64) {
        self.ranking.seed(seed);
    }

    fn propagated(&mut self, _: &State, propagation: Propagation) {
        let full_reward = if propagation.has_failed { 1.0 } else { REWARD_WITHOUT_CONFLICT };
        for &lit in propagation.lits {
            // A literal with no history gets no score, or the bounds of a wide integer would be chosen one by one.
            if let Some(&Some(last)) = self.last_conflicts.get(lit.index()) {
                let reward = full_reward / (self.conflicts - last + 1) as f64;
                self.ranking.reward(lit, reward, step_size(self.conflicts));
            }
        }
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.ranking.grow(state);
        self.last_conflicts.resize(state.lit_count(), None);
        self.conflicts += 1;
        for lit in conflict.involved {
            self.last_conflicts[lit.index()] = Some(self.conflicts);
        }
    }

    fn undo(&mut self, lits: &[Lit]) {
        for &lit in lits {
            self.ranking.reopen(lit);
        }
    }
}
