//! Random Tents: tents with their trees, pitched wherever they still fit.

use super::{TENT, Tents};
use crate::engine::Random;
use crate::prelude::*;

#[derive(Clone)]
pub struct Camp {
    size: Size,
    /// Each tent with its tree.
    pairs: Vec<[Pos; 2]>,
}

pub fn draw(draft: &mut Draft) -> Result<Camp, DraftError> {
    let mut camp = Camp { size: draft.size, pairs: Vec::new() };
    camp.fill(&mut draft.random);
    Ok(camp)
}

impl Camp {
    fn fill(&mut self, random: &mut Random) {
        let mut is_taken = Grid::filled(self.size, false);
        let mut is_by_tent = Grid::filled(self.size, false);
        let mut places: Vec<[Pos; 2]> = self.size.side_pairs().flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        random.shuffle(&mut places);
        // Those that stand already come first, and so are pitched again.
        for [tent, tree] in std::mem::take(&mut self.pairs).into_iter().chain(places) {
            if !is_taken[tent] && !is_taken[tree] && !is_by_tent[tent] {
                self.pairs.push([tent, tree]);
                (is_taken[tent], is_taken[tree]) = (true, true);
                self.size.around(tent).into_iter().for_each(|pos| is_by_tent[pos] = true);
            }
        }
    }
}

impl Sketch for Camp {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        let mut trees = Grid::filled(self.size, false);
        let mut answer = Grid::filled(self.size, None);
        for &[tent, tree] in &self.pairs {
            answer[tent] = Some(TENT);
            trees[tree] = true;
        }
        let mut puzzle = Tents::new(trees, Vec::new(), Vec::new());
        puzzle.counts.count(&answer);
        Box::new(puzzle)
    }

    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        self.pairs.retain(|pair| !pair.iter().any(|&pos| pos == near || pos.touches(near)));
        self.fill(random);
        true
    }
}
