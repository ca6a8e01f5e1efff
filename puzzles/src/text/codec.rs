//! Codecs: the parts of a URL or an ID, each of which reads and writes some clues of a board.

use super::code::Code;
use crate::genre::{Board, Content, Layer, Value};
use crate::prelude::*;

/// The part of a URL or an ID that is still to be read.
#[non_exhaustive]
pub struct Body<'a> {
    /// The whole line, to make errors with.
    pub line: &'a Text,
    /// The board's size.
    pub size: Size,
    /// What follows the size in an ID.
    pub(crate) flags: &'a str,
    pub(crate) rest: &'a str,
}

impl<'a> Body<'a> {
    /// Whether nothing is left but separators.
    pub fn is_at_end(&self) -> bool {
        self.rest.trim_end_matches(['/', ',']).is_empty()
    }

    /// Everything before the next `end`, which is left to be read.
    pub fn up_to(&mut self, end: char) -> &'a str {
        let (text, rest) = self.rest.split_at(self.rest.find(end).unwrap_or(self.rest.len()));
        self.rest = rest;
        text
    }

    /// Everything up to the next `/`.
    pub fn field(&mut self) -> &'a str {
        let (field, rest) = self.rest.split_once('/').unwrap_or((self.rest, ""));
        self.rest = rest;
        field
    }
}

type Read = dyn Fn(&mut Body, &mut Board) -> Result<(), ReadError> + Send + Sync;
type Write = dyn Fn(&Board) -> Result<String, String> + Send + Sync;

/// A part of a URL or an ID, which is both read and written. An array of codecs is one after the other.
pub struct Codec {
    pub(crate) read: Box<Read>,
    pub(crate) write: Box<Write>,
    pub(crate) prepare: fn(&Board) -> Board,
}

impl Codec {
    /// A codec by hand. `write` names what it cannot hold.
    pub fn new(
        read: impl Fn(&mut Body, &mut Board) -> Result<(), ReadError> + Send + Sync + 'static,
        write: impl Fn(&Board) -> Result<String, String> + Send + Sync + 'static,
    ) -> Codec {
        Codec { read: Box::new(read), write: Box::new(write), prepare: Board::clone }
    }

    /// A numeral for each of a layer's [sites](Board::sites).
    pub fn layer(layer: Layer, code: Code) -> Codec {
        let get = move |board: &Board, place| layer.numeral(board.get(layer, place));
        let set = move |board: &mut Board, place, numeral| board.put_numeral(layer, place, numeral);
        // A sign is refused by its name, as its number means nothing to a person.
        Codec::mapped(layer.name, code, move |board| board.sites(layer), get, set).unless(move |board| {
            let is_foreign =
                |value| matches!(value, &Value::Sign(_)) && code.write(&[layer.numeral(Some(value))], "").is_err();
            let (place, value) = board.clues(layer).find(|&(_, value)| is_foreign(value))?;
            Some(format!("{} that is given, as at {place}", layer.mark(value)?.name()))
        })
    }

    /// A numeral for each of some sites, of any layers. `what` is a plural that names them.
    pub fn sites(
        what: &'static str,
        code: Code,
        sites: impl Fn(&Board) -> Vec<(Layer, Place)> + Copy + Send + Sync + 'static,
    ) -> Codec {
        let get = |board: &Board, (layer, place): (Layer, Place)| layer.numeral(board.get(layer, place));
        Codec::mapped(what, code, sites, get, |board, (layer, place), numeral| board.put_numeral(layer, place, numeral))
    }

    /// A numeral for each of any `places`, which `get` finds on a board and `set` puts there.
    pub fn mapped<P: 'static>(
        what: &'static str,
        code: Code,
        places: impl Fn(&Board) -> Vec<P> + Copy + Send + Sync + 'static,
        get: impl Fn(&Board, P) -> Numeral + Send + Sync + 'static,
        set: impl Fn(&mut Board, P, Numeral) -> Result<(), String> + Send + Sync + 'static,
    ) -> Codec {
        let read = move |body: &mut Body, board: &mut Board| {
            let places = places(board);
            let numerals = code.read(body, places.len(), what)?;
            let outcome = places.into_iter().zip(numerals).try_for_each(|(place, numeral)| set(board, place, numeral));
            outcome.map_err(|message| body.line.error(message))
        };
        Codec::new(read, move |board| {
            code.write(&places(board).into_iter().map(|place| get(board, place)).collect::<Vec<_>>(), what)
        })
    }

    /// Just this text, with any spaces around it.
    pub fn text(text: &'static str) -> Codec {
        let read = move |body: &mut Body, _: &mut Board| {
            let rest = body.rest.trim_start().strip_prefix(text);
            body.rest = rest.ok_or_else(|| body.line.expected(format_args!("`{text}`"), body.rest))?.trim_start();
            Ok(())
        };
        Codec::new(read, move |_| Ok(text.into()))
    }

    /// The same at the end of a URL or an ID, where it is left out if the layer has no clues.
    pub fn if_any(self, layer: Layer) -> Codec {
        Codec::new(
            move |body, board| if body.is_at_end() { Ok(()) } else { (self.read)(body, board) },
            move |board| if board.clues(layer).next().is_none() { Ok(String::new()) } else { (self.write)(board) },
        )
    }

    /// The end of a URL, where another program may go on with clues that are not supported. `what` names them.
    pub fn without(what: &'static str) -> Codec {
        let read = move |body: &mut Body, _: &mut Board| {
            if body.rest.starts_with(char::is_alphanumeric) {
                return Err(body
                    .line
                    .expected(format_args!("the end of the URL ({what} are not supported)"), body.rest));
            }
            Ok(())
        };
        Codec::new(read, |_| Ok(String::new()))
    }

    /// The same for a whole URL or ID, which then writes the board that `prepare` makes: the same puzzle, in a form that it
    /// can hold.
    pub(crate) fn after(self, prepare: fn(&Board) -> Board) -> Codec {
        Codec { prepare, ..self }
    }

    /// The same, but only for the boards of which `refusal` names nothing that the format cannot hold.
    pub fn unless(self, refusal: impl Fn(&Board) -> Option<String> + Send + Sync + 'static) -> Codec {
        Codec { write: Box::new(move |board| refusal(board).map_or_else(|| (self.write)(board), Err)), ..self }
    }
}

impl<const N: usize> From<[Codec; N]> for Codec {
    fn from(parts: [Codec; N]) -> Codec {
        let (reads, writes): (Vec<_>, Vec<_>) = parts.into_iter().map(|part| (part.read, part.write)).unzip();
        Codec::new(
            move |body, board| reads.iter().try_for_each(|read| read(body, board)),
            move |board| writes.iter().map(|write| write(board)).collect(),
        )
    }
}

impl Board {
    /// Puts what a format's numeral stands for at a site of a layer, or says why it cannot be there.
    #[inline]
    pub(crate) fn put_numeral(
        &mut self,
        layer: Layer,
        place: impl Into<Place>,
        numeral: Numeral,
    ) -> Result<(), String> {
        let place = place.into();
        let found = || numeral.number().map_or("a question mark".into(), |number| format!("the value {number}"));
        match layer.value(numeral) {
            Some(Some(value)) => self.put(layer, place, value),
            Some(None) => {}
            None => {
                return Err(format!(
                    "found {} at {place}, which is none of the {} that are supported",
                    found(),
                    layer.name
                ));
            }
        }
        Ok(())
    }

    /// Sets the rooms that some walls make, and refuses a wall that lies inside one.
    pub(super) fn set_strict_walls(&mut self, layer: Layer, is_wall: &Segments<bool>) -> Result<(), String> {
        let rooms = Regions::joining(self.size(), |a, b| !is_wall.between(a, b));
        self.set_rooms(layer, &rooms);
        match self.size().side_pairs().find(|&[a, b]| is_wall.between(a, b) && rooms.number(a) == rooms.number(b)) {
            Some([a, b]) => Err(format!("the wall between {a} and {b} lies inside a room, which is not supported")),
            None => Ok(()),
        }
    }

    /// For [`Codec::unless`]: names a number of a layer that is not from 1 to `largest`, if there is one.
    pub(crate) fn number_past(&self, layer: Layer, largest: usize) -> Option<String> {
        let (_, number) = self.numbers(layer).find(|(_, number)| !(1..=largest).contains(number))?;
        Some(format!("the number {number}"))
    }

    /// Names a clue that `other` does not have the same, if there is one.
    fn difference(&self, other: &Board) -> Option<String> {
        self.layers().iter().filter(|layer| !matches!(layer.content, Content::Text)).find_map(|&layer| {
            if layer.is_of_rooms() {
                return (self.rooms(layer) != other.rooms(layer)).then(|| format!("these {}", layer.name));
            }
            let pairs = self.clues(layer).map(Some).chain([None]).zip(other.clues(layer).map(Some).chain([None]));
            // Paths may be numbered anew.
            let is_same =
                |(place, value), (at, read)| value == read && (place == at || matches!(place, Place::Path(_)));
            let (mine, theirs) = pairs.into_iter().find(|&(mine, theirs)| match (mine, theirs) {
                (Some(mine), Some(theirs)) => !is_same(mine, theirs),
                _ => mine != theirs,
            })?;
            let place = mine.into_iter().chain(theirs).map(|(place, _)| place).min()?;
            let value = self.get(layer, place).map_or("a blank".into(), |value| format!("`{}`", layer.spell(value)));
            Some(format!("{value} at {place}, among the {}", layer.name))
        })
    }
}

impl Format {
    /// A format of a genre's boards. What it reads is validated, and what it writes is read back, so that it loses no
    /// clue in silence.
    pub(crate) fn of_boards(
        name: &'static str,
        begins: impl Fn(&mut Reader) -> bool + Send + Sync + 'static,
        read: impl Fn(&mut Reader) -> Result<Board, ReadError> + Send + Sync + 'static,
        write: impl Fn(&Board) -> Result<String, String> + Send + Sync + 'static,
    ) -> Format {
        let read = std::sync::Arc::new(move |reader: &mut Reader| {
            let line = reader.next_line_number();
            let board = read(reader)?;
            board.validate().map_err(|message| ReadError { line, message })?;
            Ok::<_, ReadError>(board)
        });
        let read_back = read.clone();
        let write = move |board: &Board| {
            let text = write(board)?;
            let same = read_back(&mut Reader::new(text.as_bytes()))
                .map_err(|error| format!("this puzzle: {}", error.message))?;
            let names = |board: &Board| board.layers().iter().map(|layer| layer.name).collect::<Vec<_>>();
            if names(board) != names(&same) {
                return Err("another kind of puzzle".into());
            }
            board.difference(&same).map_or(Ok(text), Err)
        };
        Format::new(name, begins, move |reader| read(reader), write)
    }
}
