//! The usual techniques past singles, as redundant rules, and their words.

use super::variants::{houses, innies};
use crate::Grade;
use crate::genre::*;
use crate::text::list;

const BOX_LINE: Rule = Rule::new("box-line").graded(Grade::Medium);
const SETS: Rule = Rule::new("pairs and larger sets").graded(Grade::Medium);

/// A set is put into words if it, or the rest of its house, has at most so many cells.
const LARGEST_SET: usize = 4;

/// The name of one of the [`houses`].
fn house_name(board: &Board, index: usize) -> String {
    let side = board.size().width;
    format!("{} {}", ["row", "column", "box"][index / side], index % side + 1)
}

/// Each box with each row or column that crosses it, by their places among the houses.
fn crossings(houses: &[Vec<Pos>]) -> Vec<[usize; 2]> {
    let lines = houses.len() / 3 * 2;
    let pairs = (lines..houses.len()).flat_map(|a_box| (0..lines).map(move |line| [a_box, line]));
    pairs.filter(|&[a_box, line]| houses[a_box].iter().any(|pos| houses[line].contains(pos))).collect()
}

/// The cells of one house that are not in another.
fn outside<'a>(house: &'a [Pos], other: &'a [Pos]) -> impl Iterator<Item = Pos> + 'a {
    house.iter().copied().filter(|pos| !other.contains(pos))
}

pub fn post(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    innies::post(board, vars, rules)?;
    if rules.clues_are_fixed() {
        return Ok(());
    }
    let (houses, numbers, cells) = (houses(board), board.symbols(), &vars.cells);
    // A number lies in the rest of a box just if it lies in the rest of a line that crosses it.
    for [a_box, line] in crossings(&houses) {
        for &number in &numbers {
            let [in_box, in_line] = [(a_box, line), (line, a_box)].map(|(house, other)| {
                rules.any(outside(&houses[house], &houses[other]).map(|pos| cells[pos].is(number)))
            });
            let mut rule = rules.rule(BOX_LINE);
            rule.implies(in_box, in_line);
            rule.implies(in_line, in_box);
        }
    }
    for house in &houses {
        rules.rule(SETS).all_different_by_matching::<Symbol>(house.iter().map(|&pos| &cells[pos]));
    }
    Ok(())
}

/// Why a deduction by one of these holds.
pub fn reason(board: &Board, deduction: &Deduction) -> Option<String> {
    let Some(rule) = deduction.rule.filter(|rule| [BOX_LINE, SETS].contains(rule)) else {
        return innies::reason(board, deduction);
    };
    let houses = houses(board);
    let change = &deduction.changes[0];
    let (pos, number) = (change.pos, *change.lost.iter().find(|&&number| deduction.could_be(change.pos, number))?);
    match rule {
        BOX_LINE => {
            let mut pairs = crossings(&houses).into_iter().flat_map(|[a, b]| [[a, b], [b, a]]);
            let [confined, within] = pairs.find(|&[confined, within]| {
                outside(&houses[within], &houses[confined]).any(|cell| cell == pos)
                    && outside(&houses[confined], &houses[within]).all(|cell| !deduction.could_be(cell, number))
            })?;
            Some(format!(
                "the {number} of {} can lie only in {}",
                house_name(board, confined),
                house_name(board, within)
            ))
        }
        SETS => (2..=LARGEST_SET).find_map(|size| {
            let mut around = (0..houses.len()).filter(|&house| houses[house].contains(&pos));
            around.find_map(|house| {
                let words = set_against(board, &houses[house], size, (pos, number), deduction)?;
                Some(format!("in {}, {words}", house_name(board, house)))
            })
        }),
        _ => None,
    }
}

/// A naked or a hidden set of this size that keeps `number` out of `pos`.
fn set_against(
    board: &Board,
    house: &[Pos],
    size: usize,
    (pos, number): (Pos, Symbol),
    deduction: &Deduction,
) -> Option<String> {
    let numbers = board.symbols();
    let other_cells: Vec<Pos> = house.iter().copied().filter(|&cell| cell != pos).collect();
    if let Some((cells, taken)) =
        hall_set(&other_cells, &numbers, size, number, |cell, number| deduction.could_be(cell, number))
    {
        return Some(format!("{} take up {} between them", list(cells, "and"), list(taken, "and")));
    }
    let other_numbers: Vec<Symbol> = numbers.iter().copied().filter(|&other| other != number).collect();
    let (numbers, cells) = hall_set(&other_numbers, house, size, pos, |number, cell| deduction.could_be(cell, number))?;
    Some(format!("{} fit only in {}", list(numbers, "and"), list(cells, "and")))
}

/// So many of the `takers` that have only as many `options` between them, with `wanted` among those.
fn hall_set<A: Copy, B: Copy + PartialEq>(
    takers: &[A],
    options: &[B],
    size: usize,
    wanted: B,
    fits: impl Fn(A, B) -> bool,
) -> Option<(Vec<A>, Vec<B>)> {
    // Each set is grown from smaller ones, as indices in rising order.
    let mut sets: Vec<Vec<usize>> = vec![Vec::new()];
    let options_of = |set: &[usize]| -> Vec<B> {
        options.iter().copied().filter(|&option| set.iter().any(|&taker| fits(takers[taker], option))).collect()
    };
    for _ in 0..size {
        let grown = sets.iter().flat_map(|set| {
            let first = set.last().map_or(0, |last| last + 1);
            (first..takers.len()).map(move |taker| [&set[..], &[taker]].concat())
        });
        sets = grown.filter(|set| options_of(set).len() <= size).collect();
    }
    let set = sets.into_iter().find(|set| options_of(set).contains(&wanted))?;
    Some((set.iter().map(|&taker| takers[taker]).collect(), options_of(&set)))
}
