//! Setting a puzzle by clicking. All that it knows of a kind comes from the layers of its genre.
//!
//! The board's text is the only state. A board that its genre refuses, as most are while they are being drawn, has
//! JSON as its text.

mod change;
mod design;
mod judge;
#[cfg(test)]
mod tests;

pub use change::Change;
pub use design::Design;
pub use judge::{Advice, advise, complete, count_answers};

use crate::catalogue::read_size;
use crate::source::{Source, kind_named};
use anyhow::{Context, Result, anyhow};
use cpz_puzzles::front_end::{preamble, read_unfinished, write_unfinished};
use cpz_puzzles::genre::{Board, Content, Sites};
use cpz_puzzles::{Kind, Place, Size};

const NO_GENRE: &str = "the clues of this kind of puzzle cannot be set by clicking";

/// The board of a text, finished or not.
fn board_of(source: &Source) -> Result<Board> {
    let kind = kind_named(&source.kind)?;
    match kind.parse(&source.text) {
        Ok(puzzle) => Board::of(&*puzzle).cloned().context(NO_GENRE),
        Err(error) => {
            let json = &source.text[preamble(kind, &source.text).len()..];
            read_unfinished(kind, json.trim()).map_err(|_| anyhow!(error))
        }
    }
}

/// The text of a changed board, under the title and the comments of the old text.
fn rewritten(kind: &Kind, old_text: &str, board: &Board) -> String {
    let (remarks, text) = (preamble(kind, old_text), text_of(kind, board));
    let whole = format!("{remarks}{text}");
    // Over another format, a title such as `6x6` may be read as a part of the puzzle.
    if preamble(kind, &whole) == remarks { whole } else { text }
}

/// The board in the first format of several lines that gives it back whole, or else as JSON.
fn text_of(kind: &Kind, board: &Board) -> String {
    let board = &with_paths_renumbered(board);
    let json = write_unfinished(kind, board);
    // A format may take for granted what the genre requires.
    if board.validate().is_err() {
        return json;
    }
    let is_whole = |text: &String| parse(kind, text).is_some_and(|same| write_unfinished(kind, &same) == json);
    let formats = kind.formats.iter().filter(|format| !format.is_one_line);
    formats.filter_map(|format| format.write(board).ok()).find(is_whole).unwrap_or(json)
}

/// An erased path leaves a gap in the numbers of the others, which only JSON could hold.
fn with_paths_renumbered(old: &Board) -> Board {
    let mut board = old.clone();
    for &layer in old.layers().iter().filter(|layer| layer.sites == Sites::Paths) {
        for (number, (place, path)) in old.clues(layer).enumerate() {
            board.clear(layer, place);
            board.set(layer, Place::Path(number), path.clone()).expect("it was a path of this board");
        }
    }
    board
}

fn parse(kind: &Kind, text: &str) -> Option<Board> {
    Board::of(&*kind.parse(text).ok()?).cloned()
}

/// The board that rows of dots stand for, such as a Sudoku with its usual boxes, or else an empty one. What it needs
/// as a whole, such as a fleet, is that of the kind's example.
fn blank(kind: &Kind, size: Size) -> Result<Board> {
    let dots = format!("{}\n", ". ".repeat(size.width)).repeat(size.height);
    let dotted = parse(kind, &dots).filter(|board| board.size() == size);
    let mut board = dotted.or_else(|| kind.blank(size)).context(NO_GENRE)?;
    let Some(example) = kind.examples.first().and_then(|text| parse(kind, text)) else { return Ok(board) };
    for layer in design::layers(&example).into_iter().filter(|layer| layer.sites == Sites::Whole) {
        for (place, value) in example.clues(layer) {
            board.set(layer, place, value.clone())?;
        }
    }
    Ok(board)
}

/// Whether the board has a layer of rooms in which none is drawn.
fn lacks_rooms(board: &Board) -> bool {
    board.layers().iter().any(|&layer| matches!(layer.content, Content::Rooms) && board.clues(layer).next().is_none())
}

fn is_blank(kind: &Kind, board: &Board) -> bool {
    blank(kind, board.size()).is_ok_and(|new| write_unfinished(kind, &new) == write_unfinished(kind, board))
}

/// The text of a new board.
pub fn begin(kind_name: &str, size: &str) -> Result<String> {
    let kind = kind_named(kind_name)?;
    Ok(text_of(kind, &blank(kind, read_size(size)?)?))
}
