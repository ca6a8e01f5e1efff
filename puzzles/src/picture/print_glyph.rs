//! A glyph in print.

use super::figure::{Figure, Frame, INK, Paint, WHITE, circle, rectangle};
use super::glyph::{Form, Ground};
use super::print::CELL;
use super::{Colour, Edge, Glyph};

const MIDDLE: f64 = CELL / 2.0;
const CIRCLE_RADIUS: f64 = 3.9;

const CELL_FONT: f64 = 6.2;
const CIRCLED_FONT: f64 = 5.4;
const SPLIT_FONT: f64 = 3.7;

/// By the edge that they point at.
const ARROWS: [&str; 4] = [
    "M8 2.2h-6m1.3-1l-1.3 1l1.3 1",
    "M7.8 8v-6m-1 1.3l1-1.3l1 1.3",
    "M2 2.2h6m-1.3-1l1.3 1l-1.3 1",
    "M7.8 2v6m-1-1.3l1 1.3l1-1.3",
];

impl Colour {
    pub(super) fn paint(self) -> Paint {
        match self {
            Colour::Ink => INK,
            Colour::Grey => [0x9a; 3],
            Colour::Red => [0xc0, 0x39, 0x2b],
            Colour::Green => [0x2e, 0x7d, 0x4f],
            Colour::Blue => [0x26, 0x60, 0xa4],
        }
    }
}

impl Ground {
    fn paint(self) -> Paint {
        match self {
            Ground::Paper => WHITE,
            Ground::Shaded => [0xc8; 3],
            Ground::Dark => INK,
            Ground::Glowing => [0xff, 0xf3, 0xb8],
        }
    }
}

impl Glyph {
    /// The part that lies under the grid and the lines, in the cell with this top left corner.
    pub(super) fn background(&self, (x, y): (f64, f64)) -> Option<Figure> {
        let fills_cell = self.ground != Ground::Paper && !self.is_circled;
        fills_cell.then(|| Figure::Area { path: rectangle(x, y, CELL, CELL), paint: self.ground.paint() })
    }

    /// The rest, if there is any.
    pub(super) fn foreground(&self, (x, y): (f64, f64)) -> Option<Figure> {
        let paint = if self.ground == Ground::Dark && self.colour == Colour::Ink { WHITE } else { self.colour.paint() };
        let mut figures = Vec::new();
        if self.is_circled {
            let path = circle(MIDDLE, MIDDLE, CIRCLE_RADIUS);
            figures.push(Figure::Area { path: path.clone(), paint: self.ground.paint() });
            figures.push(Figure::Outline { path, paint: INK, width: 0.45, is_round: true });
        }
        match &self.form {
            _ if self.text.is_empty() => {}
            Form::Shape("") => {}
            Form::Shape(path) => figures.push(Figure::Area { path: path.to_string(), paint }),
            Form::Text => {
                let largest = if self.is_circled { CIRCLED_FONT } else { CELL_FONT };
                let size = largest * 2.0 / self.text.chars().count().max(2) as f64;
                figures.push(Figure::text(&self.text, MIDDLE, MIDDLE, size, paint));
            }
            Form::Arrow { number, towards } => {
                let (x, y) = if matches!(towards, Edge::Left | Edge::Right) { (MIDDLE, 6.4) } else { (3.8, MIDDLE) };
                figures.push(Figure::Outline {
                    path: ARROWS[*towards as usize].into(),
                    paint,
                    width: 0.45,
                    is_round: true,
                });
                figures.push(Figure::text(number, x, y, CIRCLED_FONT, paint));
            }
            Form::Split { lower, upper } => {
                figures.push(Figure::Outline {
                    path: format!("M0 0l{CELL} {CELL}"),
                    paint,
                    width: 0.3,
                    is_round: true,
                });
                figures.push(Figure::text(lower, 3.1, 7.4, SPLIT_FONT, paint));
                figures.push(Figure::text(upper, 6.9, 2.7, SPLIT_FONT, paint));
            }
        }
        (!figures.is_empty()).then_some(Figure::Group { frame: Frame { x, y, scale: 1.0 }, figures })
    }
}
