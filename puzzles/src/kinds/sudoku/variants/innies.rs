//! The rule of 45: each house has a known total, so the sums that nearly fill some houses leave a short one. Its cells
//! are the *innies* and the *outies*.

use super::sums::Equation;
use super::{VARIANTS, peers};
use crate::genre::*;
use crate::kinds::sudoku::BOXES;
use crate::text::{join, list};
use std::collections::BTreeSet;

const INNIES: Rule = Rule::new("innies and outies").graded(Grade::Medium).known_as("innies and outies");

/// The most boxes whose totals are added.
const MOST_BOXES: usize = 4;
/// The most cells in a sum that the search uses. Longer sums cost more than they save.
const MOST_CELLS: usize = 4;
/// The most cells in a sum that a hint uses.
const MOST_CELLS_TOLD: usize = 3;

/// A sum that follows from the total of some houses and from clues.
struct Derived {
    equation: Equation,
    /// The houses in words, and their total.
    area: (String, usize),
    clues: Vec<Clue>,
}

/// The unions of houses to look at, each with its name: neighbouring lines, and one box or several that are connected.
fn areas(board: &Board) -> Vec<(String, Vec<Pos>)> {
    let (size, boxes) = (board.size(), board.rooms(BOXES));
    let mut areas = Vec::new();
    for (noun, line) in [("row", Line::Row as fn(usize) -> Line), ("column", Line::Column)] {
        for (first, last) in (0..size.width).flat_map(|first| (first..size.width).map(move |last| (first, last))) {
            let name =
                if first == last { line(first).to_string() } else { format!("{noun}s {} to {}", first + 1, last + 1) };
            areas.push((name, (first..=last).flat_map(|index| size.line(line(index))).collect()));
        }
    }
    let neighbours = BTreeSet::from_iter(
        boxes.walls().flat_map(|[a, b]| [[a, b], [b, a]]).map(|wall| wall.map(|pos| boxes.number(pos))),
    );
    let mut unions = BTreeSet::from_iter((0..size.width).map(|number| BTreeSet::from([number])));
    for _ in 0..MOST_BOXES {
        for union in &unions {
            let name = format!(
                "{} {}",
                if union.len() == 1 { "box" } else { "boxes" },
                list(union.iter().map(|number| number + 1), "and")
            );
            areas.push((name, size.cells().filter(|&pos| union.contains(&boxes.number(pos))).collect()));
        }
        let grown = unions.iter().flat_map(|union| {
            let beside =
                neighbours.iter().filter(|[inside, outside]| union.contains(inside) && !union.contains(outside));
            beside.map(|&[_, outside]| union.iter().copied().chain([outside]).collect())
        });
        unions = grown.collect();
    }
    areas
}

/// Takes from an equation each of the `known` ones that leaves it shorter. With `only_inside`, that must lie wholly in it.
fn reduce(start: &Equation, size: Size, known: &[(Clue, Equation)], only_inside: bool) -> (Equation, Vec<Clue>) {
    let (mut weights, mut total, mut clues) = (Grid::filled(size, 0), start.total, Vec::new());
    start.terms.iter().for_each(|&(pos, weight)| weights[pos] = weight);
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for ((clue, other), sign) in known.iter().flat_map(|known| [(known, 1), (known, -1)]) {
            let gain: i64 = other
                .terms
                .iter()
                .map(|&(pos, weight)| weights[pos].abs() - (weights[pos] - sign * weight).abs())
                .sum();
            if gain > 0 && (!only_inside || gain == other.terms.len() as i64) {
                other.terms.iter().for_each(|&(pos, weight)| weights[pos] -= sign * weight);
                total -= sign * other.total;
                clues.push(*clue);
                has_changed = true;
            }
        }
    }
    let terms: Vec<(Pos, i64)> =
        weights.iter().map(|(pos, &weight)| (pos, weight)).filter(|&(_, weight)| weight != 0).collect();
    // One equation has one form: its first weight is positive.
    let sign = terms.first().map_or(1, |(_, weight)| weight.signum());
    (
        Equation { terms: terms.into_iter().map(|(pos, weight)| (pos, sign * weight)).collect(), total: sign * total },
        clues,
    )
}

/// The sums of at most so many cells that follow from the houses and the clues.
fn derive(board: &Board, most_cells: usize) -> Vec<Derived> {
    let size = board.size();
    let conditions = VARIANTS.iter().flat_map(|variant| variant.conditions(board));
    let known: Vec<(Clue, Equation)> =
        conditions.filter_map(|(clue, condition)| Some((clue, condition.equation()?))).collect();
    let mut seen = BTreeSet::from_iter(known.iter().map(|(_, equation)| equation.clone()));
    let mut derived = Vec::new();
    for (name, cells) in areas(board) {
        let total = cells.len() * (size.width + 1) / 2;
        let start = Equation::of_total(&cells, total);
        for only_inside in [true, false] {
            let (equation, clues) = reduce(&start, size, &known, only_inside);
            if !clues.is_empty() && equation.terms.len() <= most_cells && seen.insert(equation.clone()) {
                derived.push(Derived { equation, area: (name.clone(), total), clues });
            }
        }
    }
    derived
}

/// Posts the sums that follow: as a technique for hints, or where the clues are fixed, longer ones too.
pub fn post(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    if vars.numbers.is_none() || !(rules.clues_are_fixed() || rules.wants(INNIES.grade)) {
        return Ok(());
    }
    let peers = peers(board, rules.clues_are_fixed());
    let most_cells = if rules.clues_are_fixed() { MOST_CELLS } else { MOST_CELLS_TOLD };
    for Derived { equation, clues, .. } in derive(board, most_cells) {
        rules.check_limits()?;
        if rules.clues_are_fixed() {
            equation.post(&peers, vars, rules)?;
        } else {
            equation.post(&peers, vars, &mut rules.rule_with(INNIES, clues))?;
        }
    }
    Ok(())
}

/// "the total of row 1 is 45, which with the sums there leaves r1c1 + r1c2 = 12"
pub fn reason(board: &Board, deduction: &Deduction) -> Option<String> {
    let change = deduction.changes.first().filter(|_| deduction.rule == Some(INNIES))?;
    let is_used = |derived: &Derived| {
        derived.equation.cells().any(|pos| pos == change.pos)
            && derived.clues.iter().all(|clue| deduction.clues.contains(clue))
    };
    let used = derive(board, MOST_CELLS_TOLD).into_iter().filter(is_used);
    let Derived { equation, area: (area, total), .. } = used.max_by_key(|derived| derived.clues.len())?;
    let term = |&(pos, weight): &(Pos, i64)| match weight {
        1 => format!("+ {pos}"),
        -1 => format!("- {pos}"),
        _ => format!("{weight:+} x {pos}"),
    };
    let sum = join(equation.terms.iter().map(term), " ");
    Some(format!(
        "the total of {area} is {total}, which with the sums there leaves {} = {}",
        sum.trim_start_matches(['+', ' ']),
        equation.total
    ))
}
