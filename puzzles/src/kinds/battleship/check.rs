//! The rules of Battleship, checked without the engine.

use super::{Battleship, Piece, SHIP, WATER, symbol_at};
use crate::prelude::*;

pub fn faults(puzzle: &Battleship, position: &Position) -> Vec<String> {
    let position = &position.over(&puzzle.revealed.map(|piece| piece.map(Piece::symbol)));
    let mut faults = Vec::new();
    for (pos, piece) in puzzle.revealed.known() {
        if !piece.may_be_at(position, pos) {
            faults.push(format!("{pos} is revealed as {}", piece.name()));
        }
    }
    for [a, b] in puzzle.size().corner_pairs() {
        if is_ship(position, a) && is_ship(position, b) {
            faults.push(format!("ships touch or bend at {a} and {b}"));
        }
    }
    faults.extend(puzzle.markers.check(position));
    faults.extend(fleet_faults(&puzzle.fleet, position));
    faults
}

fn fleet_faults(fleet: &[usize], position: &Position) -> Vec<String> {
    let longest = fleet.first().copied().unwrap_or(0);
    let mut missing = fleet.to_vec();
    let mut faults = Vec::new();
    for Ship { bow, length, is_whole } in position.size().cells().filter_map(|pos| Ship::starting_at(position, pos)) {
        // A ship that may still grow is wrong only once it is longer than any.
        if !is_whole && length <= longest {
            continue;
        }
        if let Some(found) = missing.iter().position(|&wanted| wanted == length) {
            missing.remove(found);
        } else {
            faults.push(format!("the ship of length {length} at {bow} is not in the fleet, or one too many"));
        }
    }
    if position.values().iter().all(Option::is_some) {
        faults.extend(missing.iter().map(|length| format!("the fleet lacks a ship of length {length}")));
    }
    faults
}

/// The length of each ship of an answer, longest first.
pub fn fleet_of(answer: &Position) -> Vec<usize> {
    let ships = answer.size().cells().filter_map(|pos| Ship::starting_at(answer, pos));
    let mut lengths: Vec<usize> = ships.map(|ship| ship.length).collect();
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    lengths
}

/// A straight run of ship cells.
struct Ship {
    /// Its top or left end.
    bow: Pos,
    length: usize,
    /// Whether water keeps it from growing.
    is_whole: bool,
}

impl Ship {
    fn starting_at(position: &Position, bow: Pos) -> Option<Ship> {
        let [left, right, above, _] = bow.sides();
        if !is_ship(position, bow) || is_ship(position, left) || is_ship(position, above) {
            return None;
        }
        let is_lying = is_ship(position, right);
        let cell = |along: isize| if is_lying { bow.step(along, 0) } else { bow.step(0, along) };
        let length = (0..).take_while(|&along| is_ship(position, cell(along))).count();
        let is_whole = if length == 1 {
            bow.sides().into_iter().all(|side| is_water(position, side))
        } else {
            is_water(position, cell(-1)) && is_water(position, cell(length as isize))
        };
        Some(Ship { bow, length, is_whole })
    }
}

fn is_ship(position: &Position, pos: Pos) -> bool {
    symbol_at(position, pos) == Some(SHIP)
}

fn is_water(position: &Position, pos: Pos) -> bool {
    symbol_at(position, pos) == Some(WATER)
}
