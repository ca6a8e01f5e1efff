//! Seeded inputs for the benchmarks.

use cpz_engine::Limits;
use cpz_puzzles::{Grade, Kind, Puzzle, Request};

/// Eight medium puzzles of a kind's usual size, the same every time.
pub fn puzzles(kind: &Kind) -> Vec<Box<dyn Puzzle>> {
    let request = Request::new(kind.size, Grade::Medium);
    (0..8).map(|number| kind.generate(&request, number, &Limits::default()).expect("every kind generates")).collect()
}

/// The Rust examples in the README and the docs run as tests of this unpublished crate.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
struct Docs;
