//! Answers that are drawn as lines.

use crate::engine::Var;
use crate::{Cells, Grid, Place, Pos, Position, Segments, Size, Symbol};

const NODE: Symbol = Symbol::Char('+');
pub const NO_LINE: Symbol = Symbol::Char('.');

/// By the number of lines.
const ACROSS: [Symbol; 3] = [NO_LINE, Symbol::Char('-'), Symbol::Char('=')];
const DOWN: [Symbol; 3] = [NO_LINE, Symbol::Char('|'), Symbol::Char('H')];

/// The *nodes* between which lines are drawn: the [corners](Size::corners) of a board's cells, or their
/// [centres](Size::centres). A node is a [`Pos`], and a cell's top left corner has the cell's own.
///
/// The answer grid has `+` for each node, at twice its `x` and `y`. Between two stands `-` or `|` for a
/// line, `=` or `H` for two, and `.` for none. The other places hold `.`.
///
/// ```text
/// +-+-+
/// |...|     a loop around the two cells of a 2x1 board
/// +-+-+
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lattice {
    board: Size,
    is_of_corners: bool,
}

/// An edge of a [`Lattice`]: where a line may join two neighbouring nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Segment {
    /// The left or the upper node.
    pub from: Pos,
    /// The other.
    pub to: Pos,
}

impl Size {
    /// The lattice for lines along the sides of the cells.
    pub fn corners(self) -> Lattice {
        Lattice { board: self, is_of_corners: true }
    }

    /// The lattice for lines from cell to cell.
    pub fn centres(self) -> Lattice {
        Lattice { board: self, is_of_corners: false }
    }
}

impl Segment {
    /// The segment between two nodes that are neighbours, in either order.
    pub fn new(a: Pos, b: Pos) -> Segment {
        Segment { from: a.min(b), to: a.max(b) }
    }

    /// Its place in the answer grid, which is off that grid if a node is off the lattice.
    pub fn place(self) -> Pos {
        Pos { x: self.from.x.wrapping_add(self.to.x), y: self.from.y.wrapping_add(self.to.y) }
    }

    pub(crate) fn is_across(self) -> bool {
        self.from.y == self.to.y
    }

    /// The [squares](Lattice::squares) on its two sides, on the lattice or not.
    pub(crate) fn squares(self) -> [Pos; 2] {
        let before = if self.is_across() { self.from.step(0, -1) } else { self.from.step(-1, 0) };
        [before, self.from]
    }

    /// What its place holds for so many lines.
    ///
    /// # Panics
    ///
    /// For more than two.
    pub fn symbol(self, lines: usize) -> Symbol {
        if self.is_across() { ACROSS[lines] } else { DOWN[lines] }
    }
}

impl Symbol {
    /// How many lines it stands for in the answer grid of a [`Lattice`].
    pub fn lines(self) -> usize {
        (1..=2).find(|&lines| self == ACROSS[lines] || self == DOWN[lines]).unwrap_or(0)
    }
}

impl Lattice {
    /// The board that it lies on.
    pub fn board(self) -> Size {
        self.board
    }

    pub(crate) fn is_of_corners(self) -> bool {
        self.is_of_corners
    }

    /// How many nodes there are each way.
    pub fn nodes(self) -> Size {
        let extra = usize::from(self.is_of_corners);
        Size { width: self.board.width + extra, height: self.board.height + extra }
    }

    /// How many squares lie between the nodes each way. A square has the [`Pos`] of its top left node.
    pub(crate) fn squares(self) -> Size {
        let nodes = self.nodes();
        Size { width: nodes.width - 1, height: nodes.height - 1 }
    }

    /// The size of the answer grid, for [`Puzzle::size`](crate::Puzzle::size).
    pub fn size(self) -> Size {
        let nodes = self.nodes();
        Size { width: 2 * nodes.width - 1, height: 2 * nodes.height - 1 }
    }

    /// The symbols for up to so many lines on a segment, for [`Puzzle::symbols`](crate::Puzzle::symbols).
    pub fn symbols(most_lines: usize) -> Vec<Symbol> {
        let lines = ACROSS.into_iter().zip(DOWN).skip(1).take(most_lines);
        [NODE, NO_LINE].into_iter().chain(lines.flat_map(|(across, down)| [across, down])).collect()
    }

    /// Every segment, in the order of the answer grid.
    pub fn segments(self) -> impl Iterator<Item = Segment> + Clone {
        self.size().cells().filter_map(move |place| self.segment_at(place))
    }

    /// The segment at a place of the answer grid, if that is one.
    pub fn segment_at(self, place: Pos) -> Option<Segment> {
        let from = Pos { x: place.x / 2, y: place.y / 2 };
        let to = Pos { x: place.x.div_ceil(2), y: place.y.div_ceil(2) };
        (place.x % 2 != place.y % 2).then_some(Segment { from, to })
    }

    /// A cell of the board that a place of the answer grid lies in or touches.
    pub(crate) fn cell_near(self, place: Pos) -> Pos {
        Pos { x: (place.x / 2).min(self.board.width - 1), y: (place.y / 2).min(self.board.height - 1) }
    }

    /// The place of the answer grid that lies in the middle of a cell.
    pub(crate) fn middle(self, cell: Pos) -> Pos {
        let extra = usize::from(self.is_of_corners);
        Pos { x: 2 * cell.x + extra, y: 2 * cell.y + extra }
    }

    /// A node as a place of the board.
    pub(crate) fn place(self, node: Pos) -> Place {
        if self.is_of_corners { Place::Corner(node) } else { Place::Cell(node) }
    }

    /// A place of the answer grid as a place of the board: a side that a line crosses, or else a cell.
    pub(crate) fn place_near(self, place: Pos) -> Place {
        match self.segment_at(place) {
            Some(Segment { from, to }) if !self.is_of_corners => Place::Between(from, to),
            _ => Place::Cell(self.cell_near(place)),
        }
    }

    /// What a place holds where no line is drawn.
    pub(crate) fn blank(place: Pos) -> Symbol {
        if place.x.is_multiple_of(2) && place.y.is_multiple_of(2) { NODE } else { NO_LINE }
    }

    /// The answer variables, from the number of lines on each segment.
    pub fn cells(self, mut lines: impl FnMut(Segment) -> Var<usize>) -> Cells {
        Grid::from_fn(self.size(), |place| match self.segment_at(place) {
            Some(segment) => lines(segment).map(|lines| segment.symbol(lines)),
            None => Var::constant(Lattice::blank(place)),
        })
    }

    /// The number of lines on each segment, where the position has settled it.
    pub fn lines(self, position: &Position) -> Segments<Option<usize>> {
        Segments::from_fn(self, Some(0), |segment| position[segment.place()].map(Symbol::lines))
    }

    /// Draws the sides of the square with this top left node that have no line, and erases the others. It is `None`
    /// if there is no such square.
    pub fn flip(self, position: &mut Position, square: Pos) -> Option<()> {
        self.squares().contains(square).then_some(())?;
        for place in (Pos { x: 2 * square.x + 1, y: 2 * square.y + 1 }).sides() {
            position[place] = Some(self.segment_at(place)?.symbol(usize::from(position[place] == Some(NO_LINE))));
        }
        Some(())
    }

    /// For a checker: a fault for each symbol that cannot stand where it does.
    pub fn misplaced(self, position: &Position) -> impl Iterator<Item = String> {
        let wrong = position.known().filter(move |&(place, symbol)| !self.allows(place, symbol));
        wrong.map(move |(place, symbol)| self.miswritten(place, symbol))
    }

    pub(crate) fn allows(self, place: Pos, symbol: Symbol) -> bool {
        symbol == self.segment_at(place).map_or(Lattice::blank(place), |segment| segment.symbol(symbol.lines()))
    }

    pub(crate) fn miswritten(self, place: Pos, symbol: Symbol) -> String {
        format!("{} cannot be written `{symbol}`", self.place_name(place, None))
    }

    /// Any place of the answer grid in words.
    pub(crate) fn place_name(self, place: Pos, favoured: Option<Pos>) -> String {
        let node = Pos { x: place.x / 2, y: place.y / 2 };
        match self.segment_at(place) {
            Some(segment) => self.name_beside(segment, favoured),
            None if Lattice::blank(place) == NODE => self.node_name(node),
            None if self.is_of_corners => format!("the inside of {node}"),
            None => format!("the bottom right corner of {node}"),
        }
    }

    /// A segment in words: "the top of r2c3", or between centres "r2c3-r2c4".
    pub fn name(self, segment: Segment) -> String {
        self.name_beside(segment, None)
    }

    /// As [`name`](Lattice::name), but as a side of the `favoured` cell if it is one.
    fn name_beside(self, segment: Segment, favoured: Option<Pos>) -> String {
        let Segment { from, to } = segment;
        if !self.is_of_corners {
            return format!("{from}-{to}");
        }
        let (before, near_side, far_side) = if segment.is_across() {
            (from.step(0, -1), "top", "bottom")
        } else {
            (from.step(-1, 0), "left side", "right side")
        };
        if favoured == Some(before) || !self.board.contains(from) {
            format!("the {far_side} of {before}")
        } else {
            format!("the {near_side} of {from}")
        }
    }

    /// A node in words: "the top left corner of r2c3", or its cell.
    pub fn node_name(self, node: Pos) -> String {
        if !self.is_of_corners {
            return node.to_string();
        }
        let cell = Pos { x: node.x.min(self.board.width - 1), y: node.y.min(self.board.height - 1) };
        let upright = if cell.y == node.y { "top" } else { "bottom" };
        let sideways = if cell.x == node.x { "left" } else { "right" };
        format!("the {upright} {sideways} corner of {cell}")
    }
}

#[test]
fn segments_and_nodes_are_named_by_cells_of_the_board() {
    let board = Size { width: 2, height: 1 };
    let names = |lattice: Lattice| lattice.segments().map(|segment| lattice.name(segment)).collect::<Vec<_>>();
    assert_eq!(names(board.centres()), ["r1c1-r1c2"]);
    assert_eq!(names(board.corners())[3..6], ["the left side of r1c2", "the right side of r1c2", "the bottom of r1c1"]);
    assert_eq!(board.corners().node_name(Pos { x: 2, y: 0 }), "the top right corner of r1c2");
}
