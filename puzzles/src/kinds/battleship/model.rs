//! The rules of Battleship as constraints: a literal for each cell, and one for each place where a ship may lie.

use super::placement::{self, Placement};
use super::{Battleship, FLEET, Piece, SHIP, WATER, shadows};
use crate::prelude::*;
use smallvec::SmallVec;
use std::iter::zip;

pub const IN_A_SHIP: Rule = Rule::new("every ship cell is part of a ship of the fleet");

pub fn post(puzzle: &Battleship, rules: &mut Rules) -> Result<Cells, Failure> {
    let size = puzzle.size();
    let cells = Grid::from_fn(size, |_| Var::either(rules.bool(), SHIP, WATER));
    let ships = cells.is(SHIP);

    // A revealed piece tells of its own cell and, if it has a shape, of its neighbours.
    let off_board = Var::constant(WATER);
    for (pos, piece) in puzzle.revealed.known() {
        let mut clue = rules.clue(Clue::cell(pos));
        let around = Piece::around(pos).map(|pos| cells.get(pos).unwrap_or(&off_board));
        match piece {
            Piece::Water | Piece::Ship => clue.require(cells[pos].is(piece.symbol())),
            Piece::Middle => clue.table(around, piece.looks())?,
            _ => zip(around, piece.looks().flatten()).for_each(|(cell, symbol)| clue.require(cell.is(symbol))),
        }
    }
    puzzle.markers.post(rules, &cells)?;
    let fleet = Total::new("the fleet", [FLEET], puzzle.fleet.iter().copied());
    rules.agree("ship cells", puzzle.markers.totals(size).chain([fleet]));

    rules
        .rule("ships neither bend nor touch at a corner")
        .no_adjacent(size.corner_pairs().map(|[a, b]| [ships[a], ships[b]]));

    // The placed ships are the fleet.
    let mut placed = Vec::new();
    for (length, count) in puzzle.classes() {
        rules.check_limits()?;
        let places = placement::post(puzzle, rules, &ships, length);
        rules.clue(FLEET).cardinality(places.iter().map(|&(_, lies_here)| lies_here), count..=count)?;
        placed.extend(places);
    }

    for (pos, covers) in covering(size, &placed).iter() {
        rules.rule(IN_A_SHIP.at(pos)).clause(covers.iter().copied().chain([!ships[pos]]));
    }

    rules.count_by(placed.iter().map(|&(_, lies_here)| lies_here));
    if rules.clues_are_fixed() {
        placed.iter().for_each(|&(_, lies_here)| rules.always_prefer(lies_here));
        shadows::post(puzzle, rules, &placed)?;
    }
    Ok(cells)
}

/// For each cell, the literals of the placements that cover it.
fn covering(size: Size, placed: &[(Placement, Lit)]) -> Grid<SmallVec<[Lit; 24]>> {
    let mut covering = Grid::filled(size, SmallVec::new());
    for &(place, lies_here) in placed {
        for pos in place.cells() {
            covering[pos].push(lies_here);
        }
    }
    covering
}
