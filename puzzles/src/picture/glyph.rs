//! What one cell shows.

use super::Edge;

/// The colour of a glyph.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    #[default]
    Ink,
    Grey,
    Red,
    Green,
    Blue,
}

/// What one cell shows. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Glyph {
    /// All of it, as a terminal shows it.
    pub(super) text: String,
    pub(super) form: Form,
    pub(super) colour: Colour,
    pub(super) ground: Ground,
    /// Whether the ground is a disc, and not the whole cell.
    pub(super) is_circled: bool,
}

/// How a glyph is drawn in print.
#[derive(Clone, Debug, Default)]
pub(super) enum Form {
    #[default]
    Text,
    Shape(&'static str),
    Split {
        lower: String,
        upper: String,
    },
    /// A number, beside an arrow that points at an edge of the board.
    Arrow {
        number: String,
        towards: Edge,
    },
}

/// What a glyph stands on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Ground {
    #[default]
    Paper,
    Shaded,
    Dark,
    /// A terminal does not show it.
    Glowing,
}

impl Glyph {
    /// One or two characters. For one that the font of a [PDF](crate::Booklet::pdf) lacks, such as an arrow,
    /// use a [shape](Glyph::shape).
    pub fn text(text: impl ToString) -> Glyph {
        Glyph { text: text.to_string(), ..Glyph::default() }
    }

    /// A filled SVG path in a cell of 10 by 10, with the text that stands for it in a terminal.
    pub fn shape(text: &str, path: &'static str) -> Glyph {
        Glyph { form: Form::Shape(path), ..Glyph::text(text) }
    }

    /// A cell that is known to stay empty. A terminal shows it without the dot of an open one.
    pub fn nothing() -> Glyph {
        Glyph::shape(" ", "")
    }

    /// A cell that is split from its top left to its bottom right, with a number or nothing in each half.
    pub fn split(lower: Option<usize>, upper: Option<usize>) -> Glyph {
        let [lower, upper] = [lower, upper].map(|half| half.map_or(String::new(), |number| number.to_string()));
        Glyph { text: format!("{lower:>2}\\{upper:<2}"), form: Form::Split { lower, upper }, ..Glyph::default() }
    }

    /// A number, beside an arrow that points at an edge of the board.
    pub fn arrow(number: impl ToString, towards: Edge) -> Glyph {
        let number = number.to_string();
        let text = format!("{number}{}", ['←', '↑', '→', '↓'][towards as usize]);
        Glyph { text, form: Form::Arrow { number, towards }, ..Glyph::default() }
    }

    /// Whether it is [nothing](Glyph::nothing).
    pub(crate) fn is_nothing(&self) -> bool {
        matches!(self.form, Form::Shape(""))
    }

    /// The same, on the ground of `other` if that has one.
    pub(crate) fn on(self, other: &Glyph) -> Glyph {
        if other.ground == Ground::Paper { self } else { Glyph { ground: other.ground, ..self } }
    }

    /// The same in another colour.
    pub fn colour(self, colour: Colour) -> Glyph {
        Glyph { colour, ..self }
    }

    /// The same on grey.
    pub fn shaded(self) -> Glyph {
        Glyph { ground: Ground::Shaded, ..self }
    }

    /// The same on black, with its ink turned white.
    pub fn dark(self) -> Glyph {
        Glyph { ground: Ground::Dark, ..self }
    }

    /// The same on pale yellow.
    pub fn glowing(self) -> Glyph {
        Glyph { ground: Ground::Glowing, ..self }
    }

    /// The same in a circle, to which its grey or black is then confined.
    pub fn circled(self) -> Glyph {
        Glyph { is_circled: true, ..self }
    }
}
