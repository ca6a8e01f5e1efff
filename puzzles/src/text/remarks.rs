//! Telling what people write around puzzles from the puzzles themselves, damaged ones included.

use super::link;
use crate::Size;

/// What a comment begins with.
const MARKERS: [&str; 3] = ["#", "//", "%"];

/// What a rule is drawn with.
const STROKES: &str = "-=_*~─━═";

// A word with more items than a date, or more digits than a timestamp, is taken for a puzzle's.
const ITEMS_OF_A_DATE: usize = 3;
const DIGITS_OF_A_TIMESTAMP: usize = 14;

/// With more slashes and no word between them, a text is taken for the clues of Towers.
const SLASHES_OF_A_PATH: usize = 4;
/// How often the case changes in a name such as McKay.
const TURNS_OF_A_NAME: usize = 3;

/// The longest that the size and the flags of an ID get.
const LONGEST_PARAMS: usize = 9;

/// Whether a line has a comment's marker. A row of a board may have one too.
pub fn has_marker(line: &str) -> bool {
    MARKERS.iter().any(|marker| line.starts_with(marker))
}

/// Whether a line is a comment. Without a space after the marker, that may be a slip in a puzzle.
pub fn is_comment(line: &str) -> bool {
    has_marker(line) && (marker_stands_alone(line) || !may_be_puzzle(line))
}

/// Whether the first word of a line is nothing but comment markers.
pub fn marker_stands_alone(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    has_marker(line) && first_word.chars().all(|letter| MARKERS.concat().contains(letter))
}

/// Whether a line is a comment that no row of a board could be. A row such as `#..#` or `# . x` has no word.
pub fn is_comment_in_words(line: &str) -> bool {
    marker_stands_alone(line) && line.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1)
}

/// Whether a line is drawn, as `====` and `+---+---+` are.
pub fn is_rule(line: &str) -> bool {
    if line.contains(char::is_alphanumeric) {
        return false;
    }
    let letters: Vec<char> = line.chars().filter(|letter| !letter.is_whitespace()).collect();
    let is_stroke = |letter: &char| STROKES.contains(*letter);
    letters.len() > 2
        && letters.windows(2).any(|pair| pair.iter().all(is_stroke))
        && 2 * letters.iter().filter(|letter| is_stroke(letter)).count() > letters.len()
}

/// Whether most of a line is words with small letters in them.
pub fn is_prose(line: &str) -> bool {
    let words = line.split(|letter: char| !letter.is_alphabetic());
    let words = words.filter(|word| word.chars().count() > 1 && !word.chars().all(char::is_uppercase));
    2 * words.map(str::len).sum::<usize>() >= line.split_whitespace().map(str::len).sum()
}

/// Whether a line may be a puzzle, or a part of one, that no format claims. To skip it could lose that puzzle.
pub fn may_be_puzzle(line: &str) -> bool {
    let is_bare_row = !has_word(line) && !line.contains(':') && items(line) > ITEMS_OF_A_DATE;
    is_bare_row || is_short_id(line) || line.split_whitespace().any(is_encoded)
}

/// Whether the line begins another program's file, or has a puzzle's URL, or a game ID with clues between slashes.
pub fn quotes_puzzle(line: &str) -> bool {
    let is_id = |word: &str| {
        word.split_once(':').is_some_and(|(size, rest)| size.parse::<Size>().is_ok() && rest.contains('/'))
    };
    let begins_file = line.starts_with("SAVEFILE:") || line.starts_with("pzprv3");
    begins_file || line.split_whitespace().any(|word| is_id(word) || link::puzzle_name(word).is_some())
}

fn has_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 2)
}

/// Whether it is like `2x2:a1e4`, which has too few items to tell it by.
fn is_short_id(line: &str) -> bool {
    let Some((params, description)) = line.split_once(':') else { return false };
    params.len() <= LONGEST_PARAMS
        && params.contains(char::is_numeric)
        && description.contains(char::is_numeric)
        && description.contains(char::is_lowercase)
        && !has_word(description)
}

/// Whether small letters and capitals take turns in a word, as the gaps and the clues of some IDs do.
fn alternates_case(word: &str) -> bool {
    let pairs = word.as_bytes().windows(2).filter(|pair| pair.iter().all(u8::is_ascii_alphanumeric));
    let turns = pairs.filter(|pair| pair[0].is_ascii_lowercase() != pair[1].is_ascii_lowercase()).count();
    word.contains(char::is_uppercase) && turns > TURNS_OF_A_NAME && 3 * turns >= word.len()
}

/// Whether a word looks like an ID, a puzzle's URL, or a run of cells.
fn is_encoded(word: &str) -> bool {
    if link::has_size_fields(word) || link::puzzlink_query(word).is_some_and(|query| !query.contains('=')) {
        return true;
    }
    if link::tatham_parts(word).is_some_and(|(_, id)| id.contains(['x', ':'])) {
        return true;
    }
    if word.matches('/').count() > SLASHES_OF_A_PATH && !has_word(word) {
        return true;
    }
    // Of any other URL, only what follows the page can be an ID.
    let word = if word.contains("://") { link::after_page(word) } else { word };
    let digits = word.matches(char::is_numeric).count();
    let begins_with_year = word.split_once('-').is_some_and(|(year, _)| year.len() == 4 && year.parse::<u16>().is_ok());
    alternates_case(word) || digits > DIGITS_OF_A_TIMESTAMP || (items(word) > ITEMS_OF_A_DATE && !begins_with_year)
}

/// How many numbers and dots a text has. A dot between two digits is part of a number, and those at the end are not counted.
fn items(text: &str) -> usize {
    let bytes = text.trim_end_matches('.').as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let is_in_number =
        |at: usize| is_digit(at) || (bytes[at] == b'.' && at > 0 && is_digit(at - 1) && is_digit(at + 1));
    let begins_item = |&at: &usize| if is_in_number(at) { at == 0 || !is_in_number(at - 1) } else { bytes[at] == b'.' };
    (0..bytes.len()).filter(begins_item).count()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_are_no_puzzles() {
        let titles = [
            "2024",
            "12.03.2024",
            "2024-12-03 10:30",
            "12/03/2024 10:30",
            "#B2024/12/03 10:30:00",
            "SE 9.0/1.2/1.2, made with v1.2.3.4",
            "https://example.org/sudoku/12/3/easy",
            "From https://example.org/p?id=12",
            "Grid 01",
            "No 5: by McKay",
            "[Puzzle]",
            "id,puzzle,solution,clues,difficulty",
            "8x8: for beginners",
            "Saved 2024-12-03T10:30:00, v1.2.3",
            "Try this one......",
            "https://example.org/2024/12/03/1234",
            "from https://puzz.link/",
        ];
        for title in titles {
            assert!(!may_be_puzzle(title), "{title}");
        }
    }

    #[test]
    fn damaged_puzzles_may_be() {
        let lines = [
            "2x21.,..,..,..,LRLR",
            "2x2: a1b2c3d4e",
            "x2:1i3e",
            "x4:aWbBi",
            ":///2/1///////",
            "1 0 0 1",
            "Monday https://puzz.link/p?tents/5/5/2g0h1i1j82323",
            "tents/5/5/2g0h1i1j82323",
            "#70100000000809040040060800008007394",
        ];
        for line in lines {
            assert!(may_be_puzzle(line) && !is_comment(line), "{line}");
            assert!(is_comment(&format!("# {line}")));
        }
    }

    #[test]
    fn a_rule_is_no_row() {
        assert!(["====", "* * *", "+---+---+", ".-------.-------.", "├───┼───┤"].into_iter().all(is_rule));
        assert!(!["-+-+-", "--", "--7------", "........."].into_iter().any(is_rule));
    }
}
