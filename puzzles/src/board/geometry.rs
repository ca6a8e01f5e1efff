//! Cells, lines and their neighbourhoods.

use std::fmt;

/// A cell, from 0 at the top left. It prints as people count, from 1: `r1c2` has an `x` of 1 and a `y` of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pos {
    /// The row.
    pub y: usize,
    /// The column.
    pub x: usize,
}

impl Pos {
    /// The four cells around the top left corner of this one. Some may lie off the board.
    pub(crate) fn around_corner(self) -> [Pos; 4] {
        [self.step(-1, -1), self.step(0, -1), self.step(-1, 0), self]
    }

    /// The cell so far away. It may lie off the board, which [`Grid::get`](crate::Grid::get) tells.
    pub fn step(self, dx: isize, dy: isize) -> Pos {
        Pos { x: self.x.wrapping_add_signed(dx), y: self.y.wrapping_add_signed(dy) }
    }

    /// The cells to the left, right, top and bottom, on the board or not.
    pub fn sides(self) -> [Pos; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| self.step(dx, dy))
    }

    /// The cell itself, and then its [sides](Pos::sides).
    pub fn cross(self) -> [Pos; 5] {
        let [left, right, up, down] = self.sides();
        [self, left, right, up, down]
    }

    /// The cells of the rectangle from this one to its bottom right cell, row by row.
    pub fn up_to(self, last: Pos) -> impl Iterator<Item = Pos> + Clone {
        (self.y..=last.y).flat_map(move |y| (self.x..=last.x).map(move |x| Pos { x, y }))
    }

    /// Whether another cell shares a side or a corner with this one.
    pub fn touches(self, other: Pos) -> bool {
        self.distance(other) == 1
    }

    /// How many steps through sides or corners lead to another cell.
    pub fn distance(self, other: Pos) -> usize {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.y.wrapping_add(1), self.x.wrapping_add(1))
    }
}

/// A row or a column, from 0. It prints as people count: `Row(0)` is `row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Line {
    /// The row with this `y`.
    Row(usize),
    /// The column with this `x`.
    Column(usize),
}

impl Line {
    /// Its `y` or `x`.
    pub fn index(self) -> usize {
        let (Line::Row(index) | Line::Column(index)) = self;
        index
    }

    /// The cell so far along it.
    pub fn cell(self, along: usize) -> Pos {
        match self {
            Line::Row(y) => Pos { x: along, y },
            Line::Column(x) => Pos { x, y: along },
        }
    }

    /// Whether the cell lies on it.
    pub fn contains(self, pos: Pos) -> bool {
        self == Line::Row(pos.y) || self == Line::Column(pos.x)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Line::Row(y) => write!(f, "row {}", y + 1),
            Line::Column(x) => write!(f, "column {}", x + 1),
        }
    }
}

/// The size of a board. It prints as `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

impl Size {
    /// The most cells that a side may have.
    pub const LIMIT: usize = 100;

    /// A square board.
    pub fn square(side: usize) -> Size {
        Size { width: side, height: side }
    }

    /// The number of cells.
    pub fn area(self) -> usize {
        self.width * self.height
    }

    /// Whether the cell is on the board.
    pub fn contains(self, pos: Pos) -> bool {
        pos.x < self.width && pos.y < self.height
    }

    /// A cell's place among the [`cells`](Size::cells), and in a [graph](crate::Grid::graph) of them.
    pub fn index(self, pos: Pos) -> usize {
        pos.y * self.width + pos.x
    }

    /// The cell with this [`index`](Size::index).
    pub fn cell(self, index: usize) -> Pos {
        Pos { x: index % self.width, y: index / self.width }
    }

    /// Where a cell lies after a half turn of the board.
    pub fn opposite(self, pos: Pos) -> Pos {
        Pos { x: self.width - 1 - pos.x, y: self.height - 1 - pos.y }
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Pos> + Clone {
        let mut next = Pos { x: 0, y: 0 };
        (0..self.area()).map(move |_| {
            let pos = next;
            next = if pos.x + 1 < self.width { pos.step(1, 0) } else { Pos { x: 0, y: pos.y + 1 } };
            pos
        })
    }

    /// The rows, from the top.
    pub fn rows(self) -> impl Iterator<Item = Line> + Clone {
        (0..self.height).map(Line::Row)
    }

    /// The columns, from the left.
    pub fn columns(self) -> impl Iterator<Item = Line> + Clone {
        (0..self.width).map(Line::Column)
    }

    /// The rows, then the columns.
    pub fn lines(self) -> impl Iterator<Item = Line> + Clone {
        self.rows().chain(self.columns())
    }

    /// The cells of a line, in order.
    pub fn line(self, line: Line) -> impl ExactSizeIterator<Item = Pos> + Clone {
        let length = match line {
            Line::Row(_) => self.width,
            Line::Column(_) => self.height,
        };
        (0..length).map(move |along| line.cell(along))
    }

    /// The cells from `first` on in steps of `dx` and `dy`, as far as they are on the board.
    pub fn ray(self, first: Pos, dx: isize, dy: isize) -> impl Iterator<Item = Pos> + Clone {
        std::iter::successors(Some(first), move |pos| Some(pos.step(dx, dy))).take_while(move |&pos| self.contains(pos))
    }

    /// Each unbroken stretch of the cells that are `wanted`, with its line: along the rows, then the columns.
    pub fn runs(self, wanted: impl Fn(Pos) -> bool) -> Vec<(Line, Vec<Pos>)> {
        let mut runs = Vec::new();
        for line in self.lines() {
            let cells: Vec<Pos> = self.line(line).collect();
            let stretches = cells.split(|&pos| !wanted(pos)).filter(|run| !run.is_empty());
            runs.extend(stretches.map(|run| (line, run.to_vec())));
        }
        runs
    }

    /// The cells that share a side with `pos`.
    pub fn sides(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        pos.sides().into_iter().filter(move |&side| self.contains(side))
    }

    /// The cell and those that touch it, at a side or a corner.
    pub fn around(self, pos: Pos) -> Vec<Pos> {
        let block = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| pos.step(dx, dy)));
        block.filter(|&cell| self.contains(cell)).collect()
    }

    /// The cells along the frame, clockwise from the top left.
    pub fn rim(self) -> Vec<Pos> {
        let (right, bottom) = (self.width - 1, self.height - 1);
        if right == 0 || bottom == 0 {
            return self.cells().collect();
        }
        let top_and_right = (0..right).map(|x| Pos { x, y: 0 }).chain((0..bottom).map(|y| Pos { x: right, y }));
        top_and_right.clone().chain(top_and_right.map(|pos| self.opposite(pos))).collect()
    }

    /// The step from the first of some cells in a straight line to the next. A lone cell in a corner lies on a diagonal
    /// that cuts the corner off, and leads down.
    pub fn heading(self, cells: &[Pos]) -> (isize, isize) {
        match *cells {
            [first, second, ..] => (second.x as isize - first.x as isize, second.y as isize - first.y as isize),
            [only] if (only.x == 0) == (only.y == 0) => (-1, 1),
            _ => (1, 1),
        }
    }

    /// The cells that lie beyond `pos`, nearest first: to the left, right, top and bottom.
    pub fn rays(self, pos: Pos) -> [impl Iterator<Item = Pos> + Clone; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|(dx, dy)| self.ray(pos.step(dx, dy), dx, dy))
    }

    /// Each two cells that share a side.
    pub fn side_pairs(self) -> impl Iterator<Item = [Pos; 2]> + Clone {
        self.pairs(1, 0).chain(self.pairs(0, 1))
    }

    /// Each two cells that share only a corner.
    pub fn corner_pairs(self) -> impl Iterator<Item = [Pos; 2]> + Clone {
        self.pairs(1, 1).chain(self.pairs(-1, 1))
    }

    /// The four cells of each 2x2 block, row by row.
    pub fn blocks(self) -> impl Iterator<Item = [Pos; 4]> + Clone {
        self.pairs(1, 1).map(|[first, last]| [first, first.step(1, 0), first.step(0, 1), last])
    }

    /// Each cell with the one so far away, where both are on the board. `dy` is not negative.
    fn pairs(self, dx: isize, dy: isize) -> impl Iterator<Item = [Pos; 2]> + Clone {
        let starts = Size {
            width: self.width.saturating_sub(dx.unsigned_abs()),
            height: self.height.saturating_sub(dy.unsigned_abs()),
        };
        // A pair that leans left cannot start in the first columns.
        let first_column = (-dx).max(0);
        starts.cells().map(move |pos| {
            let start = pos.step(first_column, 0);
            [start, start.step(dx, dy)]
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Reads `WxH`, or `N` for a square. The error says what was expected.
impl std::str::FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        let (width, height) = text.split_once('x').unwrap_or((text, text));
        let parse = |side: &str| side.parse().ok().filter(|side| (1..=Size::LIMIT).contains(side));
        match (parse(width), parse(height)) {
            (Some(width), Some(height)) => Ok(Size { width, height }),
            _ => Err(format!("a size such as 8x6, with 1 to {} cells a side", Size::LIMIT)),
        }
    }
}
