//! Random Hitori: a Latin square, in which each shaded cell repeats a number of its lines.

use super::{Hitori, SHADED, UNSHADED};
use crate::engine::Random;
use crate::prelude::*;

#[derive(Clone)]
pub struct Square {
    answer: Position,
    numbers: Grid<usize>,
}

pub fn draw(draft: &mut Draft) -> Result<Square, DraftError> {
    let size = draft.size;
    // No further cell can be shaded, or that would be a second answer.
    let mut answer = Grid::filled(size, Some(UNSHADED));
    let mut cells: Vec<Pos> = size.cells().collect();
    draft.random.shuffle(&mut cells);
    for pos in cells {
        answer[pos] = Some(SHADED);
        if size.sides(pos).any(|side| answer[side] == Some(SHADED)) || answer.parted(UNSHADED).is_some() {
            answer[pos] = Some(UNSHADED);
        }
    }

    let side = size.width.max(size.height);
    let [rows, columns, symbols] = [(); 3].map(|()| {
        let mut order: Vec<usize> = (0..side).collect();
        draft.random.shuffle(&mut order);
        order
    });
    let numbers = Grid::from_fn(size, |pos| 1 + symbols[(rows[pos.y] + columns[pos.x]) % side]);
    let mut square = Square { answer, numbers };
    for pos in size.cells() {
        square.repeat_a_number(pos, &mut draft.random);
    }
    Ok(square)
}

impl Square {
    /// Returns false unless the cell is shaded.
    fn repeat_a_number(&mut self, pos: Pos, random: &mut Random) -> bool {
        let size = self.numbers.size();
        let in_sight = size.line(Line::Row(pos.y)).chain(size.line(Line::Column(pos.x)));
        let unshaded: Vec<Pos> = in_sight.filter(|&other| self.answer[other] == Some(UNSHADED)).collect();
        let Some(twin) = random.pick(&unshaded).filter(|_| self.answer[pos] == Some(SHADED)) else { return false };
        self.numbers[pos] = self.numbers[twin];
        true
    }
}

impl Sketch for Square {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(Hitori { numbers: self.numbers.map(|&number| Numeral::Is(number)) })
    }

    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        let around = self.numbers.size().around(near);
        random.pick(&around).is_some_and(|pos| self.repeat_a_number(pos, random))
    }
}
