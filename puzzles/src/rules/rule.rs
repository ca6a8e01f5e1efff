//! The names of rules.

use crate::{Grade, Place};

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
    /// The grade of a step that uses it.
    pub grade: Grade,
    pub(crate) forcing: Option<&'static str>,
    pub(crate) known_as: Option<&'static str>,
}

impl Rule {
    /// A rule for the whole board.
    pub const fn new(name: &'static str) -> Rule {
        Rule { name, place: Place::Board, grade: Grade::Easy, forcing: None, known_as: None }
    }

    /// Says why it forces something, to go before ", so ...". `{place}` stands for its place. Without
    /// this, a hint gives the cells that it rests on, and the name.
    pub const fn forcing(self, words: &'static str) -> Rule {
        Rule { forcing: Some(words), ..self }
    }

    /// Gives the name that solvers have for its use, such as "isolation". A hint begins with that if it applies the rule,
    /// or if a short chain breaks it.
    pub const fn known_as(self, name: &'static str) -> Rule {
        Rule { known_as: Some(name), ..self }
    }

    /// Marks it as a *technique*: a redundant rule that hints turn to only when nothing of a lower grade is left.
    pub const fn graded(self, grade: Grade) -> Rule {
        Rule { grade, ..self }
    }

    /// Its instance at one cell, line or region.
    pub fn at(self, place: impl Into<Place>) -> Rule {
        Rule { place: place.into(), ..self }
    }
}

impl From<&'static str> for Rule {
    fn from(name: &'static str) -> Rule {
        Rule::new(name)
    }
}
