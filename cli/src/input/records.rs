//! The records of several inputs, one after the other.

use super::file::{self, STDIN, located};
use super::record::{Location, Record};
use crate::puzzles::{Reader, Text, front_end};
use crate::setup::Setup;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::Instant;

const READ_BUFFER_BYTES: usize = 1 << 16;

/// The records of all the inputs, in order. It reads no further than each record needs.
pub struct Records<'a> {
    setup: &'a Setup<'a>,
    unopened: std::vec::IntoIter<&'a Path>,
    current: Option<Input<'a>>,
}

impl<'a> Records<'a> {
    /// With no paths, it reads standard input.
    pub fn new(setup: &'a Setup, paths: &'a [PathBuf]) -> Records<'a> {
        let mut paths: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
        if paths.is_empty() {
            paths.push(Path::new(STDIN));
        }
        Records { setup, unopened: paths.into_iter(), current: None }
    }

    /// The rest of the input that the last record came from, if it could be opened.
    pub fn into_source(self) -> Option<Source<'a>> {
        self.current.map(|input| Source { name: input.name, reader: input.records.into_reader() })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        loop {
            if let Some(record) = self.current.as_mut().and_then(Input::next_record) {
                return Some(record);
            }
            self.current = None;
            match Input::open(self.setup, self.unopened.next()?) {
                Ok(input) => self.current = Some(input),
                Err(message) => return Some(Record::Unreadable(message)),
            }
        }
    }
}

/// One open input.
struct Input<'a> {
    name: &'a str,
    records: front_end::Records<'a>,
}

impl<'a> Input<'a> {
    /// Opens a file or standard input, or else takes the argument itself for an ID or a URL.
    fn open(setup: &'a Setup, path: &'a Path) -> Result<Input<'a>, String> {
        let kind = setup.kind;
        let name = file::name_of(path);
        let exists = path.exists();
        let is_url = setup.registry.of_url(name).is_some();
        let is_id = || kind.detect(&mut Reader::new(name.as_bytes())).is_some_and(|format| format.is_one_line);
        if !exists && (is_url || is_id()) {
            return Ok(Input::new(setup, "<argument>", Reader::new(name.as_bytes())));
        }
        if !exists && !file::is_stdin(path) {
            return Err(format!(
                "`{}` is neither a file nor an ID or URL that {} reads; an action goes before the inputs",
                path.display(),
                kind.name
            ));
        }
        Ok(Input::new(setup, name, Reader::new(BufReader::with_capacity(READ_BUFFER_BYTES, file::open(path)?))))
    }

    fn new(setup: &'a Setup, name: &'a str, reader: Reader<'a>) -> Input<'a> {
        let mut records = front_end::Records::new(setup.kind, reader, setup.input_format());
        // An empty batch of JSON is fine; any other input must hold a puzzle.
        if setup.is_json() {
            records.allow_empty();
        }
        Input { name, records }
    }

    fn next_record(&mut self) -> Option<Record<'a>> {
        self.records.wait();
        let began = Instant::now();
        Some(match self.records.next()? {
            Ok(record) => Record::Read { name: self.name, record, reading_time: began.elapsed() },
            Err(error) => Record::Unreadable(located(self.name, error)),
        })
    }
}

/// What is left of an input, for a game to read its turns from.
pub struct Source<'a> {
    pub name: &'a str,
    pub reader: Reader<'a>,
}

impl<'a> Source<'a> {
    /// Where the next line is; line 0 at the end of the input.
    pub fn location(&mut self) -> Location<'a> {
        Location { name: self.name, line: self.reader.peek(0).map_or(0, Text::line_number) }
    }
}
