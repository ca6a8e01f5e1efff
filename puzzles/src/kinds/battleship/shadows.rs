//! Redundant constraints on the fleet's shadows.
//!
//! Seen from the side, a ship is just its length, its direction and its first row, and those alone
//! must add up to the row markers; likewise for columns. What the search learns about how many ships
//! cast a shadow holds for all their placements at once.

use super::placement::Placement;
use super::{MARKERS, classes};
use crate::genre::*;
use smallvec::SmallVec;
use std::ops::Range;

/// The lines that shadows fall on.
#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

impl Axis {
    fn markers(self, board: &Board) -> Vec<Option<usize>> {
        board.size().lines().filter(|&line| self.has(line)).map(|line| board.number(MARKERS, line)).collect()
    }

    fn line_length(self, size: Size) -> usize {
        match self {
            Axis::Rows => size.width,
            Axis::Columns => size.height,
        }
    }

    fn has(self, line: Line) -> bool {
        matches!((self, line), (Axis::Rows, Line::Row(_)) | (Axis::Columns, Line::Column(_)))
    }
}

/// If `ship` holds, one more ship puts `depth` cells on each of the lines.
struct Shadow {
    lines: Range<usize>,
    depth: usize,
    ship: Lit,
}

/// The placements of one length whose shadows begin on one line.
#[derive(Clone, Default)]
struct Casters {
    along: SmallVec<[Lit; 16]>,
    crossing: SmallVec<[Lit; 16]>,
}

pub fn post(board: &Board, rules: &mut Rules, placed: &[(Placement, Lit)]) -> Result<(), Failure> {
    for axis in [Axis::Rows, Axis::Columns] {
        let shadows = cast(board, rules, placed, axis)?;
        rules.count_by(shadows.iter().map(|shadow| shadow.ship));
        meet_markers(board, rules, &shadows, axis)?;
    }
    Ok(())
}

/// The shadows on each line add up to its marker.
fn meet_markers(board: &Board, rules: &mut Rules, shadows: &[Shadow], axis: Axis) -> Result<(), Failure> {
    let falling_on = |lines: Range<usize>| {
        shadows.iter().filter(move |shadow| shadow.lines.start < lines.end && lines.start < shadow.lines.end)
    };
    let markers = axis.markers(board);
    let room = axis.line_length(board.size()) + 1;
    for (at, &marker) in markers.iter().enumerate() {
        let Some(marker) = marker else { continue };
        rules.cardinality(falling_on(at..at + 1).map(|shadow| (shadow.depth, shadow.ship)), marker..=marker)?;
        // The ships in two neighbouring lines stand side by side, with water between. That tells only
        // where the lines are crowded.
        if let Some(&Some(next)) = markers.get(at + 1)
            && marker.saturating_add(next) > room / 2
        {
            rules.cardinality(falling_on(at..at + 2).map(|shadow| (shadow.depth + 1, shadow.ship)), 0..=room)?;
        }
    }
    Ok(())
}

/// The shadows that the placements cast on an axis. Each length casts as many as it has ships.
fn cast(board: &Board, rules: &mut Rules, placed: &[(Placement, Lit)], axis: Axis) -> Result<Vec<Shadow>, Failure> {
    let markers = axis.markers(board);
    let mut shadows: Vec<Shadow> = Vec::new();
    let mut casters_by_line = vec![Casters::default(); markers.len()];
    for (length, count) in classes(board) {
        rules.check_limits()?;
        for &(place, lies_here) in placed {
            if place.length != length || rules.state().holds(!lies_here) {
                continue;
            }
            if axis.has(place.line) {
                casters_by_line[place.line.index()].along.push(lies_here);
            } else {
                casters_by_line[place.start].crossing.push(lies_here);
            }
        }
        let first = shadows.len();
        for (at, Casters { along, crossing }) in casters_by_line.iter_mut().enumerate() {
            for (casters, lines, depth) in [(along, at..at + 1, length), (crossing, at..at + length, 1)] {
                if casters.is_empty() {
                    continue;
                }
                let fitting = markers[lines.clone()].iter().flatten().map(|marker| marker / depth);
                let most = fitting.fold(count, usize::min);
                for ship in count_in_unary(rules, casters, most)? {
                    shadows.push(Shadow { lines: lines.clone(), depth, ship });
                }
                casters.clear();
            }
        }
        rules.cardinality(shadows[first..].iter().map(|shadow| shadow.ship), count..=count)?;
    }
    Ok(shadows)
}

/// A literal for each of "one or more of `lits` hold", "two or more", and so on. At most `most` do.
fn count_in_unary(rules: &mut Rules, lits: &[Lit], most: usize) -> Result<SmallVec<[Lit; 8]>, Failure> {
    if lits.len() <= 1 {
        return Ok(lits.into());
    }
    let mut steps: SmallVec<_> = smallvec::smallvec![rules.any(lits.iter().copied())];
    if most <= 1 {
        rules.cardinality(lits.iter().copied(), 0..=1)?;
        return Ok(steps);
    }
    for at in 1..most.min(lits.len()) {
        steps.push(rules.bool());
        rules.implies(steps[at], steps[at - 1]);
    }
    // As many of the steps hold as of `lits`.
    rules.cardinality(lits.iter().copied().chain(steps.iter().map(|&step| !step)), steps.len()..=steps.len())?;
    Ok(steps)
}
