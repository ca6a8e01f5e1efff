//! `battleship/W/H/` markers, cells, and the fleet.

use super::random::staircase;
use super::{Battleship, MOST_SHIPS, Piece};
use crate::prelude::*;
use crate::puzzlink::{self, Body, LARGEST_DIGIT, counts, digit, numerals, packed, url};
use crate::text::join;

/// The fleets that have a letter, by their longest ship.
const PRESETS: [(&str, usize); 4] = [("c", 3), ("d", 4), ("e", 5), ("z", 0)];

/// A straight ship of this length, lying or upright.
fn shapes(length: usize) -> [String; 2] {
    let side = digit(length);
    let cells = packed(std::iter::repeat_n(1, length), 2);
    [format!("{side}1{cells}"), format!("1{side}{cells}")]
}

pub fn read(reader: &mut Reader) -> Result<Battleship, ReadError> {
    puzzlink::read(reader, &["battleship"], read_body)
}

fn read_body(body: &mut Body) -> Result<Battleship, ReadError> {
    let Body { line, size, .. } = *body;
    let mut markers = vec![None; size.width + size.height];
    let mut revealed = Grid::filled(size, None);
    // A blank board may be left out.
    if !body.rest.starts_with('/') {
        markers = body.counts(size.width + size.height, "markers")?;
        revealed = read_pieces(body)?;
    }
    body.rest = body.rest.strip_prefix('/').ok_or_else(|| line.expected("`/` and the fleet", body.rest))?;
    let fleet = read_fleet(body)?;
    let (columns, rows) = markers.split_at(size.width);
    Ok(Battleship::new(rows.to_vec(), columns.to_vec(), fleet, revealed))
}

fn read_pieces(body: &mut Body) -> Result<Grid<Option<Piece>>, ReadError> {
    let mut pieces = Grid::filled(body.size, None);
    for (pos, &numeral) in body.numerals()?.iter() {
        pieces[pos] = match numeral {
            Numeral::Blank => None,
            Numeral::Hidden => Some(Piece::Ship),
            Numeral::Is(number) if number < Piece::PRINTED.len() => Some(Piece::PRINTED[number]),
            Numeral::Is(_) => {
                let message = format!("expected a straight ship's piece at {pos}, found a bent or unknown one");
                return Err(body.line.error(message));
            }
        };
    }
    Ok(pieces)
}

/// `/` and a preset's letter, or the number of ships and the shape of each.
fn read_fleet(body: &mut Body) -> Result<Vec<usize>, ReadError> {
    let line = body.line;
    let count = body.field();
    if count.is_empty() {
        let letter = body.field();
        return match PRESETS.iter().find(|&&(preset, _)| preset == letter) {
            Some(&(_, longest)) => Ok(staircase(longest)),
            None => Err(line.expected("the fleet c, d, e or z, of straight ships", letter)),
        };
    }
    let mut fleet = Vec::new();
    for _ in 0..line.number(count, 0..=MOST_SHIPS, "the number of ships")? {
        let shape = body.field();
        let length = (1..=LARGEST_DIGIT).find(|&length| shapes(length).iter().any(|known| known == shape));
        fleet.push(length.ok_or_else(|| line.expected("a straight ship, not a bent piece", shape))?);
    }
    Ok(fleet)
}

pub fn write(puzzle: &Battleship) -> Result<String, String> {
    let numeral = |piece: &Option<Piece>| match *piece {
        None => Numeral::Blank,
        Some(Piece::Ship) => Numeral::Hidden,
        Some(piece) => Numeral::Is(piece as usize),
    };
    let markers = counts(&[&puzzle.markers.columns[..], &puzzle.markers.rows].concat())?;
    let pieces = numerals(puzzle.revealed.map(numeral).values())?;
    let fleet = write_fleet(&puzzle.fleet)?;
    Ok(url("battleship", puzzle.size(), &format!("{markers}{pieces}/{fleet}")))
}

fn write_fleet(fleet: &[usize]) -> Result<String, String> {
    if let Some((letter, _)) = PRESETS.iter().find(|&&(_, longest)| staircase(longest) == fleet) {
        return Ok(format!("/{letter}"));
    }
    if fleet.iter().any(|&length| length > LARGEST_DIGIT) {
        return Err(format!("a ship longer than {LARGEST_DIGIT}"));
    }
    let ships = fleet.iter().rev().map(|&length| {
        let [lying, _] = shapes(length);
        lying
    });
    Ok(format!("{}/{}", fleet.len(), join(ships, "/")))
}
