use super::{FILLINGS, MINUS, Magnets, PLUS, WOOD};
use crate::prelude::*;

pub fn post(puzzle: &Magnets, rules: &mut Rules) -> Result<Cells, Error> {
    let size = puzzle.size();
    let mut cells = Grid::from_fn(size, |_| Var::constant(WOOD));
    for [a, b] in puzzle.regions() {
        [cells[a], cells[b]] = rules.table_vars(&FILLINGS);
    }
    for (pos, pole) in puzzle.given.known().filter(|given| given.1 != WOOD) {
        if puzzle.partner[pos].is_none() {
            cells[pos] = rules.var([PLUS, MINUS, WOOD]);
        }
        rules.given(pos, cells[pos].is(pole));
    }
    let wood = cells.is(WOOD);
    for hints in &puzzle.hints {
        let pole = cells.is(hints.symbol);
        let apart = size.side_pairs().filter(|&[a, b]| puzzle.partner[a] != Some(b));
        rules.no_adjacent(apart.map(|[a, b]| [pole[a], pole[b]]));
        for (line, count) in hints.iter() {
            // A magnet that lies along the line counts once, whichever way round it is.
            let terms = size.line(line).filter_map(|pos| match puzzle.partner[pos] {
                Some(other) if line.contains(other) => (pos < other).then_some(!wood[pos]),
                _ => Some(pole[pos]),
            });
            rules.clue(hints.clue(line)).sum(terms, Eq, count as i64)?;
        }
    }
    if rules.clues_are_fixed() {
        balance(puzzle, rules, &cells, (0..size.height).map(Line::Row))?;
        balance(puzzle, rules, &cells, (0..size.width).map(Line::Column))?;
    }
    Ok(cells)
}

/// Redundant: whole magnets cancel, so the surplus of `+` in the first so many lines lies in the
/// magnets that reach into the next line.
fn balance(
    puzzle: &Magnets,
    rules: &mut Rules,
    cells: &Cells,
    lines: impl Iterator<Item = Line> + Clone,
) -> Result<(), Error> {
    let (size, [plus, minus]) = (puzzle.size(), &puzzle.hints);
    let mut surplus = 0;
    for (line, next) in lines.clone().zip(lines.skip(1)) {
        let (Some(plus), Some(minus)) = (plus.get(line), minus.get(line)) else { break };
        let loose = |pole| {
            size.line(line).filter(|&pos| puzzle.partner[pos].is_none() && puzzle.given[pos] == Some(pole)).count()
        };
        surplus += (plus.min(Size::LIMIT) + loose(MINUS)) as i64 - (minus.min(Size::LIMIT) + loose(PLUS)) as i64;
        let reaching = size.line(line).filter(|&pos| puzzle.partner[pos].is_some_and(|other| next.contains(other)));
        let terms = reaching.clone().flat_map(|pos| [cells[pos].is(PLUS), !cells[pos].is(MINUS)]);
        rules.sum(terms, Eq, surplus + reaching.count() as i64)?;
    }
    Ok(())
}
