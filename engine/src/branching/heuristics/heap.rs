//! A binary max-heap of indices by score, in which a score can change.

const ABSENT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Heap {
    /// The score of each index, in the heap or not.
    scores: Vec<f64>,
    /// By index: its place in `nodes`, or `ABSENT`.
    places: Vec<u32>,
    /// The indices in heap order: none scores higher than its parent.
    nodes: Vec<u32>,
}

impl Heap {
    /// Makes room for the indices below `count`. New ones score 0, and are not in the heap.
    pub fn grow(&mut self, count: usize) {
        self.scores.resize(count, 0.0);
        self.places.resize(count, ABSENT);
    }

    /// Whether there is room for the index, and it is not in the heap.
    #[inline]
    pub fn lacks(&self, index: usize) -> bool {
        self.places.get(index) == Some(&ABSENT)
    }

    #[inline]
    pub fn insert(&mut self, index: usize) {
        debug_assert!(self.lacks(index));
        self.nodes.push(index as u32);
        self.sift_up(self.nodes.len() - 1);
    }

    #[inline]
    pub fn top(&self) -> Option<usize> {
        self.nodes.first().map(|&index| index as usize)
    }

    pub fn remove_top(&mut self) {
        let top = self.nodes.swap_remove(0);
        self.places[top as usize] = ABSENT;
        if !self.nodes.is_empty() {
            self.sift_down(0);
        }
    }

    #[inline]
    pub fn score(&self, index: usize) -> f64 {
        self.scores[index]
    }

    #[inline]
    pub fn set_score(&mut self, index: usize, score: f64) {
        let old = std::mem::replace(&mut self.scores[index], score);
        match self.places[index] {
            ABSENT => {}
            place if score > old => self.sift_up(place as usize),
            place => self.sift_down(place as usize),
        }
    }

    pub fn scale_scores(&mut self, factor: f64) {
        for score in &mut self.scores {
            *score *= factor;
        }
    }

    fn score_at(&self, place: usize) -> f64 {
        self.scores[self.nodes[place] as usize]
    }

    fn sift_up(&mut self, mut place: usize) {
        let node = self.nodes[place];
        let score = self.score_at(place);
        while place > 0 {
            let parent = (place - 1) / 2;
            if self.score_at(parent) >= score {
                break;
            }
            self.put(place, self.nodes[parent]);
            place = parent;
        }
        self.put(place, node);
    }

    fn sift_down(&mut self, mut place: usize) {
        let node = self.nodes[place];
        let score = self.score_at(place);
        while 2 * place + 1 < self.nodes.len() {
            let left = 2 * place + 1;
            let right = (left + 1).min(self.nodes.len() - 1);
            let child = if self.score_at(right) > self.score_at(left) { right } else { left };
            if self.score_at(child) <= score {
                break;
            }
            self.put(place, self.nodes[child]);
            place = child;
        }
        self.put(place, node);
    }

    fn put(&mut self, place: usize, node: u32) {
        self.nodes[place] = node;
        self.places[node as usize] = place as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Random;

    #[test]
    fn the_top_has_the_highest_score_through_any_changes() {
        const COUNT: usize = 30;
        let mut heap = Heap::default();
        heap.grow(COUNT);
        let mut members: Vec<usize> = Vec::new();
        let mut scores = [0.0; COUNT];
        let mut random = Random::new(0);
        for _ in 0..5000 {
            let index = random.below(COUNT);
            assert_eq!(heap.lacks(index), !members.contains(&index));
            match (random.below(8), heap.top()) {
                (0, _) => {
                    heap.scale_scores(0.5);
                    scores = scores.map(|score| score * 0.5);
                }
                (1 | 2, Some(top)) => {
                    heap.remove_top();
                    members.retain(|&member| member != top);
                }
                (3..=5, _) if heap.lacks(index) => {
                    heap.insert(index);
                    members.push(index);
                }
                _ => {
                    scores[index] = random.below(50) as f64;
                    heap.set_score(index, scores[index]);
                }
            }
            let highest = members.iter().map(|&member| scores[member]).reduce(f64::max);
            assert_eq!(heap.top().map(|top| heap.score(top)), highest);
        }
    }
}
