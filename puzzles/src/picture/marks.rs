//! Pointing out a step on its board.

use super::{Edge, Picture};
use crate::{Clue, Line, Place, Pos, Position, Puzzle, Segment, Step};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    /// The step changes it.
    Change,
    /// The step uses it.
    Clue,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub cells: BTreeMap<Pos, Mark>,
    /// Those that change.
    pub segments: Vec<Segment>,
    /// The lines of a margin whose labels are used.
    pub labels: Vec<(Edge, usize)>,
}

impl Step {
    /// The puzzle's picture of a position, with the cells and the clues of this step marked, and its rows and
    /// columns numbered. A clue's name says where it is printed: `left`, `top`, `right` or `bottom` in that margin, and
    /// `across` or `down` before its first cell. Any other is marked at its place.
    pub fn picture(&self, puzzle: &dyn Puzzle, position: &Position) -> Picture {
        let mut picture = puzzle.picture(position);
        picture.indices();
        for &clue in &self.clues {
            picture.mark_clue(clue);
        }
        for change in &self.changes {
            match puzzle.lattice() {
                Some(lattice) => picture.marks.segments.extend(lattice.segment_at(change.pos)),
                None => picture.mark_cell(change.pos, Mark::Change),
            }
        }
        picture
    }
}

impl Picture {
    fn mark_cell(&mut self, pos: Pos, mark: Mark) {
        let drawn_at = pos.step(self.origin.x as isize, self.origin.y as isize);
        if self.cells.size().contains(drawn_at) {
            self.marks.cells.insert(drawn_at, mark);
        }
    }

    fn mark_clue(&mut self, clue: Clue) {
        match clue.place {
            // Such a clue is printed before its first cell.
            Place::Cell(first) if clue.name == "across" => self.mark_cell(first.step(-1, 0), Mark::Clue),
            Place::Cell(first) if clue.name == "down" => self.mark_cell(first.step(0, -1), Mark::Clue),
            Place::Cell(pos) => self.mark_cell(pos, Mark::Clue),
            Place::Region(first) => {
                let region = self.regions.get(first).copied();
                let cells = self.cells.size().cells().filter(|&pos| Some(self.regions[pos]) == region);
                self.marks.cells.extend(cells.map(|pos| (pos, Mark::Clue)));
            }
            Place::Line(line) => self.mark_line(clue.name, line),
            Place::Board | Place::Corner(_) => {}
        }
    }

    /// Marks the line's labels on the edge of this name, or else on any, or else its cells.
    fn mark_line(&mut self, name: &str, line: Line) {
        let edges = match (name, line) {
            ("left", _) => &[Edge::Left][..],
            ("top", _) => &[Edge::Top],
            ("right", _) => &[Edge::Right],
            ("bottom", _) => &[Edge::Bottom],
            (_, Line::Row(_)) => &[Edge::Left, Edge::Right],
            (_, Line::Column(_)) => &[Edge::Top, Edge::Bottom],
        };
        match edges.iter().find(|&&edge| !self.labels(edge, line.index()).is_empty()) {
            Some(&edge) => self.marks.labels.push((edge, line.index())),
            None => self.marks.cells.extend(self.cells.size().line(line).map(|pos| (pos, Mark::Clue))),
        }
    }
}
