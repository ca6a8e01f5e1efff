use super::placement::Placement;
use super::{Battleship, FLEET, Piece, SHIP, WATER, shadows};
use crate::prelude::*;

pub fn post(puzzle: &Battleship, rules: &mut Rules) -> Result<Cells, Error> {
    let (size, markers, sea) = (puzzle.size(), &puzzle.markers, Var::constant(WATER));
    let cells = Grid::from_fn(size, |_| Var::either(rules.bool(), SHIP, WATER));
    let ships = cells.is(SHIP);
    let ship = |pos| ships.get(pos).copied().unwrap_or(Lit::FALSE);
    for (pos, piece) in puzzle.revealed.known() {
        let mut clue = rules.clue(Clue::cell(pos));
        match piece {
            Piece::Water | Piece::Ship => clue.require(cells[pos].is(piece.symbol())),
            _ => clue.table(Piece::around(pos).map(|pos| cells.get(pos).unwrap_or(&sea)), piece.looks())?,
        }
    }
    markers.post(rules, &cells)?;
    rules.no_adjacent(size.corner_pairs().map(|pair| pair.map(ship)));

    // A literal for each place where a ship may still lie.
    let mut placed = Vec::new();
    for (length, count) in puzzle.classes() {
        let first = placed.len();
        for line in Placement::lines(size, length) {
            let is_too_long = markers.get(line).is_some_and(|marker| marker < length);
            if is_too_long && rules.clues_are_fixed() {
                continue;
            }
            for place in Placement::along(size, line, length) {
                let needs = place.cells().map(ship).chain(place.ends().map(|pos| !ship(pos)));
                if needs.clone().all(|lit| rules.state().value(lit) != Some(false)) {
                    let lies_here = rules.bool();
                    needs.for_each(|lit| rules.clause([!lies_here, lit]));
                    if is_too_long {
                        rules.clue(markers.clue(line)).require(!lies_here);
                    }
                    placed.push((place, lies_here));
                }
            }
        }
        rules.clue(FLEET).sum(placed[first..].iter().map(|place| place.1), Eq, count as i64)?;
    }
    // Every ship cell belongs to one of them.
    let mut covering = Grid::filled(size, Vec::new());
    for &(place, lies_here) in &placed {
        place.cells().for_each(|pos| covering[pos].push(lies_here));
    }
    covering.iter().for_each(|(pos, covers)| rules.clause(covers.iter().copied().chain([!ship(pos)])));

    if rules.clues_are_fixed() {
        shadows::post(puzzle, rules, &placed)?;
    }
    rules.count_by(placed.iter().map(|place| place.1));
    Ok(cells)
}
