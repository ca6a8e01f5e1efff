//! The work on one puzzle: its clock, its statistics and its output.

use crate::engine::{Limits, Stats};
use crate::exit::Exit;
use crate::input::Origin;
use crate::printer::Printer;
use crate::puzzles::{Position, Puzzle, Session};
use crate::report::{JobError, Report, Statistics, Status};
use crate::sequencer::Slot;
use crate::session::in_session;
use crate::setup::Setup;
use std::time::Instant;

/// What an action is given besides the puzzle.
pub struct Job<'a> {
    setup: &'a Setup<'a>,
    pub printer: Printer<'a>,
    /// The time limit and `--stats` count from here.
    pub began: Instant,
    pub stats: Stats,
}

impl<'a> Job<'a> {
    pub fn new(setup: &'a Setup, slot: Slot<'a>, origin: Origin<'a>, began: Instant) -> Job<'a> {
        Job { setup, printer: Printer::new(setup, slot, origin), began, stats: Stats::default() }
    }

    /// Its place in the batch, from 0.
    pub fn number(&self) -> usize {
        self.printer.slot.number()
    }

    /// The id of its record, as a person would write it.
    pub fn title(&self) -> Option<String> {
        self.printer.origin.title()
    }

    pub fn limits(&self) -> Limits {
        self.setup.limits(self.began)
    }

    /// Puts a question to the puzzle, and adds the search to this job's statistics.
    pub fn ask<T>(
        &mut self,
        puzzle: &dyn Puzzle,
        question: impl FnOnce(&mut Session, &mut Printer) -> Result<T, JobError>,
    ) -> Result<T, JobError> {
        let origin = self.printer.origin.clone();
        in_session(self.setup, puzzle, &origin, self.limits(), |session| {
            let result = question(session, &mut self.printer);
            self.stats += session.stats();
            result
        })?
    }

    /// One answer to the puzzle.
    pub fn solve(&mut self, puzzle: &dyn Puzzle) -> Result<Position, JobError> {
        self.ask(puzzle, |session, _| session.solve()?.ok_or(JobError::NoAnswer))
    }

    /// Hands what the action returned to the printer.
    pub fn finish(self, result: Result<impl Report, JobError>) {
        let status = match &result {
            Ok(report) => report.status(),
            Err(error) => Status::Failed(error.clone()),
        };
        let shows_stats = self.setup.options.stats && status.exit() != Exit::BadInput;
        let stats = shows_stats.then(|| Statistics::new(self.stats, self.began.elapsed()));
        self.printer.finish(result.as_ref().ok(), &status, stats.as_ref());
    }
}
