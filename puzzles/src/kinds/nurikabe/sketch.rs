//! Random Nurikabe: islands raised from the sea, until it has no 2x2 block.

use super::{LAND, Nurikabe, SEA};
use crate::engine::Random;
use crate::prelude::*;

const LARGEST_ISLAND: usize = 7;

/// How often each cell is tried, on average.
const TRIES_PER_CELL: usize = 20;

#[derive(Clone)]
pub struct Chart {
    answer: Position,
    /// An island's number stands in its cell of the highest rank.
    ranks: Grid<usize>,
}

pub fn draw(draft: &mut Draft) -> Result<Chart, DraftError> {
    let size = draft.size;
    let mut chart = Chart {
        answer: Grid::filled(size, Some(SEA)),
        ranks: Grid::from_fn(size, |_| draft.random.below(size.area())),
    };
    for _ in 0..TRIES_PER_CELL * size.area() {
        draft.check_limits()?;
        let pos = size.cell(draft.random.below(size.area()));
        let mut changed = chart.clone();
        changed.flip(pos);
        // Islands grow freely, but shrink or begin only where that leaves the sea no more blocks.
        let grows = changed.answer[pos] == Some(LAND) && size.sides(pos).any(|side| chart.answer[side] == Some(LAND));
        let is_welcome = grows
            || changed.pools() < chart.pools()
            || (changed.answer[pos] == Some(SEA) && changed.pools() == chart.pools());
        if is_welcome && changed.is_sound() {
            chart = changed;
        }
    }
    if chart.pools() == 0 { Ok(chart) } else { Err(DraftError::Again) }
}

impl Chart {
    fn flip(&mut self, pos: Pos) {
        self.answer[pos] = Some(if self.answer[pos] == Some(SEA) { LAND } else { SEA });
    }

    fn islands(&self) -> Vec<Vec<Pos>> {
        Regions::of(&self.answer)
            .iter()
            .filter(|cells| self.answer[cells[0]] == Some(LAND))
            .map(<[Pos]>::to_vec)
            .collect()
    }

    /// How many 2x2 blocks the sea has.
    fn pools(&self) -> usize {
        self.answer.size().blocks().filter(|block| block.iter().all(|&pos| self.answer[pos] == Some(SEA))).count()
    }

    fn is_sound(&self) -> bool {
        self.answer.parted(SEA).is_none() && self.islands().iter().all(|island| island.len() <= LARGEST_ISLAND)
    }
}

impl Sketch for Chart {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        let mut numbers = Grid::filled(self.answer.size(), Numeral::Blank);
        for island in self.islands() {
            if let Some(&seed) = island.iter().max_by_key(|&&pos| self.ranks[pos]) {
                numbers[seed] = Numeral::Is(island.len());
            }
        }
        Box::new(Nurikabe { numbers })
    }

    /// Moves a number within its island, or changes one cell.
    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        if self.answer[near] == Some(LAND) && random.below(2) == 0 {
            let highest = self.ranks.values().iter().max().copied().unwrap_or_default();
            self.ranks[near] = highest + 1;
            return true;
        }
        self.flip(near);
        self.pools() == 0 && self.is_sound()
    }
}
