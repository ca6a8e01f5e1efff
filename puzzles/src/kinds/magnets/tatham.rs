//! `WxH:top,left,bottom,right,layout`

use super::{Hints, Magnets, WOOD};
use crate::prelude::*;
use crate::text::tatham::{Id, read_id};

const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A cell in no region. It is wood.
const SINGLE: char = '*';

/// The cell where the other half of a region lies, and its letter.
fn other_half(pos: Pos, half: char) -> Option<(Pos, char)> {
    let [left, right, above, below] = pos.sides();
    match half {
        'L' => Some((right, 'R')),
        'R' => Some((left, 'L')),
        'T' => Some((below, 'B')),
        'B' => Some((above, 'T')),
        _ => None,
    }
}

/// The letter of a cell in the layout.
fn half(pos: Pos, partner: Option<Pos>) -> char {
    match partner {
        None => SINGLE,
        Some(other) if other.x > pos.x => 'L',
        Some(other) if other.x < pos.x => 'R',
        Some(other) if other.y > pos.y => 'T',
        Some(_) => 'B',
    }
}

pub fn read(reader: &mut Reader) -> Result<Magnets, ReadError> {
    let Id { line, size, description, .. } = read_id(reader, "magnets", "de dt S")?;
    let mut fields = description.splitn(5, ',').map(str::trim);
    let mut next_field = || fields.next().unwrap_or_default();
    let hints = Hints {
        top: read_hints(&line, next_field(), size.width, "top")?,
        left: read_hints(&line, next_field(), size.height, "left")?,
        bottom: read_hints(&line, next_field(), size.width, "bottom")?,
        right: read_hints(&line, next_field(), size.height, "right")?,
    };
    let partner = read_layout(&line, next_field(), size)?;
    let given = partner.map(|partner| partner.is_none().then_some(WOOD));
    Ok(Magnets::new(partner, given, hints))
}

fn read_hints(line: &Text, field: &str, length: usize, edge: &str) -> Result<Vec<Option<usize>>, ReadError> {
    let hint = |letter| if letter == '.' { Some(None) } else { DIGITS.find(letter).map(Some) };
    let hints: Option<Vec<_>> = field.chars().map(hint).collect();
    let hints = hints.filter(|hints| hints.len() == length);
    hints.ok_or_else(|| line.expected(format_args!("{length} {edge} hints, each one digit or `.`"), field))
}

/// Each cell's partner. Commas in the layout only set it out.
fn read_layout(line: &Text, field: &str, size: Size) -> Result<Grid<Option<Pos>>, ReadError> {
    let letters: Vec<char> = field.chars().filter(|&letter| letter != ',').collect();
    if letters.len() != size.area() {
        return Err(line.error(format_args!("expected a layout of {} cells, found {}", size.area(), letters.len())));
    }
    let layout = Grid::from_cells(size, letters);
    let mut partner = Grid::filled(size, None);
    for (pos, &half) in layout.iter().filter(|&(_, &letter)| letter != SINGLE) {
        match other_half(pos, half) {
            Some((other, letter)) if layout.get(other) == Some(&letter) => partner[pos] = Some(other),
            _ => {
                let what = format!("`*`, or a half (L, R, T, B) beside its other half, at {pos}");
                return Err(line.expected(what, &half.to_string()));
            }
        }
    }
    Ok(partner)
}

pub fn write(puzzle: &Magnets) -> Result<String, String> {
    if let Some((pos, _)) = puzzle.given.known().find(|&(_, symbol)| symbol != WOOD) {
        return Err(format!("given poles, such as the one at {pos}"));
    }
    let top = write_hints(&puzzle.plus.columns)?;
    let left = write_hints(&puzzle.plus.rows)?;
    let bottom = write_hints(&puzzle.minus.columns)?;
    let right = write_hints(&puzzle.minus.rows)?;
    let layout: String = puzzle.partner.iter().map(|(pos, &partner)| half(pos, partner)).collect();
    Ok(format!("{}:{top},{left},{bottom},{right},{layout}\n", puzzle.size()))
}

fn write_hints(hints: &[Option<usize>]) -> Result<String, String> {
    let letter = |hint: &Option<usize>| match *hint {
        Some(count) => DIGITS.chars().nth(count).ok_or_else(|| format!("the hint {count}")),
        None => Ok('.'),
    };
    hints.iter().map(letter).collect()
}
