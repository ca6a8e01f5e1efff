//! A picture in print.

use super::figure::{Figure, Frame, INK, Paint, circle, rectangle};
use super::marks::Mark;
use super::{Colour, Edge, Look, Picture, Stroke};
use crate::{Line, Place, Pos, Segment};

// Lengths in the picture's own units.
pub(super) const CELL: f64 = 10.0;
/// The room of one label, or of the title or the caption.
pub(super) const LABEL: f64 = 7.5;
/// Between the board and its labels.
const LABEL_GAP: f64 = 1.0;
/// Around the picture.
pub(super) const PADDING: f64 = 5.0;
/// From the top of the picture to the middle of its title, and from the bottom to the middle of its caption.
const TITLE_INSET: f64 = 4.0;
const CAPTION_INSET: f64 = 7.0;
const DOT_RADIUS: f64 = 0.65;
/// From the middle of a segment to each of its two lines, and to each tip of its cross.
const SPREAD: f64 = 1.1;
/// The scale of the key, and in its own units the gap between two of its items.
const KEY_SCALE: f64 = 0.5;
const KEY_GAP: f64 = 5.0;

/// The scale of a number under a note, and how far its cell is moved down past the bottom.
const UNDER_NOTE_SCALE: f64 = 0.875;
const UNDER_NOTE_DROP: f64 = 0.75;

// Font sizes, in the same units.
const LABEL_FONT: f64 = 5.6;
const INDEX_FONT: f64 = 3.8;
const CORNER_FONT: f64 = 7.0;
const LARGEST_HEADING_FONT: f64 = 4.5;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub width: f64,
    pub height: f64,
}

pub(super) fn top_left(pos: Pos) -> (f64, f64) {
    (pos.x as f64 * CELL, pos.y as f64 * CELL)
}

impl Mark {
    fn paint(self) -> Paint {
        match self {
            Mark::Change => [0xff, 0xd9, 0x5a],
            Mark::Clue => [0x8f, 0xd9, 0xb0],
        }
    }
}

impl Picture {
    /// The room that the picture takes beyond an edge of the board.
    pub(super) fn room(&self, edge: Edge, title: &str) -> f64 {
        let rows = match edge {
            Edge::Top => usize::from(!title.is_empty()) + usize::from(self.has_indices),
            Edge::Left => usize::from(self.has_indices),
            Edge::Bottom if self.key.is_empty() => usize::from(!self.caption.is_empty()),
            Edge::Bottom => self.key_places().last().map_or(0, |&(row, _)| row + 1),
            Edge::Right => 0,
        };
        PADDING + LABEL * (self.depth(edge) + rows) as f64
    }

    pub(super) fn board(&self) -> Extent {
        let size = self.cells.size();
        Extent { width: size.width as f64 * CELL, height: size.height as f64 * CELL }
    }

    pub(super) fn extent(&self, title: &str) -> Extent {
        let board = self.board();
        Extent {
            width: self.room(Edge::Left, title) + board.width + self.room(Edge::Right, title),
            height: self.room(Edge::Top, title) + board.height + self.room(Edge::Bottom, title),
        }
    }

    /// The whole picture.
    pub(super) fn figure(&self, title: &str) -> Figure {
        self.figure_over(Vec::new(), title)
    }

    /// The whole picture, over some figures whose origin is the board's top left corner.
    pub(super) fn figure_over(&self, mut figures: Vec<Figure>, title: &str) -> Figure {
        figures.extend(self.figures(title));
        self.draw_indices(&mut figures);
        let frame = Frame { x: self.room(Edge::Left, title), y: self.room(Edge::Top, title), scale: 1.0 };
        Figure::Group { frame, figures }
    }

    /// All but the indices, with the origin at the board's top left corner.
    pub(super) fn figures(&self, title: &str) -> Vec<Figure> {
        let mut figures = Vec::new();
        figures.extend(self.cells.iter().filter_map(|(pos, glyph)| glyph.background(top_left(pos))));
        figures.extend(self.paths.iter().flat_map(|path| path.under(self.cells.size())));
        self.draw_segment_marks(&mut figures);
        if !self.is_dotted {
            let paint = if self.is_framed { [0xa0; 3] } else { [0xdc; 3] };
            figures.push(Figure::Outline { path: self.sides(false), paint, width: 0.2, is_round: false });
        }
        if let Some(strokes) = &self.lines {
            figures.extend(self.stroke_figures(strokes.iter()));
        }
        if self.is_dotted {
            let corners = self.cells.size().corners().nodes().cells().map(top_left);
            figures.push(Figure::Area { path: corners.map(|(x, y)| circle(x, y, DOT_RADIUS)).collect(), paint: INK });
        }
        figures.extend(self.cells.size().cells().filter_map(|pos| self.foreground(pos)));
        // A glyph may fill its cell, so the walls come after the glyphs.
        figures.push(Figure::Outline { path: self.sides(true), paint: INK, width: 0.7, is_round: false });
        self.draw_notes(&mut figures);
        figures.extend(self.paths.iter().flat_map(|path| path.over(self.cells.size())));
        self.draw_cell_marks(&mut figures);

        for edge in [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom] {
            self.draw_labels(&mut figures, edge);
        }
        self.draw_corners(&mut figures);
        self.draw_heading(&mut figures, title, TITLE_INSET - self.room(Edge::Top, title));
        if self.key.is_empty() {
            let bottom = self.board().height + self.room(Edge::Bottom, title);
            self.draw_heading(&mut figures, &self.caption, bottom - CAPTION_INSET);
        }
        self.draw_key(&mut figures);
        figures
    }

    /// The glyph of a cell. Where regions or cages have numbers, all text is smaller and lower, to leave them room.
    fn foreground(&self, pos: Pos) -> Option<Figure> {
        let (glyph, (x, y)) = (&self.cells[pos], top_left(pos));
        let has_notes = || {
            self.notes.iter().any(|(place, _)| matches!(place, Place::Region(_)))
                || self.paths.iter().any(|path| path.look == Look::Cage)
        };
        if !glyph.text.contains(char::is_numeric) || !has_notes() {
            return glyph.foreground((x, y));
        }
        let spare = CELL * (1.0 - UNDER_NOTE_SCALE);
        let frame = Frame { x: x + spare / 2.0, y: y + spare + UNDER_NOTE_DROP, scale: UNDER_NOTE_SCALE };
        Some(Figure::Group { frame, figures: vec![glyph.foreground((0.0, 0.0))?] })
    }

    /// The walls, or else all other sides of cells, as one path.
    fn sides(&self, walls: bool) -> String {
        let size = self.cells.size();
        let mut path = String::new();
        for pos in size.corners().nodes().cells() {
            let (x, y) = top_left(pos);
            if pos.y < size.height && self.has_wall_left(pos) == walls {
                path += &format!("M{x} {y}v{CELL}");
            }
            if pos.x < size.width && self.has_wall_above(pos) == walls {
                path += &format!("M{x} {y}h{CELL}");
            }
        }
        path
    }

    /// The path of a segment, moved so far aside.
    pub(super) fn segment_path(&self, segment: Segment, aside: f64) -> String {
        let (x, y) = self.node(segment.from);
        if segment.is_across() { format!("M{x} {}h{CELL}", y + aside) } else { format!("M{} {y}v{CELL}", x + aside) }
    }

    fn node(&self, node: Pos) -> (f64, f64) {
        let is_corner = self.lines.as_ref().is_some_and(|lines| lines.lattice().is_of_corners());
        let (x, y) = top_left(node);
        if is_corner { (x, y) } else { (x + CELL / 2.0, y + CELL / 2.0) }
    }

    /// The lines and the crosses.
    pub(super) fn stroke_figures(&self, strokes: impl IntoIterator<Item = (Segment, Stroke)>) -> [Figure; 2] {
        let (mut lines, mut crosses) = (String::new(), String::new());
        for (segment, stroke) in strokes {
            match stroke {
                Stroke::Nothing => {}
                Stroke::Line => lines += &self.segment_path(segment, 0.0),
                Stroke::DoubleLine => lines.extend([-SPREAD, SPREAD].map(|aside| self.segment_path(segment, aside))),
                Stroke::Cross => {
                    let ((x, y), (to_x, to_y)) = (self.node(segment.from), self.node(segment.to));
                    let (left, top, side) = ((x + to_x) / 2.0 - SPREAD, (y + to_y) / 2.0 - SPREAD, 2.0 * SPREAD);
                    crosses += &format!("M{left} {top}l{side} {side}m0 -{side}l-{side} {side}");
                }
            }
        }
        let paint = Colour::Blue.paint();
        [(lines, 0.9), (crosses, 0.3)].map(|(path, width)| Figure::Outline { path, paint, width, is_round: true })
    }

    fn draw_segment_marks(&self, figures: &mut Vec<Figure>) {
        for &segment in &self.marks.segments {
            figures.push(Figure::Outline {
                path: self.segment_path(segment, 0.0),
                paint: Mark::Change.paint(),
                width: 4.0,
                is_round: true,
            });
        }
    }

    /// A frame in each marked cell, since a glyph may cover all of it.
    fn draw_cell_marks(&self, figures: &mut Vec<Figure>) {
        for (&pos, mark) in &self.marks.cells {
            let (x, y) = top_left(pos);
            let path = rectangle(x + 0.8, y + 0.8, CELL - 1.6, CELL - 1.6);
            figures.push(Figure::Outline { path, paint: mark.paint(), width: 1.1, is_round: false });
        }
    }

    /// The middle of each label of a line.
    pub(super) fn label_centres(&self, edge: Edge, line: usize) -> impl Iterator<Item = (f64, f64)> {
        let count = self.labels(edge, line).len();
        let across = CELL * (line as f64 + 0.5);
        let start = match edge {
            Edge::Left | Edge::Top => -LABEL_GAP - LABEL * count as f64,
            Edge::Right => self.board().width + LABEL_GAP,
            Edge::Bottom => self.board().height + LABEL_GAP,
        };
        (0..count).map(move |at| {
            let along = start + LABEL * (at as f64 + 0.5);
            if matches!(edge, Edge::Left | Edge::Right) { (along, across) } else { (across, along) }
        })
    }

    fn draw_labels(&self, figures: &mut Vec<Figure>, edge: Edge) {
        for (line, labels) in self.labels_by_line(edge).iter().enumerate() {
            for (label, (x, y)) in labels.iter().zip(self.label_centres(edge, line)) {
                if self.marks.labels.contains(&(edge, line)) {
                    figures.push(Figure::Area { path: circle(x, y, LABEL / 2.0), paint: Mark::Clue.paint() });
                }
                figures.push(Figure::text(label, x, y, LABEL_FONT, INK));
            }
        }
    }

    /// They stand outside the labels.
    pub(super) fn draw_indices(&self, figures: &mut Vec<Figure>) {
        let outside = |edge| -LABEL_GAP - LABEL * (self.depth(edge) as f64 + 0.5);
        for line in self.cells.size().lines() {
            let Some(index) = self.index_of(line) else { continue };
            let across = CELL * (line.index() as f64 + 0.5);
            let (x, y) =
                if matches!(line, Line::Row(_)) { (outside(Edge::Left), across) } else { (across, outside(Edge::Top)) };
            figures.push(Figure::text(&index.to_string(), x, y, INDEX_FONT, Colour::Grey.paint()));
        }
    }

    /// The marks line up with the labels nearest to the board.
    fn draw_corners(&self, figures: &mut Vec<Figure>) {
        let board = self.board();
        let offset = LABEL_GAP + LABEL / 2.0;
        for (mark, x, y) in
            [(self.top_left, -offset, -offset), (self.bottom_right, board.width + offset, board.height + offset)]
        {
            if !mark.is_empty() {
                figures.push(Figure::text(mark, x, y, CORNER_FONT, INK).bold());
            }
        }
    }

    /// A title or a caption, in a font small enough that it is at most a cell wider than the board.
    fn draw_heading(&self, figures: &mut Vec<Figure>, text: &str, y: f64) {
        const FONT_SIZE_PER_LETTER_WIDTH: f64 = 1.8;
        if text.is_empty() {
            return;
        }
        let width = self.board().width;
        let fitting = FONT_SIZE_PER_LETTER_WIDTH * (width + CELL) / text.chars().count() as f64;
        figures.push(Figure::text(text, width / 2.0, y, fitting.min(LARGEST_HEADING_FONT), INK));
    }

    /// For each item of the key, its row and how far along that it begins, in the key's own units.
    fn key_places(&self) -> Vec<(usize, f64)> {
        let (mut row, mut along) = (0, 0.0);
        let mut places = Vec::new();
        for item in &self.key {
            let length = CELL * item.len() as f64;
            if along > 0.0 && KEY_SCALE * (along + length) > self.board().width {
                (row, along) = (row + 1, 0.0);
            }
            places.push((row, along));
            along += length + KEY_GAP;
        }
        places
    }

    fn draw_key(&self, figures: &mut Vec<Figure>) {
        let top = self.board().height + LABEL * self.depth(Edge::Bottom) as f64 + 3.0 * LABEL_GAP;
        for (item, (row, along)) in self.key.iter().zip(self.key_places()) {
            let glyphs = item.iter().enumerate().filter_map(|(at, glyph)| glyph.foreground((CELL * at as f64, 0.0)));
            let frame = Frame { x: KEY_SCALE * along, y: top + LABEL * row as f64, scale: KEY_SCALE };
            figures.push(Figure::Group { frame, figures: glyphs.collect() });
        }
    }
}
