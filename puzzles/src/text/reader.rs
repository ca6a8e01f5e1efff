//! Reading line by line, never further than asked.

use super::remarks;
use crate::{Grid, Position, Puzzle, ReadError, Size, Symbol, Text};
use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{BufRead, Read};

/// The most text that one puzzle may take.
const MOST_BYTES: usize = 1 << 20;

/// Hands out the lines of UTF-8 text, trimmed, and skips the blank ones.
pub struct Reader<'a> {
    source: Box<dyn BufRead + Send + 'a>,
    /// Lines that have been fetched, but not handed out.
    ahead: VecDeque<Text>,
    /// The lines among them that are blank but for tabs. A spreadsheet writes an empty row so.
    tab_lines: VecDeque<Text>,
    status: Status,
    /// The bytes last fetched.
    buffer: Vec<u8>,
    /// The number of the line last fetched.
    line_number: usize,
    /// The number of the line last handed out.
    last_taken: usize,
    /// How much has been fetched since the puzzle began.
    puzzle_bytes: usize,
    /// Whether more text had come along with the last line.
    more_came: bool,
}

/// What follows the lines that have been fetched.
#[derive(PartialEq)]
enum Status {
    Open,
    Ended,
    Failed(ReadError),
}

impl<'a> Reader<'a> {
    /// A reader at the start of `source`.
    pub fn new(source: impl BufRead + Send + 'a) -> Reader<'a> {
        Reader {
            source: Box::new(source),
            ahead: VecDeque::new(),
            tab_lines: VecDeque::new(),
            status: Status::Open,
            buffer: Vec::new(),
            line_number: 0,
            last_taken: 0,
            puzzle_bytes: 0,
            more_came: false,
        }
    }

    /// The line so many ahead, which stays to be read. It waits for that line if it must.
    pub fn peek(&mut self, ahead: usize) -> Option<&Text> {
        while self.ahead.len() <= ahead && matches!(self.status, Status::Open) {
            self.fetch();
        }
        self.ahead.get(ahead)
    }

    /// Whether there is a next line, and it passes `test`.
    pub fn sees(&mut self, test: impl FnOnce(&Text) -> bool) -> bool {
        self.peek(0).is_some_and(test)
    }

    /// Reads up to the next line feed, but at most one byte past the limit.
    fn fetch(&mut self) {
        self.buffer.clear();
        self.line_number += 1;
        let arrived = self.source.fill_buf().map_or(0, |bytes| bytes.trim_ascii_end().len());
        let room = MOST_BYTES - self.puzzle_bytes;
        match self.source.by_ref().take(room as u64 + 1).read_until(b'\n', &mut self.buffer) {
            Err(error) => self.fail(error.to_string()),
            Ok(0) => self.status = Status::Ended,
            Ok(read) if read > room => self.fail("a puzzle may take at most 1 MiB of text".into()),
            Ok(read) => {
                self.puzzle_bytes += read;
                self.more_came = arrived > read;
                self.queue_lines();
            }
        }
    }

    fn fail(&mut self, message: String) {
        self.status = Status::Failed(ReadError { line: self.line_number, message });
    }

    /// Queues the lines in the buffer. There may be several, since a lone carriage return ends a line too.
    fn queue_lines(&mut self) {
        let text = String::from_utf8_lossy(&self.buffer);
        let lines = match text.strip_suffix('\n') {
            Some(lines) => lines.trim_end_matches('\r'),
            None => text.strip_suffix('\r').unwrap_or(&text),
        };
        for (number, line) in (self.line_number..).zip(lines.split('\r')) {
            self.line_number = number;
            let line = Text::new(number, line);
            if !line.is_empty() {
                self.ahead.push_back(line);
            } else if line.untrimmed().contains('\t') {
                self.tab_lines.push_back(line);
            }
        }
    }

    /// The next line, which should hold `what`.
    pub fn line(&mut self, what: impl Display) -> Result<Text, ReadError> {
        self.peek(0);
        if let Some(line) = self.pop() {
            return Ok(line);
        }
        if let Status::Failed(error) = &self.status {
            return Err(error.clone());
        }
        Err(ReadError { line: self.line_number, message: format!("expected {what}, found the end of the input") })
    }

    /// As [`line`](Reader::line), but past any comments. It is for a line that cannot begin with `#`.
    pub fn entry(&mut self, what: impl Display) -> Result<Text, ReadError> {
        self.skip_while(remarks::is_comment);
        self.line(what)
    }

    /// As [`peek`](Reader::peek), with comments and rules not counted.
    pub(crate) fn peek_entry(&mut self, ahead: usize) -> Option<&Text> {
        let mut left = ahead;
        for index in 0.. {
            let line = self.peek(index)?;
            if !remarks::is_comment(line) && !remarks::is_rule(line) {
                if left == 0 {
                    return self.peek(index);
                }
                left -= 1;
            }
        }
        None
    }

    /// The first line from so many ahead on that is no comment in words.
    pub(crate) fn peek_after_remarks(&mut self, ahead: usize) -> Option<&Text> {
        let at = (ahead..).find(|&at| !self.peek(at).is_some_and(|line| remarks::is_comment_in_words(line)))?;
        self.peek(at)
    }

    /// Passes over comments and rules, where no row of a board is due.
    pub fn skip_remarks(&mut self) {
        self.skip_while(|line| remarks::is_rule(line) || remarks::is_comment(line));
    }

    pub(crate) fn skip_while(&mut self, test: impl Fn(&str) -> bool) {
        while self.sees(|line| test(line)) {
            self.skip();
        }
    }

    /// Passes over a line that has been peeked at.
    pub(crate) fn skip(&mut self) {
        self.pop();
    }

    /// Takes the first line that has been fetched, and drops the lines of tabs before it.
    fn pop(&mut self) -> Option<Text> {
        while self.tab_line().is_some() {}
        self.ahead.pop_front().inspect(|line| self.last_taken = line.line_number())
    }

    /// Whether the next line stands right under the last one that was handed out.
    pub(crate) fn follows_closely(&mut self) -> bool {
        let number = self.last_taken + 1;
        self.sees(|line| line.line_number() == number)
    }

    /// The next line, if it is blank but for tabs.
    pub(crate) fn tab_line(&mut self) -> Option<Text> {
        let number = self.tab_lines.front()?.line_number();
        if self.ahead.front().is_some_and(|line| line.line_number() < number) {
            return None;
        }
        self.tab_lines.pop_front()
    }

    /// The number of the next line that is not blank, or of the line after the last.
    pub(crate) fn next_line_number(&mut self) -> usize {
        self.peek(0).map(Text::line_number).unwrap_or(self.line_number)
    }

    /// Whether the input has ended, and cleanly.
    pub fn is_at_end(&mut self) -> bool {
        self.peek(0).is_none() && self.status == Status::Ended
    }

    /// Whether more text has already arrived. It never waits.
    pub fn has_more_waiting(&self) -> bool {
        self.more_came || !self.ahead.is_empty()
    }

    /// As [`is_at_end`](Reader::is_at_end), once it has passed over rules and comments.
    pub fn has_only_remarks_left(&mut self) -> bool {
        self.skip_while(|line| remarks::is_rule(line) || remarks::is_comment_in_words(line));
        self.is_at_end()
    }

    /// Insists that the input ends here, but for comments and rules.
    pub fn end(&mut self, what: &str) -> Result<(), ReadError> {
        if self.has_only_remarks_left() { Ok(()) } else { Err(self.line(what)?.unexpected(what)) }
    }

    /// Starts the count of bytes towards the limit afresh.
    pub fn begin_puzzle(&mut self) {
        self.puzzle_bytes = 0;
    }

    /// After a line that was over the limit and began with `start`: skips the rest of it, so that
    /// reading can go on.
    pub fn skip_long_line(&mut self, start: u8) {
        if self.buffer.len() > MOST_BYTES && self.buffer.trim_ascii_start().first() == Some(&start) {
            let skipped = self.buffer.ends_with(b"\n") || self.source.skip_until(b'\n').is_ok();
            self.buffer.clear();
            if skipped {
                self.status = Status::Open;
            }
        }
    }

    pub(crate) fn put_back(&mut self, line: Text) {
        self.ahead.push_front(line);
    }

    /// A line for each row. `cell` reads one cell, which should be one of `legend`.
    /// Comments between the rows are passed over.
    pub fn grid<T>(
        &mut self,
        size: Size,
        legend: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<Grid<T>, ReadError> {
        let (grid, _) = self.numbered_grid(size, legend, cell)?;
        Ok(grid)
    }

    /// As [`grid`](Reader::grid), with the line number of each row.
    pub(crate) fn numbered_grid<T>(
        &mut self,
        size: Size,
        legend: &str,
        cell: impl Fn(&str) -> Option<T>,
    ) -> Result<(Grid<T>, Vec<usize>), ReadError> {
        let mut cells = Vec::with_capacity(size.area());
        let mut numbers = Vec::with_capacity(size.height);
        while numbers.len() < size.height {
            let line = self.line(format_args!("row {} of the board", numbers.len() + 1))?;
            // Where a comment's marker is a cell too, or stands among dots, a line of just the right length is a mistyped row.
            let has_row_length = line.words().count() == size.width || line.len() == size.width;
            let may_be_cell = cell("#").is_some() || line.words().any(|word| word == ".");
            let is_mistyped =
                has_row_length && line.starts_with('#') && may_be_cell && !remarks::is_comment_in_words(&line);
            match line.cells(size.width, legend, &cell) {
                Ok(row) => cells.extend(row),
                Err(_)
                    if (line.is_comment_among(&cell) && !is_mistyped)
                        || (numbers.is_empty() && remarks::is_rule(&line)) =>
                {
                    continue;
                }
                Err(_) if line.parse::<Size>().is_ok() && line.contains('x') => {
                    return Err(line.unexpected(format_args!("row {} of the board", numbers.len() + 1)));
                }
                Err(error) => return Err(error),
            }
            numbers.push(line.line_number());
        }
        Ok((Grid::from_cells(size, cells), numbers))
    }

    /// As [`position`](Reader::position), or `None` if only remarks are left. A row may look like a rule.
    pub fn next_position(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Position>, ReadError> {
        let spellings: Vec<String> = puzzle.symbols().iter().map(Symbol::to_string).collect();
        let is_cell = |cell: &str| (cell == "?" || spellings.iter().any(|known| known == cell)).then_some(());
        let is_row = |line: &Text| line.cells(puzzle.size().width, "", is_cell).is_ok();
        while self.sees(|line| remarks::is_comment_in_words(line) || (remarks::is_rule(line) && !is_row(line))) {
            self.skip();
        }
        if self.is_at_end() { Ok(None) } else { self.position(puzzle).map(Some) }
    }

    /// An answer grid for `puzzle`, with `?` for open cells. It may have a title.
    pub fn position(&mut self, puzzle: &dyn Puzzle) -> Result<Position, ReadError> {
        let symbols = puzzle.symbols();
        let spellings: Vec<String> = symbols.iter().map(Symbol::to_string).collect();
        self.begin_puzzle();
        self.skip_while(|line| is_title(line, &spellings));
        let legend = format!("one of {} ?", spellings.join(" "));
        self.grid(puzzle.size(), &legend, |cell| {
            let exact = spellings.iter().position(|spelling| spelling == cell);
            match exact.or_else(|| spellings.iter().position(|spelling| spelling.eq_ignore_ascii_case(cell))) {
                Some(at) => Some(Some(symbols[at])),
                None if cell == "?" => Some(None),
                None => None,
            }
        })
    }
}

/// Whether a line is mostly letters that are in no symbol's spelling. A very short one may be a mistyped row.
fn is_title(line: &str, spellings: &[String]) -> bool {
    let is_foreign = |letter: char| letter.is_alphabetic() && !spellings.iter().any(|known| known.contains(letter));
    line.len() > 3 && 2 * line.matches(is_foreign).count() > line.len()
}
