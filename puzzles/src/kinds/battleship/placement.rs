//! Where a ship can lie.

use super::MARKERS;
use crate::genre::*;

/// A ship of some length, so far along a line.
#[derive(Clone, Copy)]
pub struct Placement {
    pub line: Line,
    pub start: usize,
    pub length: usize,
}

impl Placement {
    /// The lines that a ship of this length may lie along. A one-cell ship counts as lying in its row.
    fn lines(size: Size, length: usize) -> impl Iterator<Item = Line> {
        let columns = if length == 1 { 0 } else { size.width };
        (0..size.height).map(Line::Row).chain((0..columns).map(Line::Column))
    }

    /// The places along a line whose cells are all `open`.
    fn along(line: Line, length: usize, open: &Grid<bool>) -> impl Iterator<Item = Placement> {
        let mut run = 0;
        open.line(line).enumerate().filter_map(move |(end, &open)| {
            run = if open { run + 1 } else { 0 };
            (run >= length).then(|| Placement { line, start: end + 1 - length, length })
        })
    }

    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        (self.start..self.start + self.length).map(move |along| self.line.cell(along))
    }

    /// The cells that must be water for the ship to end where it does. They may be off the board.
    fn ends(self) -> impl Iterator<Item = Pos> + Clone {
        let before = self.line.cell(self.start.wrapping_sub(1));
        let after = self.line.cell(self.start + self.length);
        // A one-cell ship ends in its column too.
        let [_, _, above, below] = self.line.cell(self.start).sides();
        let count = if self.length == 1 { 4 } else { 2 };
        [before, after, above, below].into_iter().take(count)
    }
}

/// Each place where a ship of this length may still lie, with a new literal that puts one there.
pub fn post(
    board: &Board,
    rules: &mut Rules,
    ships: &Grid<Lit>,
    length: usize,
) -> Result<Vec<(Placement, Lit)>, Failure> {
    let ship = |pos| ships.get(pos).copied().unwrap_or(Lit::FALSE);
    let open = ships.map(|&ship| rules.state().value(ship) != Some(false));
    let mut places = Vec::with_capacity(64);
    for line in Placement::lines(board.size(), length) {
        let is_too_long = board.number(MARKERS, line).is_some_and(|marker| marker < length);
        if is_too_long && rules.clues_are_fixed() {
            continue;
        }
        for place in Placement::along(line, length, &open) {
            if place.ends().any(|pos| rules.state().holds(ship(pos))) {
                continue;
            }
            let lies_here = rules.bool();
            for pos in place.cells() {
                rules.implies(lies_here, ships[pos]);
            }
            for pos in place.ends() {
                rules.implies(lies_here, !ship(pos));
            }
            if is_too_long {
                rules.clue(board.clue(MARKERS, line)).require(!lies_here);
            }
            if rules.wants(Grade::Easy) {
                leave_room(board, place, lies_here, ships, rules)?;
            }
            places.push((place, lies_here));
        }
    }
    Ok(places)
}

/// A ship lies along a line only if the rest of the line leaves it enough of the marker.
fn leave_room(
    board: &Board,
    place: Placement,
    lies_here: Lit,
    ships: &Grid<Lit>,
    rules: &mut Rules,
) -> Result<(), Failure> {
    let spare = board.number(MARKERS, place.line).and_then(|marker| marker.checked_sub(place.length));
    let Some(spare) = spare.filter(|_| place.length > 1) else { return Ok(()) };
    let rest = board.size().line(place.line).filter(|&pos| place.cells().all(|own| own != pos)).map(|pos| ships[pos]);
    Ok(rules.clue(board.clue(MARKERS, place.line)).when(lies_here).cardinality(rest, 0..=spare)?)
}
