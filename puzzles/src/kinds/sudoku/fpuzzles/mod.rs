//! The puzzles of f-puzzles and SudokuPad: JSON, alone or packed into a link by lz-string.

mod read;
mod write;

use crate::genre::*;
use crate::text::{link, remarks};
use percent_encoding::percent_decode_str;

/// The most characters that the packed part of a link may have. What it unpacks to can grow with the square of that.
const LONGEST_PACKED: usize = 16_000;
/// The most characters that it may unpack to.
const LONGEST_UNPACKED: usize = 1 << 20;

/// `R1C1` is the top left cell. The clues outside have a row or a column of 0, or one past the side.
fn cell_name(pos: Pos) -> String {
    format!("R{}C{}", pos.y.wrapping_add(1), pos.x.wrapping_add(1))
}

/// The directions of a diagonal.
const DIRECTIONS: [(&str, (isize, isize)); 4] = [("UL", (-1, -1)), ("UR", (1, -1)), ("DL", (-1, 1)), ("DR", (1, 1))];

/// How `{"` begins once it is packed.
const PACKED_START: &str = "N4Ig";

/// A damaged link or JSON counts too, as it would be lost if it were taken for a title.
pub fn begins(reader: &mut Reader) -> bool {
    let Some(line) = reader.peek(0).filter(|line| !remarks::marker_stands_alone(line)).cloned() else { return false };
    if line.starts_with('{') {
        return begins_json(&line);
    }
    let is_damaged_json = has_key(&line, "grid") && has_key(&line, "size");
    if is_damaged_json || line.contains(PACKED_START) {
        return true;
    }
    // A link that holds no puzzle may name the source of the one that is typed under it.
    link::sudoku_link(&line).is_some_and(|url| {
        link::packed_part(url).is_some()
            || reader.peek_entry(1).is_none_or(|next| next.contains("://") || next.starts_with('{'))
    })
}

fn has_key(line: &str, key: &str) -> bool {
    line.contains('"') && line.split(&format!("\"{key}\"")).skip(1).any(|rest| rest.trim_start().starts_with(':'))
}

/// Whether a line begins the JSON of f-puzzles, and not a record or a puzzle in cpz's own JSON.
fn begins_json(line: &str) -> bool {
    let has_any = |keys: &[&str]| keys.iter().any(|key| has_key(line, key));
    let is_spread = line == "{" || (has_any(&["title", "author", "ruleset"]) && depth_change(line) > 0);
    !has_any(&["input", "clues"]) && (is_spread || has_any(&["grid", "size"]))
}

pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let line = reader.line("a link or JSON")?;
    let is_json = line.starts_with('{');
    let mut text = match link::sudoku_link(&line) {
        _ if is_json => line.to_string(),
        Some(url) => unpack(url).map_err(|message| line.error(message))?,
        None => return Err(line.error("expected a link to f-puzzles or SudokuPad, or JSON that begins with `{`")),
    };
    let mut depth = depth_change(&text);
    while is_json && depth > 0 {
        let more = reader.line("the rest of the JSON")?;
        depth += depth_change(&more);
        text = text + "\n" + &more;
    }
    let json = serde_json::from_str(&text)
        .map_err(|error| line.error(format_args!("expected a puzzle of f-puzzles in JSON: {error}")))?;
    read::board(&json).map_err(|message| line.error(message))
}

/// How many more objects a line of JSON opens than it closes.
fn depth_change(line: &str) -> isize {
    let unquoted = pzprv3::without_strings(line);
    unquoted.matches('{').count() as isize - unquoted.matches('}').count() as isize
}

fn unpack(url: &str) -> Result<String, String> {
    let Some(packed) = link::packed_part(url) else {
        return Err("this link is a short one, or in a format other than that of f-puzzles, so the puzzle cannot be read from it; \
                    cpz fetches nothing, and needs a link with `load=` or `fpuzzles` in it"
            .into());
    };
    let packed = percent_decode_str(packed.split(['&', '?', '#']).next().unwrap_or_default()).decode_utf8_lossy();
    if packed.len() > LONGEST_PACKED {
        return Err(format!(
            "the link has over {LONGEST_PACKED} characters, which is the limit; give its JSON instead"
        ));
    }
    let units = lz_str::decompress_from_base64(&packed.replace(' ', "+")).filter(|units| !units.is_empty());
    let units = units.ok_or("the link is cut short or damaged, and cannot be unpacked")?;
    if units.len() > LONGEST_UNPACKED {
        return Err(format!("the link unpacks to over {LONGEST_UNPACKED} characters, which is the limit"));
    }
    Ok(String::from_utf16_lossy(&units))
}

pub fn write_json(board: &Board) -> Result<String, String> {
    Ok(format!("{}\n", write::json(board)?))
}

fn write_link(start: &str, board: &Board) -> Result<String, String> {
    let packed = lz_str::compress_to_base64(&write::json(board)?.to_string());
    Ok(format!("{start}{packed}\n"))
}

pub fn write_fpuzzles(board: &Board) -> Result<String, String> {
    write_link("https://www.f-puzzles.com/?load=", board)
}

pub fn write_sudokupad(board: &Board) -> Result<String, String> {
    write_link("https://sudokupad.app/fpuzzles", board)
}
