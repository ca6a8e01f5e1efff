//! Clues that stand on no cell of their own, in print and in a terminal.

use super::Picture;
use super::figure::{Figure, INK, Paint, WHITE, circle};
use super::print::{CELL, top_left};
use crate::text::join;
use crate::{Place, Pos};

const DISC_RADIUS: f64 = 2.6;
const DISC_FONT: f64 = 4.2;
const SMALL_FONT: f64 = 3.4;
/// From a cell's top and left side to the middle of a small text.
const SMALL_INSET: f64 = 2.5;
const PATH_PAINT: Paint = [0xd0; 3];
const PATH_WIDTH: f64 = 2.6;

fn middle(pos: Pos) -> (f64, f64) {
    let (x, y) = top_left(pos);
    (x + CELL / 2.0, y + CELL / 2.0)
}

/// The middle of a corner or of a side between cells.
pub(super) fn point(place: Place) -> Option<(f64, f64)> {
    match place {
        Place::Corner(node) => Some(top_left(node)),
        Place::Between(a, b) => Some(((middle(a).0 + middle(b).0) / 2.0, (middle(a).1 + middle(b).1) / 2.0)),
        _ => None,
    }
}

impl Picture {
    pub(super) fn draw_paths(&self, figures: &mut Vec<Figure>) {
        for (_, cells) in &self.paths {
            let Some((x, y)) = cells.first().copied().map(middle) else { continue };
            let points = join(cells.iter().map(|&pos| middle(pos)).map(|(x, y)| format!("{x} {y}")), "L");
            figures.push(Figure::Area { path: circle(x, y, PATH_WIDTH), paint: PATH_PAINT });
            figures.push(Figure::Outline {
                path: format!("M{points}"),
                paint: PATH_PAINT,
                width: PATH_WIDTH,
                is_round: true,
            });
        }
    }

    pub(super) fn draw_notes(&self, figures: &mut Vec<Figure>) {
        for (place, text) in &self.notes {
            if let Some((x, y)) = point(*place) {
                figures.push(Figure::Area { path: circle(x, y, DISC_RADIUS), paint: WHITE });
                figures.push(Figure::text(text, x, y, DISC_FONT, INK));
            } else if let Place::Cell(pos) | Place::Region(pos) = *place {
                let (x, y) = top_left(pos);
                figures.push(Figure::text(text, x + SMALL_INSET, y + SMALL_INSET, SMALL_FONT, INK));
            }
        }
    }

    /// The note on a side or a corner, if it is one character and so fits there in a terminal.
    pub(super) fn letter_at(&self, place: Place) -> Option<char> {
        let (_, text) = self.notes.iter().find(|&&(at, _)| at == place)?;
        text.parse().ok().filter(|_| point(place).is_some())
    }

    /// A line for each path, and for each note that has no room in a terminal.
    pub(super) fn footnotes(&self) -> String {
        let paths = self.paths.iter().map(|(clue, cells)| format!("{}: {}\n", clue.name, join(cells, " ")));
        let notes = self.notes.iter().filter(|&&(place, _)| self.letter_at(place).is_none());
        paths.chain(notes.map(|(place, text)| format!("{place}: {text}\n"))).collect()
    }
}
