//! The rules of Magnets as constraints.

use super::{FILLINGS, MINUS, Magnets, PLUS, WOOD, implied};
use crate::prelude::*;

pub fn post(puzzle: &Magnets, rules: &mut Rules) -> Result<Cells, Failure> {
    let size = puzzle.size();

    // Each region is a magnet, either way round, or wood.
    let mut cells = Grid::from_fn(size, |_| Var::constant(WOOD));
    for [a, b] in puzzle.regions() {
        [cells[a], cells[b]] = rules.table_vars(&FILLINGS);
    }

    // A given pole is a clue, so even one in no region needs a variable.
    for (pos, pole) in puzzle.given.known().filter(|&(_, symbol)| symbol != WOOD) {
        if puzzle.partner[pos].is_none() {
            cells[pos] = rules.var([PLUS, MINUS, WOOD]);
        }
        rules.given(pos, cells[pos].is(pole));
    }

    let [plus, minus, wood] = [PLUS, MINUS, WOOD].map(|symbol| cells.is(symbol));
    let neighbours = size.side_pairs().filter(|&[a, b]| puzzle.partner[a] != Some(b));
    rules
        .rule("equal poles never touch")
        .no_adjacent(neighbours.flat_map(|[a, b]| [[plus[a], plus[b]], [minus[a], minus[b]]]));

    for (hints, pole) in [(&puzzle.plus, plus), (&puzzle.minus, minus)] {
        for (line, count) in hints.iter() {
            // A magnet that lies along the line counts once, whichever way round it is.
            let by_magnets = size.line(line).filter_map(|pos| match puzzle.partner[pos] {
                Some(other) if line.contains(other) => (pos < other).then_some(!wood[pos]),
                _ => Some(pole[pos]),
            });
            rules.rule_with(implied::ALONG, [hints.clue(line)]).cardinality(by_magnets, count..=count)?;
            if !rules.clues_are_fixed() {
                rules.clue(hints.clue(line)).sum(pole.line(line).copied(), Eq, count as i64)?;
            }
        }
    }

    implied::post(puzzle, rules, &cells)?;
    Ok(cells)
}
