//! Literals by score, for the heuristics that keep scores.

use super::Branch;
use crate::{Lit, Random, State};

const ABSENT: u32 = u32::MAX;

/// A max-heap of literal indices. It holds every open literal, and perhaps some that are not.
#[derive(Default)]
pub(super) struct Heap {
    scores: Vec<f64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    /// Breaks the first ties; without it they go by the order of declaration.
    noise: Option<Random>,
}

impl Heap {
    pub fn seed(&mut self, seed: u64) {
        self.noise = (seed != 0).then(|| Random::new(seed));
    }

    /// Takes in the literals made since the last call.
    pub fn grow(&mut self, state: &State) {
        for index in self.scores.len()..state.lit_count() {
            let rank = self.noise.as_mut().map_or(index, |noise| noise.below(1 << 30));
            self.scores.push(1e-9 / (rank + 1) as f64);
            self.places.push(ABSENT);
            if state.value(Lit::from_index(index)).is_none() {
                self.insert(index);
            }
        }
    }

    /// The open literal with the highest score.
    pub fn best(&mut self, state: &State) -> Option<Branch> {
        self.grow(state);
        while let Some(&top) = self.heap.first() {
            let lit = Lit::from_index(top as usize);
            if state.value(lit).is_none() {
                return Some(Branch::Lit(lit));
            }
            self.places[top as usize] = ABSENT;
            self.heap.swap_remove(0);
            if !self.heap.is_empty() {
                self.sink(0);
            }
        }
        None
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        if self.places.get(index) == Some(&ABSENT) {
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
