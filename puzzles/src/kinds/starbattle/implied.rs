//! Redundant constraints, which speed up the search.

use super::{REGIONS, STAR, STARS};
use crate::genre::*;

pub fn post(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    let Some(stars) = board.number(STARS, Place::Board).filter(|_| rules.clues_are_fixed()) else { return Ok(()) };
    let (regions, star) = (board.rooms(REGIONS), vars.cells.is(STAR));
    // A 2x2 block holds at most one star, so a region needs so many blocks that have one.
    for region in regions.iter() {
        let blocks = cover_with_blocks(region);
        let has_star: Vec<Lit> = blocks.iter().map(|block| rules.any(block.iter().map(|&pos| star[pos]))).collect();
        rules.cardinality(has_star, stars..=stars)?;
    }
    for line in board.size().lines().filter(|line| line.index() > 0) {
        leftovers(&regions, stars, rules, &star, line)?;
    }
    Ok(())
}

/// Divides a region, greedily, into few parts that each lie within a 2x2 block.
fn cover_with_blocks(region: &[Pos]) -> Vec<Vec<Pos>> {
    let mut left = region.to_vec();
    let mut parts = Vec::new();
    while let Some(&first) = left.first() {
        let within = |corner: Pos| {
            let block = [corner, corner.step(1, 0), corner.step(0, 1), corner.step(1, 1)];
            block.into_iter().filter(|pos| left.contains(pos)).collect::<Vec<Pos>>()
        };
        let (leftward, rightward) = (within(first.step(-1, 0)), within(first));
        let part = if leftward.len() >= rightward.len() { leftward } else { rightward };
        left.retain(|pos| !part.contains(pos));
        parts.push(part);
    }
    parts
}

/// The lines before `cut` have a known number of stars, and so have the regions that lie mostly there. The
/// difference is in the cells of the regions that reach across.
fn leftovers(regions: &Regions, stars: usize, rules: &mut Rules, star: &Grid<Lit>, cut: Line) -> Result<(), Failure> {
    let is_before = |pos: &Pos| match cut {
        Line::Row(y) => pos.y < y,
        Line::Column(x) => pos.x < x,
    };
    let mut difference = (cut.index() * stars) as i64;
    let mut terms = Vec::new();
    for region in regions.iter() {
        let (before, after): (Vec<Pos>, Vec<Pos>) = region.iter().copied().partition(is_before);
        if before.len() > after.len() {
            difference -= stars as i64;
            terms.extend(after.iter().map(|&pos| (-1, star[pos])));
        } else {
            terms.extend(before.iter().map(|&pos| (1, star[pos])));
        }
    }
    Ok(rules.sum(terms, Eq, difference)?)
}
