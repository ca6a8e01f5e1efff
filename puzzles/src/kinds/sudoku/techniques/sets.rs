//! Box-line, naked and hidden sets, and fish: one counting argument over different groups.

use super::Sheet;
use crate::engine::State;
use crate::genre::*;
use crate::techniques::{Crossing, Member, Tight, smallest_sets};
use crate::text::list;
use std::ops::RangeInclusive;

const SIZES: RangeInclusive<usize> = 2..=4;
/// By size, from 2.
const NAKED: [&str; 3] = ["naked pair", "naked triple", "naked quad"];
const HIDDEN: [&str; 3] = ["hidden pair", "hidden triple", "hidden quad"];
const FISH: [&str; 3] = ["X-Wing", "Swordfish", "Jellyfish"];

/// The sorts of house, in the order of [`Sheet::houses`].
const SORTS: [&str; 3] = ["row", "column", "box"];
const ROW: usize = 0;
const COLUMN: usize = 1;
const BOX: usize = 2;

fn finding(name: &'static str, why: String, set: Tight) -> Finding {
    Finding { name, why, premises: set.premises, conclusions: set.conclusions }
}

/// "2 and 5", for the indices 1 and 4.
fn counted(indices: &[usize]) -> String {
    list(indices.iter().map(|index| index + 1), "and")
}

/// For each number, its places by two sorts of house.
fn by_number(sheet: &Sheet, sorts: [usize; 2]) -> impl Iterator<Item = Crossing> {
    (0..sheet.side()).map(move |number| {
        let member = |(pos, lits): (Pos, &Vec<Lit>)| Member {
            lit: lits[number],
            groups: sorts.map(|sort| sheet.houses(pos)[sort]),
        };
        Crossing { members: sheet.cells.iter().map(member).collect(), groups: sheet.side(), share: 1 }
    })
}

pub fn box_line(sheet: &Sheet) -> impl Fn(&State) -> Vec<Finding> + use<> {
    let (side, pairs) = (sheet.side(), [[BOX, ROW], [BOX, COLUMN]]);
    let crossings: Vec<Crossing> = pairs.into_iter().flat_map(|sorts| by_number(sheet, sorts)).collect();
    move |state| {
        let tell = |set: Tight| {
            let (number, sorts) = (set.crossing % side + 1, pairs[set.crossing / side].map(|sort| SORTS[sort]));
            let (confined, within) = (counted(&set.takers), counted(&set.givers));
            let why = format!(
                "the {number} of {} {confined} can lie only in {} {within}",
                sorts[set.family],
                sorts[1 - set.family]
            );
            finding("box-line", why, set)
        };
        smallest_sets(&crossings, 1..=1, state).into_iter().map(tell).collect()
    }
}

pub fn in_houses(sheet: &Sheet) -> impl Fn(&State) -> Vec<Finding> + use<> {
    let side = sheet.side();
    let mut houses = vec![Vec::new(); SORTS.len() * side];
    for pos in sheet.cells.size().cells() {
        (0..).zip(sheet.houses(pos)).for_each(|(sort, index)| houses[sort * side + index].push(pos));
    }
    let crossing = |cells: &Vec<Pos>| {
        let of_cell = |at: usize| {
            (0..side).map(move |number| Member { lit: sheet.cells[cells[at]][number], groups: [at, number] })
        };
        Crossing { members: (0..side).flat_map(of_cell).collect(), groups: side, share: 1 }
    };
    let crossings: Vec<Crossing> = houses.iter().map(crossing).collect();
    move |state| {
        let tell = |set: Tight| {
            let house = format!("{} {}", SORTS[set.crossing / side], set.crossing % side + 1);
            let cells = |indices: &[usize]| list(indices.iter().map(|&at| houses[set.crossing][at]), "and");
            let (names, words) = match set.family {
                0 => (NAKED, format!("{} take up {} between them", cells(&set.takers), counted(&set.givers))),
                _ => (HIDDEN, format!("the numbers {} fit only in {}", counted(&set.takers), cells(&set.givers))),
            };
            finding(names[set.takers.len() - SIZES.start()], format!("in {house}, {words}"), set)
        };
        smallest_sets(&crossings, SIZES, state).into_iter().map(tell).collect()
    }
}

pub fn fish(sheet: &Sheet) -> impl Fn(&State) -> Vec<Finding> + use<> {
    let crossings: Vec<Crossing> = by_number(sheet, [ROW, COLUMN]).collect();
    move |state| {
        let tell = |set: Tight| {
            let (number, [base, cover]) = (set.crossing + 1, [set.family, 1 - set.family].map(|sort| SORTS[sort]));
            let why = format!(
                "the {number}s of {base}s {} can lie only in {cover}s {}",
                counted(&set.takers),
                counted(&set.givers)
            );
            finding(FISH[set.takers.len() - SIZES.start()], why, set)
        };
        smallest_sets(&crossings, SIZES, state).into_iter().map(tell).collect()
    }
}
