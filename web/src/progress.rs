//! Telling the page how a long call is getting on.

use crate::limits;
use cpz_puzzles::engine::observer::Event;
use cpz_puzzles::engine::{Config, Model, Observer, State};
use cpz_puzzles::{Failure, Puzzle, Session};

const CONFLICTS_PER_REPORT: u64 = 1000;

#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    pub fn report(text: &str);
}

#[cfg(not(target_family = "wasm"))]
pub fn report(_text: &str) {}

/// A session that reports on its searches.
pub fn session(puzzle: &dyn Puzzle) -> Result<Session, Failure> {
    let mut session = Session::with(puzzle, Config::default(), limits(), Model::new())?;
    session.model().observe(ConflictCounter(0));
    Ok(session)
}

struct ConflictCounter(u64);

impl Observer for ConflictCounter {
    fn observe(&mut self, _: &State, event: Event) {
        if let Event::Conflict { .. } = event {
            self.0 += 1;
            if self.0.is_multiple_of(CONFLICTS_PER_REPORT) {
                report(&format!("{} dead ends so far", self.0));
            }
        }
    }
}
