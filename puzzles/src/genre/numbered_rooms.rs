//! Drafts of numbered rooms. Random rooms can seldom be numbered, so the rooms grow with their numbers.

use super::{Board, Layer, Reach};
use crate::prelude::*;

/// How many cells are numbered for each of the board's, before the draft is given up.
const STEPS_PER_CELL: usize = 300;
/// The range of the chance that is added to the cost of a step, so that the same few do not repeat.
const NOISE: usize = 3;

impl Draft<'_> {
    /// Puts random rooms of up to `largest` cells on a board, and returns a numbering in which no number is within
    /// `reach` of its like.
    pub fn numbered_rooms(
        &mut self,
        board: &mut Board,
        layer: Layer,
        largest: usize,
        reach: Reach,
    ) -> Result<Position, DraftError> {
        let size = self.size;
        let reaches: Vec<_> = (0..=largest).map(reach).collect();
        // The cells of each room, in the order of their numbers; and each cell's room and number.
        let mut rooms: Vec<Vec<Pos>> = Vec::new();
        let mut cells: Grid<Option<(usize, usize)>> = Grid::filled(size, None);
        let mut free: Vec<Pos> = size.cells().collect();
        for _ in 0..STEPS_PER_CELL * size.area() {
            if free.is_empty() {
                board.set_rooms(layer, &Regions::of(&cells.map(|cell| cell.map(|(room, _)| room))));
                return Ok(cells.map(|cell| cell.map(|(_, number)| Symbol::Number(number as u32))));
            }
            let pos = free.swap_remove(self.random.below(free.len()));
            let beside = size.sides(pos).filter_map(|side| cells[side]).map(|(room, _)| (room, rooms[room].len() + 1));
            let rivals = |number: usize| {
                let near = reaches[number].iter().map(move |&(dx, dy)| pos.step(dx, dy));
                near.filter_map(|near| *cells.get(near)?).filter(|&(_, other)| other == number).collect::<Vec<_>>()
            };
            // The cell joins a room or begins one, and the rooms of its rivals shrink to below that number.
            let options = self.shuffled(beside.filter(|&(_, number)| number <= largest).chain([(rooms.len(), 1)]));
            let mut cost = |&(_, number): &(usize, usize)| {
                let lost: usize = rivals(number).iter().map(|&(room, _)| rooms[room].len() + 1 - number).sum();
                2 * lost + usize::from(number == 1) + self.random.below(NOISE)
            };
            let (room, number) = options.into_iter().min_by_key(&mut cost).ok_or(DraftError::Again)?;
            for (rival, _) in rivals(number) {
                for lost in rooms[rival].split_off(number - 1) {
                    cells[lost] = None;
                    free.push(lost);
                }
            }
            rooms.resize(rooms.len().max(room + 1), Vec::new());
            rooms[room].push(pos);
            cells[pos] = Some((room, number));
        }
        Err(DraftError::Again)
    }
}
