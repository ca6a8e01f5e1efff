//! Redundant constraints on the fleet's shadows.
//!
//! Seen from the side, a ship is just its length, its direction and its first row, and those alone
//! must add up to the row markers; likewise for columns. What the search learns about how many ships
//! cast a shadow holds for all their placements at once.

use super::Battleship;
use super::placement::Placement;
use crate::prelude::*;
use std::ops::Range;

pub fn post(puzzle: &Battleship, rules: &mut Rules, placed: &[(Placement, Lit)]) -> Result<(), Error> {
    let markers = &puzzle.markers;
    for (axis, given) in [(Line::Row as fn(usize) -> Line, &markers.rows), (Line::Column, &markers.columns)] {
        let mut totals = vec![Vec::new(); given.len()];
        // By first line: the ships that lie along it, then those that cross it.
        let mut casters = vec![Vec::new(); 2 * given.len()];
        for (length, count) in puzzle.classes() {
            for &(place, lit) in placed.iter().filter(|place| place.0.length == length) {
                let is_along = place.line == axis(place.line.index());
                let casters = &mut casters[if is_along { 2 * place.line.index() } else { 2 * place.start + 1 }];
                casters.extend((rules.state().value(lit) != Some(false)).then_some(lit));
            }
            let mut ships = Vec::new();
            for (at, casters) in casters.iter_mut().enumerate().filter(|casters| !casters.1.is_empty()) {
                let (lines, depth): (Range<usize>, _) =
                    if at % 2 == 0 { (at / 2..at / 2 + 1, length) } else { (at / 2..at / 2 + length, 1) };
                let most = given[lines.clone()].iter().flatten().map(|marker| marker / depth).fold(count, usize::min);
                let first = ships.len();
                count_in_unary(rules, casters, most, &mut ships)?;
                lines.for_each(|line| totals[line].extend(ships[first..].iter().map(|&ship| (depth as i64, ship))));
                casters.clear();
            }
            rules.sum(ships, Eq, count as i64)?;
        }
        for (total, marker) in totals.into_iter().zip(given) {
            marker.map_or(Ok(()), |marker| rules.sum(total, Eq, marker as i64))?;
        }
    }
    Ok(())
}

/// Adds to `out` a literal for each of "one or more of `lits` hold", "two or more", up to `most`.
fn count_in_unary(rules: &mut Rules, lits: &[Lit], most: usize, out: &mut Vec<Lit>) -> Result<(), Error> {
    if lits.len() == 1 {
        out.extend(lits);
        return Ok(());
    }
    let (first, most) = (out.len(), most.clamp(1, lits.len()));
    out.push(rules.any(lits.iter().copied()));
    for fewer in first..first + most - 1 {
        let more = rules.bool();
        rules.clause([!more, out[fewer]]);
        out.push(more);
    }
    match most {
        1 => rules.sum(lits.iter().copied(), Le, 1),
        _ => rules.sum(lits.iter().copied().chain(out[first..].iter().map(|&lit| !lit)), Eq, most as i64),
    }
}
