//! Lines that may yet be doubled. A player draws a double bridge as a single one first, and that is no mistake.

use cpz_puzzles::{Fault, Place, Pos, Position, Puzzle, Segment, Symbol};

/// The symbol that the single line at a place would become if it were drawn again.
pub fn doubled(puzzle: &dyn Puzzle, position: &Position, place: Pos) -> Option<Symbol> {
    let double = puzzle.lattice()?.segment_at(place)?.symbol(2);
    (position[place]?.lines() == 1 && puzzle.symbols().contains(&double)).then_some(double)
}

/// Whether a fault at a node goes away once some of the node's single lines are doubled.
pub fn mends(puzzle: &dyn Puzzle, position: &Position, fault: &Fault) -> bool {
    let (Some(lattice), Some(&Place::Cell(cell))) = (puzzle.lattice(), fault.places.first()) else { return false };
    let mut position = position.clone();
    let neighbours = cell.sides().into_iter().filter(|&neighbour| lattice.nodes().contains(neighbour));
    for side in neighbours.map(|neighbour| Segment::new(cell, neighbour).place()) {
        let Some(double) = doubled(puzzle, &position, side) else { continue };
        position[side] = Some(double);
        let faults = puzzle.faults(&position).unwrap_or_default();
        if !faults.iter().any(|other| other.law == fault.law && other.places.first() == fault.places.first()) {
            return true;
        }
    }
    false
}
