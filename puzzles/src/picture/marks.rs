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
        let mut marks = Marks::default();
        for &clue in &self.clues {
            marks.add_clue(&picture, clue);
        }
        for change in &self.changes {
            let lattice = puzzle.lattice();
            let cell = lattice.map_or(change.pos, |lattice| lattice.cell_near(change.pos));
            match lattice.and_then(|lattice| lattice.segment_at(change.pos)) {
                Some(segment) => marks.segments.push(segment),
                None => marks.add_cell(&picture, cell, Mark::Change),
            }
        }
        Picture { marks, ..picture }
    }
}

/// The cell in which the clue of a cell is printed. The sum of a run stands before its first cell.
pub(super) fn printed_in(clue_name: &str, cell: Pos) -> Pos {
    match clue_name {
        "across" => cell.step(-1, 0),
        "down" => cell.step(0, -1),
        _ => cell,
    }
}

impl Marks {
    fn add_cell(&mut self, picture: &Picture, pos: Pos, mark: Mark) {
        let drawn_at = picture.drawn_at(pos);
        if picture.cells.size().contains(drawn_at) {
            self.cells.insert(drawn_at, mark);
        }
    }

    pub fn add_clue(&mut self, picture: &Picture, clue: Clue) {
        match clue.place {
            Place::Cell(pos) => self.add_cell(picture, printed_in(clue.name, pos), Mark::Clue),
            Place::Region(first) => self.cells.extend(picture.region(first).map(|pos| (pos, Mark::Clue))),
            Place::Line(line) => self.add_line(picture, clue.name, line),
            Place::Between(a, b) => [a, b].into_iter().for_each(|pos| self.add_cell(picture, pos, Mark::Clue)),
            Place::Corner(node) => {
                let around = node.around_corner();
                around.into_iter().for_each(|pos| self.add_cell(picture, pos, Mark::Clue));
            }
            Place::Path(_) | Place::Board => {
                let cells = picture.paths.iter().filter(|path| path.clue == clue).flat_map(|path| &path.cells);
                cells.for_each(|&pos| self.add_cell(picture, pos, Mark::Clue));
            }
        }
    }

    /// Marks the line's labels on the edge of this name, or else on any, or else its cells.
    fn add_line(&mut self, picture: &Picture, name: &str, line: Line) {
        let edges = match (name, line) {
            ("left", _) => &[Edge::Left][..],
            ("top", _) => &[Edge::Top],
            ("right", _) => &[Edge::Right],
            ("bottom", _) => &[Edge::Bottom],
            (_, Line::Row(_)) => &[Edge::Left, Edge::Right],
            (_, Line::Column(_)) => &[Edge::Top, Edge::Bottom],
        };
        match edges.iter().find(|&&edge| !picture.labels(edge, line.index()).is_empty()) {
            Some(&edge) => self.labels.push((edge, line.index())),
            None => self.cells.extend(picture.cells.size().line(line).map(|pos| (pos, Mark::Clue))),
        }
    }
}
