//! Reading line by line, never further than asked.

use crate::{Grid, Position, Puzzle, ReadError, Size, Symbol, Text};
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{BufRead, Read};

/// The most text that one puzzle may take.
const BYTES: usize = 1 << 20;

/// Hands out the lines of UTF-8 text, trimmed, and skips the blank ones.
pub struct Reader<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    ahead: VecDeque<Text>,
    /// Why nothing follows `ahead`, once that is known: a fault, or `None` for the end.
    ending: Option<Option<ReadError>>,
    buffer: Vec<u8>,
    lines: usize,
    bytes: usize,
    at_start: bool,
    /// Whether more text had come along with the last line.
    more_came: bool,
}

impl<'a> Reader<'a> {
    /// A reader at the start of `source`.
    pub fn new(source: impl BufRead + Send + 'a) -> Reader<'a> {
        let (ahead, ending, buffer, lines, bytes) = Default::default();
        Reader { source: Box::new(source), ahead, ending, buffer, lines, bytes, at_start: true, more_came: false }
    }

    /// The line so many ahead, which stays to be read. It waits for that line if it must.
    pub fn peek(&mut self, ahead: usize) -> Option<&Text> {
        while self.ahead.len() <= ahead && self.ending.is_none() {
            self.fetch();
        }
        self.ahead.get(ahead)
    }

    /// Whether there is a next line, and it passes `test`.
    pub fn sees(&mut self, test: impl FnOnce(&Text) -> bool) -> bool {
        self.peek(0).is_some_and(test)
    }

    fn fetch(&mut self) {
        self.buffer.clear();
        self.lines += 1;
        let arrived = self.source.fill_buf().map_or(0, |bytes| bytes.trim_ascii_end().len());
        let fault = |message| Some(Some(ReadError { line: self.lines, message }));
        match self.source.by_ref().take((BYTES + 1 - self.bytes) as u64).read_until(b'\n', &mut self.buffer) {
            Err(error) => self.ending = fault(error.to_string()),
            Ok(0) => self.ending = Some(None),
            Ok(read) if self.bytes + read > BYTES => {
                self.ending = fault("a puzzle may take at most 1 MiB of text".into())
            }
            Ok(read) => {
                (self.bytes, self.more_came) = (self.bytes + read, arrived > read);
                let text = String::from_utf8_lossy(&self.buffer);
                // A lone carriage return ends a line too.
                for (at, text) in text.trim_ascii_end().split('\r').enumerate() {
                    self.lines += usize::from(at > 0);
                    // A byte-order mark can turn up anywhere once files have been joined.
                    let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
                    self.ahead.extend((!text.is_empty()).then(|| Text::new(self.lines, text)));
                }
            }
        }
    }

    /// The next line, which should hold `what`.
    pub fn line(&mut self, what: impl Display) -> Result<Text, ReadError> {
        self.peek(0);
        self.at_start = false;
        self.ahead.pop_front().ok_or_else(|| {
            let ended =
                || ReadError { line: self.lines, message: format!("expected {what}, found the end of the input") };
            self.ending.clone().flatten().unwrap_or_else(ended)
        })
    }

    /// Whether the input has ended, and cleanly.
    pub fn is_at_end(&mut self) -> bool {
        self.peek(0).is_none() && self.ending == Some(None)
    }

    /// Whether more text has already arrived. It never waits.
    pub fn has_more_waiting(&self) -> bool {
        self.more_came || !self.ahead.is_empty()
    }

    /// Insists that the input ends here.
    pub fn end(&mut self, what: &str) -> Result<(), ReadError> {
        if self.is_at_end() { Ok(()) } else { Err(self.line(what)?.unexpected(what)) }
    }

    /// Starts the count of bytes towards the limit afresh.
    pub fn begin_puzzle(&mut self) {
        self.bytes = 0;
    }

    /// After a line that was over the limit and began with `start`: skips the rest of it, so that
    /// reading can go on.
    pub fn skip_long_line(&mut self, start: u8) {
        if self.buffer.len() > BYTES && self.buffer.trim_ascii_start().first() == Some(&start) {
            let skipped = self.buffer.ends_with(b"\n") || self.source.skip_until(b'\n').is_ok();
            self.buffer.clear();
            self.ending.take_if(|_| skipped);
        }
    }

    pub(crate) fn is_at_start(&self) -> bool {
        self.at_start
    }

    pub(crate) fn put_back(&mut self, line: Text) {
        self.ahead.push_front(line);
    }

    /// A line for each row. `cell` reads one cell, which should be one of `legend`.
    pub fn grid<T>(
        &mut self,
        size: Size,
        legend: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>, ReadError> {
        Ok(self.numbered_grid(size, legend, cell)?.0)
    }

    /// As [`grid`](Reader::grid), with the line number of each row.
    pub(crate) fn numbered_grid<T>(
        &mut self,
        size: Size,
        legend: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<(Grid<T>, Vec<usize>), ReadError> {
        let (mut cells, mut numbers) = (Vec::with_capacity(size.area()), Vec::with_capacity(size.height));
        for y in 0..size.height {
            let line = self.line(format_args!("row {y} of the board"))?;
            cells.extend(line.cells(size.width, legend, &cell)?);
            numbers.push(line.line_number());
        }
        Ok((Grid::from_cells(size, cells), numbers))
    }

    /// An answer grid for `puzzle`, with `?` for open cells. The first line of the input may be a title.
    pub fn position(&mut self, puzzle: &dyn Puzzle) -> Result<Position, ReadError> {
        let symbols: Vec<(String, Symbol)> =
            puzzle.symbols().into_iter().map(|symbol| (symbol.to_string(), symbol)).collect();
        let legend = format!("one of {} ?", super::join(puzzle.symbols(), " "));
        self.begin_puzzle();
        let is_foreign = |letter: char| letter.is_alphabetic() && !symbols.iter().any(|s| s.0.contains(letter));
        if self.at_start && self.sees(|line| 2 * line.matches(is_foreign).count() > line.len() && line.len() > 3) {
            self.line("a title")?;
        }
        self.grid(puzzle.size(), &legend, |cell| {
            let exact = symbols.iter().find(|symbol| symbol.0 == cell);
            let found = exact.or_else(|| symbols.iter().find(|symbol| symbol.0.eq_ignore_ascii_case(cell)));
            found.map(|symbol| Some(symbol.1)).or((cell == "?").then_some(None))
        })
    }
}
