//! puzz.link URLs: `https://puzz.link/p?name/W/H/body`.
//!
//! A body is one or more runs of digits. The source of puzz.link, pzprjs, has each puzzle's runs in `src/variety`.
//!
//! | here | there | a run of |
//! |---|---|---|
//! | [`NUMBERS`] | `decodeNumber16` | numbers up to 12,287, question marks and gaps |
//! | [`SMALL_NUMBERS`] | `decode4Cell` | numbers up to 4, question marks and gaps |
//! | [`CIRCLES`] | `decodeCircle` | nothing, a first sign or a second |
//! | [`FLAGS`] | `decodeIce`, `decodeBinary` | nothing, or one sign |
//! | [`arrows`] | `decodeArrowNumber16` | numbers with arrows, question marks and gaps |
//! | [`walls`] | `decodeBorder` | walls between cells |

use super::code::{Code, Token};
pub use super::codec::Body;
use super::codec::Codec;
use super::link;
use crate::genre::{Board, Genre, Layer, Value};
use crate::prelude::*;
use std::sync::Arc;

/// The digits up to base 36.
pub const DIGITS: &str = "0123456789abcdefghijklmnopqrstuvwxyz";
const HEX: &str = "0123456789abcdef";
const GAPS: Token = Token::Gaps("ghijklmnopqrstuvwxyz");
const HIDDEN: Token = Token::Word(".", Numeral::Hidden);

/// The largest number that [`NUMBERS`] can hold.
pub const LARGEST_NUMBER: usize = 12_287;

/// A hexadecimal digit, or a sign and several; `.` for a hidden number; `g` to `z` for gaps.
pub const NUMBERS: Code = Code::new(&[
    GAPS,
    HIDDEN,
    Token::Digit(HEX, 0),
    Token::Digits("-", HEX, 2, 0),
    Token::Digits("+", HEX, 3, 0),
    Token::Digits("=", HEX, 3, 4096),
    Token::Digits("@", HEX, 3, 8192),
    Token::Digits("%", HEX, 3, 8192),
])
.cut();

/// A digit for a number up to 4 with up to two blanks after it; `.` for a hidden number; `g` to `z` for gaps.
pub const SMALL_NUMBERS: Code = Code::new(&[
    GAPS,
    HIDDEN,
    Token::Letter("0123456789abcde", "", |digit| {
        [vec![Numeral::Is(digit % 5)], vec![Numeral::Blank; digit / 5]].concat()
    }),
])
.padded();

/// Three places to a digit, each a blank, a 1 or a 2.
pub const CIRCLES: Code = Code::new(&[Token::Letter(DIGITS.split_at(27).0, "", |digit| unpack(digit, 3))]).padded();

/// Five places to a digit, each a blank or a 1.
pub const FLAGS: Code = Code::new(&[Token::Letter(DIGITS.split_at(32).0, "", |digit| unpack(digit, 2))]).padded();

/// The values below `base` that are packed into a digit, which stays below 32. A 0 is a blank.
fn unpack(digit: usize, base: usize) -> Vec<Numeral> {
    let values = (0..32usize.ilog(base)).rev().map(|place| digit / base.pow(place) % base);
    values.map(|value| (value > 0).then_some(value).into()).collect()
}

/// The number of a layer on the whole board, and a `/` after it.
pub fn number(layer: Layer) -> Codec {
    Codec::from([Codec::layer(layer, Code::new(&[Token::Decimal])), Codec::text("/")])
}

/// The directions of arrows, from 1. A 0 is no arrow.
const DIRECTIONS: [Edge; 4] = [Edge::Top, Edge::Bottom, Edge::Left, Edge::Right];
/// A direction is this many numerals of [`ARROWS`].
const PER_DIRECTION: usize = 256;

/// A direction and a digit, or the direction plus 5 and two digits; `a` to `z` for gaps.
const ARROWS: Code = Code::new(&[
    Token::Gaps(DIGITS.split_at(10).1),
    Token::Letter("01234", ".", |_| vec![Numeral::Hidden]),
    Token::Word("+", Numeral::Hidden),
    Token::Digits("0", HEX, 1, 0),
    Token::Digits("1", HEX, 1, PER_DIRECTION),
    Token::Digits("2", HEX, 1, 2 * PER_DIRECTION),
    Token::Digits("3", HEX, 1, 3 * PER_DIRECTION),
    Token::Digits("4", HEX, 1, 4 * PER_DIRECTION),
    Token::Digits("6", HEX, 2, PER_DIRECTION),
    Token::Digits("7", HEX, 2, 2 * PER_DIRECTION),
    Token::Digits("8", HEX, 2, 3 * PER_DIRECTION),
    Token::Digits("9", HEX, 2, 4 * PER_DIRECTION),
]);

/// Puts a number with the arrow of a direction in a cell.
pub(super) fn put_arrow(
    board: &mut Board,
    layer: Layer,
    pos: Pos,
    direction: usize,
    number: usize,
) -> Result<(), String> {
    let towards = DIRECTIONS.get(direction.wrapping_sub(1)).ok_or(format!("the number at {pos} has no arrow"))?;
    board.set(layer, pos, Value::Arrow(number, *towards)).map_err(|failure| failure.to_string())
}

/// The clues of a layer of [arrows](Layer::arrows). The arrow of a hidden number says nothing, and is not kept.
pub fn arrows(layer: Layer) -> Codec {
    let get = move |board: &Board, pos| match board.get(layer, pos) {
        Some(&Value::Arrow(number, towards)) => {
            DIRECTIONS.iter().position(|&edge| edge == towards).map(|at| (at + 1) * PER_DIRECTION + number).into()
        }
        other => layer.numeral(other),
    };
    let set = move |board: &mut Board, pos, numeral| match numeral {
        Numeral::Is(both) => put_arrow(board, layer, pos, both / PER_DIRECTION, both % PER_DIRECTION),
        _ => board.put_numeral(layer, pos, numeral),
    };
    Codec::mapped(layer.name, ARROWS, |board| board.size().cells().collect(), get, set)
}

/// As [`walls`], where a wall inside a room would count too. It refuses one.
pub fn strict_walls(rooms: Layer) -> Codec {
    let read = move |body: &mut Body, board: &mut Board| {
        let is_wall = body.walls()?;
        board.set_strict_walls(rooms, &is_wall).map_err(|message| body.line.error(message))
    };
    Codec::new(read, move |board| write_walls(&board.rooms(rooms)))
}

/// The walls of rooms, and then a number for each cell. Holes in the board, which may follow, are refused.
pub fn givens_in_rooms(rooms: Layer, givens: Layer) -> Codec {
    Codec::from([walls(rooms), Codec::layer(givens, NUMBERS), Codec::without("holes in the board")])
}

/// The walls around the rooms of a layer.
pub fn walls(rooms: Layer) -> Codec {
    let read = move |body: &mut Body, board: &mut Board| {
        let is_wall = body.walls()?;
        board.set_rooms(rooms, &Regions::joining(body.size, |a, b| !is_wall[Segment::new(a, b)]));
        Ok(())
    };
    Codec::new(read, move |board| write_walls(&board.rooms(rooms)))
}

/// The upright sides between cells, and the level ones. Each sort is a run of its own.
fn sides(size: Size) -> [Vec<[Pos; 2]>; 2] {
    size.side_pairs().partition(|[a, b]| a.y == b.y).into()
}

/// Writes what [`Body::walls`] reads.
pub(crate) fn write_walls(rooms: &Regions) -> Result<String, String> {
    let flag = |&[a, b]: &[Pos; 2]| (rooms.number(a) != rooms.number(b)).then_some(1).into();
    sides(rooms.size()).iter().map(|pairs| FLAGS.write(&pairs.iter().map(flag).collect::<Vec<_>>(), "walls")).collect()
}

impl Body<'_> {
    /// Whether a wall stands between each two cells.
    pub(crate) fn walls(&mut self) -> Result<Segments<bool>, ReadError> {
        let mut is_wall = Segments::from_fn(self.size.centres(), true, |_| false);
        for pairs in sides(self.size) {
            for (flag, &[a, b]) in FLAGS.read(self, pairs.len(), "walls")?.into_iter().zip(&pairs) {
                is_wall[Segment::new(a, b)] = flag != Numeral::Blank;
            }
        }
        Ok(is_wall)
    }

    /// For a puzzle by hand: a value for each cell, in [`FLAGS`] if `base` is 2 and else in [`CIRCLES`].
    pub fn packed(&mut self, base: usize) -> Result<Grid<usize>, ReadError> {
        let numerals = if base == 2 { FLAGS } else { CIRCLES }.read(self, self.size.area(), "cells")?;
        Ok(Grid::from_cells(self.size, numerals).map(|numeral| numeral.number().unwrap_or(0)))
    }
}

/// Writes what [`Body::packed`] reads.
pub fn packed(values: impl IntoIterator<Item = usize>, base: usize) -> String {
    let numerals: Vec<Numeral> =
        values.into_iter().map(|value| (value % base > 0).then_some(value % base).into()).collect();
    if base == 2 { FLAGS } else { CIRCLES }.write(&numerals, "cells").expect("the base is 2 or 3")
}

fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| link::find(line).and_then(link::puzzlink_query).is_some())
}

/// The format `puzzlink`, for a puzzle by hand.
pub fn format<P: Puzzle>(
    read: fn(&mut Reader) -> Result<P, ReadError>,
    write: fn(&P) -> Result<String, String>,
) -> Format {
    Format::new("puzzlink", begins, read, write).one_line()
}

/// The format `puzzlink` of a genre.
pub(crate) fn format_of(genre: Arc<Genre>, names: &'static [&'static str], codec: Codec) -> Format {
    let read_board = move |reader: &mut Reader| {
        read(reader, names, |body| {
            let mut board = Board::new(&genre, body.size);
            (codec.read)(body, &mut board).map(|()| board)
        })
    };
    let write = move |board: &Board| Ok(url(names[0], board.size(), &(codec.write)(board)?));
    Format::of_boards("puzzlink", begins, read_board, write).one_line().after(codec.prepare)
}

/// Reads the URL of a puzzle that has one of these `names`. `read_body` must take all of its body.
/// A flag is refused, unless a name such as `yajilin/b` says that it changes no rule.
pub fn read<T>(
    reader: &mut Reader,
    names: &[&str],
    read_body: impl FnOnce(&mut Body) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let line = reader.line("a URL")?;
    let url = link::only(&line)?;
    let rest = link::puzzlink_query(url).ok_or_else(|| line.unexpected("a puzz.link URL"))?;
    let mut body = Body { line: &line, size: Size::square(0), flags: "", rest: link::without_suffix(rest) };
    if body.field().starts_with("v:") {
        return Err(line.error(link::VARIANT));
    }
    let name = link::puzzle_name(url).unwrap_or_default();
    link::expect_name(&line, names, name)?;
    let mut width = body.field();
    if names.iter().any(|known| known.split_once('/') == Some((name, width))) {
        width = body.field();
    }
    if width.starts_with(char::is_alphabetic) {
        return Err(line.expected("the width (a flag here selects another rule set, which is not supported)", width));
    }
    body.size.width = line.number(width, 1..=Size::LIMIT, "the width")?;
    body.size.height = line.number(body.field(), 1..=Size::LIMIT, "the height")?;
    let puzzle = read_body(&mut body)?;
    // A full stop is a hidden number, unless it is left over at the end of a sentence.
    let ends_sentence = body.rest == "." && url.len() < line.len();
    if body.is_at_end() || ends_sentence { Ok(puzzle) } else { Err(line.expected("the end of the URL", body.rest)) }
}

/// A URL, with its line break.
pub fn url(name: &str, size: Size, body: &str) -> String {
    format!("https://puzz.link/p?{name}/{}/{}/{body}\n", size.width, size.height)
}
