//! The files that puzz.link saves, and the links that hold one. They are only read.
//!
//! After the lines `pzprv3`, the genre's name, the height and the width come its tables, which pzprjs has under `FileIO`
//! in `src/variety`. The player's entries are passed over.

use super::{link, puzzlink, sizes};
use crate::genre::{Board, Genre, Layer, Sites, Value};
use crate::prelude::*;
use percent_encoding::percent_decode_str;
use std::sync::Arc;

const HEADER: &str = "pzprv3";

/// Where a word of a [`table`] stands.
#[derive(Clone, Copy, Debug)]
pub enum Slot {
    /// In a cell.
    Cell(Pos),
    /// Before a line, so many places in from the edge of the table.
    Margin(Line, usize),
}

/// The numeral of a word. A mark of the player's is a blank.
pub fn numeral(word: &str) -> Option<Numeral> {
    match word {
        "-" => Some(Numeral::Hidden),
        "." | "#" | "+" | "A" => Some(Numeral::Blank),
        // A `c` says that the player has ticked the clue off.
        _ => word.trim_start_matches('c').parse().ok().map(Numeral::Is),
    }
}

/// Reads the words of a table of this size, row by row.
pub fn words(file: &mut Reader, size: Size, mut take: impl FnMut(Pos, &str) -> Option<()>) -> Result<(), ReadError> {
    words_or(file, size, "a clue of this puzzle", &mut take)
}

/// The same, with what is `expected` in place of a wrong word.
fn words_or(
    file: &mut Reader,
    size: Size,
    expected: &str,
    take: &mut dyn FnMut(Pos, &str) -> Option<()>,
) -> Result<(), ReadError> {
    for y in (0..size.height).filter(|_| size.width > 0) {
        let line = file.line(format_args!("row {} of the table", y + 1))?;
        if line.split_whitespace().count() != size.width {
            let is_flag = line.len() == 1 && line.starts_with(char::is_alphabetic);
            let note = if is_flag { " (a flag here selects another rule set, which is not supported)" } else { "" };
            return Err(line.unexpected(format_args!("a row of {} words{note}", size.width)));
        }
        for (x, word) in line.split_whitespace().enumerate() {
            take(Pos { x, y }, word).ok_or_else(|| line.expected(expected, word))?;
        }
    }
    Ok(())
}

/// Reads a word for each cell, with a `frame` of margins to the left and above. `take` returns `None` for a wrong word.
pub fn table(
    file: &mut Reader,
    board: &mut Board,
    frame: Size,
    mut take: impl FnMut(&mut Board, Slot, &str) -> Option<()>,
) -> Result<(), ReadError> {
    let size = Size { width: frame.width + board.size().width, height: frame.height + board.size().height };
    words(file, size, |pos, word| match (pos.x.checked_sub(frame.width), pos.y.checked_sub(frame.height)) {
        (Some(x), Some(y)) => take(board, Slot::Cell(Pos { x, y }), word),
        (Some(x), None) => take(board, Slot::Margin(Line::Column(x), pos.y), word),
        (None, Some(y)) => take(board, Slot::Margin(Line::Row(y), pos.x), word),
        (None, None) => Some(()),
    })
}

/// Reads a numeral for each cell of a layer, and for each line if the genre has a layer in the margins.
pub fn cells(file: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    let margins = board.layers().iter().copied().find(|layer| matches!(layer.sites, Sites::Margins(..)));
    table(file, board, Size::square(margins.is_some().into()), |board, slot, word| match slot {
        // Among signs that cannot be hidden, a dash is a mark of the player's.
        Slot::Cell(_) if word == "-" && layer.hidden.is_none() && margins.is_some() => Some(()),
        Slot::Cell(pos) => board.put_numeral(layer, pos, numeral(word)?).ok(),
        Slot::Margin(line, _) => board.put_numeral(margins?, line, numeral(word)?).ok(),
    })
}

/// Reads the line with the number of a layer on the whole board.
pub fn number(file: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    let what = format!("the number of {}", layer.name);
    let number = file.line(&what)?.only_number(layer.least..=layer.most, &what)?;
    board.put(layer, Place::Board, Value::Number(number));
    Ok(())
}

/// Reads the rooms: their number and the label of each cell, or in later versions their [`walls`].
pub fn rooms(file: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    if let Some(flag) = file.peek(0).filter(|line| line.starts_with(char::is_alphabetic)) {
        return Err(flag.unexpected("the rooms (a flag here selects another rule set, which is not supported)"));
    }
    // A row of upright walls has a word less than one of labels. Where that is one word, the next line tells.
    let [first, second] = [0, 1].map(|ahead| file.peek(ahead).map_or(0, |line| line.split_whitespace().count()));
    if first + 1 == board.size().width && (first > 1 || second == 1) {
        return walls(file, board, layer);
    }
    file.line("the number of rooms")?;
    table(file, board, Size::square(0), |board, slot, word| match slot {
        Slot::Cell(pos) => board.put_numeral(layer, pos, Numeral::Is(word.parse().ok()?)).ok(),
        Slot::Margin(..) => None,
    })
}

/// Reads a table of the upright walls between cells, and one of the level ones.
pub fn walls(file: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    let (Size { width, height }, line) = (board.size(), file.next_line_number());
    let mut is_wall = Segments::from_fn(board.size().centres(), true, |_| false);
    for (size, dx, dy) in [(Size { width: width - 1, height }, 1, 0), (Size { width, height: height - 1 }, 0, 1)] {
        words(file, size, |pos, word| {
            is_wall[Segment::new(pos, pos.step(dx, dy))] = word == "1";
            matches!(word, "0" | "1").then_some(())
        })?;
    }
    board.set_strict_walls(layer, &is_wall).map_err(|message| ReadError { line, message })
}

/// Reads the rooms, and then the numerals of a layer of [regions](Layer::regions), each in a cell of its room.
pub fn rooms_with_numbers(file: &mut Reader, board: &mut Board, layer: Layer, numbers: Layer) -> Result<(), ReadError> {
    rooms(file, board, layer)?;
    let rooms = board.rooms(layer);
    words(file, board.size(), |pos, word| board.put_numeral(numbers, rooms.place(pos), numeral(word)?).ok())
}

/// Reads the walls of rooms, and then a numeral for each cell. A `#` there is a hole in the board, and is refused.
pub fn givens_in_rooms(file: &mut Reader, board: &mut Board, rooms: Layer, givens: Layer) -> Result<(), ReadError> {
    walls(file, board, rooms)?;
    words_or(file, board.size(), "a number (holes in the board are not supported)", &mut |pos, word| {
        board.put_numeral(givens, pos, numeral(word).filter(|_| word != "#")?).ok()
    })
}

/// Reads a direction and a number, such as `3,2`, for each clue of a layer of [arrows](Layer::arrows).
pub fn arrows(file: &mut Reader, board: &mut Board, layer: Layer) -> Result<(), ReadError> {
    words_or(file, board.size(), "a number with an arrow", &mut |pos, word| match word.split_once(',') {
        None if word == "." => Some(()),
        None if word != "#" => None,
        None | Some((_, "-")) => board.put_numeral(layer, pos, Numeral::Hidden).ok(),
        Some((direction, number)) => {
            puzzlink::put_arrow(board, layer, pos, direction.parse().ok()?, number.parse().ok()?).ok()
        }
    })
}

/// The text of the file that a line holds, with `/` for its line breaks: in a link, or alone.
fn packed(line: &str) -> Option<&str> {
    let text = link::find(line).and(link::puzzlink_query(line)).unwrap_or(line);
    let after_variant = if text.starts_with("v:") { text.split_once('/')?.1 } else { text };
    (after_variant.starts_with(HEADER) && after_variant.contains('/')).then_some(text)
}

pub(crate) fn begins(reader: &mut Reader) -> bool {
    let is_header = |line: &Text| {
        line.strip_prefix(HEADER).is_some_and(|version| version.chars().all(|c| c == '.' || c.is_ascii_digit()))
    };
    let ahead = usize::from(reader.sees(|line| line.starts_with("v:")));
    reader.sees(|line| packed(line).is_some()) || reader.peek(ahead).is_some_and(is_header)
}

/// Reads a file, or a line that holds one, of a genre with these names.
pub(crate) fn read(
    reader: &mut Reader,
    genre: &Arc<Genre>,
    names: &[&str],
    tables: Tables,
) -> Result<Board, ReadError> {
    let Some(text) = reader.peek(0).and_then(|line| packed(line)) else {
        return read_file(reader, genre, names, tables);
    };
    let text = text.split('&').next().unwrap_or_default();
    let text = percent_decode_str(text).decode_utf8_lossy().replace('/', "\n").replace('_', " ");
    let line = reader.line("a link")?;
    if line.matches(HEADER).count() > 1 {
        return Err(line.error("expected one puzzle on a line, found more"));
    }
    read_file(&mut Reader::new(text.as_bytes()), genre, names, tables).map_err(|error| line.error(error.message))
}

/// Reads the tables of a file onto a blank board.
pub type Tables = fn(&mut Reader, &mut Board) -> Result<(), ReadError>;

fn read_file(file: &mut Reader, genre: &Arc<Genre>, names: &[&str], tables: Tables) -> Result<Board, ReadError> {
    let header = file.line(HEADER)?;
    if header.starts_with("v:") {
        return Err(header.error(link::VARIANT));
    }
    let name = file.line("the name of the puzzle")?;
    link::expect_name(&name, names, &name)?;
    let height = file.line("the height")?.side("the height")?;
    // A genre that is always square has one line for both.
    let has_width = file.sees(|line| line.split_whitespace().count() == 1);
    let width = if has_width { file.line("the width")?.side("the width")? } else { height };
    let mut board = Board::new(genre, Size { width, height });
    tables(file, &mut board)?;
    skip_entries(file);
    Ok(board)
}

/// Passes over the lines that follow with no gap, up to the next puzzle: the player's entries, and the JSON of a history.
fn skip_entries(file: &mut Reader) {
    let mut depth = 0;
    loop {
        let is_size = |(size, _): (Size, usize)| size.width > 1 && size.height > 1;
        let begins_board =
            file.sees(sizes::is_size_line) || (depth == 0 && sizes::loose_size(file, 0).is_some_and(is_size));
        let follows = file.follows_closely();
        let Some(line) = file.peek(0).filter(|line| !line.starts_with(HEADER) && !begins_board) else { return };
        let is_json = depth > 0 || line.starts_with("info:") || line.starts_with("history:");
        if !is_json && (!follows || line.contains([':', '/', '{'])) {
            return;
        }
        let unquoted = without_strings(line);
        depth = (depth + unquoted.matches('{').count()).saturating_sub(unquoted.matches('}').count());
        file.skip();
    }
}

/// What a line of JSON has outside its strings.
pub(crate) fn without_strings(line: &str) -> String {
    let without_escapes = line.replace(r"\\", "").replace(r#"\""#, "");
    without_escapes.split('"').step_by(2).collect()
}
