//! The URLs of puzz.link, with the markers, the cells and then the fleet; and its files, which have the fleet first.

use super::random::staircase;
use super::{FLEET, MARKERS, MOST_SHIPS, REVEALED, lengths};
use crate::genre::puzzlink::{Body, DIGITS, NUMBERS};
use crate::genre::*;
use crate::text::join;

/// The fleets that have a letter, by their longest ship.
const PRESETS: [(&str, usize); 4] = [("c", 3), ("d", 4), ("e", 5), ("z", 0)];

fn markers_and_cells() -> Codec {
    let put = |board: &mut Board, pos: Pos, numeral| {
        board
            .put_numeral(REVEALED, pos, numeral)
            .map_err(|_| format!("expected a straight ship's piece at {pos}, found a bent or unknown one"))
    };
    let get = |board: &Board, pos| REVEALED.numeral(board.get(REVEALED, pos));
    Codec::from([
        Codec::layer(MARKERS, NUMBERS),
        Codec::mapped("cells", NUMBERS, |board| board.size().cells().collect(), get, put),
    ])
}

/// A straight ship of this length, lying or upright, if one digit can give the length.
fn shapes(length: usize) -> Option<[String; 2]> {
    let (side, cells) = (DIGITS.get(length..=length)?, puzzlink::packed(vec![1; length], 2));
    Some([format!("{side}1{cells}"), format!("1{side}{cells}")])
}

/// Reads a preset's letter, or the number of ships and the shape of each, from the fields that `next` gives.
fn read_fleet(board: &mut Board, mut next: impl FnMut() -> Result<Text, ReadError>) -> Result<(), ReadError> {
    let first = next()?;
    let mut fleet = Vec::new();
    if first.starts_with(char::is_alphabetic) {
        let preset = PRESETS.iter().find(|&&(letter, _)| letter == &*first);
        fleet = staircase(preset.ok_or_else(|| first.unexpected("the fleet c, d, e or z, of straight ships"))?.1);
    } else {
        for _ in 0..first.only_number(0..=MOST_SHIPS, "the number of ships")? {
            let shape = next()?;
            let length = (1..DIGITS.len())
                .find(|&length| shapes(length).is_some_and(|known| known.contains(&shape.to_string())));
            fleet.push(length.ok_or_else(|| shape.unexpected("a straight ship, not a bent piece"))?);
        }
    }
    board.put(FLEET, Place::Board, Value::List(fleet));
    Ok(())
}

pub fn read_url(body: &mut Body, board: &mut Board) -> Result<(), ReadError> {
    // A blank board may be left out.
    if !body.rest.starts_with('/') {
        (markers_and_cells().read)(body, board)?;
    }
    body.rest = body.rest.strip_prefix('/').ok_or_else(|| body.line.expected("`/` and the fleet", body.rest))?;
    // A preset has a second slash.
    body.rest = body.rest.strip_prefix('/').unwrap_or(body.rest);
    read_fleet(board, || Ok(Text::new(body.line.line_number(), body.field())))
}

pub fn write_url(board: &Board) -> Result<String, String> {
    let (cells, fleet) = ((markers_and_cells().write)(board)?, lengths(board));
    if let Some((letter, _)) = PRESETS.iter().find(|&&(_, longest)| staircase(longest) == fleet) {
        return Ok(format!("{cells}//{letter}"));
    }
    let ships: Option<Vec<String>> = fleet.iter().rev().map(|&length| shapes(length).map(|[lying, _]| lying)).collect();
    let ships = ships.ok_or(format!("a ship longer than {}", DIGITS.len() - 1))?;
    Ok(format!("{cells}/{}/{}", fleet.len(), join(ships, "/")))
}

pub fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    read_fleet(board, || file.line("the fleet"))?;
    pzprv3::cells(file, board, REVEALED)
}
