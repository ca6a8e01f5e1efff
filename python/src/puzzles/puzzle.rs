//! The questions that Python can put to a puzzle.

use super::results::{Board, Fault, NoAnswerError, Rating, Step};
use super::{choose, within};
use crate::arguments::{invalid, list};
use cpz_engine::{Config, Limits, Model};
use cpz_puzzles::{Clash, Explainer, Failure, Grid, Kind, Position, Reader, Session};
use pyo3::prelude::*;
use pyo3::types::PyString;
use std::sync::Arc;

/// One puzzle, from `read` or `generate`. It draws itself in a notebook, and when it is printed.
///
/// A `position` is a `Board`, or the rows of an answer as text, with `?` for an open cell. Past a `time_limit` in
/// seconds, a method raises `TimeoutError`.
#[pyclass(frozen, module = "cpz.puzzles")]
pub struct Puzzle {
    kind: &'static Kind,
    puzzle: Arc<dyn cpz_puzzles::Puzzle>,
}

impl Puzzle {
    pub fn new(kind: &'static Kind, puzzle: Box<dyn cpz_puzzles::Puzzle>) -> Puzzle {
        Puzzle { kind, puzzle: puzzle.into() }
    }

    fn session(&self, limits: &Limits) -> Result<Session, Failure> {
        Session::with(&*self.puzzle, Config::default(), limits.clone(), Model::new())
    }

    fn board_of(&self, position: Position) -> Board {
        Board { puzzle: self.puzzle.clone(), position }
    }

    fn blank(&self) -> Position {
        Grid::filled(self.puzzle.size(), None)
    }

    fn position(&self, position: Option<&Bound<PyAny>>) -> PyResult<Position> {
        let Some(position) = position else { return Ok(self.blank()) };
        let text = if let Ok(board) = position.cast::<Board>() {
            board.get().rows().join("\n")
        } else if position.is_instance_of::<PyString>() {
            position.to_string()
        } else {
            list(position, |row| row.extract::<String>())?.join("\n")
        };
        let mut reader = Reader::new(text.as_bytes());
        let position = reader.position(&*self.puzzle).map_err(invalid)?;
        reader.end("the end of the grid").map_err(invalid)?;
        Ok(position)
    }

    /// The steps from a position, or the exception that says why it leads to no answer.
    fn steps(&self, start: &Position, most: usize, limits: &Limits) -> Result<PyResult<Vec<Step>>, Failure> {
        let mut explainer = match Explainer::new(&*self.puzzle, start, limits.clone())? {
            Ok(explainer) => explainer,
            Err(clash) => return Ok(Err(self.no_answer(&clash, limits)?)),
        };
        let mut steps = Vec::new();
        while steps.len() < most
            && let Some(step) = explainer.next_step()?
        {
            steps.push(Step { step, board: self.board_of(explainer.shown().clone()) });
        }
        Ok(Ok(steps))
    }

    fn no_answer(&self, clash: &Clash, limits: &Limits) -> Result<PyErr, Failure> {
        if !clash.cells.is_empty() {
            return Ok(NoAnswerError::new_err(format!("The position has a mistake. {}", clash.text)));
        }
        let repairs = clash.repairs(&*self.puzzle, limits)?.found;
        let repairs: String = repairs.iter().map(|repair| format!("\n- {}", repair.text)).collect();
        Ok(NoAnswerError::new_err(format!("There is no answer. {}{repairs}", clash.text)))
    }
}

#[pymethods]
impl Puzzle {
    /// The name of the puzzle's kind.
    #[getter]
    fn kind(&self) -> &'static str {
        self.kind.name
    }

    /// The rules of the kind, in words.
    #[getter]
    fn rules(&self) -> &str {
        &self.kind.rules
    }

    /// The names of the kind's formats.
    #[getter]
    fn formats(&self) -> Vec<&'static str> {
        self.kind.formats.iter().map(|format| format.name).collect()
    }

    /// The puzzle's text in one of the `formats`, or else in the first that can hold it.
    #[pyo3(signature = (format = None))]
    fn convert(&self, format: Option<&str>) -> PyResult<String> {
        let text = match format {
            Some(name) => choose("format", name, self.kind.formats.iter().map(|format| (format.name, format)))?
                .write(&*self.puzzle),
            None => self.kind.write(&*self.puzzle),
        };
        Ok(text.map_err(invalid)?.trim_end_matches('\n').into())
    }

    /// The puzzle with a position filled in, or with none.
    #[pyo3(signature = (position = None))]
    fn board(&self, position: Option<&Bound<PyAny>>) -> PyResult<Board> {
        Ok(self.board_of(self.position(position)?))
    }

    /// An answer, or `None` if there is none.
    #[pyo3(signature = (*, time_limit = None))]
    fn solve(&self, py: Python, time_limit: Option<f64>) -> PyResult<Option<Board>> {
        let answer = within(py, time_limit, |limits| Ok(self.session(limits)?.solve()?))?;
        Ok(answer.map(|answer| self.board_of(answer)))
    }

    /// The cells that all answers share, or `None` if there is no answer.
    #[pyo3(signature = (*, time_limit = None))]
    fn common(&self, py: Python, time_limit: Option<f64>) -> PyResult<Option<Board>> {
        let common = within(py, time_limit, |limits| Ok(self.session(limits)?.common()?))?;
        Ok(common.map(|common| self.board_of(common)))
    }

    /// The number of answers, up to a limit. With a limit of 2, it tells whether there is just one.
    #[pyo3(signature = (limit = None, *, time_limit = None))]
    fn count(&self, py: Python, limit: Option<u64>, time_limit: Option<f64>) -> PyResult<u64> {
        within(py, time_limit, |limits| {
            let mut session = self.session(limits)?;
            let mut answers = session.answers();
            let mut count = 0;
            while Some(count) != limit && answers.skip()? {
                count += 1;
            }
            Ok(count)
        })
    }

    /// The rules that a position breaks so far. A full board with no faults is an answer.
    fn check(&self, position: &Bound<PyAny>) -> PyResult<Vec<Fault>> {
        let faults = self.puzzle.faults(&self.position(Some(position))?);
        Ok(faults
            .ok_or_else(|| invalid(format!("{} has no checker", self.kind.name)))?
            .into_iter()
            .map(Fault)
            .collect())
    }

    /// Steps that a person can follow, from a position or from the start: all of them, or only so many.
    ///
    /// They end where the answers part, if there are several. With none, it raises `NoAnswerError`.
    #[pyo3(signature = (position = None, steps = None, *, time_limit = None))]
    fn explain(
        &self,
        py: Python,
        position: Option<&Bound<PyAny>>,
        steps: Option<usize>,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<Step>> {
        let start = self.position(position)?;
        within(py, time_limit, |limits| self.steps(&start, steps.unwrap_or(usize::MAX), limits))?
    }

    /// How hard the puzzle is for a person. If it has no answer, it raises `NoAnswerError`.
    #[pyo3(signature = (*, time_limit = None))]
    fn grade(&self, py: Python, time_limit: Option<f64>) -> PyResult<Rating> {
        within(py, time_limit, |limits| {
            Ok(match cpz_puzzles::Rating::of(&*self.puzzle, limits)? {
                Some(rating) => Ok(Rating(rating)),
                None => Err(self
                    .steps(&self.blank(), 0, limits)?
                    .err()
                    .unwrap_or_else(|| NoAnswerError::new_err("There is no answer."))),
            })
        })?
    }

    fn __str__(&self) -> String {
        self.board_of(self.blank()).__str__()
    }

    fn __repr__(&self) -> String {
        let size = self.puzzle.lattice().map_or(self.puzzle.size(), |lattice| lattice.board());
        format!("<{} {size}>", self.kind.name)
    }

    fn _repr_svg_(&self) -> String {
        self.board_of(self.blank()).svg()
    }
}
