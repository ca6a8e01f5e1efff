//! Boards that are divided into connected regions.

use crate::{Grid, Place, Pos, Size};

/// A division of a board into regions, each connected through the sides of its cells. They are numbered
/// from 0 in the order of their first cells.
///
/// It also finds the pieces of a position for a checker:
///
/// ```
/// use cpz_puzzles::{Grid, Regions, Size};
///
/// let shaded = Grid::from_fn(Size::square(3), |pos| pos.x != 1);
/// let pieces = Regions::of(&shaded);
/// assert_eq!(pieces.iter().filter(|cells| shaded[cells[0]]).count(), 2);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Regions {
    numbers: Grid<usize>,
    /// By region: its cells, row by row.
    cells: Vec<Vec<Pos>>,
}

impl Regions {
    /// Neighbours with equal labels are in one region.
    pub fn of<T: PartialEq>(labels: &Grid<T>) -> Regions {
        Regions::joining(labels.size(), |a, b| labels[a] == labels[b])
    }

    /// Neighbours that `are_joined` are in one region. It is given the left or upper one first.
    pub fn joining(size: Size, are_joined: impl Fn(Pos, Pos) -> bool) -> Regions {
        const UNSEEN: usize = usize::MAX;
        let mut numbers = Grid::filled(size, UNSEEN);
        let mut cells: Vec<Vec<Pos>> = Vec::new();
        let mut stack = Vec::new();
        for first in size.cells() {
            if numbers[first] == UNSEEN {
                numbers[first] = cells.len();
                cells.push(Vec::new());
                stack.push(first);
            }
            while let Some(pos) = stack.pop() {
                for side in size.sides(pos) {
                    if numbers[side] == UNSEEN && are_joined(pos.min(side), pos.max(side)) {
                        numbers[side] = numbers[pos];
                        stack.push(side);
                    }
                }
            }
            cells[numbers[first]].push(first);
        }
        Regions { numbers, cells }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.numbers.size()
    }

    /// The cells of each region, row by row. None is empty.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[Pos]> + Clone {
        self.cells.iter().map(Vec::as_slice)
    }

    /// The number of a cell's region.
    pub fn number(&self, pos: Pos) -> usize {
        self.numbers[pos]
    }

    /// The cells of a cell's region, row by row.
    pub fn cells(&self, pos: Pos) -> &[Pos] {
        &self.cells[self.number(pos)]
    }

    /// A cell's region as the place of a rule or a clue.
    pub fn place(&self, pos: Pos) -> Place {
        Place::Region(self.cells(pos)[0])
    }

    /// Each two cells that share a side, but not a region.
    pub fn walls(&self) -> impl Iterator<Item = [Pos; 2]> + Clone {
        self.size().side_pairs().filter(|&[a, b]| self.number(a) != self.number(b))
    }

    /// Larger regions, each of so many neighbouring ones of these, if joining them greedily leaves none over.
    pub fn joined(&self, count: usize) -> Option<Regions> {
        let walls = self.walls().flat_map(|[a, b]| [[a, b], [b, a]]).map(|wall| wall.map(|pos| self.number(pos)));
        let mut labels = vec![None; self.cells.len()];
        for first in 0..labels.len() {
            if labels[first].is_some() {
                continue;
            }
            labels[first] = Some(first);
            for _ in 1..count {
                let ways_on = walls.clone().filter(|&[from, to]| labels[from] == Some(first) && labels[to].is_none());
                let next = ways_on.map(|[_, to]| to).min()?;
                labels[next] = Some(first);
            }
        }
        Some(Regions::of(&self.numbers.map(|&number| labels[number])))
    }

    /// For a checker: two of the `wanted` cells that lie in different regions, if any do.
    pub fn parted(&self, wanted: impl IntoIterator<Item = Pos>) -> Option<[Pos; 2]> {
        let mut wanted = wanted.into_iter();
        let first = wanted.next()?;
        Some([first, wanted.find(|&pos| self.number(pos) != self.number(first))?])
    }
}
