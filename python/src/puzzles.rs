//! `cpz.puzzles`: reading and generating puzzles.

mod puzzle;
mod results;

pub use puzzle::Puzzle;
pub use results::{Board, Fault, NoAnswerError, Rating, Step};

use crate::arguments::invalid;
use crate::guest::{self, deadline, unanswered};
use cpz_engine::Limits;
use cpz_puzzles::front_end::{Records, Unknown};
use cpz_puzzles::{Failure, Grade, Kind, Reader, Registry, Request};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, LazyLock};

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);

/// Does some work that Ctrl-C or a time limit may end.
fn within<T: Send>(
    py: Python,
    seconds: Option<f64>,
    work: impl FnOnce(&Limits) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    let interrupt = Arc::<AtomicBool>::default();
    let limits =
        Limits::default().with_deadline(deadline(seconds.unwrap_or(f64::INFINITY))?).with_interrupt(interrupt.clone());
    guest::work(py, &interrupt, || {
        work(&limits).map_err(|failure| match failure {
            Failure::Stopped(stopped) => unanswered(stopped),
            _ => invalid(failure),
        })
    })
}

/// The item of this name, or an error that lists the names.
fn choose<T>(what: &str, name: &str, items: impl Iterator<Item = (&'static str, T)>) -> PyResult<T> {
    let mut names = Vec::new();
    for (known, item) in items {
        if known == name {
            return Ok(item);
        }
        names.push(known);
    }
    let choice = if names.is_empty() { "there are none".into() } else { format!("choose from {}", names.join(", ")) };
    Err(invalid(format!("there is no {what} `{name}`; {choice}")))
}

fn kind_named(name: &str) -> PyResult<&'static Kind> {
    choose("kind of puzzle", name, REGISTRY.kinds().iter().map(|kind| (kind.name, kind)))
}

fn kind_of(text: &str, name: Option<&str>) -> PyResult<&'static Kind> {
    if let Some(name) = name {
        return kind_named(name);
    }
    let unknown = Unknown { registry: &REGISTRY, text, file_name: "", limits: Limits::default() };
    if let Some(kind) = unknown.linked_kind() {
        return kind.map_err(invalid);
    }
    match unknown.kinds()[..] {
        [kind] => Ok(kind),
        [] => Err(invalid("the text is like no puzzle; name its kind to see where it goes wrong")),
        ref kinds => {
            let names: Vec<&str> = kinds.iter().map(|kind| kind.name).collect();
            Err(invalid(format!("the text could be of several kinds, so name one: {}", names.join(", "))))
        }
    }
}

/// The names of the kinds of puzzle.
#[pyfunction]
pub fn kinds() -> Vec<&'static str> {
    REGISTRY.kinds().iter().map(|kind| kind.name).collect()
}

/// The puzzles of a text, in any format that the command line reads. The kind is needed only if the text does not tell it.
#[pyfunction]
#[pyo3(signature = (text, kind = None))]
pub fn read_all(py: Python, text: &str, kind: Option<&str>) -> PyResult<Vec<Puzzle>> {
    // Python's default decoding keeps a byte order mark.
    let text = text.trim_start_matches('\u{feff}');
    py.detach(|| {
        let kind = kind_of(text, kind)?;
        let puzzles = Records::new(kind, Reader::new(text.as_bytes()), None).map(|record| record?.parse().puzzle);
        puzzles.map(|parsed| parsed.map(|(puzzle, _)| Puzzle::new(kind, puzzle)).map_err(invalid)).collect()
    })
}

/// As `read_all`, for a text or a link that holds one puzzle.
#[pyfunction]
#[pyo3(signature = (text, kind = None))]
pub fn read(py: Python, text: &str, kind: Option<&str>) -> PyResult<Puzzle> {
    let [puzzle] = <[Puzzle; 1]>::try_from(read_all(py, text, kind)?)
        .map_err(|puzzles| invalid(format!("the text has {} puzzles; use read_all", puzzles.len())))?;
    Ok(puzzle)
}

/// A new puzzle with one answer: the one that `cpz KIND generate` prints for the same options.
///
/// The size is one number, or a text such as `"8x6"`. Any other keyword is one of the kind's own options.
#[pyfunction]
#[pyo3(signature = (kind, size = None, difficulty = "easy", seed = 0, *, symmetric = false, time_limit = None, **options))]
pub fn generate(
    kind: &Bound<PyString>,
    size: Option<&Bound<PyAny>>,
    difficulty: &str,
    seed: u64,
    symmetric: bool,
    time_limit: Option<f64>,
    options: Option<&Bound<PyDict>>,
) -> PyResult<Puzzle> {
    let (py, kind) = (kind.py(), kind_named(kind.to_str()?)?);
    let size = match size {
        Some(size) => size.to_string().parse().map_err(|what| invalid(format!("expected {what}, found `{size}`")))?,
        None => kind.size,
    };
    let mut request = Request::new(size, choose("difficulty", difficulty, Grade::NAMED.iter().copied())?);
    request.seed = seed;
    request.symmetric = symmetric;
    for (name, value) in options.into_iter().flatten() {
        let name = choose("option", &name.to_string(), kind.options.iter().map(|&(name, _)| (name, name)))?;
        request.options.push((name, value.to_string()));
    }
    Ok(Puzzle::new(kind, within(py, time_limit, |limits| kind.generate(&request, 0, limits))?))
}
