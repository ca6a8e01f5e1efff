//! From text to puzzles: lines, words, and the encodings that several puzzles use.

pub(crate) mod code;
pub(crate) mod codec;
pub(crate) mod grid;
pub(crate) mod json;
mod line;
pub(crate) mod link;
mod picture;
pub mod puzzlink;
pub mod pzprv3;
mod reader;
mod records;
pub(crate) mod remarks;
pub(crate) mod sizes;
pub mod tatham;
pub mod typed;

use crate::Line;
use crate::genre::{Board, Layer, Value};
use std::ops::RangeInclusive;

pub use line::Text;
pub use reader::Reader;
pub use records::{ParsedRecord, Record, Records, preamble};

/// The largest count that a format reads. It is far past any that can be met, and sums of such stay small.
pub(crate) const LARGEST_COUNT: usize = 1_000_000;

/// What is wrong with some input, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
#[non_exhaustive]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// What was expected and what was found.
    pub message: String,
}

/// The numbers of a layer beside some lines, with `-1` where there is none.
pub(crate) fn counts_line(board: &Board, layer: Layer, lines: impl Iterator<Item = Line>) -> String {
    join(lines.map(|line| board.number(layer, line).map_or(-1, |count| count as i64)), " ")
}

impl Reader<'_> {
    /// Reads what [`counts_line`] writes. `what` is a plural.
    pub(crate) fn counts(
        &mut self,
        board: &mut Board,
        layer: Layer,
        lines: impl Iterator<Item = Line> + Clone,
        what: &str,
    ) -> Result<(), ReadError> {
        let counts = self.entry(format_args!("the {what}"))?.counts(lines.clone().count(), what)?;
        lines.zip(counts).for_each(|(line, count)| board.put(layer, line, count.map(Value::Number)));
        Ok(())
    }
}

/// The items as text, with `separator` between them.
pub(crate) fn join(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// "a", "a and b", "a, b and c"
pub(crate) fn list(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// "a tents", "an akari"
pub(crate) fn with_article(name: &str) -> String {
    let article = if name.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" };
    format!("{article} {name}")
}

/// The text with a capital first letter.
pub(crate) fn capitalised(text: &str) -> String {
    // The name of a cell keeps its small letters.
    if text.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "no tents", "one tent", "12 tents"
pub(crate) fn amount(count: usize, noun: &str) -> String {
    let words = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let number = words.get(count).map_or(count.to_string(), |word| word.to_string());
    format!("{number} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "has two tents" or "has room for only one tent", if no count that is `wanted` is still `possible`.
pub(crate) fn shortfall(
    noun: impl Fn() -> String,
    wanted: RangeInclusive<usize>,
    possible: RangeInclusive<usize>,
) -> Option<String> {
    let (least, most) = possible.into_inner();
    if least <= *wanted.end() && most >= *wanted.start() {
        None
    } else if least <= *wanted.end() && most > least {
        Some(format!("has room for only {}", amount(most, &noun())))
    } else {
        Some(format!("has {}", amount(least, &noun())))
    }
}
