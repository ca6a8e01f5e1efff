//! Each format has a number for each cell.

use super::Hitori;
use crate::prelude::*;
use crate::puzzlink::{self, Body, digit};
use crate::text::tatham;
use crate::typed;

/// A URL has a number in base 36: one digit, or `-` and two.
const BASE: usize = 36;
const LARGEST: usize = BASE * BASE - 1;

/// An ID has each number as one of these.
const ID_DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn puzzlink() -> Format {
    puzzlink::format(|reader| puzzlink::read(reader, &["hitori"], read_body), write_url)
}

pub fn grid() -> Format {
    typed::format(
        |reader| Ok(Hitori { numbers: typed::read_numerals(reader, 0..=LARGEST, "?")? }),
        |puzzle| Ok(typed::write_numerals(&puzzle.numbers, "?")),
    )
}

pub fn tatham() -> Format {
    tatham::format(read_id, write_id)
}

fn read_body(body: &mut Body) -> Result<Hitori, ReadError> {
    let mut numbers = Grid::filled(body.size, Numeral::Blank);
    for pos in body.size.cells() {
        numbers[pos] = if body.take('.') {
            Numeral::Blank
        } else if body.take('%') || body.take('@') {
            Numeral::Hidden
        } else {
            let high = if body.take('-') { body.digit(BASE as u32, "cells")? } else { 0 };
            Numeral::Is(high * BASE + body.digit(BASE as u32, "cells")?)
        };
    }
    Ok(Hitori { numbers })
}

fn write_url(puzzle: &Hitori) -> Result<String, String> {
    let mut body = String::new();
    for &numeral in puzzle.numbers.values() {
        match numeral {
            Numeral::Blank => body.push('.'),
            Numeral::Hidden => body.push('@'),
            Numeral::Is(number @ ..16) => body.push(digit(number)),
            Numeral::Is(number) => body.extend(['-', digit(number / BASE), digit(number % BASE)]),
        }
    }
    Ok(puzzlink::url("hitori", puzzle.size(), &body))
}

fn read_id(reader: &mut Reader) -> Result<Hitori, ReadError> {
    let id = tatham::read_id(reader, "singles", "de dk")?;
    let mut numbers = Vec::new();
    for letter in id.description.chars() {
        let unknown = || id.line.expected("a digit or a letter", &letter.to_string());
        numbers.push(Numeral::Is(ID_DIGITS.find(letter).ok_or_else(unknown)?));
    }
    Ok(Hitori { numbers: id.grid(numbers)? })
}

fn write_id(puzzle: &Hitori) -> Result<String, String> {
    let size = puzzle.size();
    let mut description = String::new();
    for (pos, numeral) in puzzle.numbers.iter() {
        let number = numeral.number().ok_or(format!("a cell with no number, such as {pos}"))?;
        let is_allowed = (1..=size.width.max(size.height)).contains(&number);
        description += ID_DIGITS.get(number..=number).filter(|_| is_allowed).ok_or(format!("the number {number}"))?;
    }
    Ok(format!("{size}:{description}\n"))
}
