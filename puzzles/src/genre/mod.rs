//! Genres as declarations: layers of clues, the marks and lines of an answer, and laws.
//!
//! From those come the model, the checker, hints, the picture, two formats and a generator.
//!
//! ```
//! use cpz_puzzles::genre::*;
//!
//! const MINE: Mark = Mark::new('*', "a mine");
//! const NUMBERS: Layer = Layer::cells("numbers").numbers(0..=8).holding(EMPTY);
//!
//! let genre = Genre::new([NUMBERS])
//!     .marks([EMPTY, MINE])
//!     .law("a number counts the mines around it", count(MINE).in_each(neighbours).equals(NUMBERS));
//! let kind = Kind::of("mines", "Find the mines", genre);
//!
//! let puzzle = kind.parse("3x1\n. 2 .")?;
//! let answer = cpz_puzzles::Session::new(&*puzzle)?.solve()?.expect("it has an answer");
//! assert_eq!(answer.lines(), ["*.*"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod board;
mod draft;
mod draw;
mod kind;
mod law;
mod layer;
mod mark;
mod numbered_rooms;
mod patterned;
mod puzzle;
mod spelling;

pub use crate::Grade;
pub use crate::laws::*;
pub use crate::prelude::*;
pub use crate::text::code::{Code, Token};
pub use crate::text::codec::Codec;
pub use crate::text::{puzzlink, pzprv3, tatham};
pub(crate) use answer::LineVars;
pub use answer::{Entries, Vars};
pub use board::Board;
pub use draft::{Layout, Nudge};
pub use law::Law;
pub use layer::{Content, Layer, Sites, Value};
pub use mark::{EMPTY, Mark, SHADED, UNSHADED};
pub(crate) use spelling::read_cell;

type Marks = dyn Fn(&Board) -> Vec<Mark> + Send + Sync;
type Redundant = fn(&Board, &Vars, &mut Rules) -> Result<(), Failure>;
type Techniques = fn(&Board, &Vars, &mut Rules);
type Reasons = fn(&Board, &Deduction) -> Option<String>;
type Requirement = fn(&Board) -> Result<(), String>;

/// The rules of a kind of puzzle. [`Kind::of`] gives it a name, formats and a generator.
pub struct Genre {
    pub(crate) layers: Vec<Layer>,
    marks: Box<Marks>,
    lattice: Option<fn(Size) -> Lattice>,
    /// The most lines on one segment.
    pub(crate) most_lines: usize,
    laws: Vec<(Rule, Box<dyn Law>)>,
    requirements: Vec<Requirement>,
    redundant: Option<Redundant>,
    techniques: Vec<(Grade, Techniques)>,
    reasons: Option<Reasons>,
    decoration: Option<fn(&Board, &Entries, &mut Picture)>,
    lookahead: usize,
    has_candidates: bool,
    turns: Option<Turns>,
}

/// A [`Game`](crate::Game) as functions of the board.
#[derive(Clone, Copy)]
pub struct Turns {
    /// Makes the next move towards an answer and returns its line; `None` once the board is full.
    pub play: fn(&mut Board, &Position) -> Option<String>,
    /// Whether no move is left.
    pub is_over: fn(&Board) -> bool,
    /// Takes over the board that the referee sends for the next turn.
    pub read: fn(&mut Board, &mut Reader) -> Result<(), ReadError>,
}

impl Genre {
    /// A genre with these layers of clues, and as yet no answer and no laws.
    pub fn new(layers: impl IntoIterator<Item = Layer>) -> Genre {
        Genre {
            layers: layers.into_iter().collect(),
            marks: Box::new(|_| vec![EMPTY]),
            lattice: None,
            most_lines: 1,
            laws: Vec::new(),
            requirements: Vec::new(),
            redundant: None,
            techniques: Vec::new(),
            reasons: None,
            decoration: None,
            lookahead: 4,
            has_candidates: true,
            turns: None,
        }
    }

    /// Each cell of the answer holds one of these. If the answer has lines too, the first is the plain cell.
    pub fn marks(self, marks: impl IntoIterator<Item = Mark>) -> Genre {
        let marks: Vec<Mark> = marks.into_iter().collect();
        Genre { marks: Box::new(move |_| marks.clone()), ..self }
    }

    /// Each cell of the answer holds a number, from 1 up to what `largest` says for the board.
    pub fn numbers(self, largest: fn(&Board) -> usize) -> Genre {
        let marks = move |board: &Board| (1..=largest(board) as u32).map(Symbol::Number).map(Mark::plain).collect();
        Genre { marks: Box::new(marks), ..self }
    }

    /// The answer has lines, on [`Size::corners`] or [`Size::centres`].
    pub fn lines(self, lattice: fn(Size) -> Lattice) -> Genre {
        Genre { lattice: Some(lattice), ..self }
    }

    /// Adds a law. Its `rule` is a statement, such as "no two stars touch", or a [`Rule`].
    pub fn law(mut self, rule: impl Into<Rule>, law: impl Law) -> Genre {
        self.laws.push((rule.into(), Box::new(law)));
        self
    }

    /// Refuses the boards that are none of this genre's, each with a message.
    pub fn requires(mut self, requirement: Requirement) -> Genre {
        self.requirements.push(requirement);
        self
    }

    /// Adds constraints that change no answer: [techniques](Rule::graded) for hints, or where the
    /// [clues are fixed](Rules::clues_are_fixed) whatever speeds up the search.
    pub fn redundant(self, post: Redundant) -> Genre {
        Genre { redundant: Some(post), ..self }
    }

    /// Adds [named techniques](Rules::technique). Only a build for reasoning of this grade or a higher one calls it.
    pub fn techniques(mut self, grade: Grade, add: Techniques) -> Genre {
        self.techniques.push((grade, add));
        self
    }

    /// Gives [reasons](Puzzle::reason) in words of its own, before the laws are asked.
    pub fn reasons(self, reasons: Reasons) -> Genre {
        Genre { reasons: Some(reasons), ..self }
    }

    /// Changes the picture, once the layers and the laws have drawn it.
    pub fn decorated(self, decoration: fn(&Board, &Entries, &mut Picture)) -> Genre {
        Genre { decoration: Some(decoration), ..self }
    }

    /// Sets its [lookahead](Puzzle::lookahead), which is otherwise 4.
    pub fn lookahead(self, lookahead: usize) -> Genre {
        Genre { lookahead, ..self }
    }

    /// Says that its cells have too many values to note down as [candidates](Puzzle::has_candidates).
    pub fn without_candidates(self) -> Genre {
        Genre { has_candidates: false, ..self }
    }

    /// Makes it a game that is played move by move.
    pub fn played(self, turns: Turns) -> Genre {
        Genre { turns: Some(turns), ..self }
    }
}
