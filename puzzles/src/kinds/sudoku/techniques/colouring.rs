//! Colouring: where a number has just two places in each of some houses, it alternates along them. So of two cells an
//! odd number of such *pairs* apart, one has it.

use super::Sheet;
use crate::engine::State;
use crate::genre::*;
use crate::text::list;

/// The most cells that are coloured for one deduction.
const MOST_CELLS: usize = 6;

/// The two places of a number in a house.
struct Pair {
    cells: [Pos; 2],
    /// The sort of house, and its index.
    house: (usize, usize),
}

pub fn find(sheet: &Sheet, state: &State) -> Vec<Finding> {
    let mut findings = Vec::new();
    for number in 0..sheet.side() {
        let pairs = pairs(sheet, number, state);
        // Each path is its cells, and the pairs between them.
        let ways = |pair: &'_ Pair| [pair.cells, [pair.cells[1], pair.cells[0]]];
        let mut paths: Vec<(Vec<Pos>, Vec<&Pair>)> =
            pairs.iter().flat_map(|pair| ways(pair).map(|cells| (cells.into(), vec![pair]))).collect();
        for length in 3..=MOST_CELLS {
            let mut longer = Vec::new();
            for (cells, used) in &paths {
                for (pair, [from, to]) in pairs.iter().flat_map(|pair| ways(pair).map(|way| (pair, way))) {
                    if cells.last() == Some(&from) && !cells.contains(&to) {
                        longer.push(([&cells[..], &[to]].concat(), [&used[..], &[pair]].concat()));
                    }
                }
            }
            paths = longer;
            let ends_differ = paths.iter().filter(|(cells, _)| length % 2 == 0 && cells[0] < cells[length - 1]);
            findings.extend(ends_differ.filter_map(|(cells, used)| finding(sheet, number, cells, used, state)));
        }
    }
    findings.sort_by_key(|finding| finding.premises.len());
    findings
}

/// Two cells that are a pair in two houses come once.
fn pairs(sheet: &Sheet, number: usize, state: &State) -> Vec<Pair> {
    let open: Vec<Pos> =
        sheet.cells.size().cells().filter(|&pos| state.value(sheet.cells[pos][number]).is_none()).collect();
    let mut pairs: Vec<Pair> = Vec::new();
    for house @ (sort, index) in (0..3).flat_map(|sort| (0..sheet.side()).map(move |index| (sort, index))) {
        let mut places = open.iter().copied().filter(|&pos| sheet.houses(pos)[sort] == index);
        if let (Some(first), Some(second), None) = (places.next(), places.next(), places.next())
            && pairs.iter().all(|pair| pair.cells != [first, second])
        {
            pairs.push(Pair { cells: [first, second], house });
        }
    }
    pairs
}

fn finding(sheet: &Sheet, number: usize, cells: &[Pos], pairs: &[&Pair], state: &State) -> Option<Finding> {
    let ends @ [first, last] = [cells[0], cells[cells.len() - 1]];
    let conclusions = Some(sheet.excluded_by(&ends, number, state)).filter(|lits| !lits.is_empty())?;
    let is_in_a_house =
        |pos: Pos| pairs.iter().any(|&&Pair { house: (sort, index), .. }| sheet.houses(pos)[sort] == index);
    let others = sheet.cells.iter().filter(|&(pos, _)| is_in_a_house(pos)).map(|(_, lits)| !lits[number]);
    let why = format!(
        "the {0} alternates along {1}, as each step is between its only two places in a house; {first} or {last} is {0}",
        number + 1,
        list(cells, "and")
    );
    Some(Finding { name: "colouring", why, premises: others.filter(|&lit| state.holds(lit)).collect(), conclusions })
}
