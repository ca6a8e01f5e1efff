//! The game IDs of Simon Tatham's Portable Puzzle Collection, `WxH[flags]:description`, and links to them.

use super::link;
use crate::prelude::*;
use percent_encoding::percent_decode_str;
use std::ops::RangeInclusive;

/// A game ID that describes a puzzle.
pub struct Id {
    pub line: Text,
    /// The two numbers that it begins with.
    pub size: Size,
    pub flags: String,
    pub description: String,
}

/// The longest gap that one letter stands for.
const LONGEST_GAP: usize = 26;

impl Id {
    /// The number after a letter of the flags, if that is there.
    pub fn flag(&self, letter: char) -> Option<&str> {
        let (_, rest) = self.flags.split_once(letter)?;
        rest.split(|letter: char| !letter.is_ascii_digit()).next()
    }

    /// A description in which `a` to `z` are gaps of 1 to 26 cells. `cell` reads any other letter, which should
    /// be one of `legend`.
    pub fn cells<T: Clone + Default>(
        &self,
        legend: &str,
        cell: impl Fn(char) -> Option<T>,
    ) -> Result<Grid<T>, ReadError> {
        let mut cells = Vec::new();
        for letter in self.description.chars() {
            if letter.is_ascii_lowercase() {
                cells.resize(cells.len() + usize::from(letter as u8 - b'a') + 1, T::default());
            } else {
                let unknown = || self.line.expected(format_args!("a small letter or {legend}"), &letter.to_string());
                cells.push(cell(letter).ok_or_else(unknown)?);
            }
        }
        self.grid(cells)
    }

    /// The cells as a grid, if there are as many as the size says.
    pub fn grid<T>(&self, cells: Vec<T>) -> Result<Grid<T>, ReadError> {
        if cells.len() != self.size.area() {
            return Err(self.line.error(format_args!("expected {} cells, found {}", self.size.area(), cells.len())));
        }
        Ok(Grid::from_cells(self.size, cells))
    }
}

/// Writes the ID whose description [`Id::cells`] reads. `letter` spells a cell that is not the default, or
/// says what it cannot.
pub fn write_cells<T: Default + PartialEq>(
    cells: &Grid<T>,
    flags: &str,
    letter: impl Fn(&T) -> Result<char, String>,
) -> Result<String, String> {
    let mut description = String::new();
    for run in cells.values().chunk_by(|a, b| *a == T::default() && a == b) {
        if run[0] == T::default() {
            description.extend(run.chunks(LONGEST_GAP).map(|gap| char::from(b'a' + gap.len() as u8 - 1)));
        } else {
            description.push(letter(&run[0])?);
        }
    }
    Ok(format!("{}{flags}:{description}\n", cells.size()))
}

/// A digit in `range` as a numeral.
pub fn read_digit(letter: char, range: RangeInclusive<usize>) -> Option<Numeral> {
    letter.to_digit(10).map(|digit| digit as usize).filter(|digit| range.contains(digit)).map(Numeral::Is)
}

/// Writes what [`read_digit`] reads.
pub fn write_digit(numeral: Numeral, range: RangeInclusive<usize>) -> Result<char, String> {
    match numeral {
        Numeral::Is(digit @ ..10) if range.contains(&digit) => Ok(char::from(b'0' + digit as u8)),
        Numeral::Is(number) => Err(format!("the number {number}")),
        Numeral::Blank | Numeral::Hidden => Err("a hidden number".into()),
    }
}

/// The parameters, the `:` of a description or the `#` of a seed, and the rest.
fn split(id: &str) -> Option<(&str, char, &str)> {
    let (params, rest) = id.split_once([':', '#'])?;
    if !params.starts_with(|c: char| c.is_ascii_digit()) || !params.chars().all(|c| c.is_ascii_alphanumeric()) {
        return None;
    }
    Some((params, id[params.len()..].chars().next()?, rest))
}

/// The format `tatham`.
pub fn format<P: Puzzle>(
    read: fn(&mut Reader) -> Result<P, ReadError>,
    write: fn(&P) -> Result<String, String>,
) -> Format {
    Format::new("tatham", begins, read, write).one_line()
}

fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| match split(line) {
        // A space after the colon marks a title such as "8x8: for beginners".
        Some((_, _, rest)) => !rest.is_empty() && !rest.starts_with(' '),
        None => link::tatham_parts(line).is_some() && !line.contains(' '),
    })
}

/// Reads an ID, or a link to the page of `game`. `known_flags` has all the flags of that game, with spaces between
/// them and `#` for a number. Any other flag is refused, as it may be the only sign of another game's ID.
pub fn read_id(reader: &mut Reader, game: &str, known_flags: &str) -> Result<Id, ReadError> {
    let line = reader.line("a game ID")?;
    let id = match link::tatham_parts(&line) {
        Some((found, _)) if found != game => return Err(line.expected(format_args!("a link to {game}"), found)),
        Some((_, id)) => percent_decode_str(id).decode_utf8_lossy().into_owned(),
        None => line.to_string(),
    };
    let (params, separator, description) = split(&id).ok_or_else(|| line.unexpected("a game ID, WxH:description"))?;
    let (size, flags) = params.split_at(size_length(params));
    let size = size.parse().map_err(|what| line.expected(what, size))?;
    if separator == '#' {
        return Err(line.error("this is a random seed, not a puzzle; copy the ID from Game > Specific instead"));
    }
    let mut rest = flags;
    while !rest.is_empty() {
        let unknown = || line.error(format_args!("{game} has no flag `{rest}`; is this an ID of another game?"));
        rest = known_flags.split_whitespace().find_map(|flag| strip_flag(rest, flag)).ok_or_else(unknown)?;
    }
    Ok(Id { size, flags: flags.into(), description: description.into(), line })
}

/// What follows `flag`, if the flags begin with it.
fn strip_flag<'a>(flags: &'a str, flag: &str) -> Option<&'a str> {
    let rest = flags.strip_prefix(flag.trim_end_matches('#'))?;
    let after_number = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (flag.ends_with('#') == (after_number != rest)).then_some(after_number)
}

/// The length of the `WxH` or the `N` that the parameters begin with.
fn size_length(params: &str) -> usize {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let width = digits(params);
    match params[width..].strip_prefix('x').map(digits) {
        Some(height @ 1..) => width + 1 + height,
        _ => width,
    }
}
