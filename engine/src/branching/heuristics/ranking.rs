//! Open literals by score, for the heuristics that keep scores.

use super::heap::Heap;
use crate::{Lit, Random, State};

/// The step size of a moving average of rewards falls with each conflict, from the first value to the last.
const FIRST_STEP: f64 = 0.4;
const STEP_DECREASE: f64 = 1e-6;
const LAST_STEP: f64 = 0.06;

pub(super) fn step_size(conflicts: u64) -> f64 {
    (FIRST_STEP - STEP_DECREASE * conflicts as f64).max(LAST_STEP)
}

/// Literals by score. Those with a score are in a heap, which holds all the open ones and perhaps some others.
/// Those with no score yet come after them all, and need only a cursor.
#[derive(Default)]
pub(super) struct Ranking {
    /// The indices of literals that have a score.
    pub heap: Heap,
    /// The literal indices in the order of declaration, or shuffled.
    order: Vec<u32>,
    /// By literal index: its place in `order`.
    places: Vec<u32>,
    /// No literal before this in `order` is open and without a score.
    cursor: u32,
    shuffler: Option<Random>,
}

impl Ranking {
    /// Seeds the order of the literals with no score. Seed 0 keeps the order of declaration.
    pub fn seed(&mut self, seed: u64) {
        self.shuffler = (seed != 0).then(|| Random::new(seed));
    }

    /// Takes in the literals made since the last call.
    pub fn grow(&mut self, state: &State) {
        let known = self.order.len();
        let count = state.lit_count();
        if known >= count {
            return;
        }
        self.heap.grow(count);
        self.order.extend(known as u32..count as u32);
        if let Some(shuffler) = &mut self.shuffler {
            shuffler.shuffle(&mut self.order[known..]);
        }
        self.places.resize(count, 0);
        for place in known..count {
            self.places[self.order[place] as usize] = place as u32;
        }
    }

    /// The open literal with the highest score.
    pub fn best(&mut self, state: &State) -> Option<Lit> {
        self.grow(state);
        while let Some(index) = self.heap.top() {
            let lit = Lit::from_index(index);
            if state.value(lit).is_none() {
                return Some(lit);
            }
            self.heap.remove_top();
        }
        while let Some(&index) = self.order.get(self.cursor as usize) {
            let lit = Lit::from_index(index as usize);
            // Branching on a bound that was met by chance would lead through a wide domain step by step.
            if state.value(lit).is_none() && !state.encoding.is_transient(lit) {
                return Some(lit);
            }
            self.cursor += 1;
        }
        None
    }

    /// Moves the score of a literal that has a value by a share `step` of the way to `reward`.
    pub fn reward(&mut self, lit: Lit, reward: f64, step: f64) {
        let index = lit.index();
        self.heap.set_score(index, (1.0 - step) * self.heap.score(index) + step * reward);
    }

    /// Takes note that a literal is open again.
    #[inline]
    pub fn reopen(&mut self, lit: Lit) {
        let index = lit.index();
        if !self.heap.lacks(index) {
            return;
        }
        if self.heap.score(index) == 0.0 {
            self.cursor = self.cursor.min(self.places[index]);
        } else {
            self.heap.insert(index);
        }
    }
}
