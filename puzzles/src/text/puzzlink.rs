//! puzz.link URLs: `https://puzz.link/p?name/W/H/body`.
//!
//! A body is one or more runs of digits. Each method of [`Body`] reads one sort of run, and the function
//! of the same name writes it. The source of puzz.link, pzprjs, has each puzzle's runs in `src/variety`.
//!
//! | here | there | a run of |
//! |---|---|---|
//! | [`numerals`] | `decodeNumber16` | numbers up to 12,239, question marks and gaps |
//! | [`small_numerals`] | `decode4Cell` | numbers up to 4, question marks and gaps |
//! | [`regions`] | `decodeBorder` | walls between cells |
//! | [`packed`], base 3 | `decodeCircle` | 0 for nothing, 1 for a white circle, 2 for a black one |
//! | [`packed`], base 2 | `decodeIce`, `decodeBinary` | flags |
//!
//! ```
//! use cpz_puzzles::prelude::*;
//! use cpz_puzzles::puzzlink;
//!
//! let url = "https://puzz.link/p?nurikabe/3/2/2j.\n";
//! let cells = puzzlink::read(&mut Reader::new(url.as_bytes()), &["nurikabe"], |body| body.numerals())?;
//! assert_eq!(cells[Pos { x: 2, y: 1 }], Numeral::Hidden);
//! assert_eq!(puzzlink::url("nurikabe", cells.size(), &puzzlink::numerals(cells.values()).unwrap()), url);
//! # Ok::<(), ReadError>(())
//! ```

use super::link;
use crate::prelude::*;
use std::fmt::Display;

/// The digit of a gap is its length plus this.
const GAP_OFFSET: usize = 15;
const LONGEST_GAP: usize = 20;

/// The largest value of one digit, `z`.
pub(crate) const LARGEST_DIGIT: usize = 35;

/// A number over 15 is a sign and some hexadecimal digits, to which something is added.
struct LongNumber {
    sign: char,
    digits: usize,
    offset: usize,
}

const LONG_NUMBERS: [LongNumber; 5] = [
    LongNumber { sign: '-', digits: 2, offset: 0 },
    LongNumber { sign: '+', digits: 3, offset: 0 },
    LongNumber { sign: '=', digits: 3, offset: 4096 },
    LongNumber { sign: '@', digits: 3, offset: 8192 },
    LongNumber { sign: '%', digits: 3, offset: 8192 },
];
pub(crate) const LARGEST_NUMBER: usize = 12_239;

/// The digit of a small number is that number, plus this for each of up to two blank cells after it.
const SMALL_NUMBERS: usize = 5;

/// The format `puzzlink`.
pub fn format<P: Puzzle>(
    read: fn(&mut Reader) -> Result<P, ReadError>,
    write: fn(&P) -> Result<String, String>,
) -> Format {
    let begins = |reader: &mut Reader| reader.sees(|line| link::puzzlink_query(line).is_some() && !line.contains(' '));
    Format::new("puzzlink", begins, read, write).one_line()
}

/// Reads the URL of a puzzle that has one of these `names`. `read_body` must take all of its body.
/// A flag that changes the rules is refused.
pub fn read<T>(
    reader: &mut Reader,
    names: &[&str],
    read_body: impl FnOnce(&mut Body) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let line = reader.line("a URL")?;
    let mut body = Body::open(&line, names)?;
    let puzzle = read_body(&mut body)?;
    if body.is_at_end() { Ok(puzzle) } else { Err(line.expected("the end of the URL", body.rest)) }
}

/// A URL, with its line break.
pub fn url(name: &str, size: Size, body: &str) -> String {
    format!("https://puzz.link/p?{name}/{}/{}/{body}\n", size.width, size.height)
}

/// The part of a URL that is still to be read.
#[non_exhaustive]
pub struct Body<'a> {
    /// The whole URL, to make errors with.
    pub line: &'a Text,
    /// The board's size.
    pub size: Size,
    pub(crate) rest: &'a str,
}

impl<'a> Body<'a> {
    fn open(line: &'a Text, names: &[&str]) -> Result<Body<'a>, ReadError> {
        let rest = link::puzzlink_query(line).ok_or_else(|| line.unexpected("a puzz.link URL"))?;
        let mut body = Body { line, size: Size::square(0), rest };
        if body.field().starts_with("v:") {
            return Err(line.error("this URL is marked as having variant rules, which are not supported"));
        }
        let found = link::puzzle_name(line).unwrap_or_default();
        if !names.contains(&found) {
            let name = names.first().copied().unwrap_or_default();
            return Err(line.expected(format_args!("the URL of {} puzzle", super::with_article(name)), found));
        }
        let width = body.field();
        if width.starts_with(char::is_alphabetic) {
            let what = "the width (a flag here selects another rule set, which is not supported)";
            return Err(line.expected(what, width));
        }
        body.size.width = line.number(width, 1..=Size::LIMIT, "the width")?;
        body.size.height = line.number(body.field(), 1..=Size::LIMIT, "the height")?;
        Ok(body)
    }

    /// Whether nothing is left.
    pub fn is_at_end(&self) -> bool {
        self.rest.trim_end_matches('/').is_empty()
    }

    /// Everything up to the next `/`.
    pub fn field(&mut self) -> &'a str {
        let (field, rest) = self.rest.split_once('/').unwrap_or((self.rest, ""));
        self.rest = rest;
        field
    }

    /// Takes this letter, if it comes next.
    pub fn take(&mut self, letter: char) -> bool {
        let rest = self.rest.strip_prefix(letter);
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    /// What `read` makes of the next letter. `what` names the run, for the error if it makes nothing.
    pub fn letter<T>(&mut self, what: impl Display, read: impl FnOnce(char) -> Option<T>) -> Result<T, ReadError> {
        let mut letters = self.rest.chars();
        let value = letters.next().and_then(read);
        let value = value.ok_or_else(|| self.line.expected(format_args!("more of the {what}"), self.rest))?;
        self.rest = letters.as_str();
        Ok(value)
    }

    /// One digit, with a `radix` of up to 36.
    pub fn digit(&mut self, radix: u32, what: &str) -> Result<usize, ReadError> {
        self.letter(what, |letter| Some(letter.to_digit(radix)? as usize))
    }

    /// A numeral for each cell.
    pub fn numerals(&mut self) -> Result<Grid<Numeral>, ReadError> {
        Ok(Grid::from_cells(self.size, self.run_of_numerals(self.size.area(), "cells")?))
    }

    /// As [`numerals`](Body::numerals), for any `count` of places, such as lines, or [regions](Body::regions) in
    /// their own order. `what` names them, for an error.
    pub fn run_of_numerals(&mut self, count: usize, what: &str) -> Result<Vec<Numeral>, ReadError> {
        let mut numerals = Vec::new();
        while numerals.len() < count {
            if self.take('.') {
                numerals.push(Numeral::Hidden);
            } else if let Some(long) = LONG_NUMBERS.iter().find(|long| self.take(long.sign)) {
                let mut number = 0;
                for _ in 0..long.digits {
                    number = 16 * number + self.digit(16, what)?;
                }
                numerals.push(Numeral::Is(long.offset + number));
            } else {
                match self.digit(36, what)? {
                    number @ ..16 => numerals.push(Numeral::Is(number)),
                    gap => numerals.resize(numerals.len() + gap - GAP_OFFSET, Numeral::Blank),
                }
            }
        }
        numerals.truncate(count);
        Ok(numerals)
    }

    /// As [`run_of_numerals`](Body::run_of_numerals), where a question mark says nothing.
    pub(crate) fn counts(&mut self, count: usize, what: &str) -> Result<Vec<Option<usize>>, ReadError> {
        Ok(self.run_of_numerals(count, what)?.into_iter().map(Numeral::number).collect())
    }

    /// A numeral up to 4 for each cell.
    pub fn small_numerals(&mut self) -> Result<Grid<Numeral>, ReadError> {
        let mut numerals = Vec::new();
        while numerals.len() < self.size.area() {
            if self.take('.') {
                numerals.push(Numeral::Hidden);
                continue;
            }
            let digit = self.letter("cells", |letter| letter.to_digit(36).filter(|&digit| digit != 15))? as usize;
            if digit > GAP_OFFSET {
                numerals.resize(numerals.len() + digit - GAP_OFFSET, Numeral::Blank);
            } else {
                numerals.push(Numeral::Is(digit % SMALL_NUMBERS));
                numerals.resize(numerals.len() + digit / SMALL_NUMBERS, Numeral::Blank);
            }
        }
        numerals.truncate(self.size.area());
        Ok(Grid::from_cells(self.size, numerals))
    }

    /// A value below `base`, which is from 2 to 32, for each cell.
    pub fn packed(&mut self, base: usize) -> Result<Grid<usize>, ReadError> {
        Ok(Grid::from_cells(self.size, self.run_of_packed(self.size.area(), base, "cells")?))
    }

    /// As [`packed`](Body::packed), for any `count` of places.
    pub fn run_of_packed(&mut self, count: usize, base: usize, what: &str) -> Result<Vec<usize>, ReadError> {
        let places = values_per_digit(base);
        let mut values = Vec::new();
        while values.len() < count {
            let digit = self.digit(base.pow(places) as u32, what)?;
            values.extend((0..places).rev().map(|place| digit / base.pow(place) % base));
        }
        values.truncate(count);
        Ok(values)
    }

    /// The regions that walls enclose.
    pub fn regions(&mut self) -> Result<Regions, ReadError> {
        let Size { width, height } = self.size;
        let across = self.run_of_packed((width - 1) * height, 2, "walls")?;
        let down = self.run_of_packed(width * (height - 1), 2, "walls")?;
        let wall = |a: Pos, b: Pos| if a.y == b.y { across[a.y * (width - 1) + a.x] } else { down[a.y * width + a.x] };
        Ok(Regions::joining(self.size, |a, b| wall(a, b) == 0))
    }
}

/// How many values below `base` are packed into one digit, which stays below 32.
fn values_per_digit(base: usize) -> u32 {
    32usize.ilog(base)
}

pub(crate) fn digit(value: usize) -> char {
    char::from_digit(value as u32, 36).expect("a digit is below 36")
}

fn gap(length: usize) -> impl Iterator<Item = char> {
    (0..length).step_by(LONGEST_GAP).map(move |done| digit((length - done).min(LONGEST_GAP) + GAP_OFFSET))
}

/// Writes what [`Body::numerals`] and [`Body::run_of_numerals`] read, or names a number that is too large.
pub fn numerals(numerals: &[Numeral]) -> Result<String, String> {
    let mut text = String::new();
    for run in numerals.chunk_by(|&a, &b| a == Numeral::Blank && b == Numeral::Blank) {
        match run[0] {
            Numeral::Blank => text.extend(gap(run.len())),
            Numeral::Hidden => text.push('.'),
            Numeral::Is(number @ ..16) => text.push(digit(number)),
            Numeral::Is(number) => {
                let fits =
                    |long: &&LongNumber| number <= LARGEST_NUMBER && number < long.offset + (1 << (4 * long.digits));
                let LongNumber { sign, digits, offset } =
                    *LONG_NUMBERS.iter().find(fits).ok_or(format!("the number {number}"))?;
                text += &format!("{sign}{:0digits$x}", number - offset);
            }
        }
    }
    Ok(text)
}

/// Writes what [`Body::counts`] reads.
pub(crate) fn counts(counts: &[Option<usize>]) -> Result<String, String> {
    numerals(&counts.iter().map(|&count| count.into()).collect::<Vec<Numeral>>())
}

/// Writes what [`Body::small_numerals`] reads, or names a number that is too large.
pub fn small_numerals(numerals: &[Numeral]) -> Result<String, String> {
    let mut text = String::new();
    let mut rest = numerals;
    for run in numerals.chunk_by(|_, &next| next == Numeral::Blank) {
        rest = &rest[run.len()..];
        let blanks = run.len() - 1;
        match run[0] {
            Numeral::Blank => text.extend(gap(run.len())),
            Numeral::Hidden => text.extend(['.'].into_iter().chain(gap(blanks))),
            Numeral::Is(number @ ..SMALL_NUMBERS) => {
                // What lies past the board counts as blank.
                let taken = if rest.is_empty() { 2 } else { blanks.min(2) };
                text.push(digit(number + SMALL_NUMBERS * taken));
                text.extend(gap(blanks.saturating_sub(taken)));
            }
            Numeral::Is(number) => return Err(format!("the number {number}")),
        }
    }
    Ok(text)
}

/// Writes what [`Body::packed`] reads.
pub fn packed(values: impl IntoIterator<Item = usize>, base: usize) -> String {
    let values: Vec<usize> = values.into_iter().collect();
    let places = values_per_digit(base) as usize;
    let pack = |group: &[usize]| (0..places).fold(0, |sum, at| sum * base + group.get(at).unwrap_or(&0));
    values.chunks(places).map(|group| digit(pack(group))).collect()
}

/// Writes what [`Body::regions`] reads.
pub fn regions(regions: &Regions) -> String {
    let wall = |[a, b]: [Pos; 2]| usize::from(regions.number(a) != regions.number(b));
    let pairs = regions.size().side_pairs();
    packed(pairs.clone().filter(|[a, b]| a.y == b.y).map(wall), 2)
        + &packed(pairs.filter(|[a, b]| a.x == b.x).map(wall), 2)
}
