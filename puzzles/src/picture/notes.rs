//! Clues that stand on no cell of their own, in print and in a terminal.

use super::Picture;
use super::figure::{Figure, INK, WHITE, circle};
use super::print::{CELL, top_left};
use crate::{Place, Pos};

const DISC_RADIUS: f64 = 2.6;
const DISC_FONT: f64 = 4.2;
const SMALL_FONT: f64 = 3.0;
/// The width of a letter, as a share of its font size.
const SMALL_LETTER: f64 = 0.58;
/// From a cell's left side to the start of a small text, from its top to the middle, and the most that the text may take.
const SMALL_LEFT: f64 = 0.8;
const SMALL_TOP: f64 = 2.0;
const SMALL_ROOM: f64 = 8.4;

pub(super) fn middle(pos: Pos) -> (f64, f64) {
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

/// A sign that compares two cells points at the smaller. Returns its letter, and its path from the middle of their side.
fn chevron(place: Place, text: &str) -> Option<(char, &'static str)> {
    let Place::Between(a, b) = place else { return None };
    match (text, a.y == b.y) {
        ("<", true) => Some(('<', "m1.1 -1.5l-2.2 1.5l2.2 1.5")),
        (">", true) => Some(('>', "m-1.1 -1.5l2.2 1.5l-2.2 1.5")),
        ("<", false) => Some(('^', "m-1.5 1.1l1.5 -2.2l1.5 2.2")),
        (">", false) => Some(('v', "m-1.5 -1.1l1.5 2.2l1.5 -2.2")),
        _ => None,
    }
}

impl Picture {
    pub(super) fn draw_notes(&self, figures: &mut Vec<Figure>) {
        for (place, text) in &self.notes {
            if let Some((x, y)) = point(*place) {
                let disc = circle(x, y, DISC_RADIUS);
                figures.push(Figure::Area { path: disc.clone(), paint: WHITE });
                if let Some((_, path)) = chevron(*place, text) {
                    figures.push(Figure::Outline {
                        path: format!("M{x} {y}{path}"),
                        paint: INK,
                        width: 0.5,
                        is_round: true,
                    });
                    continue;
                }
                figures.push(Figure::Outline { path: disc, paint: INK, width: 0.3, is_round: true });
                figures.push(Figure::text(text, x, y, DISC_FONT, INK));
            } else if let Place::Cell(pos) | Place::Region(pos) = *place {
                let (x, y) = top_left(pos);
                let size = SMALL_FONT.min(SMALL_ROOM / SMALL_LETTER / text.chars().count() as f64);
                let width = size * SMALL_LETTER * text.chars().count() as f64;
                figures.push(Figure::text(text, x + SMALL_LEFT + width / 2.0, y + SMALL_TOP, size, INK));
            }
        }
    }

    /// The note of the region that begins at a cell. A terminal shows it in the wall above.
    pub(super) fn region_note(&self, first: Pos) -> Option<&str> {
        self.notes.iter().find(|&&(place, _)| place == Place::Region(first)).map(|(_, text)| text.as_str())
    }

    /// The note on a side or a corner, if it is one character and so fits there in a terminal.
    pub(super) fn letter_at(&self, place: Place) -> Option<char> {
        let (_, text) = self.notes.iter().find(|&&(at, _)| at == place)?;
        chevron(place, text).map(|(letter, _)| letter).or(text.parse().ok()).filter(|_| point(place).is_some())
    }

    /// A line for each path, and for each note that has no room in a terminal.
    pub(super) fn footnotes(&self) -> String {
        let paths = self.paths.iter().map(|path| {
            format!(
                "{path}
"
            )
        });
        let notes = self
            .notes
            .iter()
            .filter(|&&(place, _)| !matches!(place, Place::Region(_)) && self.letter_at(place).is_none());
        paths.chain(notes.map(|(place, text)| format!("{place}: {text}\n"))).collect()
    }
}
