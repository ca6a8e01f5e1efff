//! One line of input, and the usual ways to take it apart.

use crate::{ReadError, Size};
use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};

/// A trimmed line that knows its number. It reads as a `str`.
#[derive(Clone, Debug)]
pub struct Text {
    number: usize,
    text: String,
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ',' || letter == ';'
}

impl Text {
    pub(crate) fn new(number: usize, text: &str) -> Text {
        Text { number, text: text.into() }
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
        let shown: String = found.chars().take(40).flat_map(char::escape_debug).collect();
        match found.chars().count() {
            0 => self.error(format_args!("expected {what}, found nothing")),
            1..=40 => self.error(format_args!("expected {what}, found `{shown}`")),
            _ => self.error(format_args!("expected {what}, found `{shown}...`")),
        }
    }

    /// The error that the whole line is not `what`.
    pub fn unexpected(&self, what: impl Display) -> ReadError {
        self.expected(what, self)
    }

    /// The parts between spaces, tabs, commas and semicolons.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.split(is_separator).filter(|word| !word.is_empty())
    }

    /// Whether it holds just whole numbers, of any size.
    pub fn is_numeric(&self) -> bool {
        self.words().next().is_some()
            && self
                .words()
                .all(|word| word.trim_start_matches('-').bytes().all(|b| b.is_ascii_digit()) && !word.ends_with('-'))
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
            counts.push(match word.parse::<i64>() {
                Ok(count @ -1..) => usize::try_from(count).ok(),
                _ => return Err(self.expected(format_args!("a count or -1 among the {what}"), word)),
            });
        }
        if counts.len() != length {
            return Err(self.error(format_args!("expected {length} {what}, found {}", counts.len())));
        }
        Ok(counts)
    }

    /// Exactly `length` cells: the words if there are that many, else the single characters.
    /// `cell` reads one, which should be one of `legend`.
    pub fn cells<T>(&self, length: usize, legend: &str, cell: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, ReadError> {
        let mut out = Vec::with_capacity(length);
        let read = |part: &str| cell(part).map(|value| out.push(value)).ok_or_else(|| self.expected(legend, part));
        // A row of numbers with one missing must not pass for a row of digits.
        let words = if self.len() == length { 0 } else { self.words().count() };
        if words == length || words > length / 2 + 1 && self.contains(|c: char| c.is_ascii_digit()) {
            self.words().try_for_each(read)?;
        } else {
            self.matches(|letter| !is_separator(letter)).try_for_each(read)?;
        }
        match out.len() {
            found if found == length => Ok(out),
            found => Err(self.error(format_args!("expected a line of {length} cells, found {found}"))),
        }
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
