//! Redundant constraints, which speed up the search.

use super::StarBattle;
use crate::prelude::*;

pub fn post(puzzle: &StarBattle, rules: &mut Rules, star: &Grid<Lit>) -> Result<(), Failure> {
    // A 2x2 block holds at most one star, so a region needs so many blocks that have one.
    for region in puzzle.regions.iter() {
        let blocks = cover_with_blocks(region);
        let has_star: Vec<Lit> = blocks.iter().map(|block| rules.any(block.iter().map(|&pos| star[pos]))).collect();
        rules.sum(has_star, Eq, puzzle.stars as i64)?;
    }
    for line in puzzle.size().lines().filter(|line| line.index() > 0) {
        leftovers(puzzle, rules, star, line)?;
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
fn leftovers(puzzle: &StarBattle, rules: &mut Rules, star: &Grid<Lit>, cut: Line) -> Result<(), Failure> {
    let is_before = |pos: &Pos| match cut {
        Line::Row(y) => pos.y < y,
        Line::Column(x) => pos.x < x,
    };
    let mut difference = (cut.index() * puzzle.stars) as i64;
    let mut terms = Vec::new();
    for region in puzzle.regions.iter() {
        let (before, after): (Vec<Pos>, Vec<Pos>) = region.iter().copied().partition(is_before);
        if before.len() > after.len() {
            difference -= puzzle.stars as i64;
            terms.extend(after.iter().map(|&pos| (-1, star[pos])));
        } else {
            terms.extend(before.iter().map(|&pos| (1, star[pos])));
        }
    }
    Ok(rules.sum(terms, Eq, difference)?)
}
