//! Variable move-to-front (VMTF).

use super::{Branch, ConflictInfo, Heuristic};
use crate::{Lit, Random, State};

/// What a literal that moves leaves behind. It is the index of the true literal, which is never open.
const GAP: u32 = 0;

/// The literal that was in a conflict last (VMTF).
#[derive(Default)]
pub struct Recency {
    /// Literal indices and gaps, the most recent last.
    queue: Vec<u32>,
    /// By literal index: its place in `queue`.
    places: Vec<u32>,
    /// No literal from this place on is open.
    open_end: usize,
    /// Literal indices on their way to the end of the queue.
    moving: Vec<u32>,
    seed: u64,
}

impl Recency {
    /// Takes in the literals made since the last call, so that the first declared is chosen first.
    fn grow(&mut self, state: &State) {
        if self.places.len() < state.lit_count() {
            self.moving.extend((self.places.len() as u32..state.lit_count() as u32).rev());
            self.places.resize(state.lit_count(), 0);
            if self.seed != 0 {
                Random::new(self.seed).shuffle(&mut self.moving);
            }
            self.append_moving();
            self.open_end = self.queue.len();
        }
    }

    fn append_moving(&mut self) {
        for index in self.moving.drain(..) {
            self.places[index as usize] = self.queue.len() as u32;
            self.queue.push(index);
        }
    }

    fn close_gaps(&mut self) {
        self.moving.extend(self.queue.drain(..).filter(|&index| index != GAP));
        self.append_moving();
        self.open_end = self.queue.len();
    }
}

impl Heuristic for Recency {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        self.grow(state);
        let lit = |index: u32| Lit::from_index(index as usize);
        let place = self.queue[..self.open_end].iter().rposition(|&index| state.value(lit(index)).is_none())?;
        self.open_end = place + 1;
        Some(Branch::Lit(lit(self.queue[place])))
    }

    fn seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.grow(state);
        self.moving.extend(conflict.involved.iter().map(|lit| lit.index() as u32));
        // The literals that move keep their order among themselves.
        self.moving.sort_unstable_by_key(|&index| self.places[index as usize]);
        for &index in &self.moving {
            self.queue[self.places[index as usize] as usize] = GAP;
        }
        self.append_moving();
        if self.queue.len() > 2 * self.places.len() {
            self.close_gaps();
        }
    }

    fn undo(&mut self, lits: &[Lit]) {
        for lit in lits {
            if let Some(&place) = self.places.get(lit.index()) {
                self.open_end = self.open_end.max(place as usize + 1);
            }
        }
    }
}
