//! Redundant constraints: some that speed up the search, and some that people see at a glance.

use super::{MINUS, Magnets, PLUS, WOOD};
use crate::Grade;
use crate::prelude::*;

pub const REST_IS_WOOD: Rule = Rule::new("what a line's two hints leave is wood");
const SURPLUS: Rule = Rule::new("only an odd stretch of poles has more of one")
    .forcing("{place} has all its wood, and only its odd stretches can make up the difference between its hints");
pub const ALONG: Rule = Rule::new("a magnet along a line gives it one of each pole").graded(Grade::Medium);
const CROWDED: Rule = Rule::new("two neighbours hold at most one of a pole").graded(Grade::Medium);

pub fn post(puzzle: &Magnets, rules: &mut Rules, cells: &Cells) -> Result<(), Failure> {
    let size = puzzle.size();
    rules.agree("+ poles", puzzle.plus.totals(size));
    rules.agree("- poles", puzzle.minus.totals(size));
    if rules.clues_are_fixed() {
        balance(puzzle, rules, cells, (0..size.height).map(Line::Row))?;
        balance(puzzle, rules, cells, (0..size.width).map(Line::Column))?;
    } else {
        for line in size.lines() {
            rest_is_wood(puzzle, rules, cells, line)?;
            surplus(puzzle, rules, cells, line)?;
            crowded_line(&puzzle.plus, rules, cells, line)?;
            crowded_line(&puzzle.minus, rules, cells, line)?;
        }
    }
    Ok(())
}

/// Whole magnets cancel, so the surplus of `+` in the first so many lines lies in the
/// magnets that reach into the next line.
fn balance(
    puzzle: &Magnets,
    rules: &mut Rules,
    cells: &Cells,
    lines: impl Iterator<Item = Line> + Clone,
) -> Result<(), Failure> {
    let size = puzzle.size();
    // How many of a pole the regions have in a line, if its hint is given. The cap keeps the sum small.
    let in_regions = |hints: &Tallies, line| {
        let hint = hints.get(line)?.min(Size::LIMIT);
        let loose = size.line(line).filter(|&pos| puzzle.is_loose(pos, hints.symbol)).count();
        Some(hint as i64 - loose as i64)
    };
    let mut surplus = 0;
    for (line, next) in lines.clone().zip(lines.skip(1)) {
        let Some(plus) = in_regions(&puzzle.plus, line) else { break };
        let Some(minus) = in_regions(&puzzle.minus, line) else { break };
        surplus += plus - minus;
        // Each cell that reaches over counts one more than its charge: 2 for `+`, 1 for wood, 0 for `-`.
        let reaching = size.line(line).filter(|&pos| puzzle.partner[pos].is_some_and(|other| next.contains(other)));
        let terms = reaching.clone().flat_map(|pos| [cells[pos].is(PLUS), !cells[pos].is(MINUS)]);
        rules.sum(terms, Eq, surplus + reaching.count() as i64)?;
    }
    Ok(())
}

/// The two hints of a line leave the rest to wood.
fn rest_is_wood(puzzle: &Magnets, rules: &mut Rules, cells: &Cells, line: Line) -> Result<(), Failure> {
    if let (Some(plus), Some(minus)) = (puzzle.plus.get(line), puzzle.minus.get(line)) {
        let poles = cells.line(line).map(|cell| !cell.is(WOOD));
        let count = (plus as i64).saturating_add(minus as i64);
        rules.rule_with(REST_IS_WOOD, [puzzle.plus.clue(line), puzzle.minus.clue(line)]).sum(poles, Eq, count)?;
    }
    Ok(())
}

/// Once a line has all its wood, its poles alternate in a way that makes up the difference between its hints.
fn surplus(puzzle: &Magnets, rules: &mut Rules, cells: &Cells, line: Line) -> Result<(), Failure> {
    const SYMBOLS: [Symbol; 3] = [WOOD, PLUS, MINUS];
    let (Some(plus), Some(minus)) = (puzzle.plus.get(line), puzzle.minus.get(line)) else { return Ok(()) };
    let wood = puzzle.size().line(line).len().checked_sub(plus.saturating_add(minus));
    let Some(wood) = wood.filter(|_| plus != minus) else { return Ok(()) };
    let has_its_wood = rules.reify(cells.line(line).map(|cell| cell.is(WOOD)), Ge, wood as i64)?;

    // A state is the surplus of `+` so far, counted from `Size::LIMIT`, and the last symbol.
    let state = |surplus: usize, last: usize| surplus * SYMBOLS.len() + last;
    let next = |from: usize, symbol| {
        let (surplus, last) = (from / SYMBOLS.len(), SYMBOLS[from % SYMBOLS.len()]);
        match symbol {
            WOOD => Some(state(surplus, 0)),
            _ if symbol == last => None,
            PLUS => Some(state(surplus + 1, 1)),
            _ => Some(state(surplus - 1, 2)),
        }
    };
    let accepts = |state: usize| state / SYMBOLS.len() + minus == Size::LIMIT + plus;
    let clues = [puzzle.plus.clue(line), puzzle.minus.clue(line)];
    rules.rule_with(SURPLUS.at(line), clues).when(has_its_wood).regular(
        cells.line(line),
        state(Size::LIMIT, 0),
        next,
        accepts,
    );
    Ok(())
}

/// Two neighbours hold at most one of a pole, which tells where a line is nearly full of it.
fn crowded_line(hints: &Tallies, rules: &mut Rules, cells: &Cells, line: Line) -> Result<(), Failure> {
    let poles: Vec<Lit> = cells.line(line).map(|cell| cell.is(hints.symbol)).collect();
    let Some(count) = hints.get(line).filter(|&count| count >= poles.len() / 2) else { return Ok(()) };
    // The cells pair up from the first, or from the second.
    for start in [0, 1] {
        let (unpaired, paired) = poles.split_at(start);
        let groups = paired.chunks(2).chain([unpaired]);
        let has_pole: Vec<Lit> = groups.map(|group| rules.any(group.iter().copied())).collect();
        rules.rule_with(CROWDED, [hints.clue(line)]).sum(has_pole, Eq, count as i64)?;
    }
    Ok(())
}
