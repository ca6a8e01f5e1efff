//! The names of rules.

use crate::Place;

/// A rule of a puzzle, as hints name it. See [`Rules::rule`](crate::Rules::rule).
///
/// ```
/// use cpz_puzzles::{Pos, Rule};
///
/// const LIT: Rule = Rule::new("every cell is lit").forcing("no other lamp could light {place}");
/// assert_eq!(LIT.at(Pos { x: 1, y: 2 }).name, "every cell is lit");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// The rule as a statement, with no capital or full stop.
    pub name: &'static str,
    /// Where this instance of it applies.
    pub place: Place,
    forcing: Option<&'static str>,
}

impl Rule {
    /// A rule for the whole board.
    pub const fn new(name: &'static str) -> Rule {
        Rule { name, place: Place::Board, forcing: None }
    }

    /// Says why it forces something, to go before ", so ...". `{place}` stands for its place. Without
    /// this, a hint gives the cells that it rests on, and the name.
    pub const fn forcing(self, words: &'static str) -> Rule {
        Rule { forcing: Some(words), ..self }
    }

    /// Its instance at one cell, line or region.
    pub fn at(self, place: impl Into<Place>) -> Rule {
        Rule { place: place.into(), ..self }
    }

    /// What [`forcing`](Rule::forcing) was given, filled in.
    pub(crate) fn why(self) -> Option<String> {
        Some(self.forcing?.replace("{place}", &self.place.to_string()))
    }
}

impl From<&'static str> for Rule {
    fn from(name: &'static str) -> Rule {
        Rule::new(name)
    }
}
