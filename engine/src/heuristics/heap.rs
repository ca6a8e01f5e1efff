//! Literals by score, for the heuristics that keep scores.

use super::Branch;
use crate::{Lit, Random, State};

const ABSENT: u32 = u32::MAX;

/// A max-heap of the literals that have a score. It holds the open ones, and perhaps some others.
/// Those with no score yet come after them all, and need only a cursor.
#[derive(Default)]
pub(super) struct Heap {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    /// The literals in the order of declaration, or shuffled; and each one's place in that.
    order: Vec<u32>,
    ranks: Vec<u32>,
    /// No literal before this in the order is open and without a score.
    cursor: u32,
    noise: Option<Random>,
}

impl Heap {
    pub fn seed(&mut self, seed: u64) {
        self.noise = (seed != 0).then(|| Random::new(seed));
    }

    /// Takes in the literals made since the last call.
    pub fn grow(&mut self, state: &State) {
        let (known, count) = (self.scores.len(), state.lit_count());
        if known < count {
            self.scores.resize(count, 0.0);
            self.places.resize(count, ABSENT);
            self.ranks.resize(count, 0);
            self.order.extend(known as u32..count as u32);
            self.noise.iter_mut().for_each(|noise| noise.shuffle(&mut self.order[known..]));
            (known..count).for_each(|rank| self.ranks[self.order[rank] as usize] = rank as u32);
        }
    }

    /// The open literal with the highest score.
    pub fn best(&mut self, state: &State) -> Option<Branch> {
        self.grow(state);
        let open = |index: u32| Some(Lit::from_index(index as usize)).filter(|&lit| state.value(lit).is_none());
        while let Some(&top) = self.heap.first() {
            if let Some(lit) = open(top) {
                return Some(Branch::Lit(lit));
            }
            self.places[top as usize] = ABSENT;
            self.heap.swap_remove(0);
            if !self.heap.is_empty() {
                self.sink(0);
            }
        }
        loop {
            if let Some(lit) = open(*self.order.get(self.cursor as usize)?) {
                return Some(Branch::Lit(lit));
            }
            self.cursor += 1;
        }
    }

    /// Takes note that a literal is open again.
    #[inline]
    pub fn insert(&mut self, index: usize) {
        if self.places.get(index) != Some(&ABSENT) {
        } else if self.scores[index] == 0.0 {
            self.cursor = self.cursor.min(self.ranks[index]);
        } else {
            self.heap.push(index as u32);
            self.rise(self.heap.len() - 1);
        }
    }

    pub fn score(&self, index: usize) -> f64 {
        self.scores[index]
    }

    #[inline]
    pub fn set(&mut self, index: usize, score: f64) {
        let old = std::mem::replace(&mut self.scores[index], score);
        match self.places[index] {
            ABSENT => {}
            place if score > old => self.rise(place as usize),
            place => self.sink(place as usize),
        }
    }

    pub fn scale(&mut self, factor: f64) {
        self.scores.iter_mut().for_each(|score| *score *= factor);
    }

    fn rise(&mut self, mut place: usize) {
        let item = self.heap[place];
        while place > 0 && self.scores[self.heap[(place - 1) / 2] as usize] < self.scores[item as usize] {
            self.put(place, self.heap[(place - 1) / 2]);
            place = (place - 1) / 2;
        }
        self.put(place, item);
    }

    fn sink(&mut self, mut place: usize) {
        let item = self.heap[place];
        while let Some(&left) = self.heap.get(2 * place + 1) {
            let right = *self.heap.get(2 * place + 2).unwrap_or(&left);
            let child = 2 * place + 1 + usize::from(self.scores[right as usize] > self.scores[left as usize]);
            if self.scores[self.heap[child] as usize] <= self.scores[item as usize] {
                break;
            }
            self.put(place, self.heap[child]);
            place = child;
        }
        self.put(place, item);
    }

    fn put(&mut self, place: usize, item: u32) {
        self.heap[place] = item;
        self.places[item as usize] = place as u32;
    }
}
