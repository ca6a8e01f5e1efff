//! The sorts of clue that a genre has: where they stand, and what they can say.

use super::Mark;
use crate::prelude::*;
use crate::text::LARGEST_COUNT;
use std::ops::RangeInclusive;

/// One sort of clue. Unless it is told otherwise, each is a number that the generator may leave out.
///
/// ```
/// use cpz_puzzles::genre::*;
///
/// const NUMBERS: Layer = Layer::cells("numbers").numbers(0..=4);
/// const TOTALS: Layer = Layer::margins("totals", Edge::Left, Edge::Top).kept();
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// Its name in files and messages: one word, which no other layer of the genre has.
    pub name: &'static str,
    /// Where its clues stand.
    pub sites: Sites,
    /// What they say.
    pub content: Content,
    /// The range of its numbers. Formats number signs from `least` on.
    pub(crate) least: usize,
    pub(crate) most: usize,
    pub(crate) hidden: Option<Mark>,
    pub(crate) holds: Option<Mark>,
    pub(crate) is_given: bool,
    pub(crate) is_permanent: bool,
    pub(crate) is_kept: bool,
    pub(crate) is_unordered: bool,
    pub(crate) called: Option<&'static str>,
    pub(crate) style: fn(Glyph) -> Glyph,
    pub(crate) look: Look,
}

/// Where the clues of a layer stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sites {
    /// In cells.
    Cells,
    /// On the sides between cells.
    Edges,
    /// On the corners of cells.
    Corners,
    /// Beside the rows on the first edge of the board, and beside the columns on the second.
    Margins(Edge, Edge),
    /// In the rooms of the genre's first layer of [rooms](Layer::rooms).
    Regions,
    /// Along any lists of cells.
    Paths,
    /// On the whole board.
    Whole,
}

/// What the clues of a layer say.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Content {
    /// A [`Value::Number`].
    Numbers,
    /// A [`Value::Sign`] of one of these marks.
    Signs(&'static [Mark]),
    /// A [`Value::Number`] as a label. Neighbours with one label are in one room.
    Rooms,
    /// A [`Value::List`].
    Lists,
    /// A [`Value::Arrow`].
    Arrows,
    /// A [`Value::Marked`] with one of these marks, or a [`Value::Number`].
    Marked(&'static [Mark]),
    /// A [`Value::Path`].
    Paths,
    /// A [`Value::Text`]. It is no clue: it is not drawn, and a format may leave it out.
    Text,
}

/// What one clue says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Value {
    /// Nothing more than that there is a clue, as a question mark or a plain wall does.
    Hidden,
    /// A number.
    Number(usize),
    /// The symbol of one of the layer's marks.
    Sign(Symbol),
    /// Numbers in order.
    List(Vec<usize>),
    /// A number, with the edge of the board that its arrow points at.
    Arrow(usize, Edge),
    /// A number, with the symbol of one of the layer's marks after it.
    Marked(usize, Symbol),
    /// Cells in order, and any numbers that go with them.
    Path(Vec<Pos>, Vec<usize>),
    /// Words, such as a title.
    Text(String),
}

impl Value {
    /// Its number, if it has just one.
    pub fn number(&self) -> Option<usize> {
        match *self {
            Value::Number(number) | Value::Arrow(number, _) | Value::Marked(number, _) => Some(number),
            Value::Path(_, ref numbers) if numbers.len() == 1 => Some(numbers[0]),
            _ => None,
        }
    }

    /// The numbers of a list.
    pub fn list(&self) -> &[usize] {
        if let Value::List(numbers) = self { numbers } else { &[] }
    }
}

impl From<usize> for Value {
    fn from(number: usize) -> Value {
        Value::Number(number)
    }
}

impl From<Mark> for Value {
    fn from(mark: Mark) -> Value {
        Value::Sign(mark.symbol)
    }
}

impl Layer {
    const fn new(name: &'static str, sites: Sites, content: Content) -> Layer {
        Layer {
            name,
            sites,
            content,
            least: 0,
            most: LARGEST_COUNT,
            hidden: None,
            holds: None,
            is_given: false,
            is_permanent: false,
            is_kept: false,
            is_unordered: false,
            called: None,
            style: std::convert::identity,
            look: Look::Thermometer,
        }
    }

    /// Clues in cells.
    pub const fn cells(name: &'static str) -> Layer {
        Layer::new(name, Sites::Cells, Content::Numbers)
    }

    /// Clues on the sides between cells.
    pub const fn edges(name: &'static str) -> Layer {
        Layer::new(name, Sites::Edges, Content::Numbers)
    }

    /// Clues on the corners of cells, those of the frame included.
    pub const fn corners(name: &'static str) -> Layer {
        Layer::new(name, Sites::Corners, Content::Numbers)
    }

    /// A clue for each row on one edge of the board, and for each column on another.
    pub const fn margins(name: &'static str, rows: Edge, columns: Edge) -> Layer {
        Layer::new(name, Sites::Margins(rows, columns), Content::Numbers)
    }

    /// The walls that cut the board into rooms.
    pub const fn rooms(name: &'static str) -> Layer {
        Layer::new(name, Sites::Cells, Content::Rooms).kept()
    }

    /// A clue for each room.
    pub const fn regions(name: &'static str) -> Layer {
        Layer::new(name, Sites::Regions, Content::Numbers)
    }

    /// Clues that are lists of cells, such as thermometers.
    pub const fn paths(name: &'static str) -> Layer {
        Layer::new(name, Sites::Paths, Content::Paths)
    }

    /// One clue about the whole board.
    pub const fn whole(name: &'static str) -> Layer {
        Layer::new(name, Sites::Whole, Content::Numbers).kept()
    }

    /// Words about the whole board, such as its title.
    pub const fn text(name: &'static str) -> Layer {
        Layer::new(name, Sites::Whole, Content::Text).kept()
    }

    /// Limits its numbers. If they begin at 1, then a 0 in a file is no clue.
    pub const fn numbers(self, range: RangeInclusive<usize>) -> Layer {
        Layer { least: *range.start(), most: *range.end(), ..self }
    }

    /// Each clue is one of these marks. Formats number them from 1, unless [`numbers`](Layer::numbers) follows.
    pub const fn signs(self, marks: &'static [Mark]) -> Layer {
        Layer { content: Content::Signs(marks), ..self.numbers(1..=marks.len()) }
    }

    /// Each clue is a list of numbers.
    pub const fn lists(self) -> Layer {
        Layer { content: Content::Lists, ..self }
    }

    /// The order within a list means nothing, and a board keeps the largest number first.
    pub const fn unordered(self) -> Layer {
        Layer { is_unordered: true, ..self }
    }

    /// Each number has an arrow.
    pub const fn arrows(self) -> Layer {
        Layer { content: Content::Arrows, ..self }
    }

    /// Each number may have one of these marks after it, as in `12+`.
    pub const fn marked(self, marks: &'static [Mark]) -> Layer {
        Layer { content: Content::Marked(marks), ..self }
    }

    /// A clue may be [hidden](Value::Hidden), and is then written and drawn as this mark.
    pub const fn or_hidden_as(self, mark: Mark) -> Layer {
        Layer { hidden: Some(mark), ..self }
    }

    /// A clue may be a question mark.
    pub const fn or_hidden(self) -> Layer {
        self.or_hidden_as(Mark::new('?', "a question mark"))
    }

    /// Each clue is its cell's own entry in the answer. A sign that is none of the genre's marks, such as a tree, is
    /// part of the board.
    pub const fn given(self) -> Layer {
        Layer { is_given: true, ..self }
    }

    /// A cell with a clue holds this mark in the answer.
    pub const fn holding(self, mark: Mark) -> Layer {
        Layer { holds: Some(mark), ..self }
    }

    /// The places of its clues are part of the board, as walls are. A clue that is left out becomes hidden.
    pub const fn permanent(self) -> Layer {
        Layer { is_permanent: true, ..self }
    }

    /// The generator leaves none of its clues out.
    pub const fn kept(self) -> Layer {
        Layer { is_kept: true, ..self }
    }

    /// Sets the word for one of its clues, in place of "number". Rooms are then named by their order: "box 3".
    pub const fn called(self, noun: &'static str) -> Layer {
        Layer { called: Some(noun), ..self }
    }

    /// Changes the glyph of each clue in a cell, as [`Glyph::dark`] and [`Glyph::circled`] do.
    pub const fn styled(self, style: fn(Glyph) -> Glyph) -> Layer {
        Layer { style, ..self }
    }

    /// Sets how each of its paths is drawn, in place of a grey line that begins with a disc.
    pub const fn drawn_as(self, look: Look) -> Layer {
        Layer { look, ..self }
    }

    /// Whether its paths are drawn as cages, which could not be told apart if they shared a cell.
    pub fn is_of_cages(self) -> bool {
        matches!(self.look, Look::Cage)
    }

    pub(crate) fn is_of_rooms(self) -> bool {
        matches!(self.content, Content::Rooms)
    }

    pub(crate) fn marks(self) -> &'static [Mark] {
        if let Content::Signs(marks) | Content::Marked(marks) = self.content { marks } else { &[] }
    }

    /// The mark that a value shows, if it is a sign or hidden.
    pub(crate) fn mark(self, value: &Value) -> Option<Mark> {
        match *value {
            Value::Sign(symbol) => self.marks().iter().copied().find(|mark| mark.symbol == symbol),
            Value::Hidden => self.hidden,
            _ => None,
        }
    }

    /// Whether a clue of this layer can say that.
    pub fn admits(self, value: &Value) -> bool {
        let fits = |number: &usize| (self.least..=self.most).contains(number);
        match (self.content, value) {
            (Content::Rooms, Value::Number(_)) => true,
            (Content::Numbers | Content::Marked(_), Value::Number(number))
            | (Content::Arrows, Value::Arrow(number, _)) => fits(number),
            (Content::Marked(marks), Value::Marked(number, symbol)) => {
                fits(number) && marks.iter().any(|mark| mark.symbol == *symbol)
            }
            (Content::Lists, Value::List(numbers)) => numbers.iter().all(fits),
            (Content::Paths, Value::Path(cells, numbers)) => !cells.is_empty() && numbers.iter().all(fits),
            (Content::Text, Value::Text(_)) => true,
            (Content::Marked(_), Value::Sign(_)) => false,
            _ => self.mark(value).is_some(),
        }
    }
}
