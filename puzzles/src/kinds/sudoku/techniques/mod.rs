//! The usual techniques past singles, in the order in which people see them.

mod colouring;
mod sets;
mod wings;

use super::BOXES;
use crate::engine::State;
use crate::genre::*;
use std::sync::Arc;

/// The literals of a Sudoku, and its boxes.
struct Sheet {
    /// The literal of each number of a cell, from 1.
    cells: Grid<Vec<Lit>>,
    boxes: Regions,
}

pub fn add(board: &Board, vars: &Vars, rules: &mut Rules) {
    let numbers = board.symbols();
    let cells = vars.cells.map(|cell| numbers.iter().map(|&number| cell.is(number)).collect());
    let sheet = Arc::new(Sheet { cells, boxes: board.rooms(BOXES) });
    rules.technique(Grade::Medium, sets::box_line(&sheet));
    rules.technique(Grade::Medium, sets::in_houses(&sheet));
    if rules.wants(Grade::Hard) {
        rules.technique(Grade::Hard, sets::fish(&sheet));
        for find in [wings::find, colouring::find] {
            let sheet = Arc::clone(&sheet);
            rules.technique(Grade::Hard, move |state| find(&sheet, state));
        }
    }
}

impl Sheet {
    fn side(&self) -> usize {
        self.cells.size().width
    }

    /// The indices of a cell's row, column and box.
    fn houses(&self, pos: Pos) -> [usize; 3] {
        [pos.y, pos.x, self.boxes.number(pos)]
    }

    fn sees(&self, a: Pos, b: Pos) -> bool {
        a != b && (a.x == b.x || a.y == b.y || self.boxes.number(a) == self.boxes.number(b))
    }

    /// The exclusions of the number with this index from the open cells that see all of some others.
    fn excluded_by(&self, cells: &[Pos], number: usize, state: &State) -> Vec<Lit> {
        let open = self.cells.iter().filter(|(_, lits)| state.value(lits[number]).is_none());
        open.filter(|&(pos, _)| cells.iter().all(|&cell| self.sees(cell, pos))).map(|(_, lits)| !lits[number]).collect()
    }
}
