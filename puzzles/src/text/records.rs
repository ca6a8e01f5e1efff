//! Cutting an input into records: plain puzzles, and lines of JSON that hold one each.

use crate::{Format, Kind, Puzzle, ReadError, Reader, Text};
use serde::Deserialize;
use serde_json::value::RawValue;

/// The records of an input, in order. It reads no further than each one needs, and goes on after a fault where
/// it can tell that a record begins.
///
/// ```
/// use cpz_puzzles::{Reader, Registry, front_end::Records};
///
/// let registry = Registry::builtin();
/// let text = "2x2:1.,.0,0.,..,LRLR\n{\"id\": 7, \"input\": \"2x2:..,..,..,..,TTBB\"}";
/// let mut records = Records::new(registry.get("magnets").unwrap(), Reader::new(text.as_bytes()), None);
/// let (_puzzle, format) = records.next().unwrap()?.parse().puzzle?;
/// assert_eq!(format.name, "tatham");
/// assert_eq!(records.next().unwrap()?.parse().id.unwrap().get(), "7");
/// assert!(records.next().is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Records<'a> {
    kind: &'a Kind,
    from: Option<&'a Format>,
    reader: Reader<'a>,
    may_end: bool,
    /// Whether the reader stands at the start of the next record.
    is_at_record: bool,
    has_given_json: bool,
    last_was_unreadable: bool,
}

/// One puzzle's worth of input.
pub struct Record<'a> {
    line: usize,
    content: Content<'a>,
}

enum Content<'a> {
    /// Not parsed yet, so that threads can do that side by side.
    Json { text: Text, kind: &'a Kind, from: Option<&'a Format> },
    /// Parsed already, as nothing else shows where a plain puzzle ends.
    Plain { puzzle: Box<dyn Puzzle>, format: &'a Format },
}

/// What a record holds.
#[non_exhaustive]
pub struct ParsedRecord<'a> {
    /// The `id` of a line of JSON, still as JSON.
    pub id: Option<Box<RawValue>>,
    /// The puzzle, and the format that it was in.
    pub puzzle: Result<(Box<dyn Puzzle>, &'a Format), ReadError>,
}

impl<'a> Records<'a> {
    /// Each puzzle is read in the format `from`, or else in the one that it looks like.
    pub fn new(kind: &'a Kind, reader: Reader<'a>, from: Option<&'a Format>) -> Records<'a> {
        Records {
            kind,
            from,
            reader,
            may_end: false,
            is_at_record: false,
            has_given_json: false,
            last_was_unreadable: false,
        }
    }

    /// Lets the input hold no record. Without this, that is a fault.
    pub fn allow_empty(&mut self) {
        self.may_end = true;
    }

    /// The input after the last record.
    pub fn into_reader(self) -> Reader<'a> {
        self.reader
    }

    /// Waits for the first line of the next record, or for the end of the input.
    pub fn wait(&mut self) {
        if self.is_at_record {
            return;
        }
        if self.last_was_unreadable {
            self.reader.skip_long_line(b'{');
        }
        self.reader.begin_puzzle();
        self.kind.skip_remarks(&mut self.reader);
        self.is_at_record = true;
    }

    /// Among JSON records, a line that begins no puzzle counts as a damaged record.
    fn sees_json(&mut self) -> bool {
        if self.reader.sees(|line| line.starts_with('{')) {
            return !self.kind.sees_import(&mut self.reader);
        }
        self.has_given_json && self.reader.peek(0).is_some() && self.kind.detect(&mut self.reader).is_none()
    }

    fn sees_one_line_puzzle(&mut self) -> bool {
        self.kind.detect(&mut self.reader).is_some_and(|format| format.is_one_line)
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Result<Record<'a>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.wait();
        if self.reader.is_at_end() && self.may_end {
            return None;
        }
        let (kind, from) = (self.kind, self.from);
        let line = self.reader.next_line_number();
        let content = if self.sees_json() {
            self.has_given_json = true;
            self.reader.line("a record").map(|text| Content::Json { text, kind, from })
        } else if self.last_was_unreadable && !self.sees_one_line_puzzle() {
            // After a fault, only a record of one line shows for sure where a puzzle begins.
            return None;
        } else {
            kind.read(&mut self.reader, from).map(|(puzzle, format)| Content::Plain { puzzle, format })
        };
        self.may_end = true;
        self.is_at_record = false;
        self.last_was_unreadable = content.is_err();
        Some(content.map(|content| Record { line, content }))
    }
}

impl<'a> Record<'a> {
    /// The line on which it begins.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The format of a plain puzzle; `None` for a line of JSON.
    pub fn format(&self) -> Option<&'a Format> {
        match self.content {
            Content::Plain { format, .. } => Some(format),
            Content::Json { .. } => None,
        }
    }

    /// Takes out its puzzle.
    pub fn parse(self) -> ParsedRecord<'a> {
        match self.content {
            Content::Plain { puzzle, format } => ParsedRecord { id: None, puzzle: Ok((puzzle, format)) },
            Content::Json { text, kind, from } => match Fields::parse(&text) {
                Ok(fields) => ParsedRecord {
                    id: fields.id.map(RawValue::to_owned),
                    puzzle: fields.puzzle(&text, kind, from).map_err(|message| text.error(message)),
                },
                Err(message) => ParsedRecord { id: None, puzzle: Err(text.error(message)) },
            },
        }
    }
}

/// The fields of a JSON record.
#[derive(Deserialize)]
struct Fields<'a> {
    #[serde(borrow)]
    id: Option<&'a RawValue>,
    /// Of any type here, so that the error about a wrong one still carries the id.
    #[serde(borrow)]
    input: Option<&'a RawValue>,
    /// With these and no `input`, the record is itself a puzzle in the format `json`.
    #[serde(borrow)]
    clues: Option<&'a RawValue>,
}

impl Fields<'_> {
    fn parse(text: &str) -> Result<Fields<'_>, String> {
        if !text.starts_with('{') {
            let found = text.escape_debug().to_string();
            return Err(format!("expected a JSON record in braces, found `{found:.40}`"));
        }
        let place = |error: &serde_json::Error| if error.is_eof() { " on one line" } else { "" };
        serde_json::from_str(text).map_err(|error| format!("expected a JSON record{}: {error}", place(&error)))
    }

    fn puzzle<'k>(
        &self,
        line: &str,
        kind: &'k Kind,
        from: Option<&'k Format>,
    ) -> Result<(Box<dyn Puzzle>, &'k Format), String> {
        if self.input.is_none() && self.clues.is_some() {
            return kind.read(&mut Reader::new(line.as_bytes()), from).map_err(|error| error.message);
        }
        let text: String = self
            .input
            .and_then(|input| serde_json::from_str(input.get()).ok())
            .ok_or("expected a record with the puzzle's text as the string \"input\"")?;
        let in_input = |error| format!("in \"input\", {error}");
        let mut reader = Reader::new(text.as_bytes());
        let read = kind.read(&mut reader, from).map_err(in_input)?;
        reader.end("the end of the puzzle").map_err(in_input)?;
        Ok(read)
    }
}

/// The title and the comments that a text has over its first puzzle.
pub fn preamble<'t>(kind: &Kind, text: &'t str) -> &'t str {
    let mut reader = Reader::new(text.as_bytes());
    let first_line = kind.find_start(&mut reader, None).ok().and(reader.peek(0)).map_or(1, Text::line_number);
    &text[..text.split_inclusive('\n').take(first_line - 1).map(str::len).sum()]
}
