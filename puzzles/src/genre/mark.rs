//! Symbols with their words and their looks.

use crate::prelude::*;

/// What a cell of an answer can hold, or a clue can show.
#[derive(Clone, Copy, Debug)]
pub struct Mark {
    /// How it is written.
    pub symbol: Symbol,
    name: &'static str,
    glyph: Option<fn() -> Glyph>,
    letters: &'static str,
    pub(crate) is_background: bool,
}

/// `.`, for a cell with nothing in it.
pub const EMPTY: Mark = Mark::background('.', "empty");
/// `.`, for a cell that is not [`SHADED`].
pub const UNSHADED: Mark = Mark::background('.', "unshaded");
/// `#`, drawn grey.
pub const SHADED: Mark = Mark::new('#', "shaded").drawn(|| Glyph::default().shaded());

impl Mark {
    /// The `name` follows "is" in a hint: "a lamp", "water".
    pub const fn new(letter: char, name: &'static str) -> Mark {
        Mark { name, ..Mark::plain(Symbol::Char(letter)) }
    }

    /// A mark that a player need not write in. It is drawn as nothing.
    pub const fn background(letter: char, name: &'static str) -> Mark {
        Mark { is_background: true, ..Mark::new(letter, name).drawn(Glyph::nothing) }
    }

    /// A mark that is named and drawn as it is written.
    pub const fn plain(symbol: Symbol) -> Mark {
        Mark { symbol, name: "", glyph: None, letters: "", is_background: false }
    }

    /// Sets how it is drawn, in place of its letter.
    pub const fn drawn(self, glyph: fn() -> Glyph) -> Mark {
        Mark { glyph: Some(glyph), ..self }
    }

    /// Sets the letters that it may be typed as in a clue. The first is written in place of its symbol.
    pub const fn typed(self, letters: &'static str) -> Mark {
        Mark { letters, ..self }
    }

    /// How it is written in a clue. A dot is no clue, so that symbol is written `x`.
    pub(super) fn spelling(self) -> String {
        match (self.letters.chars().next(), self.symbol) {
            (Some(letter), _) => letter.into(),
            (None, Symbol::Char('.')) => "x".into(),
            (None, symbol) => symbol.to_string(),
        }
    }

    pub(super) fn is_typed_as(self, text: &str) -> bool {
        text == self.spelling()
            || text == self.symbol.to_string()
            || text.parse().is_ok_and(|letter: char| self.letters.contains(letter))
    }

    /// What follows "is" in a hint.
    pub fn name(self) -> String {
        if self.name.is_empty() { self.symbol.to_string() } else { self.name.into() }
    }

    /// Its glyph, or else its symbol in this colour.
    pub fn glyph(self, colour: Colour) -> Glyph {
        self.glyph.map_or_else(|| Glyph::text(self.symbol).colour(colour), |glyph| glyph())
    }

    /// The word for one of them: "lamp" from "a lamp", and "shaded cell" from "shaded".
    pub fn noun(self) -> String {
        let name = self.name();
        match name.strip_prefix("a ").or(name.strip_prefix("an ")) {
            Some(noun) => noun.into(),
            None => name + " cell",
        }
    }
}

impl From<Mark> for Symbol {
    fn from(mark: Mark) -> Symbol {
        mark.symbol
    }
}
