//! The collections of the OpenSudoku app: XML with a `game` element for each puzzle. They are only read.

use super::line;
use crate::genre::Board;
use crate::prelude::*;

const CELLS: usize = 81;
/// The most text that a collection may take.
const MOST_BYTES: usize = 64 << 20;

pub fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| line.starts_with("<?xml") || line.starts_with("<opensudoku"))
}

/// Reads the first puzzle, and leaves each of the others to be read as a line of 81 cells.
pub fn read(reader: &mut Reader) -> Result<Board, ReadError> {
    let first = reader.next_line_number();
    let xml = take_document(reader)?;
    let error = |offset: usize, message: String| ReadError { line: first + offset, message };
    let document = roxmltree::Document::parse(&xml)
        .map_err(|fault| error(fault.pos().row as usize - 1, format!("expected an OpenSudoku collection: {fault}")))?;
    let (mut games, mut offset, mut counted) = (Vec::new(), 0, 0);
    for game in document.descendants().filter(|node| node.has_tag_name("game")) {
        offset += xml[counted..game.range().start].matches('\n').count();
        counted = game.range().start;
        let cells = game.attribute("data").and_then(givens);
        let cells = cells.ok_or_else(|| error(offset, format!("expected a game whose `data` has {CELLS} cells")))?;
        games.push(Text::new(first + offset, &cells));
    }
    if games.is_empty() {
        return Err(error(0, "expected an OpenSudoku collection, but found no `game` in it".into()));
    }
    games.into_iter().rev().for_each(|game| reader.put_back(game));
    line::read(reader)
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
