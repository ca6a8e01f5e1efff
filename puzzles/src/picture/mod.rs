//! A board as it looks, whatever it is drawn on.

mod svg;
mod terminal;

pub use self::svg::svg_sheet;

use crate::{Grid, Pos, Position};

/// A board with its walls and margins.
#[derive(Clone, Debug)]
pub struct Picture {
    cells: Grid<Glyph>,
    regions: Grid<usize>,
    /// By edge, then by line: the labels from left to right, or from top to bottom.
    margins: [Vec<Vec<String>>; 4],
    corners: [&'static str; 2],
    caption: String,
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

/// The colour of a glyph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    #[default]
    Ink,
    Grey,
    Red,
    Green,
    Blue,
}

/// What one cell shows. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    text: String,
    shape: Option<&'static str>,
    colour: Colour,
}

impl Glyph {
    /// One or two characters.
    pub fn text(text: impl ToString) -> Glyph {
        Glyph { text: text.to_string(), ..Glyph::default() }
    }

    /// A filled SVG path in a cell of 10 by 10, with the text that stands for it in a terminal.
    pub fn shape(text: &str, path: &'static str) -> Glyph {
        Glyph { shape: Some(path), ..Glyph::text(text) }
    }

    /// The same in another colour.
    pub fn colour(self, colour: Colour) -> Glyph {
        Glyph { colour, ..self }
    }
}

impl Picture {
    /// A framed board.
    pub fn new(cells: Grid<Glyph>) -> Picture {
        let (margins, corners, caption) = Default::default();
        Picture { regions: Grid::filled(cells.size(), 0), cells, margins, corners, caption }
    }

    /// A framed board of plain symbols: the given ones in ink, the others of `position` in blue.
    pub fn of_symbols(given: &Position, position: &Position) -> Picture {
        Picture::new(Grid::from_fn(given.size(), |pos| match (given[pos], position[pos]) {
            (Some(given), _) => Glyph::text(given),
            (None, found) => found.map_or(Glyph::default(), |symbol| Glyph::text(symbol).colour(Colour::Blue)),
        }))
    }

    /// Draws a wall wherever two neighbours are in different regions.
    pub fn regions(&mut self, region: impl FnMut(Pos) -> usize) {
        self.regions = Grid::from_fn(self.cells.size(), region);
    }

    /// Writes labels along an edge: none or more for each line.
    pub fn margin<L: IntoIterator<Item: ToString>>(&mut self, edge: Edge, labels: impl IntoIterator<Item = L>) {
        let spell = |labels: L| labels.into_iter().map(|label| label.to_string()).collect();
        self.margins[edge as usize] = labels.into_iter().map(spell).collect();
    }

    /// Marks the top left and bottom right corners, to say what the margins there count.
    pub fn corners(&mut self, top_left: &'static str, bottom_right: &'static str) {
        self.corners = [top_left, bottom_right];
    }

    /// Writes a line under the board.
    pub fn caption(&mut self, text: String) {
        self.caption = text;
    }

    /// Whether a wall runs between two neighbours, either of which may be off the board.
    fn is_wall(&self, a: Pos, b: Pos) -> bool {
        self.regions.get(a) != self.regions.get(b)
    }

    fn labels(&self, edge: Edge, line: usize) -> &[String] {
        self.margins[edge as usize].get(line).map_or(&[], Vec::as_slice)
    }

    /// The most labels that a line has on this edge.
    fn depth(&self, edge: Edge) -> usize {
        let corner = self.corners[edge as usize / 2];
        self.margins[edge as usize].iter().map(Vec::len).max().unwrap_or(0).max(usize::from(!corner.is_empty()))
    }
}
