//! What cpz has to say about a board, as frames that the page steps through.

use crate::source::{blank, spell};
use cpz_puzzles::front_end::Screen;
use cpz_puzzles::{Clue, Place, Pos, Position, Puzzle, Symbol};
use serde::Serialize;
use tsify::Tsify;

/// A place by its index, and the entry for it.
#[tsify::declare]
pub type Write = (usize, String);

#[derive(Debug, Default, Serialize, Tsify)]
pub struct Explanation {
    pub frames: Vec<Frame>,
    /// The whole of the reasoning, link by link, if the frames leave some out.
    pub working: Vec<Frame>,
    /// What it offers to do to the player's entries.
    pub writes: Vec<Write>,
}

/// A sentence or two, and the board that goes with them.
#[derive(Debug, Default, Serialize, Tsify)]
pub struct Frame {
    pub text: String,
    /// The name of the rule or the technique, if there is one.
    pub rule: String,
    /// What is shown in place of the player's entries, for this frame only.
    pub writes: Vec<Write>,
    /// The symbols that are left in some open places.
    pub notes: Vec<(usize, Vec<String>)>,
    // The outlines to light, as SVG path data.
    pub changes: String,
    pub clues: String,
    pub mistakes: String,
    pub doubts: String,
}

impl Frame {
    pub fn saying(text: impl Into<String>) -> Frame {
        Frame { text: text.into(), ..Frame::default() }
    }
}

/// Turns the places and the clues of a puzzle into the parts of frames.
pub struct Outliner<'a> {
    pub puzzle: &'a dyn Puzzle,
    screen: Screen,
}

impl Outliner<'_> {
    pub fn new(puzzle: &dyn Puzzle) -> Outliner<'_> {
        Outliner { puzzle, screen: Screen::new(puzzle, &blank(puzzle)) }
    }

    pub fn around_places(&self, places: impl IntoIterator<Item = Pos>) -> String {
        places.into_iter().map(|place| self.screen.around_place(place)).collect()
    }

    /// The outline of the places that a position leaves open.
    pub fn around_open(&self, position: &Position) -> String {
        self.around_places(position.size().cells().filter(|&pos| position[pos].is_none()))
    }

    pub fn around_clues(&self, clues: &[Clue]) -> String {
        clues.iter().map(|&clue| self.screen.around_clue(clue)).collect()
    }

    pub fn around(&self, places: &[Place]) -> String {
        self.screen.around(places)
    }

    pub fn write(&self, place: Pos, entry: Option<Symbol>) -> Write {
        (self.puzzle.size().index(place), spell(entry))
    }

    /// The writes that turn any position into this one.
    pub fn write_all(&self, position: &Position) -> Vec<Write> {
        position.iter().map(|(place, &entry)| self.write(place, entry)).collect()
    }
}
