//! Redundant constraints: some that speed up the search, and some that people see at a glance.

use super::{MINUS, Magnets, PLUS, WOOD};
use crate::Grade;
use crate::prelude::*;
use smallvec::SmallVec;

pub const REST_IS_WOOD: Rule = Rule::new("what a line's two hints leave is wood");
const SURPLUS: Rule = Rule::new("only an odd stretch of poles has more of one")
    .forcing("{place} has all its wood, and only its odd stretches can make up the difference between its hints");
pub const ALONG: Rule = Rule::new("a magnet along a line gives it one of each pole").graded(Grade::Medium);
const CROWDED: Rule = Rule::new("two neighbours hold at most one of a pole").graded(Grade::Medium);

/// On a board of fewer cells, the search is too short to repay the literals of [`paired_poles`].
const LARGE_BOARD: usize = 150;

pub fn post(puzzle: &Magnets, rules: &mut Rules, cells: &Cells) -> Result<(), Failure> {
    let size = puzzle.size();
    rules.agree("+ poles", puzzle.plus.totals(size));
    rules.agree("- poles", puzzle.minus.totals(size));
    if rules.clues_are_fixed() {
        for line in size.lines() {
            enough_magnets(puzzle, rules, cells, line)?;
        }
        balance(puzzle, rules, cells, (0..size.height).map(Line::Row))?;
        balance(puzzle, rules, cells, (0..size.width).map(Line::Column))?;
        if size.area() >= LARGE_BOARD {
            for line in size.lines() {
                paired_poles(puzzle, &puzzle.plus, rules, cells, line)?;
                paired_poles(puzzle, &puzzle.minus, rules, cells, line)?;
            }
        }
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

/// Whole magnets cancel, so the surplus of `+` in a band of lines lies in the magnets that reach out of it.
/// A band is any prefix of a run of lines that have both hints.
fn balance(
    puzzle: &Magnets,
    rules: &mut Rules,
    cells: &Cells,
    lines: impl Iterator<Item = Line>,
) -> Result<(), Failure> {
    let size = puzzle.size();
    // How many of a pole the regions have in a line, if its hint is given. The cap keeps the sum small.
    let in_regions = |hints: &Tallies, line| {
        let hint = hints.get(line)?.min(Size::LIMIT);
        let loose = size.line(line).filter(|&pos| puzzle.is_loose(pos, hints.symbol)).count();
        Some(hint as i64 - loose as i64)
    };
    // The regions that reach out of the band, each by its cell in it.
    let mut reaching: Vec<Pos> = Vec::new();
    let mut surplus = 0;
    for line in lines {
        let (Some(plus), Some(minus)) = (in_regions(&puzzle.plus, line), in_regions(&puzzle.minus, line)) else {
            reaching.clear();
            surplus = 0;
            continue;
        };
        surplus += plus - minus;
        // A region that reached into this line now lies within the band.
        let is_new =
            |pos: &Pos| puzzle.partner[*pos].is_some_and(|other| !line.contains(other) && !reaching.contains(&other));
        let new: SmallVec<[Pos; 16]> = size.line(line).filter(is_new).collect();
        reaching.retain(|&pos| puzzle.partner[pos].is_some_and(|other| !line.contains(other)));
        reaching.extend(new);
        // Each cell that reaches out counts one more than its charge: 2 for `+`, 1 for wood, 0 for `-`.
        let terms = reaching.iter().flat_map(|&pos| [cells[pos].is(PLUS), !cells[pos].is(MINUS)]);
        let total = usize::try_from(surplus + reaching.len() as i64).unwrap_or(usize::MAX);
        rules.cardinality(terms, total..=total)?;
    }
    Ok(())
}

/// The two hints of a line leave only so much wood, of which a region along the line is two cells.
fn enough_magnets(puzzle: &Magnets, rules: &mut Rules, cells: &Cells, line: Line) -> Result<(), Failure> {
    let (Some(plus), Some(minus)) = (puzzle.plus.get(line), puzzle.minus.get(line)) else { return Ok(()) };
    let magnets = puzzle.size().line(line).filter_map(|pos| match puzzle.partner[pos] {
        Some(other) if line.contains(other) => (pos < other).then(|| (2, !cells[pos].is(WOOD))),
        _ => Some((1, !cells[pos].is(WOOD))),
    });
    Ok(rules.cardinality(magnets, plus.saturating_add(minus)..=usize::MAX)?)
}

/// Two neighbours hold at most one of a pole, so a hint needs that many pairs of its line to have one.
fn paired_poles(
    puzzle: &Magnets,
    hints: &Tallies,
    rules: &mut Rules,
    cells: &Cells,
    line: Line,
) -> Result<(), Failure> {
    let Some(count) = hints.get(line) else { return Ok(()) };
    let is_along = |pos: Pos| puzzle.partner[pos].is_some_and(|other| line.contains(other));
    let places: Vec<Pos> = puzzle.size().line(line).collect();
    let mut has_pole = Vec::new();
    for stretch in places.chunk_by(|&a, &b| is_along(a) == is_along(b)) {
        for pair in stretch.chunks(2) {
            let poles = pair.iter().map(|&pos| cells[pos].is(hints.symbol));
            has_pole.push(if is_along(pair[0]) { !cells[pair[0]].is(WOOD) } else { rules.any(poles) });
        }
    }
    Ok(rules.cardinality(has_pole, count..=usize::MAX)?)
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
