//! One picture as SVG.

use super::glyph::{Form, Ground};
use super::{Colour, Edge, Glyph, Picture, Stroke};
use crate::Pos;
use svg::Node;
use svg::node::element::{Circle, Group, Path, Rectangle, Text};

// Lengths in the picture's own units.
pub(super) const CELL: f64 = 10.0;
/// The room of one label, or of the title or the caption.
const LABEL: f64 = 7.5;
/// Between the board and its labels.
const LABEL_GAP: f64 = 1.0;
/// Around the picture.
const PADDING: f64 = 5.0;
/// From the top of the picture to the middle of its title, and from the bottom to the middle of its caption.
const TITLE_INSET: f64 = 4.0;
const CAPTION_INSET: f64 = 7.0;
const CIRCLE_RADIUS: f64 = 3.9;
const DOT_RADIUS: f64 = 0.65;
/// From the middle of a segment to each of its two lines, and to each tip of its cross.
const SPREAD: f64 = 1.1;

// Font sizes, in the same units.
const CELL_FONT: f64 = 6.2;
const CIRCLED_FONT: f64 = 5.4;
const SPLIT_FONT: f64 = 3.7;
const LABEL_FONT: f64 = 5.2;
const CORNER_FONT: f64 = 7.0;
const LARGEST_NOTE_FONT: f64 = 4.5;

#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub width: f64,
    pub height: f64,
}

/// The two ways in which the side of a cell is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    GridLine,
    Wall,
}

/// Text centred on a point. The `svg` crate escapes it, but lets through characters that XML forbids.
fn text(content: &str, x: f64, y: f64, size: f64) -> Text {
    let content = content.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    // Digits are about 0.7 of the font size high.
    let baseline = y + 0.35 * size;
    Text::new(content).set("x", x).set("y", (baseline * 100.0).round() / 100.0).set("font-size", size)
}

fn fill(colour: Colour) -> &'static str {
    match colour {
        Colour::Ink => "#1a1a1a",
        Colour::Grey => "#9a9a9a",
        Colour::Red => "#c0392b",
        Colour::Green => "#2e7d4f",
        Colour::Blue => "#2660a4",
    }
}

fn stroked(path: String, colour: &str, thickness: f64) -> Path {
    Path::new().set("d", path).set("fill", "none").set("stroke", colour).set("stroke-width", thickness)
}

fn top_left(pos: Pos) -> (f64, f64) {
    (pos.x as f64 * CELL, pos.y as f64 * CELL)
}

fn ground_fill(ground: Ground) -> &'static str {
    match ground {
        Ground::Paper => "white",
        Ground::Shaded => "#b8b8b8",
        Ground::Dark => fill(Colour::Ink),
    }
}

/// The part of a glyph that lies under the grid and the lines.
fn draw_ground(group: &mut Group, pos: Pos, glyph: &Glyph) {
    if glyph.ground != Ground::Paper && !glyph.is_circled {
        let (x, y) = top_left(pos);
        let square = Rectangle::new().set("x", x).set("y", y).set("width", CELL).set("height", CELL);
        group.append(square.set("fill", ground_fill(glyph.ground)));
    }
}

fn draw_glyph(group: &mut Group, pos: Pos, glyph: &Glyph) {
    let (x, y) = top_left(pos);
    let colour = if glyph.ground == Ground::Dark && glyph.colour == Colour::Ink { "white" } else { fill(glyph.colour) };
    if glyph.is_circled {
        let circle = Circle::new().set("cx", x + CELL / 2.0).set("cy", y + CELL / 2.0).set("r", CIRCLE_RADIUS);
        let outlined = circle.set("stroke", fill(Colour::Ink)).set("stroke-width", 0.45);
        group.append(outlined.set("fill", ground_fill(glyph.ground)));
    }
    match &glyph.form {
        _ if glyph.text.is_empty() => {}
        Form::Text => {
            let largest = if glyph.is_circled { CIRCLED_FONT } else { CELL_FONT };
            let size = largest * 2.0 / glyph.text.chars().count().max(2) as f64;
            group.append(text(&glyph.text, x + CELL / 2.0, y + CELL / 2.0, size).set("fill", colour));
        }
        Form::Shape(shape) => {
            let place = format!("translate({x} {y})");
            group.append(Path::new().set("d", *shape).set("transform", place).set("fill", colour));
        }
        Form::Split { lower, upper } => {
            group.append(stroked(format!("M{x} {y}l{CELL} {CELL}"), colour, 0.3));
            for (half, across, down) in [(lower, 0.31, 0.74), (upper, 0.69, 0.27)] {
                group.append(text(half, x + across * CELL, y + down * CELL, SPLIT_FONT).set("fill", colour));
            }
        }
    }
}

impl Picture {
    /// The room that the picture takes beyond an edge of the board.
    fn room(&self, edge: Edge, title: &str) -> f64 {
        let note = match edge {
            Edge::Top => title,
            Edge::Bottom => &self.caption,
            Edge::Left | Edge::Right => "",
        };
        let depth = if note.is_empty() { self.depth(edge) } else { self.depth(edge) + 1 };
        PADDING + LABEL * depth as f64
    }

    fn board(&self) -> Extent {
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

    /// The whole picture. Within the group, the origin is the board's top left corner.
    pub(super) fn group(&self, title: &str) -> Group {
        let origin = format!("translate({} {})", self.room(Edge::Left, title), self.room(Edge::Top, title));
        let mut group = Group::new().set("transform", origin).set("fill", fill(Colour::Ink));
        for (pos, glyph) in self.cells.iter() {
            draw_ground(&mut group, pos, glyph);
        }
        if !self.is_dotted {
            group.append(self.sides(Side::GridLine));
        }
        group.append(self.sides(Side::Wall));
        self.draw_lines(&mut group);
        if self.is_dotted {
            self.draw_dots(&mut group);
        }
        for (pos, glyph) in self.cells.iter() {
            draw_glyph(&mut group, pos, glyph);
        }
        for edge in [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom] {
            self.draw_labels(&mut group, edge);
        }
        self.draw_corners(&mut group);
        self.draw_note(&mut group, title, TITLE_INSET - self.room(Edge::Top, title));
        let bottom = self.board().height + self.room(Edge::Bottom, title);
        self.draw_note(&mut group, &self.caption, bottom - CAPTION_INSET);
        group
    }

    fn draw_dots(&self, group: &mut Group) {
        for (x, y) in self.cells.size().corners().nodes().cells().map(top_left) {
            group.append(Circle::new().set("cx", x).set("cy", y).set("r", DOT_RADIUS));
        }
    }

    fn draw_lines(&self, group: &mut Group) {
        let Some(strokes) = &self.lines else { return };
        let inset = if strokes.lattice().is_of_corners() { 0.0 } else { CELL / 2.0 };
        let (mut lines, mut crosses) = (String::new(), String::new());
        for (segment, stroke) in strokes.iter() {
            let (x, y) = top_left(segment.from);
            let (x, y) = (x + inset, y + inset);
            let (dx, dy) = if segment.is_across() { (1.0, 0.0) } else { (0.0, 1.0) };
            let line = |aside: f64| format!("M{} {}l{} {}", x + aside * dy, y + aside * dx, CELL * dx, CELL * dy);
            match stroke {
                Stroke::Nothing => {}
                Stroke::Line => lines += &line(0.0),
                Stroke::DoubleLine => lines += &(line(-SPREAD) + &line(SPREAD)),
                Stroke::Cross => {
                    let (left, top) = (x + dx * CELL / 2.0 - SPREAD, y + dy * CELL / 2.0 - SPREAD);
                    let side = 2.0 * SPREAD;
                    crosses += &format!("M{left} {top}l{side} {side}m0 -{side}l-{side} {side}");
                }
            }
        }
        group.append(stroked(lines, fill(Colour::Blue), 0.9).set("stroke-linecap", "round"));
        group.append(stroked(crosses, fill(Colour::Blue), 0.3));
    }

    /// All the sides of cells that are drawn in this way, as one path.
    fn sides(&self, side: Side) -> Path {
        let size = self.cells.size();
        let is_drawn = |is_wall: bool| is_wall == (side == Side::Wall);
        let mut path = String::new();
        for y in 0..=size.height {
            for x in 0..=size.width {
                let corner = format!("M{} {}", x as f64 * CELL, y as f64 * CELL);
                if y < size.height && is_drawn(self.has_wall_left(Pos { x, y })) {
                    path += &format!("{corner}v{CELL}");
                }
                if x < size.width && is_drawn(self.has_wall_above(Pos { x, y })) {
                    path += &format!("{corner}h{CELL}");
                }
            }
        }
        let (colour, thickness) = match side {
            Side::GridLine if self.is_framed => ("#b0b0b0", 0.2),
            Side::GridLine => ("#dcdcdc", 0.2),
            Side::Wall => (fill(Colour::Ink), 0.7),
        };
        stroked(path, colour, thickness).set("stroke-linecap", "square")
    }

    fn draw_labels(&self, group: &mut Group, edge: Edge) {
        for (line, labels) in self.labels_by_line(edge).iter().enumerate() {
            let across = CELL * (line as f64 + 0.5);
            let start = match edge {
                Edge::Left | Edge::Top => -LABEL_GAP - LABEL * labels.len() as f64,
                Edge::Right => self.board().width + LABEL_GAP,
                Edge::Bottom => self.board().height + LABEL_GAP,
            };
            for (at, label) in labels.iter().enumerate() {
                let along = start + LABEL * (at as f64 + 0.5);
                group.append(match edge {
                    Edge::Left | Edge::Right => text(label, along, across, LABEL_FONT),
                    Edge::Top | Edge::Bottom => text(label, across, along, LABEL_FONT),
                });
            }
        }
    }

    /// The marks line up with the labels nearest to the board.
    fn draw_corners(&self, group: &mut Group) {
        let mut draw = |mark: &str, x, y| {
            if !mark.is_empty() {
                group.append(text(mark, x, y, CORNER_FONT).set("font-weight", "bold"));
            }
        };
        let board = self.board();
        let offset = LABEL_GAP + LABEL / 2.0;
        draw(self.top_left, -offset, -offset);
        draw(self.bottom_right, board.width + offset, board.height + offset);
    }

    /// A title or a caption, in a font small enough that it is at most a cell wider than the board.
    fn draw_note(&self, group: &mut Group, note: &str, y: f64) {
        const FONT_SIZE_PER_LETTER_WIDTH: f64 = 1.8;
        if note.is_empty() {
            return;
        }
        let width = self.board().width;
        let fitting = FONT_SIZE_PER_LETTER_WIDTH * (width + CELL) / note.chars().count() as f64;
        group.append(text(note, width / 2.0, y, fitting.min(LARGEST_NOTE_FONT)));
    }
}
