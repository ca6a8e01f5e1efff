//! One puzzle's worth of input, and where it came from.

use super::file::located;
use crate::puzzles::{Puzzle, front_end};
use serde_json::value::RawValue;
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

/// One puzzle of the input, or what stands in its place.
pub enum Record<'a> {
    /// A record of the input that has this `name`.
    Read { name: &'a str, record: front_end::Record<'a>, reading_time: Duration },
    /// Input that cannot be read. The message names the place.
    Unreadable(String),
}

/// A record, parsed.
pub struct Parsed<'a> {
    pub origin: Origin<'a>,
    /// When the work on it began, reading included.
    pub began: Instant,
    /// The puzzle, or a message that names the place of a fault.
    pub puzzle: Result<Box<dyn Puzzle>, String>,
}

/// What tells one puzzle from the others, in output and in messages.
#[derive(Clone, Default)]
pub struct Origin<'a> {
    /// The `id` of its JSON record, as it was written.
    pub id: Option<Box<RawValue>>,
    pub location: Option<Location<'a>>,
}

impl Origin<'_> {
    /// The id as a person would write it: a string loses its quotes.
    pub fn title(&self) -> Option<String> {
        let id = self.id.as_ref()?.get();
        Some(serde_json::from_str(id).unwrap_or_else(|_| id.to_owned()))
    }
}

/// Its title, or else its location.
impl Display for Origin<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self.title() {
            Some(title) => f.write_str(&title),
            None => self.location.iter().try_for_each(|location| location.fmt(f)),
        }
    }
}

/// A line of an input.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub name: &'a str,
    pub line: usize,
}

impl Display for Location<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.name, self.line)
    }
}

impl<'a> Record<'a> {
    pub fn parse(self) -> Parsed<'a> {
        let now = Instant::now();
        match self {
            Record::Read { name, record, reading_time } => {
                let location = Location { name, line: record.line() };
                let parsed = record.parse();
                Parsed {
                    origin: Origin { id: parsed.id, location: Some(location) },
                    began: now - reading_time,
                    puzzle: parsed.puzzle.map(|(puzzle, _)| puzzle).map_err(|error| located(name, error)),
                }
            }
            Record::Unreadable(message) => Parsed { origin: Origin::default(), began: now, puzzle: Err(message) },
        }
    }
}
