//! A board as it looks, whatever it is drawn on.

mod booklet;
mod figure;
mod font;
mod glyph;
mod heat;
mod marks;
mod notes;
mod paths;
mod pdf;
mod print;
mod print_glyph;
mod screen;
mod sheet;
mod svg;
mod terminal;

pub use booklet::{Booklet, Credit, Paper};
pub use glyph::{Colour, Glyph};
pub use heat::svg_heat_map;
pub use paths::Look;
pub use screen::Screen;
pub use sheet::svg_sheet;

use crate::{Clue, Grid, Line, Place, Pos, Position, Segments};

/// A board with its walls and margins.
#[derive(Clone, Debug)]
pub struct Picture {
    cells: Grid<Glyph>,
    regions: Grid<usize>,
    is_framed: bool,
    /// Whether dots on the corners of the cells stand in place of the grid.
    is_dotted: bool,
    lines: Option<Segments<Stroke>>,
    /// The clues that stand on no cell of their own: on a side, a corner, a region or a path.
    notes: Vec<(Place, String)>,
    paths: Vec<paths::Path>,
    /// By edge, then by line: the labels from left to right, or from top to bottom.
    margins: [Vec<Vec<String>>; 4],
    top_left: &'static str,
    bottom_right: &'static str,
    caption: String,
    own_rules: Vec<&'static str>,
    key: Vec<Vec<Glyph>>,
    has_indices: bool,
    /// The cell that is called r1c1.
    origin: Pos,
    marks: marks::Marks,
}

/// What is drawn on a segment.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Stroke {
    Nothing,
    /// It is known to have no line, while others are open.
    Cross,
    Line,
    DoubleLine,
}

/// A side of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Edge {
    Left,
    Top,
    Right,
    Bottom,
}

impl Picture {
    /// A framed board.
    pub fn new(cells: Grid<Glyph>) -> Picture {
        Picture {
            regions: Grid::filled(cells.size(), 0),
            cells,
            is_framed: true,
            is_dotted: false,
            lines: None,
            notes: Vec::new(),
            paths: Vec::new(),
            margins: Default::default(),
            top_left: "",
            bottom_right: "",
            caption: String::new(),
            own_rules: Vec::new(),
            key: Vec::new(),
            has_indices: false,
            origin: Pos { x: 0, y: 0 },
            marks: marks::Marks::default(),
        }
    }

    /// A framed board of plain symbols: the given ones in ink, the others of `position` in blue.
    pub fn of_symbols(given: &Position, position: &Position) -> Picture {
        Picture::new(Grid::from_fn(given.size(), |pos| match (given[pos], position[pos]) {
            (Some(given), _) => Glyph::text(given),
            (None, Some(found)) => Glyph::text(found).colour(Colour::Blue),
            (None, None) => Glyph::default(),
        }))
    }

    /// Draws a wall wherever two neighbours are in different regions.
    pub fn regions(&mut self, region: impl FnMut(Pos) -> usize) {
        self.regions = Grid::from_fn(self.cells.size(), region);
    }

    /// What a cell shows.
    pub fn cell(&mut self, pos: Pos) -> &mut Glyph {
        &mut self.cells[pos]
    }

    /// Writes a short text on a side or a corner, or small in the top left of a cell or a region.
    pub fn note(&mut self, place: Place, text: String) {
        self.notes.push((place, text));
    }

    /// Draws a clue that lies along or over some cells, with its numbers.
    pub fn path(&mut self, clue: Clue, look: Look, cells: &[Pos], numbers: &[usize]) {
        if !cells.is_empty() {
            self.paths.push(paths::Path { clue, look, cells: cells.into(), numbers: numbers.into() });
        }
    }

    /// Leaves out the frame.
    pub fn unframed(&mut self) {
        self.is_framed = false;
    }

    /// Draws a dot on each corner of a cell, in place of the frame and the grid.
    pub fn dots(&mut self) {
        self.unframed();
        self.is_dotted = true;
    }

    /// Draws the frame and the grid again, in place of any [dots](Picture::dots).
    pub fn grid(&mut self) {
        self.is_framed = true;
        self.is_dotted = false;
    }

    /// Draws the [lines](crate::Lattice::lines) of a position. While some segments are open, those that
    /// have no line get a cross.
    pub fn lines(&mut self, lines: &Segments<Option<usize>>) {
        let is_partial = lines.iter().any(|(_, count)| count.is_none());
        self.lines = Some(Segments::from_fn(lines.lattice(), Stroke::Nothing, |segment| match lines[segment] {
            Some(0) if is_partial => Stroke::Cross,
            None | Some(0) => Stroke::Nothing,
            Some(1) => Stroke::Line,
            Some(_) => Stroke::DoubleLine,
        }));
    }

    /// Writes labels along an edge: none or more for each line.
    pub fn margin<L: IntoIterator<Item: ToString>>(&mut self, edge: Edge, labels: impl IntoIterator<Item = L>) {
        let spell = |labels: L| labels.into_iter().map(|label| label.to_string()).collect();
        self.margins[edge as usize] = labels.into_iter().map(spell).collect();
    }

    /// Marks the top left and bottom right corners, to say what the margins there count.
    pub fn corners(&mut self, top_left: &'static str, bottom_right: &'static str) {
        self.top_left = top_left;
        self.bottom_right = bottom_right;
    }

    /// Writes a line under the board.
    pub fn caption(&mut self, text: String) {
        self.caption = text;
    }

    /// States a rule that this puzzle has besides those of its kind. A booklet and the web page print it with those.
    pub fn add_rule(&mut self, statement: &'static str) {
        self.own_rules.push(statement);
    }

    /// The rules that were [added](Picture::add_rule), as sentences.
    pub fn own_rules(&self) -> impl Iterator<Item = String> {
        self.own_rules.iter().map(|statement| crate::text::capitalised(statement) + ".")
    }

    /// Draws small rows of glyphs under the board, such as a fleet. In print they stand in place of the caption.
    pub fn key(&mut self, items: Vec<Vec<Glyph>>) {
        self.key = items;
    }

    /// Numbers the rows and the columns, as hints do.
    pub fn indices(&mut self) {
        self.has_indices = true;
    }

    /// Says which cell hints call r1c1, where the picture has more cells than the answer.
    pub fn origin(&mut self, origin: Pos) {
        self.origin = origin;
    }

    /// The cell of the picture that hints call `pos`.
    fn drawn_at(&self, pos: Pos) -> Pos {
        pos.step(self.origin.x as isize, self.origin.y as isize)
    }

    /// The cells that are walled in together with `pos`.
    fn region(&self, pos: Pos) -> impl Iterator<Item = Pos> {
        let region = self.regions.get(pos);
        self.regions.iter().filter(move |&(_, other)| Some(other) == region).map(|(pos, _)| pos)
    }

    /// The number to write beside a line of the picture, if any.
    fn index_of(&self, line: Line) -> Option<usize> {
        let first = if matches!(line, Line::Row(_)) { self.origin.y } else { self.origin.x };
        self.has_indices.then_some(line.index().checked_sub(first)? + 1)
    }

    /// Whether a wall runs along the left side of a cell, which may be off the board.
    fn has_wall_left(&self, pos: Pos) -> bool {
        self.has_wall_between(pos.step(-1, 0), pos)
    }

    /// Whether a wall runs along the top of a cell, which may be off the board.
    fn has_wall_above(&self, pos: Pos) -> bool {
        self.has_wall_between(pos.step(0, -1), pos)
    }

    fn has_wall_between(&self, a: Pos, b: Pos) -> bool {
        let [a, b] = [a, b].map(|pos| self.regions.get(pos));
        a != b && (self.is_framed || (a.is_some() && b.is_some()))
    }

    /// The labels of each line on an edge.
    fn labels_by_line(&self, edge: Edge) -> &[Vec<String>] {
        &self.margins[edge as usize]
    }

    fn labels(&self, edge: Edge, line: usize) -> &[String] {
        self.labels_by_line(edge).get(line).map_or(&[], Vec::as_slice)
    }

    /// How many labels deep the margin on an edge is. A mark in its corner takes the room of one, and so does a path
    /// with a clue outside. A key stands clear of where the labels would be, so that they can be set by clicking.
    fn depth(&self, edge: Edge) -> usize {
        let corner = match edge {
            Edge::Left | Edge::Top => self.top_left,
            Edge::Right | Edge::Bottom => self.bottom_right,
        };
        let deepest = self.labels_by_line(edge).iter().map(Vec::len).max().unwrap_or(0);
        let has_key = edge == Edge::Bottom && !self.key.is_empty();
        let needs_room = has_key || !corner.is_empty() || self.paths.iter().any(paths::Path::is_outside);
        deepest.max(usize::from(needs_room))
    }
}
