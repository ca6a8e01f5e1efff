//! The game IDs of Simon Tatham's Portable Puzzle Collection: `WxH[flags]:description`.

use crate::{ReadError, Reader, Size, Text};

fn split(line: &str) -> Option<(&str, &str)> {
    let (params, rest) = line.split_at(line.find([':', '#'])?);
    let is_params =
        params.starts_with(|c: char| c.is_ascii_digit()) && params.chars().all(|c| c.is_ascii_alphanumeric());
    is_params.then_some((params.trim_end_matches(char::is_alphabetic), rest))
}

pub fn begins(reader: &mut Reader) -> bool {
    // A space after the colon marks a title such as "8x8: for beginners".
    reader.sees(|line| split(line).is_some_and(|(_, rest)| !rest[1..].starts_with(' ') && rest.len() > 1))
}

/// The board's size and the description.
pub fn parts(line: &Text) -> Result<(Size, &str), ReadError> {
    let (size, rest) = split(line).ok_or_else(|| line.unexpected("a game ID, WxH:description"))?;
    let size = size.parse().map_err(|what| line.expected(what, size))?;
    let seed = || line.error("this is a random seed, not a puzzle; copy the ID from Game > Specific instead");
    Ok((size, rest.strip_prefix(':').ok_or_else(seed)?))
}
