//! From files, pipes and arguments to puzzles.

use crate::puzzles::{Format, Puzzle, ReadError, Reader, Text};
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// The name that messages give to an input.
pub fn name_of(path: &Path) -> &str {
    if path == Path::new("-") { "<stdin>" } else { path.to_str().unwrap_or("<file>") }
}

/// A file, or standard input for `-`, as UTF-8.
pub fn decoded(path: &Path) -> Result<impl Read + Send + use<>, String> {
    let bytes: Box<dyn Read + Send> = match path == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => {
            Box::new(std::fs::File::open(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?)
        }
    };
    Ok(encoding_rs_io::DecodeReaderBytes::new(bytes))
}

pub fn located(name: &str, error: ReadError) -> String {
    format!("{name}:{}: {}", error.line, error.message)
}

/// One puzzle's worth of input.
pub struct Record<'a> {
    name: &'a str,
    line: usize,
    content: Content<'a>,
}

enum Content<'a> {
    /// Left to be parsed on a worker's own time.
    Json(Text),
    Plain(Box<dyn Puzzle>, &'a Format, Duration),
    Fault(String),
}

#[derive(Deserialize)]
struct Fields<'a> {
    id: Option<Box<RawValue>>,
    #[serde(borrow)]
    input: Option<&'a RawValue>,
}

impl<'a> Record<'a> {
    /// The format, unless the puzzle came wrapped in JSON.
    pub fn format(&self) -> Option<&'a Format> {
        if let Content::Plain(_, format, _) = self.content { Some(format) } else { None }
    }

    pub fn is_fault(&self) -> bool {
        matches!(self.content, Content::Fault(_))
    }

    /// Gives the puzzle, and tells the reply what it is about.
    pub fn unpack(self, setup: &Setup, reply: &mut Reply<'a>) -> Result<Box<dyn Puzzle>, Shortfall> {
        reply.place = (self.name, self.line);
        let puzzle = match self.content {
            Content::Plain(puzzle, _, reading) => {
                reply.began -= reading;
                Ok(puzzle)
            }
            Content::Fault(message) => Err(message),
            Content::Json(text) => {
                parse(&text, setup, &mut reply.id).map_err(|message| located(self.name, text.error(message)))
            }
        };
        reply.open();
        puzzle.map_err(Shortfall::BadInput)
    }
}

fn parse(text: &str, setup: &Setup, id: &mut Option<Box<RawValue>>) -> Result<Box<dyn Puzzle>, String> {
    if !text.starts_with('{') {
        return Err(format!("expected a JSON record in braces, found `{:.40}`", text.escape_debug().to_string()));
    }
    let fields: Fields = serde_json::from_str(text).map_err(|error| format!("expected a JSON record: {error}"))?;
    *id = fields.id;
    let input = fields.input.and_then(|input| serde_json::from_str::<String>(input.get()).ok());
    let input = input.ok_or("expected a record with the puzzle's text as the string \"input\"")?;
    let mut reader = Reader::new(input.as_bytes());
    let read = setup.kind.read(&mut reader, setup.format(setup.options.from.as_ref()));
    let puzzle = read.and_then(|read| reader.end("the end of the puzzle").map(|()| read.0));
    puzzle.map_err(|error| format!("in \"input\", {error}"))
}

/// The records of all the inputs, in order. It reads no further than each record needs.
pub struct Records<'a> {
    setup: &'a Setup<'a>,
    paths: std::vec::IntoIter<&'a Path>,
    pub current: Option<Source<'a>>,
}

pub struct Source<'a> {
    pub name: &'a str,
    pub reader: Reader<'a>,
    is_untouched: bool,
    has_json: bool,
    after_fault: bool,
}

impl<'a> Records<'a> {
    pub fn new(setup: &'a Setup, paths: &'a [PathBuf]) -> Records<'a> {
        let paths = paths.iter().map(PathBuf::as_path).chain(paths.is_empty().then_some(Path::new("-")));
        Records { setup, paths: paths.collect::<Vec<_>>().into_iter(), current: None }
    }

    fn open(&self, path: &'a Path) -> Result<Source<'a>, String> {
        let literal = || Reader::new(name_of(path).as_bytes());
        let is_literal =
            !path.exists() && self.setup.kind.detect(&mut literal()).is_some_and(|format| format.is_one_line);
        if !is_literal && path != Path::new("-") && !path.exists() {
            let (word, kind) = (path.display(), self.setup.kind.name);
            return Err(format!(
                "`{word}` is neither a file nor an ID or URL that {kind} reads; an action goes before the inputs"
            ));
        }
        let (name, reader) = match is_literal {
            true => ("<argument>", literal()),
            false => (name_of(path), Reader::new(BufReader::with_capacity(1 << 16, decoded(path)?))),
        };
        Ok(Source { name, reader, is_untouched: true, has_json: false, after_fault: false })
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

    fn next(&mut self) -> Option<Record<'a>> {
        loop {
            if let Some(record) = self.current.as_mut().and_then(|source| source.next(self.setup)) {
                return Some(record);
            }
            self.current = None;
            let path = self.paths.next()?;
            match self.open(path) {
                Ok(source) => self.current = Some(source),
                Err(message) => return Some(Record { name: "", line: 0, content: Content::Fault(message) }),
            }
        }
    }
}

impl<'a> Source<'a> {
    fn next(&mut self, setup: &'a Setup) -> Option<Record<'a>> {
        let (name, reader) = (self.name, &mut self.reader);
        if self.after_fault {
            reader.skip_long_line(b'{');
        }
        reader.begin_puzzle();
        // An empty batch is fine; otherwise, an input must hold a puzzle.
        let must_hold_one = std::mem::take(&mut self.is_untouched) && !setup.is_json();
        if reader.is_at_end() && !must_hold_one {
            return None;
        }
        let (began, line) = (Instant::now(), reader.peek(0).map_or(0, Text::line_number));
        let is_json = reader.sees(|line| line.starts_with('{'))
            || self.has_json && line > 0 && setup.kind.detect(reader).is_none();
        self.has_json |= is_json;
        // After a fault, only a record of one line shows for sure where a puzzle begins.
        if self.after_fault && !is_json && !setup.kind.detect(reader).is_some_and(|format| format.is_one_line) {
            return None;
        }
        let content = match is_json {
            true => reader.line("a record").map(Content::Json),
            false => {
                let read = setup.kind.read(reader, setup.format(setup.options.from.as_ref()));
                read.map(|(puzzle, format)| Content::Plain(puzzle, format, began.elapsed()))
            }
        };
        self.after_fault = content.is_err();
        Some(Record { name, line, content: content.unwrap_or_else(|error| Content::Fault(located(name, error))) })
    }
}
