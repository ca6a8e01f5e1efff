//! What the questions about a puzzle give back.

use cpz_puzzles::{Clue, Picture, Position, Puzzle, svg_sheet};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use std::sync::Arc;

pyo3::create_exception!(
    cpz.puzzles,
    NoAnswerError,
    PyValueError,
    "A puzzle or a position has no answer. The message names what clashes, and any repairs."
);

fn svg(picture: Picture) -> String {
    svg_sheet(&[(String::new(), picture)], 1)
}

/// A puzzle with some or all of its cells filled in. It draws itself in a notebook, and when it is printed.
#[pyclass(frozen, module = "cpz.puzzles")]
#[derive(Clone)]
pub struct Board {
    pub puzzle: Arc<dyn Puzzle>,
    pub position: Position,
}

#[pymethods]
impl Board {
    /// The rows as the command line prints them, with `?` for an open cell.
    #[getter]
    pub fn rows(&self) -> Vec<String> {
        self.position.lines_among(&self.puzzle.symbols())
    }

    /// For each row, the symbol of each cell; `None` if it is open.
    #[getter]
    fn cells(&self) -> Vec<Vec<Option<String>>> {
        let symbols = self.position.map(|cell| cell.map(|symbol| symbol.to_string()));
        symbols.values().chunks(symbols.size().width).map(Vec::from).collect()
    }

    /// The board as the text of an SVG file.
    pub fn svg(&self) -> String {
        svg(self.puzzle.picture(&self.position))
    }

    fn _repr_svg_(&self) -> String {
        self.svg()
    }

    pub fn __str__(&self) -> String {
        anstream::adapter::strip_str(&self.puzzle.picture(&self.position).terminal()).to_string().trim_end().into()
    }

    fn __repr__(&self) -> String {
        format!("<Board {:?}>", self.rows())
    }
}

/// One deduction. In a notebook it draws the board, with its clues and cells marked.
#[pyclass(frozen, module = "cpz.puzzles")]
pub struct Step {
    pub step: cpz_puzzles::Step,
    /// The board after the step.
    #[pyo3(get)]
    pub board: Board,
}

#[pymethods]
impl Step {
    /// The step in words.
    #[getter]
    fn text(&self) -> &str {
        &self.step.text
    }

    /// The name of the rule or the technique that the step uses.
    #[getter]
    fn rule(&self) -> &str {
        self.step.rule
    }

    /// The reasoning that the step takes: easy, medium, hard or extreme.
    #[getter]
    fn grade(&self) -> &str {
        self.step.grade.name()
    }

    /// The names of the clues that the step needs.
    #[getter]
    fn clues(&self) -> Vec<String> {
        self.step.clues.iter().map(Clue::to_string).collect()
    }

    /// If the step supposes a value: that, what follows and what breaks, each in words.
    #[getter]
    fn chain(&self) -> Vec<&str> {
        self.step.chain.iter().map(|link| &*link.text).collect()
    }

    fn _repr_svg_(&self) -> String {
        svg(self.step.picture(&*self.board.puzzle, &self.board.position))
    }

    fn __repr__(&self) -> &str {
        self.text()
    }
}

/// A rule that a position breaks.
#[pyclass(frozen, module = "cpz.puzzles")]
pub struct Fault(pub cpz_puzzles::Fault);

#[pymethods]
impl Fault {
    /// The fault in words.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    /// The rule in words.
    #[getter]
    fn law(&self) -> &str {
        self.0.law
    }

    /// The names of the places where the rule is broken.
    #[getter]
    fn places(&self) -> Vec<String> {
        self.0.places.iter().map(|&place| Clue::at(place).to_string()).collect()
    }

    fn __repr__(&self) -> &str {
        self.text()
    }
}

/// How hard a puzzle is. With several answers, it is rated up to where they part.
#[pyclass(frozen, module = "cpz.puzzles")]
pub struct Rating(pub cpz_puzzles::Rating);

#[pymethods]
impl Rating {
    /// The weakest reasoning that solves the puzzle: easy, medium, hard or extreme.
    #[getter]
    fn grade(&self) -> &str {
        self.0.grade.name()
    }

    /// A number that is higher for a harder puzzle of the same kind.
    #[getter]
    fn value(&self) -> f64 {
        self.0.value
    }

    /// Whether the puzzle has just one answer.
    #[getter]
    fn is_unique(&self) -> bool {
        self.0.is_unique
    }

    fn __repr__(&self) -> String {
        format!("{} {:.2}", self.grade(), self.value())
    }
}
