//! A kind of puzzle: its name, formats and generator.

use crate::genre::{Board, Genre};
use crate::prelude::*;
use crate::text::{capitalised, join, link, remarks, sizes, with_article};
use crate::workbench::climb;
use std::any::Any;
use std::sync::Arc;

type Read = dyn Fn(&mut Reader) -> Result<Box<dyn Puzzle>, ReadError> + Send + Sync;
type Write = dyn Fn(&dyn Puzzle) -> Result<String, String> + Send + Sync;
type Draw = dyn Fn(&mut Draft) -> Result<Box<dyn Puzzle>, DraftError> + Send + Sync;

/// The most lines that a title may have.
const TITLE_LINES: usize = 20;

/// One way to write a puzzle down.
#[non_exhaustive]
pub struct Format {
    /// Its name, for `--from` and `--to`.
    pub name: &'static str,
    /// Whether a puzzle takes just one line.
    pub is_one_line: bool,
    /// Whether it comes from the layers of a genre alone.
    pub is_derived: bool,
    begins: Box<dyn Fn(&mut Reader) -> bool + Send + Sync>,
    read: Box<Read>,
    write: Box<Write>,
}

impl Format {
    /// `begins` peeks at the next lines, and claims even faulty text that was meant for this format.
    /// `read` takes one puzzle and no line more. `write` ends with a line break, or names what the
    /// format cannot hold.
    pub fn new<P: Puzzle>(
        name: &'static str,
        begins: impl Fn(&mut Reader) -> bool + Send + Sync + 'static,
        read: impl Fn(&mut Reader) -> Result<P, ReadError> + Send + Sync + 'static,
        write: impl Fn(&P) -> Result<String, String> + Send + Sync + 'static,
    ) -> Format {
        Format {
            name,
            is_one_line: false,
            is_derived: false,
            begins: Box::new(begins),
            read: Box::new(move |reader| Ok(Box::new(read(reader)?))),
            write: Box::new(move |puzzle| match (puzzle as &dyn Any).downcast_ref() {
                Some(puzzle) => write(puzzle),
                None => Err("another kind of puzzle".into()),
            }),
        }
    }

    /// Marks a format such as an ID or a URL, which may also be given in place of a file name.
    pub fn one_line(self) -> Format {
        Format { is_one_line: true, ..self }
    }

    /// Writes what `prepare` makes of each board.
    pub(crate) fn after(self, prepare: fn(&Board) -> Board) -> Format {
        let write = move |puzzle: &dyn Puzzle| match Board::of(puzzle) {
            Some(board) => (self.write)(&prepare(board)),
            None => (self.write)(puzzle),
        };
        Format { write: Box::new(write), ..self }
    }

    pub(crate) fn derived(self) -> Format {
        Format { is_derived: true, ..self }
    }

    /// Reads one puzzle.
    pub fn read(&self, reader: &mut Reader) -> Result<Box<dyn Puzzle>, ReadError> {
        (self.read)(reader)
    }

    /// The puzzle's text, or a message that names what the format cannot hold.
    pub fn write(&self, puzzle: &dyn Puzzle) -> Result<String, String> {
        (self.write)(puzzle).map_err(|what| format!("the {} format cannot hold {what}", self.name))
    }
}

/// A kind of puzzle, as the [`Registry`](crate::Registry) lists it.
#[non_exhaustive]
pub struct Kind {
    /// Its name on the command line.
    pub name: &'static str,
    /// What links call it, where that is not its name.
    pub(crate) link_names: Vec<&'static str>,
    /// Its rules in a line.
    pub about: &'static str,
    /// Its name in print.
    pub title: String,
    /// Its rules in print, in whole sentences.
    pub rules: String,
    /// Its formats, in the order in which they are tried.
    pub formats: Vec<Format>,
    /// The files of other programs that it reads and does not write.
    pub(crate) imports: Vec<Format>,
    pub(crate) genre: Option<Arc<Genre>>,
    /// Small puzzles with one answer each, for the conformance test.
    pub examples: Vec<&'static str>,
    /// The generator's own options: the name and the help of each.
    pub options: Vec<(&'static str, &'static str)>,
    /// The size to generate when none is asked for.
    pub size: Size,
    pub(crate) draw: Option<Box<Draw>>,
    /// Whether `draw` climbs, so that one draft does the work of many.
    pub(crate) climbs: bool,
    pub(crate) has_pictures: bool,
}

impl Kind {
    /// A kind with no formats yet.
    pub fn new(name: &'static str, about: &'static str) -> Kind {
        Kind {
            name,
            link_names: Vec::new(),
            about,
            title: capitalised(name),
            rules: about.into(),
            formats: Vec::new(),
            imports: Vec::new(),
            genre: None,
            examples: Vec::new(),
            options: Vec::new(),
            size: Size::square(8),
            draw: None,
            climbs: false,
            has_pictures: false,
        }
    }

    /// Sets its name and its rules for print. Without this, they are made of its `name` and `about`.
    pub fn printed_as(self, title: &str, rules: &str) -> Kind {
        Kind { title: title.into(), rules: rules.into(), ..self }
    }

    /// Adds a format. The derived ones stay last, unless this one takes the place of one by its name.
    pub fn format(mut self, format: Format) -> Kind {
        self.formats.retain(|other| !(other.is_derived && other.name == format.name));
        let at = self.formats.iter().filter(|other| !other.is_derived).count();
        self.formats.insert(at, format);
        self
    }

    /// Adds a name that URLs have for it, so that they need no kind named beside them.
    pub fn linked_as(mut self, name: &'static str) -> Kind {
        self.link_names.push(name);
        self
    }

    /// The names that URLs have for it.
    pub fn link_names(&self) -> impl Iterator<Item = &'static str> {
        let is_new = |&(at, name): &(usize, &&str)| !name.contains('/') && !self.link_names[..at].contains(name);
        self.link_names.iter().enumerate().filter(is_new).map(|(_, name)| *name)
    }

    /// Whether this is its name, or one that URLs have for it.
    pub fn is_called(&self, name: &str) -> bool {
        self.name == name || self.link_names.contains(&name)
    }

    /// Adds a small puzzle that has one answer.
    pub fn example(mut self, text: &'static str) -> Kind {
        self.examples.push(text);
        self
    }

    /// Sets how to draw a random puzzle that has an answer and every clue, and the usual size.
    pub fn generator<P: Puzzle>(self, size: Size, draw: fn(&mut Draft) -> Result<P, DraftError>) -> Kind {
        self.draws(size, false, move |draft| Ok(Box::new(draw(draft)?)))
    }

    /// In place of a [`generator`](Kind::generator), where dropping clues is not enough: sets how to draw a random
    /// sketch, and the usual size. cpz nudges it until it has one answer and the wanted grade.
    pub fn climber<S: Sketch>(self, size: Size, sketch: fn(&mut Draft) -> Result<S, DraftError>) -> Kind {
        self.draws(size, true, move |draft| climb(sketch(draft)?, draft))
    }

    pub(crate) fn draws(
        self,
        size: Size,
        climbs: bool,
        draw: impl Fn(&mut Draft) -> Result<Box<dyn Puzzle>, DraftError> + Send + Sync + 'static,
    ) -> Kind {
        Kind { size, draw: Some(Box::new(draw)), climbs, ..self }
    }

    /// Whether it has a [`generator`](Kind::generator) or a [`climber`](Kind::climber).
    pub fn can_generate(&self) -> bool {
        self.draw.is_some()
    }

    /// Adds an option of `generate`, which the generator reads with [`Draft::option`].
    pub fn option(mut self, name: &'static str, help: &'static str) -> Kind {
        self.options.push((name, help));
        self
    }

    /// The format of this name.
    pub fn format_named(&self, name: &str) -> Option<&Format> {
        self.formats.iter().find(|format| format.name == name)
    }

    /// The puzzle's text in the first format that can hold it. If none can, the last one's message says why.
    pub fn write(&self, puzzle: &dyn Puzzle) -> Result<String, String> {
        let mut refusal = String::from("the puzzle has no format");
        for format in &self.formats {
            match format.write(puzzle) {
                Ok(text) => return Ok(text),
                Err(message) => refusal = message,
            }
        }
        Err(refusal)
    }

    /// The format that the next lines look like.
    pub fn detect(&self, reader: &mut Reader) -> Option<&Format> {
        let format = self.imports.iter().chain(&self.formats).find(|format| (format.begins)(reader))?;
        (!format.is_derived || !self.sees_size_as_title(reader)).then_some(format)
    }

    /// Whether a size comes next, but only as the title of a puzzle in one of the kind's own formats.
    fn sees_size_as_title(&self, reader: &mut Reader) -> bool {
        let Some(size) = reader.peek(0).and_then(|line| line.parse::<Size>().ok()) else { return false };
        let is_more_title = |line: &Text| remarks::is_prose(line) && line.contains(' ') && !line.contains(':');
        let mut title = Vec::from_iter(reader.line("a title"));
        while title.len() < TITLE_LINES && reader.sees(is_more_title) && !self.sees_own_format(reader) {
            title.extend(reader.line("a title"));
        }
        // A row of rooms may be all digits.
        let has_rooms = self.genre.iter().flat_map(|genre| &genre.layers).any(|layer| layer.is_of_rooms());
        let is_of_grid =
            |line: &Text| sizes::has_label(line) || (has_rooms && line.is_numeric() && line.len() == size.width);
        let is_title = !reader.sees(is_of_grid) && self.sees_own_format(reader);
        title.into_iter().rev().for_each(|line| reader.put_back(line));
        is_title
    }

    /// Whether the next lines are one of the files of other programs that it looks for first.
    pub(crate) fn sees_import(&self, reader: &mut Reader) -> bool {
        self.imports.iter().any(|format| (format.begins)(reader))
    }

    fn sees_own_format(&self, reader: &mut Reader) -> bool {
        self.formats.iter().any(|format| !format.is_derived && (format.begins)(reader))
    }

    /// Reads the next puzzle, in the format `from` or else the one that it looks like.
    /// Comments, rules and a title before it are passed over.
    pub fn read<'a>(
        &'a self,
        reader: &mut Reader,
        from: Option<&'a Format>,
    ) -> Result<(Box<dyn Puzzle>, &'a Format), ReadError> {
        reader.begin_puzzle();
        let format = self.find_start(reader, from)?;
        Ok((format.read(reader)?, format))
    }

    /// Passes over the comments and rules that begin no puzzle.
    pub fn skip_remarks(&self, reader: &mut Reader) {
        while reader.sees(|line| remarks::is_comment(line) || remarks::is_rule(line)) && self.detect(reader).is_none() {
            reader.skip();
        }
    }

    /// Passes over what stands before a puzzle, and picks the format to read.
    pub(crate) fn find_start<'a>(
        &'a self,
        reader: &mut Reader,
        from: Option<&'a Format>,
    ) -> Result<&'a Format, ReadError> {
        let mut title: Vec<Text> = Vec::new();
        loop {
            self.skip_remarks(reader);
            if let Some(detected) = self.detect(reader) {
                return Ok(from.unwrap_or(detected));
            }
            match reader.peek(0) {
                Some(line) if continues_title(&title, line) => title.push(reader.line("a title")?),
                _ => break,
            }
        }
        if let Some(named) = from {
            title.into_iter().rev().for_each(|line| reader.put_back(line));
            return Ok(named);
        }
        // The first line is at fault, unless it is prose over a damaged puzzle.
        let sees_damaged_puzzle = reader.sees(|line| remarks::may_be_puzzle(line));
        let line = match title.into_iter().next() {
            Some(first) if !(sees_damaged_puzzle && remarks::is_prose(&first)) => first,
            _ => reader.line("a puzzle")?,
        };
        if let Some(name) = link::puzzle_name(&line).filter(|name| !self.is_called(name)) {
            return Err(line.expected(format_args!("the URL of {} puzzle", with_article(self.name)), name));
        }
        let names = join(self.formats.iter().map(|format| format.name), ", ");
        Err(line.unexpected(format_args!("the start of {} puzzle ({names})", with_article(self.name))))
    }

    /// Reads a text that holds exactly one puzzle.
    pub fn parse(&self, text: &str) -> Result<Box<dyn Puzzle>, ReadError> {
        let mut reader = Reader::new(text.as_bytes());
        let (puzzle, _) = self.read(&mut reader, None)?;
        reader.end("the end of the puzzle")?;
        Ok(puzzle)
    }
}

/// Only one line of a title may be other than prose, so that the rows of an unreadable board do not pass for one.
fn continues_title(title: &[Text], line: &str) -> bool {
    let is_all_prose = title.iter().all(|line| remarks::is_prose(line));
    title.len() < TITLE_LINES
        && (is_all_prose || remarks::is_prose(line))
        && !remarks::may_be_puzzle(line)
        && (link::puzzle_name(line).is_none()
            || link::sudoku_link(line).is_some_and(|url| link::packed_part(url).is_none()))
}
