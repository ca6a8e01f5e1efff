//! From text to puzzles: lines, words, and the encodings that several puzzles use.

mod line;
pub(crate) mod link;
pub mod puzzlink;
mod reader;
mod records;
pub(crate) mod remarks;
pub(crate) mod tatham;
pub mod typed;

pub use line::Text;
pub use reader::Reader;
pub use records::{ParsedRecord, Record, Records};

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

/// A line of counts, with `-1` where there is none.
pub(crate) fn counts_line(counts: &[Option<usize>]) -> String {
    join(counts.iter().map(|count| count.map_or(-1, |count| count as i64)), " ")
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
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
