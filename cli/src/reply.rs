//! The answer to one puzzle, as text or as a line of JSON.

use crate::Exit;
use crate::engine::{Stats, Stopped};
use crate::output::{Chunk, Sequencer};
use crate::puzzles::Failure;
use crate::setup::Setup;
use serde::Serialize;
use serde_json::value::RawValue;
use std::time::Instant;

/// Why a puzzle did not get what was asked for.
pub enum Shortfall {
    NoAnswer,
    /// A result that says no and has been written, such as a count of 0. It carries the exit status.
    Negative(Exit),
    Stopped(Stopped),
    /// The message names the place.
    BadInput(String),
    Refused(String),
}

impl<E: Into<Failure>> From<E> for Shortfall {
    fn from(failure: E) -> Shortfall {
        match failure.into() {
            Failure::Stopped(stopped) => Shortfall::Stopped(stopped),
            other => Shortfall::Refused(other.to_string()),
        }
    }
}

/// Text methods do nothing under JSON, and JSON methods nothing under text.
pub struct Reply<'a> {
    setup: &'a Setup<'a>,
    sequencer: &'a Sequencer,
    number: usize,
    chunk: Chunk,
    /// Whether a JSON list is open.
    in_list: bool,
    /// The `id` of the puzzle's record.
    pub id: Option<Box<RawValue>>,
    /// The input and the line that messages name.
    pub place: (&'a str, usize),
    pub began: Instant,
    pub stats: Stats,
}

impl<'a> Reply<'a> {
    pub fn new(setup: &'a Setup, sequencer: &'a Sequencer, number: usize) -> Reply<'a> {
        let (chunk, id, place, stats) = Default::default();
        Reply { setup, sequencer, number, chunk, in_list: false, id, place, began: Instant::now(), stats }
    }

    /// Starts the JSON line, once the id is known.
    pub fn open(&mut self) {
        if self.setup.is_json() {
            self.chunk.out.reserve(512);
            self.chunk.out.extend(b"{\"id\":");
            self.chunk.out.extend(self.id.as_ref().map_or("null", |id| id.get()).bytes());
        }
    }

    /// Drops the replies after this one.
    pub fn make_last(&mut self) {
        self.chunk.is_last = true;
    }

    pub fn number(&self) -> usize {
        self.number
    }

    /// The id as a person would write it.
    pub fn title(&self) -> Option<String> {
        self.id.as_ref().map(|id| serde_json::from_str(id.get()).unwrap_or_else(|_| id.get().into()))
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        if !self.setup.is_json() {
            self.chunk.out.extend(text.as_ref().bytes().chain([b'\n']));
        }
    }

    /// Sets what follows off from earlier text by a blank line.
    pub fn paragraph(&mut self) {
        if self.chunk.out.is_empty() {
            self.chunk.stands_apart = !self.setup.is_json();
        } else {
            self.line("");
        }
    }

    pub fn field(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        if self.setup.is_json() {
            self.key(name);
            self.value(value);
        }
    }

    /// Opens a JSON list, which the next field closes.
    pub fn list(&mut self, name: &str) {
        if self.setup.is_json() {
            self.key(name);
            self.chunk.out.push(b'[');
            self.in_list = true;
        }
    }

    /// Adds to the open list, and prints what there is if the replies before this one are out.
    pub fn item(&mut self, value: &impl Serialize) {
        if self.setup.is_json() {
            self.chunk.out.extend((self.chunk.out.last() != Some(&b'[')).then_some(b','));
            self.value(value);
        }
        self.sequencer.offer(self.number, &mut self.chunk);
    }

    fn key(&mut self, name: &str) {
        self.chunk.out.extend(std::mem::take(&mut self.in_list).then_some(b']'));
        self.chunk.out.extend([",\"", name, "\":"].into_iter().flat_map(str::bytes));
    }

    fn value(&mut self, value: &(impl Serialize + ?Sized)) {
        serde_json::to_writer(&mut self.chunk.out, value).expect("plain data serialises");
    }

    /// A message for standard error, under the text protocols.
    pub fn warn(&mut self, message: impl std::fmt::Display) {
        match self.place {
            _ if self.setup.is_json() => {}
            ("", _) => self.chunk.warnings.push(message.to_string()),
            (name, line) => self.chunk.warnings.push(format!("{name}:{line}: {message}")),
        }
    }

    pub fn close(mut self, outcome: Result<(), Shortfall>) {
        let (status, exit) = match &outcome {
            Ok(()) => ("solved", Exit::Done),
            Err(Shortfall::NoAnswer) => ("unsatisfiable", Exit::NoAnswer),
            Err(Shortfall::Negative(exit)) => ("unsatisfiable", *exit),
            Err(Shortfall::Stopped(_)) => ("limit", Exit::Limit),
            Err(Shortfall::BadInput(_) | Shortfall::Refused(_)) => ("error", Exit::BadInput),
        };
        self.field("status", status);
        if let Err(Shortfall::BadInput(_)) = outcome {
            self.place.0 = "";
        }
        match outcome {
            Ok(()) | Err(Shortfall::Negative(_)) => {}
            Err(Shortfall::NoAnswer) => {
                self.warn("no answer: the clues cannot all be met (`explain` names those that clash)")
            }
            Err(Shortfall::Stopped(stopped)) => self.warn(stopped),
            Err(Shortfall::BadInput(message) | Shortfall::Refused(message)) => {
                self.field("error", &message);
                self.warn(message);
            }
        }
        if self.setup.options.stats && exit != Exit::BadInput {
            let (seconds, Stats { decisions, conflicts, propagations, .. }) =
                (self.began.elapsed().as_secs_f64(), self.stats);
            let stats = serde_json::json!({"seconds": seconds, "decisions": decisions, "conflicts": conflicts, "propagations": propagations});
            self.field("stats", &stats);
            self.warn(format_args!(
                "{seconds:.6} s, {decisions} decisions, {conflicts} conflicts, {propagations} propagations"
            ));
        }
        if self.setup.is_json() {
            self.chunk.out.extend(b"}\n");
        }
        self.sequencer.finish(self.number, self.chunk, exit);
    }
}
