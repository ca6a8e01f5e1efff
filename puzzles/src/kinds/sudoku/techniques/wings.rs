//! XY-Wing and XYZ-Wing: whatever a *pivot* holds, it or one of two *pincers* that it sees has a certain number.

use super::Sheet;
use crate::engine::State;
use crate::genre::*;

/// A cell with a bit for each of its open numbers.
type Cell = (Pos, u32);

pub fn find(sheet: &Sheet, state: &State) -> Vec<Finding> {
    let open =
        |lits: &[Lit]| (0..).zip(lits).fold(0, |set, (at, &lit)| set | u32::from(state.value(lit).is_none()) << at);
    let cells: Vec<Cell> = sheet.cells.iter().map(|(pos, lits)| (pos, open(lits))).collect();
    let with_count = |count| cells.iter().copied().filter(move |(_, numbers)| numbers.count_ones() == count);
    let pairs: Vec<Cell> = with_count(2).collect();
    let mut findings = Vec::new();
    for pivot in with_count(2).chain(with_count(3)) {
        let pincers: Vec<Cell> = pairs.iter().copied().filter(|&(pos, _)| sheet.sees(pivot.0, pos)).collect();
        for (at, &first) in pincers.iter().enumerate() {
            findings.extend(pincers[at + 1..].iter().filter_map(|&second| wing(sheet, [pivot, first, second], state)));
        }
    }
    findings
}

fn wing(sheet: &Sheet, cells: [Cell; 3], state: &State) -> Option<Finding> {
    let [(pivot, in_pivot), (first, in_first), (second, in_second)] = cells;
    let shared = in_first & in_second;
    if shared.count_ones() != 1 || in_pivot | shared != in_first | in_second {
        return None;
    }
    let is_in_pivot = in_pivot & shared != 0;
    let holders = if is_in_pivot { &[pivot, first, second][..] } else { &[first, second] };
    let conclusions =
        Some(sheet.excluded_by(holders, shared.ilog2() as usize, state)).filter(|lits| !lits.is_empty())?;

    let [x, y, z] = [in_first & !shared, in_second & !shared, shared].map(|bit| bit.ilog2() + 1);
    let (name, cases) = match is_in_pivot {
        true => ("XYZ-Wing", format!("{pivot} is {z} itself, or {x}")),
        false => ("XY-Wing", format!("{pivot} is {x}")),
    };
    let why = format!("either {cases} and {first} is {z}, or it is {y} and {second} is {z}");
    let premises =
        cells.iter().flat_map(|&(pos, _)| &sheet.cells[pos]).map(|&lit| !lit).filter(|&lit| state.holds(lit));
    Some(Finding { name, why, premises: premises.collect(), conclusions })
}
