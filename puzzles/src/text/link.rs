//! Links that hold a puzzle: those of puzz.link, and those to Simon Tatham's pages.

use super::{remarks, with_article};
use crate::{ReadError, Size, Text};

/// The query of a puzz.link URL from the puzzle's name on, without options such as `type=player&`.
pub fn puzzlink_query(url: &str) -> Option<&str> {
    let (_, query) = url.split_once("/p?").or_else(|| url.split_once("/p.html?"))?;
    let first_field = query.split('/').next().unwrap_or_default();
    Some(&query[first_field.rfind('&').map_or(0, |at| at + 1)..])
}

/// The name of the game and its ID, still percent-encoded, in a link such as `https://.../tents.html#ID`.
pub fn tatham_parts(url: &str) -> Option<(&str, &str)> {
    let (page, id) = url.split_once(".html#")?;
    let (_, game) = page.rsplit_once('/')?;
    id.starts_with(|letter: char| letter.is_ascii_digit()).then_some((game, id))
}

/// The message for a link or a file that its author has marked as a variant.
pub const VARIANT: &str = "this puzzle is marked as having variant rules, which are not supported";

/// What may end a link in a sentence.
const CLOSERS: [char; 5] = [')', '>', ']', '"', '\''];

/// The word without the brackets and the punctuation of a sentence, if it is a link to a puzzle.
fn as_link(word: &str) -> Option<&str> {
    let word = word.rfind("](").map_or(word, |at| &word[at + 2..]).trim_start_matches(['(', '<', '[', '"', '\'']);
    let end = word.find(CLOSERS).unwrap_or(word.len());
    let url = word[..end].trim_end_matches([',', ';', '!', '?']);
    (puzzlink_query(url).is_some() || tatham_parts(url).is_some()).then_some(url)
}

/// The link to a puzzle that a line is, or has in a sentence. One in a comment does not count, and one
/// that holds no puzzle counts only on a line of its own.
pub fn find(line: &str) -> Option<&str> {
    if !line.contains("/p?") && !line.contains(".html") || remarks::marker_stands_alone(line) {
        return None;
    }
    let is_alone = !line.contains(char::is_whitespace);
    let has_puzzle = |url: &&str| is_alone || puzzlink_query(url).is_none_or(|query| query.contains('/'));
    line.split_whitespace().filter_map(as_link).find(has_puzzle)
}

/// The link of a line. What follows it may not be a second link, or more of this one after a space.
pub fn only(line: &Text) -> Result<&str, ReadError> {
    let url = find(line).ok_or_else(|| line.unexpected("a link to a puzzle"))?;
    // The link is a slice of the line. A search for it could find a copy, as in `[link](link)`.
    let start = url.as_ptr().addr() - line.as_ptr().addr();
    let after = &line[start + url.len()..];
    let is_encoded = |word: &&str| word.len() > 2 && word.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    let rest_of_link =
        after.split_whitespace().next().filter(is_encoded).filter(|word| word.contains(char::is_numeric));
    let mut words = after.split(|c: char| c.is_whitespace() || CLOSERS.contains(&c));
    let second_link = words.find(|word| remarks::quotes_puzzle(word));
    match rest_of_link.or(second_link) {
        Some(word) => Err(line.expected("one link on a line, with no space in it", word)),
        None => Ok(url),
    }
}

/// The puzzle in a link, without the parameters or the anchor that a site has added.
pub fn without_suffix(query: &str) -> &str {
    match query.split_once(['&', '?', '#']) {
        Some((puzzle, suffix))
            if !suffix.contains('/') && (suffix.contains('=') || !suffix.contains(char::is_numeric)) =>
        {
            puzzle
        }
        _ => query,
    }
}

/// The link to f-puzzles or SudokuPad that a line is, or has in a sentence. One in a comment does not count.
pub fn sudoku_link(line: &str) -> Option<&str> {
    let is_link = |word: &&str| {
        let mut pages =
            ["f-puzzles.com/?", "sudokupad.app/", "/sudokupad/", "crackingthecryptic.com/sudoku/"].into_iter();
        pages.any(|page| word.split_once(page).is_some_and(|(_, rest)| !rest.is_empty()))
            || word.contains("puzzleid=fpuzzles")
    };
    if !line.contains('/') || remarks::marker_stands_alone(line) {
        return None;
    }
    let word = line.split_whitespace().find(is_link)?;
    let counts = packed_part(word).is_some() || (word == line.trim() && !remarks::has_marker(line));
    counts.then(|| word.trim_start_matches(['(', '<', '[', '"', '\'']).trim_end_matches(CLOSERS))
}

/// The puzzle in such a link, unless it is a short one.
pub fn packed_part(url: &str) -> Option<&str> {
    url.split_once("load=").or_else(|| url.split_once("fpuzzles")).map(|(_, packed)| packed)
}

/// What a link calls its puzzle, if the text has such a link.
pub fn puzzle_name(text: &str) -> Option<&str> {
    let Some(url) = find(text) else { return sudoku_link(text).map(|_| "sudoku") };
    let Some(query) = puzzlink_query(url) else { return tatham_parts(url).map(|(game, _)| game) };
    let name =
        query.split('/').find(|field| !field.starts_with("v:") && !field.starts_with("pzprv3")).unwrap_or_default();
    Some(name.trim_end_matches("_edit").trim_end_matches("_play"))
}

/// Refuses a link or a file of a puzzle that has none of these names.
pub fn expect_name(line: &Text, names: &[&str], found: &str) -> Result<(), ReadError> {
    if names.contains(&found) {
        return Ok(());
    }
    Err(line.expected(format_args!("{} puzzle", with_article(names.first().copied().unwrap_or_default())), found))
}

/// Whether a word has `name/W/H/body` in it.
pub fn has_size_fields(word: &str) -> bool {
    let is_side = |field: &str| !field.starts_with('0') && field.parse().is_ok_and(|side: usize| side <= Size::LIMIT);
    let fields: Vec<&str> = word.split('/').collect();
    fields.windows(4).any(|four| {
        four[0].ends_with(char::is_alphabetic)
            && is_side(four[1])
            && is_side(four[2])
            && four[3].contains(char::is_numeric)
    })
}

/// What follows the page's name in a URL, or its `#`.
pub fn after_page(url: &str) -> &str {
    url.split_once(".html").or_else(|| url.split_once('#')).map_or("", |(_, rest)| rest)
}
