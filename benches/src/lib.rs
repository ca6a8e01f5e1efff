//! Seeded inputs for the benchmarks.

use cpz_engine::Limits;
use cpz_puzzles::{Grade, Kind, Puzzle, Request};

/// Eight medium puzzles of a kind's usual size, the same every time. With no generator, its examples.
pub fn puzzles(kind: &Kind) -> Vec<Box<dyn Puzzle>> {
    let request = Request::new(kind.size, Grade::Medium);
    let generated: Result<_, _> = (0..8).map(|number| kind.generate(&request, number, &Limits::default())).collect();
    generated.unwrap_or_else(|_| kind.examples.iter().map(|text| kind.parse(text).expect("it is an example")).collect())
}

/// The Rust examples in the README and the docs run as tests of this unpublished crate.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
struct Docs;
