//! What the web page asks of `cpz-puzzles`. Nothing is kept between calls, so the page may end a worker at any time.

mod board;
mod catalogue;
mod doubling;
mod explanation;
mod hint;
mod mistake;
mod progress;
mod reading;
mod setter;
mod source;
#[cfg(test)]
mod tests;
mod verdict;
mod view;

use board::Board;
use catalogue::{Catalogue, Order};
use cpz_puzzles::Registry;
use cpz_puzzles::engine::Limits;
use explanation::Explanation;
use reading::{Input, Reading};
use serde::Serialize;
use setter::{Advice, Change, Design};
use source::Source;
use std::sync::LazyLock;
use tsify::{Ts, Tsify};
use view::{Thumbnail, View};
use wasm_bindgen::prelude::*;

include!(concat!(env!("OUT_DIR"), "/registry.rs"));

/// The puzzles of the site: the built-in ones, and those that `build.rs` was given.
static REGISTRY: LazyLock<Registry> = LazyLock::new(registry);

/// WebAssembly has at most 4 GiB, and browsers grant less.
const MOST_MEMORY: u64 = 1 << 30;

fn limits() -> Limits {
    Limits::default().with_memory(MOST_MEMORY)
}

type Reply<T> = Result<Ts<T>, JsError>;

fn reply<T: Tsify + Serialize>(result: anyhow::Result<T>) -> Reply<T> {
    Ok(result.map_err(thrown)?.into_ts()?)
}

fn thrown(error: anyhow::Error) -> JsError {
    JsError::new(&error.to_string())
}

/// The kinds of puzzle and the grades.
#[wasm_bindgen]
pub fn catalogue() -> Reply<Catalogue> {
    reply(Ok(Catalogue::new()))
}

/// A new puzzle: the one that `cpz KIND generate` prints for the same options.
#[wasm_bindgen]
pub fn generate(order: Ts<Order>) -> Reply<Source> {
    reply(order.to_rust()?.generate())
}

/// The puzzles of a text.
#[wasm_bindgen]
pub fn read(input: Ts<Input>) -> Reply<Reading> {
    reply(input.to_rust()?.read())
}

/// All that stays the same while a puzzle is played.
#[wasm_bindgen]
pub fn open(source: Ts<Source>) -> Reply<Board> {
    reply(Board::new(source.to_rust()?))
}

/// The picture of a position, and the rules that it breaks.
#[wasm_bindgen]
pub fn view(source: Ts<Source>, entries: Vec<String>) -> Reply<View> {
    reply(View::new(&source.to_rust()?, &entries))
}

/// The picture of a position, for a list.
#[wasm_bindgen]
pub fn thumbnail(source: Ts<Source>, entries: Vec<String>) -> Reply<Thumbnail> {
    reply(Thumbnail::new(&source.to_rust()?, &entries))
}

/// A position as an SVG file.
#[wasm_bindgen]
pub fn sheet(source: Ts<Source>, entries: Vec<String>) -> Result<String, JsError> {
    view::sheet(&source.to_rust()?, &entries).map_err(thrown)
}

/// What to do next in a position.
#[wasm_bindgen]
pub fn hint(source: Ts<Source>, entries: Vec<String>) -> Reply<Explanation> {
    reply(hint::hint(&source.to_rust()?, &entries))
}

/// An answer, or why there is none.
#[wasm_bindgen]
pub fn solve(source: Ts<Source>) -> Reply<Explanation> {
    reply(verdict::solve(&source.to_rust()?))
}

/// What a setter wants to know: whether there is just one answer, and how hard it is to reach.
#[wasm_bindgen]
pub fn check(source: Ts<Source>) -> Reply<Explanation> {
    reply(verdict::check(&source.to_rust()?))
}

/// The text of a board with no clues.
#[wasm_bindgen]
pub fn begin(kind: &str, size: &str) -> Result<String, JsError> {
    setter::begin(kind, size).map_err(thrown)
}

/// A board that is being set, after one change.
#[wasm_bindgen]
pub fn design(source: Ts<Source>, change: Ts<Change>) -> Reply<Design> {
    reply(change.to_rust()?.apply(&source.to_rust()?))
}

/// How many answers a board has: 0, 1, or 2 for several.
#[wasm_bindgen(js_name = countAnswers)]
pub fn count_answers(source: Ts<Source>) -> Result<usize, JsError> {
    setter::count_answers(&source.to_rust()?).map_err(thrown)
}

/// Where the answers differ; or the grade and the spare clues; or what clashes, and the repairs.
#[wasm_bindgen]
pub fn advise(source: Ts<Source>) -> Reply<Advice> {
    reply(setter::advise(&source.to_rust()?))
}

/// The text of a board with clues added to leave one answer.
#[wasm_bindgen]
pub fn complete(source: Ts<Source>, seed: u32) -> Result<String, JsError> {
    setter::complete(&source.to_rust()?, seed.into()).map_err(thrown)
}
