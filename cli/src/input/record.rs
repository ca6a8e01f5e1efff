//! One puzzle's worth of input: plain text, or a line of JSON.

use super::file::located;
use crate::puzzles::{Format, Puzzle, Reader, Text};
use crate::setup::Setup;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::fmt::{self, Display, Formatter};
use std::time::{Duration, Instant};

/// One puzzle of the input, or what stands in its place.
pub enum Record<'a> {
    /// Not parsed yet, so that the threads can do that side by side.
    Json { location: Location<'a>, text: Text },
    /// Parsed already, as nothing else shows where a plain puzzle ends.
    Plain { location: Location<'a>, puzzle: Box<dyn Puzzle>, format: &'a Format, reading_time: Duration },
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
    pub fn parse(self, setup: &Setup) -> Parsed<'a> {
        let now = Instant::now();
        match self {
            Record::Json { location, text } => {
                let (id, puzzle) = match Fields::parse(&text) {
                    Ok(Fields { id, input }) => (id, parse_input_field(setup, input)),
                    Err(message) => (None, Err(message)),
                };
                Parsed {
                    origin: Origin { id, location: Some(location) },
                    began: now,
                    puzzle: puzzle.map_err(|message| located(location.name, text.error(message))),
                }
            }
            Record::Plain { location, puzzle, reading_time, .. } => Parsed {
                origin: Origin { id: None, location: Some(location) },
                began: now - reading_time,
                puzzle: Ok(puzzle),
            },
            Record::Unreadable(message) => Parsed { origin: Origin::default(), began: now, puzzle: Err(message) },
        }
    }
}

/// The fields of a JSON record.
#[derive(Deserialize)]
struct Fields<'a> {
    id: Option<Box<RawValue>>,
    /// Of any type here, so that the error about a wrong one still carries the id.
    #[serde(borrow)]
    input: Option<&'a RawValue>,
}

impl Fields<'_> {
    fn parse(text: &str) -> Result<Fields<'_>, String> {
        if !text.starts_with('{') {
            let found = text.escape_debug().to_string();
            return Err(format!("expected a JSON record in braces, found `{found:.40}`"));
        }
        serde_json::from_str(text).map_err(|error| format!("expected a JSON record: {error}"))
    }
}

fn parse_input_field(setup: &Setup, input: Option<&RawValue>) -> Result<Box<dyn Puzzle>, String> {
    let text: String = input
        .and_then(|input| serde_json::from_str(input.get()).ok())
        .ok_or("expected a record with the puzzle's text as the string \"input\"")?;
    let in_input = |error| format!("in \"input\", {error}");
    let mut reader = Reader::new(text.as_bytes());
    let (puzzle, _format) = setup.kind.read(&mut reader, setup.input_format()).map_err(in_input)?;
    reader.end("the end of the puzzle").map_err(in_input)?;
    Ok(puzzle)
}
