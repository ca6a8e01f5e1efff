//! The game IDs of Simon Tatham's Portable Puzzle Collection, `WxH[flags]:description`; links to them; and saved games.

use super::code::{Code, Token};
use super::codec::{Body, Codec};
use super::link;
use crate::genre::{Board, Genre};
use crate::prelude::*;
use percent_encoding::percent_decode_str;
use std::sync::Arc;

/// `a` to `z` for gaps of 1 to 26 places, as most games have them.
pub const GAPS: Token = Token::Gaps("abcdefghijklmnopqrstuvwxyz");

/// Gaps, and a digit for each number.
pub const DIGITS: Code = Code::new(&[GAPS, Token::Digit("0123456789", 0)]);

/// Gaps and decimal numbers, with `_` between two of those.
pub const NUMBERS: Code = Code::new(&[GAPS, Token::Decimal]).separated_by("_");
/// A digit, a small letter or a capital for a number up to 61.
pub const WIDE_DIGIT: Token = Token::Digit("0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", 0);

const SAVED_GAME: &str = "SAVEFILE:";

/// The sides between cells: the upright ones row by row, and then the level ones column by column.
fn sides(size: Size) -> Vec<[Pos; 2]> {
    let mut sides: Vec<[Pos; 2]> = size.side_pairs().collect();
    sides.sort_by_key(|[a, b]| (a.y < b.y).then_some(a.x));
    sides
}

/// The rooms whose walls are the numerals that `read` gives for so many [`sides`].
pub(crate) fn read_rooms(
    size: Size,
    read: impl FnOnce(usize) -> Result<Vec<Numeral>, ReadError>,
) -> Result<Regions, ReadError> {
    let (sides, mut is_wall) = (sides(size), Segments::from_fn(size.centres(), true, |_| false));
    for (&[a, b], numeral) in sides.iter().zip(read(sides.len())?) {
        is_wall[Segment::new(a, b)] = numeral != Numeral::Blank;
    }
    Ok(Regions::joining(size, |a, b| !is_wall.between(a, b)))
}

/// Writes the walls that [`read_rooms`] reads.
pub(crate) fn write_rooms(rooms: &Regions, code: Code) -> Result<String, String> {
    let wall = |[a, b]: [Pos; 2]| (rooms.number(a) != rooms.number(b)).then_some(1).into();
    code.write(&sides(rooms.size()).into_iter().map(wall).collect::<Vec<_>>(), "sides")
}

/// So many open sides, and then a wall.
pub(crate) fn wall_after(gap: usize) -> Vec<Numeral> {
    [vec![Numeral::Blank; gap], vec![Numeral::Is(1)]].concat()
}

/// Each letter of a text, with the digits that follow it.
pub(crate) fn lettered_numbers(text: &str) -> Vec<(char, &str)> {
    let letters = text.char_indices().filter(|&(at, letter)| at == 0 || !letter.is_ascii_digit());
    let digits = |rest: &'_ str| rest.len() - rest.trim_start_matches(|letter: char| letter.is_ascii_digit()).len();
    let after = letters.map(|(at, letter)| (letter, &text[at + letter.len_utf8()..]));
    after.map(|(letter, rest)| (letter, &rest[..digits(rest)])).collect()
}

/// One of the collection's games.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub(crate) name: &'static str,
    /// Its name in a saved game, in small letters and with no spaces.
    title: &'static str,
    flags: &'static str,
    rule_set: &'static str,
    variants: &'static [(char, &'static str)],
    is_square: bool,
}

impl Game {
    /// `name` is that of its web page. `flags` has those that change no rule, with spaces between them and `#` for a
    /// number. Any other is refused, as it may be the only sign of another game's ID.
    pub const fn new(name: &'static str, flags: &'static str) -> Game {
        Game { name, title: name, flags, rule_set: "", variants: &[], is_square: false }
    }

    /// Sets its name in a saved game, in small letters, where that is not its page's.
    pub const fn saved_as(self, title: &'static str) -> Game {
        Game { title, ..self }
    }

    /// Its IDs give the size as one side.
    pub const fn square(self) -> Game {
        Game { is_square: true, ..self }
    }

    /// Sets the flag that selects the genre's rules among the game's, such as `t0` for squares. It is written too.
    pub const fn with(self, rule_set: &'static str) -> Game {
        Game { rule_set, ..self }
    }

    /// Sets the flags of variants that are refused, each with the name for the message.
    pub const fn without(self, variants: &'static [(char, &'static str)]) -> Game {
        Game { variants, ..self }
    }

    fn check_flags(self, line: &Text, mut flags: &str) -> Result<(), ReadError> {
        while let Some(first) = flags.chars().next() {
            if let Some((_, name)) = self.variants.iter().find(|&&(flag, _)| flag == first) {
                return Err(line.error(format_args!("the flag {first} selects {name}, which is not supported")));
            }
            let mut known = self.flags.split_whitespace().chain([self.rule_set]).filter(|flag| !flag.is_empty());
            flags = match known.find_map(|flag| strip_flag(flags, flag)) {
                Some(rest) => rest,
                None if self.rule_set.starts_with(first) => {
                    return Err(line.expected(
                        format_args!("the flag {}, as no other rule set is supported", self.rule_set),
                        flags,
                    ));
                }
                None => {
                    return Err(
                        line.error(format_args!("{} has no flag `{flags}`; is this an ID of another game?", self.name))
                    );
                }
            };
        }
        Ok(())
    }
}

/// What follows `flag`, if the flags begin with it.
fn strip_flag<'a>(flags: &'a str, flag: &str) -> Option<&'a str> {
    let rest = flags.strip_prefix(flag.trim_end_matches('#'))?;
    let after_number = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    (flag.ends_with('#') == (after_number != rest)).then_some(after_number)
}

/// The parameters, the `:` of a description or the `#` of a seed, and the rest.
fn split(id: &str) -> Option<(&str, char, &str)> {
    let (params, rest) = id.split_once([':', '#'])?;
    if !params.starts_with(|c: char| c.is_ascii_digit()) || !params.chars().all(|c| c.is_ascii_alphanumeric()) {
        return None;
    }
    Some((params, id[params.len()..].chars().next()?, rest))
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

pub(crate) fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| match split(line) {
        // A space after the colon marks a title such as "8x8: for beginners".
        Some((_, _, rest)) if !rest.is_empty() && !rest.starts_with(' ') => true,
        _ => line.starts_with(SAVED_GAME) || link::find(line).and_then(link::tatham_parts).is_some(),
    })
}

/// The format `tatham` of a genre.
pub(crate) fn format_of(genre: Arc<Genre>, game: Game, codec: Codec) -> Format {
    let read_board = move |reader: &mut Reader| {
        read(reader, game, |body| {
            let mut board = Board::new(&genre, body.size);
            (codec.read)(body, &mut board).map(|()| board)
        })
    };
    let write = move |board: &Board| {
        let size = if game.is_square { board.size().width.to_string() } else { board.size().to_string() };
        Ok(format!("{size}{}:{}\n", game.rule_set, (codec.write)(board)?))
    };
    Format::of_boards("tatham", begins, read_board, write).one_line().after(codec.prepare)
}

/// Reads an ID, a link to one, or a saved game. `read_body` must take all of its description.
pub(crate) fn read<T>(
    reader: &mut Reader,
    game: Game,
    read_body: impl FnOnce(&mut Body) -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut line = reader.line("a game ID")?;
    if line.starts_with(SAVED_GAME) {
        line = read_saved_game(reader, &line, game)?;
    } else if let Some((found, id)) = link::find(&line).and_then(link::tatham_parts) {
        link::only(&line)?;
        if found != game.name {
            return Err(line.expected(format_args!("a link to {}", game.name), found));
        }
        let id = percent_decode_str(link::without_suffix(id)).decode_utf8_lossy();
        let ends_sentence = line.contains(' ');
        line = Text::new(line.line_number(), if ends_sentence { id.trim_end_matches('.') } else { &id });
    }
    let (params, separator, rest) = split(&line).ok_or_else(|| line.unexpected("a game ID, WxH:description"))?;
    let (size, flags) = params.split_at(size_length(params));
    let size = size.parse().map_err(|what| line.expected(what, size))?;
    if separator == '#' {
        return Err(line.error("this is a random seed, not a puzzle; copy the ID from Game > Specific instead"));
    }
    game.check_flags(&line, flags)?;
    let mut body = Body { line: &line, size, flags, rest };
    let puzzle = read_body(&mut body)?;
    if body.is_at_end() { Ok(puzzle) } else { Err(line.expected("the end of the ID", body.rest)) }
}

/// The key and the value of a line of a saved game, which is `KEY:length:value` with the key padded to 8.
fn field(line: &str) -> Option<(&str, &str)> {
    let (key, rest) = line.split_once(':')?;
    let (length, value) = rest.split_once(':')?;
    (key.len() == 8 && length.parse::<usize>().is_ok()).then_some((key.trim_end(), value))
}

/// The ID in the lines of a saved game after the `first`. The player's moves are passed over.
fn read_saved_game(reader: &mut Reader, first: &Text, game: Game) -> Result<Text, ReadError> {
    let (mut params, mut id) = (None, None);
    while reader.sees(|line| field(line).is_some() && !line.starts_with(SAVED_GAME)) {
        let line = reader.line("a field")?;
        match field(&line) {
            Some(("GAME", name)) if name.replace(' ', "").to_lowercase() != game.title => {
                return Err(line.expected(format_args!("a saved game of {}", game.name), name));
            }
            // The point of a fraction, which only a generator's flag has, may not stand in an ID.
            Some(("CPARAMS", value)) => params = Some(value.replace('.', "")),
            Some(("DESC", value)) => {
                id = params.as_ref().map(|params| Text::new(line.line_number(), &format!("{params}:{value}")))
            }
            _ => {}
        }
    }
    id.ok_or_else(|| first.error("expected a saved game with the lines CPARAMS and DESC"))
}
