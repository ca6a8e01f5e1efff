//! The rules of Hashi, checked without the engine.

use super::{Hashi, span_name};
use crate::prelude::*;

pub fn faults(puzzle: &Hashi, position: &Position) -> Vec<String> {
    let lattice = puzzle.centres();
    let mut faults: Vec<String> = lattice.misplaced(position).collect();

    // Any known segment of a span tells its bridges.
    let mut bridges = vec![None; puzzle.spans.len()];
    for (segment, lines) in lattice.lines(position).iter() {
        match (puzzle.span_at[segment], lines) {
            (None, Some(1..)) => faults.push(format!("the line {} does not join two islands", lattice.name(segment))),
            (Some(span), Some(_)) if bridges[span].is_none() => bridges[span] = lines,
            (Some(span), Some(_)) if bridges[span] != lines => {
                faults.push(format!("{} changes at {}", span_name(puzzle.spans[span]), segment.from));
            }
            _ => {}
        }
    }

    for (_, pair) in puzzle.crossings().filter(|(_, pair)| pair.iter().all(|&span| bridges[span] > Some(0))) {
        let [a, b] = pair.map(|span| span_name(puzzle.spans[span]));
        faults.push(format!("{a} crosses {b}"));
    }
    faults
        .extend(puzzle.islands.check(|island| possible_total(puzzle.spans_from(island).map(|span| bridges[span]), 2)));

    let mut islands = puzzle.islands.places();
    if let (Some(only), None) = (islands.next(), islands.next()) {
        faults.push(format!("the island at {only} can have no bridge"));
    }
    let parted = parted_islands(puzzle, &bridges);
    faults.extend(parted.map(|[a, b]| format!("the island at {a} is cut off from the one at {b}")));
    faults
}

/// Two islands that no bridges can connect.
fn parted_islands(puzzle: &Hashi, bridges: &[Option<usize>]) -> Option<[Pos; 2]> {
    let first = puzzle.islands.places().next()?;
    let mut is_reached = Grid::from_fn(puzzle.islands.size(), |pos| pos == first);
    let mut stack = vec![first];
    while let Some(island) = stack.pop() {
        for span in puzzle.spans_from(island).filter(|&span| bridges[span] != Some(0)) {
            for end in puzzle.spans[span] {
                if !std::mem::replace(&mut is_reached[end], true) {
                    stack.push(end);
                }
            }
        }
    }
    Some([first, puzzle.islands.places().find(|&island| !is_reached[island])?])
}
