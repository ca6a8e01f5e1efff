//! The collections of the OpenSudoku app: XML with a `game` element for each puzzle. They are only read.

use super::line;
use crate::genre::Board;
use crate::prelude::*;
use quick_xml::XmlVersion;
use quick_xml::events::Event;

const CELLS: usize = 81;
/// The most text that a collection may take.
const MOST_BYTES: usize = 64 << 20;

/// What stands for a game that cannot be read, so that its fault comes in its turn.
const DAMAGED: &str = "<game/>";

pub fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| line.starts_with("<?xml") || line.starts_with("<opensudoku") || &**line == DAMAGED)
}

/// Reads the first puzzle, and leaves each of the others to be read as a line of 81 cells.
pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    if !reader.sees(|line| &**line == DAMAGED) {
        let first = reader.next_line_number();
        let games = games(&take_document(reader)?, first)?;
        games.into_iter().rev().for_each(|game| reader.put_back(game));
    }
    if reader.sees(|line| &**line == DAMAGED) {
        return Err(reader.line("a game")?.error(format_args!("expected a game whose `data` has {CELLS} cells")));
    }
    line::read(reader)
}

/// The cells of each game of a document that begins on the line `first`.
fn games(xml: &str, first: usize) -> Result<Vec<Text>, ReadError> {
    let mut events = quick_xml::Reader::from_str(xml);
    let (mut games, mut line, mut counted) = (Vec::new(), first, 0);
    let error = |line, cause: &str| ReadError { line, message: format!("expected an OpenSudoku collection: {cause}") };
    loop {
        let event = events.read_event();
        let end = xml.len().min(events.buffer_position() as usize);
        line += xml.as_bytes()[counted..end].iter().filter(|&&byte| byte == b'\n').count();
        counted = end;
        match event.map_err(|fault| error(line, &fault.to_string()))? {
            Event::Start(game) | Event::Empty(game) if game.name().as_ref() == "game" => {
                let data = game.try_get_attribute("data").ok().flatten();
                let data = data.and_then(|data| data.normalized_value(XmlVersion::Implicit1_0).ok());
                games.push(Text::new(line, &data.and_then(|data| givens(&data)).unwrap_or(DAMAGED.into())));
            }
            Event::Eof if games.is_empty() => return Err(error(first, "this one has no `game`")),
            Event::Eof => return Ok(games),
            _ => {}
        }
    }
}

/// The text up to the end of the collection, with its lines where they were.
fn take_document(reader: &mut Reader) -> Result<String, ReadError> {
    let (mut xml, mut number) = (String::new(), reader.next_line_number());
    loop {
        let line = reader.line("`</opensudoku>`")?;
        xml += &"\n".repeat(line.line_number() - number);
        xml += &line;
        number = line.line_number();
        if xml.len() > MOST_BYTES {
            return Err(line.error("a collection may take at most 64 MiB of text"));
        }
        if line.contains("</opensudoku") {
            return Ok(xml);
        }
        // The usual limit on text is for one puzzle.
        reader.begin_puzzle();
    }
}

/// The digits of a game. An export of a game in play has `version: N`, and then fields for each cell: first its value, and
/// last whether the player may edit it.
fn givens(data: &str) -> Option<String> {
    let digits = match data.strip_prefix("version:").and_then(|rest| rest.trim_start().split_once(char::is_whitespace))
    {
        Some(("1" | "2" | "3", cells)) => {
            let fields: Vec<&str> = cells.trim().split('|').filter(|field| !field.is_empty()).collect();
            fields.chunks(3).map(|cell| if cell.last() == Some(&"0") { cell[0] } else { "0" }).collect()
        }
        _ => data.trim().to_owned(),
    };
    (digits.len() == CELLS && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')).then_some(digits)
}
