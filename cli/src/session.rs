//! Sessions that reuse the memory of the thread's last one.

use crate::engine::{Limits, Model};
use crate::lab::Recording;
use crate::puzzles::{Cells, Failure, Puzzle, Session, svg_heat_map};
use crate::setup::Setup;
use crate::watcher::Watcher;
use std::cell::Cell;
use std::fmt::Display;

thread_local! {
    /// The last model that this thread was done with.
    static SPARE: Cell<Option<Model>> = const { Cell::new(None) };
}

/// Does some work in a session that is watched under this `name`, and keeps its memory for the next.
pub fn in_session<T>(
    setup: &Setup,
    puzzle: &dyn Puzzle,
    name: &dyn Display,
    limits: Limits,
    work: impl FnOnce(&mut Session) -> T,
) -> Result<T, Failure> {
    let mut session = Session::with(puzzle, setup.config(), limits, SPARE.take().unwrap_or_default())?;
    let result = if setup.watcher.is_idle() {
        work(&mut session)
    } else {
        watched(&setup.watcher, puzzle, name, &mut session, work)
    };
    SPARE.set(Some(session.recycle()));
    Ok(result)
}

fn watched<T>(
    watcher: &Watcher,
    puzzle: &dyn Puzzle,
    name: &dyn Display,
    session: &mut Session,
    work: impl FnOnce(&mut Session) -> T,
) -> T {
    if watcher.needs_names() {
        session.name_cells(puzzle);
    }
    watcher.attach(session.model(), name, None);
    let result = work(session);
    if let Some(recording) = watcher.detach(session.model(), name) {
        watcher.draw(&recording, Some(&heat_map(puzzle, session.cells(), &recording)));
    }
    result
}

/// A cell counts the conflicts of whichever of its values had most.
fn heat_map(puzzle: &dyn Puzzle, cells: &Cells, recording: &Recording) -> String {
    let counts = cells.map(|cell| cell.lits().map(|lit| recording.conflicts_of(lit)).max().unwrap_or(0));
    let highest = counts.values().iter().max().unwrap_or(&0);
    svg_heat_map(puzzle, &counts, &format!("conflicts by place, at most {highest}"))
}
