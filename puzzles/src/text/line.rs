//! One line of input, and the usual ways to take it apart.

use super::remarks;
use crate::{ReadError, Size};
use std::fmt::Display;
use std::ops::{Deref, Range, RangeInclusive};

/// The most characters of the input that a message quotes.
const QUOTED: usize = 40;

/// A trimmed line that knows its number. It reads as a `str`.
#[derive(Clone, Debug)]
pub struct Text {
    number: usize,
    untrimmed: String,
    trimmed: Range<usize>,
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

impl Text {
    pub(crate) fn new(number: usize, untrimmed: &str) -> Text {
        // A byte-order mark can turn up anywhere once files have been joined.
        let untrimmed = untrimmed.trim_start_matches('\u{feff}');
        let is_margin = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
        let end = untrimmed.trim_end_matches(is_margin).len();
        let start = end - untrimmed[..end].trim_start_matches(is_margin).len();
        Text { number, untrimmed: untrimmed.into(), trimmed: start..end }
    }

    /// With the tabs at its ends, which in a spreadsheet's export are cells.
    pub(crate) fn untrimmed(&self) -> &str {
        &self.untrimmed
    }

    /// The line's number, from 1.
    pub fn line_number(&self) -> usize {
        self.number
    }

    /// An error on this line.
    pub fn error(&self, message: impl Display) -> ReadError {
        ReadError { line: self.number, message: message.to_string() }
    }

    /// The error "expected `what`, found `found`".
    pub fn expected(&self, what: impl Display, found: &str) -> ReadError {
        let shown: String = found.chars().take(QUOTED).flat_map(char::escape_debug).collect();
        let shown = shown.replace("\\\\", "\\");
        match found.chars().count() {
            0 => self.error(format_args!("expected {what}, found nothing")),
            1..=QUOTED => self.error(format_args!("expected {what}, found `{shown}`")),
            _ => self.error(format_args!("expected {what}, found `{shown}...`")),
        }
    }

    /// The error that the whole line is not `what`.
    pub fn unexpected(&self, what: impl Display) -> ReadError {
        self.expected(what, self)
    }

    /// The parts between spaces, tabs, commas and semicolons.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        Text::split_words(self)
    }

    /// The [words](Text::words) of any text.
    pub(crate) fn split_words(text: &str) -> impl Iterator<Item = &str> + Clone {
        text.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Whether it holds just whole numbers, of any size.
    pub fn is_numeric(&self) -> bool {
        let is_number = |word: &str| {
            let digits = word.trim_start_matches('-');
            !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
        };
        self.words().next().is_some() && self.words().all(is_number)
    }

    /// A part of this line as a number in `range`.
    pub fn number(&self, word: &str, range: RangeInclusive<usize>, what: impl Display) -> Result<usize, ReadError> {
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.expected(format_args!("{what}, from {} to {}", range.start(), range.end()), word))
    }

    /// The whole line as a number in `range`.
    pub fn only_number(&self, range: RangeInclusive<usize>, what: &str) -> Result<usize, ReadError> {
        self.number(self.trim_matches(is_separator), range, what)
    }

    /// The whole line as the length of a board's side.
    pub fn side(&self, what: &str) -> Result<usize, ReadError> {
        self.only_number(1..=Size::LIMIT, what)
    }

    /// Exactly `length` counts, with `-1` for none. `what` is a plural.
    pub fn counts(&self, length: usize, what: &str) -> Result<Vec<Option<usize>>, ReadError> {
        let mut counts = Vec::with_capacity(length);
        for word in self.words() {
            match word.parse::<i64>() {
                Ok(-1) => counts.push(None),
                Ok(count @ 0..) => counts.push(usize::try_from(count).ok()),
                _ => return Err(self.expected(format_args!("a count or -1 among the {what}"), word)),
            }
        }
        if counts.len() != length {
            return Err(self.error(format_args!("expected {length} {what}, found {}", counts.len())));
        }
        Ok(counts)
    }

    /// Exactly `length` cells: the words if there are that many, else the single characters.
    /// `cell` reads one, which should be one of `legend`.
    pub fn cells<T>(&self, length: usize, legend: &str, cell: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, ReadError> {
        let read = |part: &str| cell(part).ok_or_else(|| self.expected(legend, part));
        let mut cells = Vec::with_capacity(length);
        if self.has_a_word_for_each_cell(length) {
            for word in self.words() {
                cells.push(read(word)?);
            }
        } else {
            for letter in self.matches(|letter| !is_separator(letter)) {
                cells.push(read(letter)?);
            }
        }
        if cells.len() != length {
            return Err(self.error(format_args!("expected a line of {length} cells, found {}", cells.len())));
        }
        Ok(cells)
    }

    /// Whether it is a comment, and not a mistyped row of what `cell` reads.
    pub(crate) fn is_comment_among<T>(&self, cell: impl Fn(&str) -> Option<T>) -> bool {
        if !remarks::has_marker(self) {
            return false;
        }
        let letters = self.matches(|letter| !is_separator(letter));
        let is_mostly_cells = 2 * letters.clone().filter(|letter| cell(letter).is_some()).count() > letters.count();
        let has_word = self.words().any(|word| word.len() > 1 && word.chars().all(char::is_alphabetic));
        !is_mostly_cells || (remarks::marker_stands_alone(self) && (has_word || cell(&self[..1]).is_none()))
    }

    /// Whether a row of `length` cells is written in words, rather than in single characters.
    fn has_a_word_for_each_cell(&self, length: usize) -> bool {
        if self.len() == length {
            return false;
        }
        let words = self.words().count();
        // A row of numbers with one missing must not pass for a row of digits.
        words == length || (words > length / 2 + 1 && self.contains(|letter: char| letter.is_ascii_digit()))
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.untrimmed[self.trimmed.clone()]
    }
}
