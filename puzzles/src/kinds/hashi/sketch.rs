//! Random Hashi: islands that grow outward from one, and bridges between them.

use super::{Hashi, cells_of};
use crate::engine::Random;
use crate::prelude::*;

/// How often a new island is tried, for each cell.
const TRIES_PER_CELL: usize = 10;

const LONGEST_BRIDGE: usize = 5;

#[derive(Clone)]
pub struct Archipelago {
    /// Each island has a hidden number.
    islands: Grid<Numeral>,
    answer: Position,
}

pub fn draw(draft: &mut Draft) -> Result<Archipelago, DraftError> {
    let size = draft.size;
    let first = size.cell(draft.random.below(size.area()));
    let mut places = vec![first];
    // By an island, or by the bridge that led to one.
    let mut is_taken = Grid::from_fn(size, |pos| pos == first);
    for _ in 0..TRIES_PER_CELL * size.area() {
        let from = places[draft.random.below(places.len())];
        let length = 2 + draft.random.below(LONGEST_BRIDGE - 1) as isize;
        let to = [from.step(-length, 0), from.step(length, 0), from.step(0, -length), from.step(0, length)]
            [draft.random.below(4)];
        if !size.contains(to) || to.sides().iter().any(|side| places.contains(side)) {
            continue;
        }
        let way = cells_of([from.min(to), from.max(to)]);
        if way.iter().all(|&pos| pos == from || !is_taken[pos]) {
            way.into_iter().for_each(|pos| is_taken[pos] = true);
            places.push(to);
        }
    }
    if places.len() == 1 {
        return Err(DraftError::Again);
    }
    let islands = Grid::from_fn(size, |pos| if places.contains(&pos) { Numeral::Hidden } else { Numeral::Blank });
    Ok(Archipelago { answer: draft.fill(&Hashi::new(islands.clone()))?, islands })
}

impl Sketch for Archipelago {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        let mut puzzle = Hashi::new(self.islands.clone());
        let lines = puzzle.centres().lines(&self.answer);
        puzzle.islands.count(|island| lines.at(island).into_iter().flatten().sum());
        Box::new(puzzle)
    }

    /// Changes the bridges of one span.
    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        let blank = Hashi::new(self.islands.clone());
        let around = self.islands.size().around(near);
        let spans: Vec<usize> = around.into_iter().flat_map(|pos| blank.spans_from(pos)).collect();
        let Some(span) = random.pick(&spans) else { return false };
        let before = self.answer.clone();
        let bridges = random.below(3);
        for (segment, _) in blank.span_at.iter().filter(|&(_, at)| at == Some(span)) {
            self.answer[segment.place()] = Some(segment.symbol(bridges));
        }
        self.answer != before && blank.check(&self.answer) == Some(Vec::new())
    }
}
