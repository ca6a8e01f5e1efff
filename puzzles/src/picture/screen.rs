//! A picture that is played on: its parts as SVG, and where things are in it.

use super::figure::{Figure, circle, rectangle};
use super::marks::{Marks, printed_in};
use super::notes::point;
use super::print::{CELL, LABEL, PADDING, top_left};
use super::{Colour, Edge, Picture};
use crate::{Clue, Lattice, Line, Place, Pos, Position, Puzzle};

/// The radius of an outline around a node, and of each end of one around a segment.
const RADIUS: f64 = 2.0;
/// From the middle of a segment to the centre of each such end. The outline stops short of what stands on the nodes.
const REACH: f64 = 1.4;
/// From the side of a cell to its outline.
const INSET: f64 = 0.7;
const DOT_RADIUS: f64 = 0.8;

/// A position as SVG, for a program that lets people play. All coordinates are those of its
/// [view box](Screen::view_box), in which a cell is 10 wide. Its text needs `text-anchor="middle"`.
///
/// The outlines are SVG path data, to be drawn over the board. They are the same for every position of a puzzle.
pub struct Screen {
    picture: Picture,
    lattice: Option<Lattice>,
    is_partial: bool,
}

fn markup(figures: impl IntoIterator<Item = Figure>) -> String {
    figures.into_iter().map(|figure| super::svg::node(&figure).to_string()).collect()
}

/// The outline of a rectangle of cells of the picture.
fn around_cells(first: Pos, last: Pos) -> String {
    let ((left, top), (right, bottom)) = (top_left(first), top_left(last.step(1, 1)));
    rectangle(left + INSET, top + INSET, right - left - 2.0 * INSET, bottom - top - 2.0 * INSET)
}

fn around_cell(pos: Pos) -> String {
    around_cells(pos, pos)
}

/// Two half circles and the straight lines that join them, lying or standing around a point.
fn capsule(x: f64, y: f64, is_across: bool) -> String {
    // A point so far along the capsule, and so far to its left.
    let point = |along: f64, left: f64| {
        let (x, y) = if is_across { (x + along, y - left) } else { (x + left, y + along) };
        format!("{x:.1} {y:.1}")
    };
    let (back_left, front_left) = (point(-REACH, RADIUS), point(REACH, RADIUS));
    let (back_right, front_right) = (point(-REACH, -RADIUS), point(REACH, -RADIUS));
    let arc_to = format!("A{RADIUS} {RADIUS} 0 0 1");
    format!("M{back_left}L{front_left}{arc_to} {front_right}L{back_right}{arc_to} {back_left}z")
}

impl Screen {
    /// The puzzle's own picture of the position.
    pub fn new(puzzle: &dyn Puzzle, position: &Position) -> Screen {
        let mut picture = puzzle.picture(position);
        picture.indices();
        Screen { picture, lattice: puzzle.lattice(), is_partial: position.values().contains(&None) }
    }

    /// The left, the top, the width and the height of all that is drawn.
    pub fn view_box(&self) -> [f64; 4] {
        let extent = self.picture.extent("");
        // On the left and at the top, the room of the indices is padding enough.
        let [left, top] = [Edge::Left, Edge::Top].map(|edge| PADDING - self.picture.room(edge, ""));
        [left, top, extent.width - PADDING, extent.height - PADDING]
    }

    /// The elements of the board and its clues.
    pub fn board(&self) -> String {
        let dots = self.picture.cells.size().cells().filter_map(|pos| self.dot(pos));
        markup(self.picture.figures("").into_iter().chain(dots))
    }

    /// The elements that number the rows and the columns, as hints do.
    pub fn indices(&self) -> String {
        let mut figures = Vec::new();
        self.picture.draw_indices(&mut figures);
        markup(figures)
    }

    /// The elements of what stands at one place of the answer grid.
    pub fn icon(&self, place: Pos) -> String {
        if let Some(segment) = self.lattice.and_then(|lattice| lattice.segment_at(place)) {
            let stroke = self.picture.lines.as_ref().map(|strokes| (segment, strokes[segment]));
            return markup(self.picture.stroke_figures(stroke));
        }
        let pos = self.picture.drawn_at(self.lattice.map_or(place, |lattice| lattice.cell_near(place)));
        let Some(glyph) = self.picture.cells.get(pos) else { return String::new() };
        let layers = [glyph.background(top_left(pos)), glyph.foreground(top_left(pos)), self.dot(pos)];
        markup(layers.into_iter().flatten())
    }

    /// While some cells are open, a dot tells them from those that are known to stay empty.
    fn dot(&self, pos: Pos) -> Option<Figure> {
        let stays_empty = self.is_partial && self.picture.cells[pos].is_nothing();
        let (x, y) = top_left(pos);
        let path = || circle(x + CELL / 2.0, y + CELL / 2.0, DOT_RADIUS);
        stays_empty.then(|| Figure::Area { path: path(), paint: Colour::Blue.paint() })
    }

    /// The middle of a place of the answer grid.
    pub fn centre(&self, place: Pos) -> [f64; 2] {
        let (x, y) = top_left(if self.lattice.is_some() { place } else { self.picture.drawn_at(place) });
        [x, y].map(|along| match self.lattice {
            Some(lattice) if lattice.is_of_corners() => along / 2.0,
            Some(_) => (along + CELL) / 2.0,
            None => along + CELL / 2.0,
        })
    }

    /// The middle of a cell of the board, whatever the answer is.
    pub fn cell_centre(&self, cell: Pos) -> [f64; 2] {
        let (x, y) = top_left(self.picture.drawn_at(cell));
        [x + CELL / 2.0, y + CELL / 2.0]
    }

    /// Where a clue of a cell, a corner, a side or a margin is printed. A margin's is just outside this edge.
    pub fn clue_centre(&self, clue: Clue, edge: Edge) -> Option<[f64; 2]> {
        let line = match clue.place {
            Place::Line(line) => line,
            Place::Cell(cell) => return Some(self.cell_centre(printed_in(clue.name, cell))),
            place => return point(place).map(Into::into),
        };
        let ([x, y], board) = (self.cell_centre(line.cell(0)), self.picture.board());
        Some(match edge {
            Edge::Left => [-CELL / 2.0, y],
            Edge::Top => [x, -CELL / 2.0],
            Edge::Right => [board.width + CELL / 2.0, y],
            Edge::Bottom => [x, board.height + CELL / 2.0],
        })
    }

    /// The outline of a place of the answer grid.
    pub fn around_place(&self, place: Pos) -> String {
        let Some(lattice) = self.lattice else { return around_cell(self.picture.drawn_at(place)) };
        let [x, y] = self.centre(place);
        match lattice.segment_at(place) {
            Some(segment) => capsule(x, y, segment.is_across()),
            None => circle(x, y, RADIUS),
        }
    }

    /// The outline of where a clue is printed. That of the whole board is taken to stand under it.
    pub fn around_clue(&self, clue: Clue) -> String {
        if clue.place == Place::Board {
            return self.around_footer();
        }
        let mut marks = Marks::default();
        marks.add_clue(&self.picture, clue);
        let labels = marks.labels.iter().flat_map(|&(edge, line)| self.picture.label_centres(edge, line));
        marks.cells.into_keys().map(around_cell).chain(labels.map(|(x, y)| circle(x, y, LABEL / 2.0))).collect()
    }

    /// The outline of the key or the caption, if there is one.
    fn around_footer(&self) -> String {
        let board = self.picture.board();
        let labels = LABEL * self.picture.depth(Edge::Bottom) as f64;
        let height = self.picture.room(Edge::Bottom, "") - PADDING - labels;
        if height == 0.0 {
            return String::new();
        }
        rectangle(-INSET, board.height + labels + RADIUS, board.width + 2.0 * INSET, height)
    }

    /// The outlines of some places of the board, such as those of a [fault](crate::Fault).
    pub fn around(&self, places: &[Place]) -> String {
        let picture = &self.picture;
        let size = picture.cells.size();
        let around = |place| match place {
            Place::Cell(pos) => around_cell(picture.drawn_at(pos)),
            Place::Region(first) => picture.region(first).map(around_cell).collect(),
            Place::Corner(_) | Place::Between(..) => {
                point(place).map(|(x, y)| circle(x, y, RADIUS)).unwrap_or_default()
            }
            Place::Line(line) => {
                let first = picture.drawn_at(line.cell(0));
                let last = match line {
                    Line::Row(_) => Pos { x: size.width - 1, ..first },
                    Line::Column(_) => Pos { y: size.height - 1, ..first },
                };
                around_cells(first, last)
            }
            Place::Board | Place::Path(_) => String::new(),
        };
        places.iter().copied().map(around).collect()
    }
}
