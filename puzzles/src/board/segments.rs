//! A value for each edge of a lattice.

use crate::engine::{Lit, Var};
use crate::{Cells, Grid, Lattice, Pos, Position, Segment};
use std::ops::{Index, IndexMut};

/// A value for each segment of a [`Lattice`], and one for all that lie off it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segments<T> {
    lattice: Lattice,
    /// By place in the answer grid.
    values: Grid<T>,
    outside: T,
}

impl<T: Clone> Segments<T> {
    /// Asks for each segment's value, in the order of the answer grid.
    pub fn from_fn(lattice: Lattice, outside: T, mut value: impl FnMut(Segment) -> T) -> Segments<T> {
        let at = |place| lattice.segment_at(place).map_or_else(|| outside.clone(), &mut value);
        Segments { lattice, values: Grid::from_fn(lattice.size(), at), outside }
    }

    /// The lattice.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// Each segment with its value.
    pub fn iter(&self) -> impl Iterator<Item = (Segment, T)> + Clone {
        self.lattice.segments().map(|segment| (segment, self[segment].clone()))
    }

    /// The value at a place of the answer grid.
    pub(crate) fn at_place(&self, place: Pos) -> &T {
        self.values.get(place).unwrap_or(&self.outside)
    }

    /// The value between two nodes that are neighbours, on the lattice or not.
    pub fn between(&self, a: Pos, b: Pos) -> T {
        self[Segment::new(a, b)].clone()
    }

    /// The values to the left of a node, to the right, above and below.
    pub fn at(&self, node: Pos) -> [T; 4] {
        node.sides().map(|neighbour| self.between(node, neighbour))
    }

    /// The values on the left, right, top and bottom of the square whose top left node this is. On a
    /// lattice of corners, those are the sides of the cell.
    pub fn around(&self, cell: Pos) -> [T; 4] {
        let [right, below, opposite] = [cell.step(1, 0), cell.step(0, 1), cell.step(1, 1)];
        [(cell, below), (right, opposite), (cell, right), (below, opposite)].map(|(a, b)| self.between(a, b))
    }
}

impl Segments<Lit> {
    /// The answer variables, with a line wherever the literal holds.
    pub fn cells(&self) -> Cells {
        self.lattice.cells(|segment| match self[segment] {
            Lit::TRUE => Var::constant(1),
            Lit::FALSE => Var::constant(0),
            has_line => Var::either(has_line, 1, 0),
        })
    }
}

impl Segments<Option<usize>> {
    /// For a checker: 1 if a line reaches the node, 0 if none can, and `None` if that is open.
    pub fn count_at(&self, node: Pos) -> Option<usize> {
        match self.at(node) {
            sides if sides.iter().any(|&lines| lines > Some(0)) => Some(1),
            sides if sides.contains(&None) => None,
            _ => Some(0),
        }
    }

    /// For a checker: what keeps the lines of a position from becoming one loop.
    pub fn loop_faults(&self) -> Vec<String> {
        crate::laws::loop_faults(self).into_iter().map(|fault| fault.text).collect()
    }
}

impl<T: Copy + Into<usize>> Segments<T> {
    /// The answer grid with so many lines on each segment, or with one on each that is true.
    pub fn position(&self) -> Position {
        Grid::from_fn(self.lattice.size(), |place| {
            let segment = self.lattice.segment_at(place);
            Some(segment.map_or(Lattice::blank(place), |segment| segment.symbol(self[segment].into())))
        })
    }
}

impl<T> Index<Segment> for Segments<T> {
    type Output = T;

    fn index(&self, segment: Segment) -> &T {
        self.values.get(segment.place()).unwrap_or(&self.outside)
    }
}

impl<T> IndexMut<Segment> for Segments<T> {
    fn index_mut(&mut self, segment: Segment) -> &mut T {
        &mut self.values[segment.place()]
    }
}
