//! Pictures on a printable sheet.

use super::{Colour, Edge, Picture};
use crate::Pos;
use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Text};

/// The side of a cell, and the room of one label, in the picture's own units.
const CELL: f64 = 10.0;
const LABEL: f64 = 7.5;
/// A4's width, the blank border, and the largest that a cell is printed, in millimetres.
const PAGE: f64 = 210.0;
const BORDER: f64 = 10.0;
const LARGEST_CELL: f64 = 10.0;

/// One SVG document, as wide as A4, with the titled pictures in rows of `columns`.
pub fn svg_sheet(pictures: &[(String, Picture)], columns: usize) -> String {
    let columns = columns.clamp(1, pictures.len().max(1));
    let slot = pictures
        .iter()
        .map(|(title, picture)| picture.extent(title))
        .fold([CELL; 2], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
    let scale = ((PAGE - 2.0 * BORDER) / (slot[0] * columns as f64)).min(LARGEST_CELL / CELL);
    let [width, height] = [(0, columns), (1, pictures.len().div_ceil(columns))]
        .map(|(axis, count)| (slot[axis] * count as f64 * scale + 2.0 * BORDER).round());
    let mut sheet = Document::new()
        .set("width", format!("{width}mm"))
        .set("height", format!("{height}mm"))
        .set("viewBox", (0, 0, width, height))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("text-anchor", "middle")
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", "white"));
    for (at, (title, picture)) in pictures.iter().enumerate() {
        let x = slot[0] * (at % columns) as f64 + (slot[0] - picture.extent(title)[0]) / 2.0;
        let y = slot[1] * (at / columns) as f64;
        let place = format!("translate({BORDER} {BORDER}) scale({scale:.4}) translate({x} {y})");
        sheet = sheet.add(Group::new().set("transform", place).add(picture.group(title)));
    }
    format!("{sheet}\n")
}

/// Text centred on a point. The `svg` crate escapes it, but lets through characters that XML forbids.
fn text(content: &str, x: f64, y: f64, size: f64) -> Text {
    let content = content.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    Text::new(content).set("x", x).set("y", ((y + 0.35 * size) * 100.0).round() / 100.0).set("font-size", size)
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

impl Picture {
    /// The room before and after the board on each axis, by edge.
    fn room(&self, title: &str) -> [f64; 4] {
        let notes = ["", title, "", &self.caption];
        [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom]
            .map(|edge| 5.0 + LABEL * (self.depth(edge) + usize::from(!notes[edge as usize].is_empty())) as f64)
    }

    fn board(&self) -> [f64; 2] {
        [self.cells.size().width, self.cells.size().height].map(|side| side as f64 * CELL)
    }

    fn extent(&self, title: &str) -> [f64; 2] {
        let (room, board) = (self.room(title), self.board());
        [0, 1].map(|axis| room[axis] + board[axis] + room[axis + 2])
    }

    fn group(&self, title: &str) -> Group {
        let (room, [width, height]) = (self.room(title), self.board());
        let mut group =
            Group::new().set("transform", format!("translate({} {})", room[0], room[1])).set("fill", fill(Colour::Ink));
        for (pos, glyph) in self.cells.iter().filter(|cell| !cell.1.text.is_empty()) {
            let (x, y, colour) = (pos.x as f64 * CELL, pos.y as f64 * CELL, fill(glyph.colour));
            group = match glyph.shape {
                Some(path) => group.add(
                    Path::new().set("d", path).set("transform", format!("translate({x} {y})")).set("fill", colour),
                ),
                None => group.add(text(&glyph.text, x + CELL / 2.0, y + CELL / 2.0, 6.2).set("fill", colour)),
            };
        }
        for (walls, colour, thickness) in [(false, "#b0b0b0", 0.2), (true, fill(Colour::Ink), 0.7)] {
            let lines = Path::new().set("d", self.edges(walls)).set("fill", "none").set("stroke", colour);
            group = group.add(lines.set("stroke-width", thickness).set("stroke-linecap", "square"));
        }
        let note =
            |note: &str, y| text(note, width / 2.0, y, (1.8 * (width + CELL) / note.chars().count() as f64).min(4.5));
        let notes = [(title, 4.0 - room[1]), (&self.caption, height + room[3] - 7.0)];
        let notes = notes.into_iter().filter(|note| !note.0.is_empty()).map(|(content, y)| note(content, y));
        self.margin_texts().into_iter().chain(notes).fold(group, Group::add)
    }

    /// The sides of cells that are walls, or those that are not, as one path.
    fn edges(&self, walls: bool) -> String {
        let size = self.cells.size();
        let corners = (0..=size.height).flat_map(|y| (0..=size.width).map(move |x| Pos { x, y }));
        let sides = corners.flat_map(|pos| [(pos, pos.step(-1, 0), 'v'), (pos, pos.step(0, -1), 'h')]);
        let drawn = sides.filter(|&(a, b, _)| (size.contains(a) || size.contains(b)) && self.is_wall(a, b) == walls);
        drawn.map(|(pos, _, way)| format!("M{} {}{way}{CELL}", pos.x as f64 * CELL, pos.y as f64 * CELL)).collect()
    }

    fn margin_texts(&self) -> Vec<Text> {
        let (board, mut texts) = (self.board(), Vec::new());
        for (edge, lines) in self.margins.iter().enumerate() {
            for (line, labels) in lines.iter().enumerate() {
                let start = if edge < 2 { -1.0 - LABEL * labels.len() as f64 } else { board[edge % 2] + 1.0 };
                for (at, label) in labels.iter().enumerate() {
                    let point = [start + LABEL * (at as f64 + 0.5), CELL * (line as f64 + 0.5)];
                    texts.push(text(label, point[edge % 2], point[1 - edge % 2], 5.2));
                }
            }
        }
        let corners = self.corners.into_iter().zip([[-4.75; 2], board.map(|side| side + 4.75)]);
        let marks = corners.filter(|corner| !corner.0.is_empty());
        texts.extend(marks.map(|(mark, [x, y])| text(mark, x, y, 7.0).set("font-weight", "bold")));
        texts
    }
}
