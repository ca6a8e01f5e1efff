//! A booklet to print: the puzzles by kind, each kind under its rules, and the answers at the back.

use super::figure::{Figure, Frame, INK};
use super::font::text_width;
use super::pdf;
use super::print::{CELL, Extent, PADDING};
use crate::text::join;
use crate::{Grade, Kind, Picture};

// Lengths and font sizes, in millimetres.
const MARGIN: f64 = 15.0;
const FOOTER: f64 = 6.0;
const TITLE_FONT: f64 = 9.0;
const HEADING_FONT: f64 = 6.0;
const TEXT_FONT: f64 = 3.5;
const CREDIT_FONT: f64 = 3.0;
const LINE_SPACING: f64 = 1.4;
const GAP: f64 = 4.0;

/// How boards are laid out. A board takes as many columns as it needs for its smallest cells.
struct Layout {
    columns: usize,
    smallest_cell: f64,
    largest_cell: f64,
    title_font: f64,
    /// The room between two boards, so that they do not read as one.
    gutter: f64,
}

const PUZZLES: Layout = Layout { columns: 2, smallest_cell: 6.0, largest_cell: 9.0, title_font: 3.8, gutter: 12.0 };
const ANSWERS: Layout = Layout { columns: 4, smallest_cell: 2.8, largest_cell: 4.5, title_font: 2.8, gutter: 6.0 };

/// A size of paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    /// Each size with its name.
    pub const NAMED: &[(&str, Paper)] = &[("a4", Paper::A4), ("letter", Paper::Letter)];

    fn extent(self) -> Extent {
        match self {
            Paper::A4 => Extent { width: 210.0, height: 297.0 },
            Paper::Letter => Extent { width: 215.9, height: 279.4 },
        }
    }
}

/// Puzzles of any kinds, to be printed together.
#[derive(Default)]
pub struct Booklet<'a> {
    /// It heads the first page, unless it is empty.
    pub title: String,
    /// Whether to print with black ink only. Colours then become black, or tints of it.
    pub is_black: bool,
    chapters: Vec<(&'a Kind, Vec<Entry>)>,
}

/// What is printed under a puzzle's name. An empty part is left out.
#[derive(Clone, Debug, Default)]
pub struct Credit {
    /// Such as "by the editors".
    pub byline: String,
    /// In any form.
    pub date: String,
}

/// A picture, with its name and perhaps a line under that.
struct Titled<'a> {
    name: String,
    credit: String,
    picture: &'a Picture,
}

struct Entry {
    grade: Grade,
    credit: Credit,
    puzzle: Picture,
    answer: Picture,
}

impl<'a> Booklet<'a> {
    /// Adds a puzzle, after the others of its kind.
    pub fn add(&mut self, kind: &'a Kind, grade: Grade, puzzle: Picture, answer: Picture) {
        self.add_credited(kind, grade, Credit::default(), puzzle, answer);
    }

    /// As [`add`](Booklet::add), with a byline and a date.
    pub fn add_credited(&mut self, kind: &'a Kind, grade: Grade, credit: Credit, puzzle: Picture, mut answer: Picture) {
        answer.key.clear();
        answer.caption.clear();
        let entry = Entry { grade, credit, puzzle, answer };
        match self.chapters.iter_mut().find(|(known, _)| known.name == kind.name) {
            Some((_, entries)) => entries.push(entry),
            None => self.chapters.push((kind, vec![entry])),
        }
    }

    /// The booklet as a PDF file. Its font has the Latin, Greek and Cyrillic letters, and many signs. A character
    /// that it lacks, in a picture, a title or the rules, is an error, whose message names it.
    pub fn pdf(&self, paper: Paper) -> Result<Vec<u8>, String> {
        let mut pages = Pages {
            paper: paper.extent(),
            done: Vec::new(),
            current: Vec::new(),
            above: Block::default(),
            top: MARGIN,
        };
        let mut answers = Vec::new();
        for line in wrap(&self.title, pages.body().width, TITLE_FONT, true) {
            pages.above.write(&line, TITLE_FONT, true);
        }
        for (kind, entries) in &self.chapters {
            let mut puzzles = Vec::new();
            for entry in entries {
                let name = format!("{}. {}", answers.len() + 1, kind.title);
                let Credit { byline, date } = &entry.credit;
                let credit = join([byline, date].into_iter().filter(|part| !part.is_empty()), " · ");
                puzzles.push(Titled {
                    name: format!("{name}, {}", entry.grade.name()),
                    credit,
                    picture: &entry.puzzle,
                });
                answers.push(Titled { name, credit: String::new(), picture: &entry.answer });
            }
            pages.section(&kind.title, &rules(kind, entries), &puzzles, &PUZZLES);
        }
        pages.turn();
        pages.section("Answers", "", &answers, &ANSWERS);
        pages.turn();
        pdf::document(&self.title, pages.paper, self.is_black, &pages.done)
    }
}

/// The rules of a kind, and then those that only some of its puzzles have.
fn rules(kind: &Kind, entries: &[Entry]) -> String {
    let mut further: Vec<String> = Vec::new();
    for rule in entries.iter().flat_map(|entry| entry.puzzle.own_rules()) {
        if !further.contains(&rule) {
            further.push(rule);
        }
    }
    if further.is_empty() {
        return kind.rules.clone();
    }
    format!("{} The rest holds only for the puzzles that show or name it. {}", kind.rules, further.join(" "))
}

/// Figures that stay together on a page. They hang from `y = 0`.
#[derive(Default)]
struct Block {
    figures: Vec<Figure>,
    height: f64,
}

impl Block {
    fn append(&mut self, other: Block) {
        self.figures
            .push(Figure::Group { frame: Frame { x: 0.0, y: self.height, scale: 1.0 }, figures: other.figures });
        self.height += other.height;
    }

    /// Adds a line of text, flush left.
    fn write(&mut self, text: &str, size: f64, is_bold: bool) {
        let x = text_width(text, size, is_bold) / 2.0;
        self.figures.push(Figure::Text {
            text: text.into(),
            x,
            baseline: self.height + size,
            size,
            paint: INK,
            is_bold,
        });
        self.height += LINE_SPACING * size;
    }
}

struct Pages {
    paper: Extent,
    done: Vec<Vec<Figure>>,
    current: Vec<Figure>,
    /// What goes above the next heading.
    above: Block,
    /// Where the next block goes.
    top: f64,
}

impl Pages {
    fn body(&self) -> Extent {
        Extent { width: self.paper.width - 2.0 * MARGIN, height: self.paper.height - 2.0 * MARGIN - FOOTER }
    }

    fn turn(&mut self) {
        if !self.current.is_empty() {
            let number = (self.done.len() + 1).to_string();
            self.current.push(Figure::text(
                &number,
                self.paper.width / 2.0,
                self.paper.height - MARGIN,
                TEXT_FONT,
                INK,
            ));
            self.done.push(std::mem::take(&mut self.current));
        }
        self.top = MARGIN;
    }

    fn place(&mut self, block: Block) {
        if self.top + block.height > MARGIN + self.body().height {
            self.turn();
        }
        self.current
            .push(Figure::Group { frame: Frame { x: MARGIN, y: self.top, scale: 1.0 }, figures: block.figures });
        self.top += block.height;
    }

    /// A heading and a paragraph, which stay with the first row of the titled boards.
    fn section(&mut self, heading: &str, text: &str, boards: &[Titled], layout: &Layout) {
        let mut block = std::mem::take(&mut self.above);
        block.write(heading, HEADING_FONT, true);
        for line in wrap(text, self.body().width, TEXT_FONT, false) {
            block.write(&line, TEXT_FONT, false);
        }
        block.height += GAP;
        let mut rest = boards;
        while !rest.is_empty() {
            let room = Extent { height: self.body().height - block.height, ..self.body() };
            let (row, count) = layout.row(rest, room);
            block.append(row);
            self.place(std::mem::take(&mut block));
            rest = &rest[count..];
        }
    }
}

impl Layout {
    /// As many of the first boards as fit side by side, and their number.
    fn row(&self, boards: &[Titled], room: Extent) -> (Block, usize) {
        // A column has half a gutter on each side.
        let column_width = (room.width + self.gutter) / self.columns as f64;
        let mut row = Block::default();
        let (mut used, mut count) = (0, 0);
        for Titled { name, credit, picture } in boards {
            let title_height = LINE_SPACING * (self.title_font + if credit.is_empty() { 0.0 } else { CREDIT_FONT });
            let extent = picture.extent("");
            let needed = ((extent.width * self.smallest_cell / CELL + self.gutter) / column_width).ceil() as usize;
            let columns = needed.clamp(1, self.columns);
            if used + columns > self.columns {
                break;
            }
            let width = column_width * columns as f64 - self.gutter;
            let fitting = (width / extent.width).min((room.height - title_height - self.gutter) / extent.height);
            let scale = fitting.min(self.largest_cell / CELL);
            let middle = column_width * used as f64 + width / 2.0;
            row.figures.push(Figure::text(name, middle, self.title_font / 2.0, self.title_font, INK).bold());
            if !credit.is_empty() {
                let size = CREDIT_FONT * (width / text_width(credit, CREDIT_FONT, false)).min(1.0);
                row.figures.push(Figure::text(credit, middle, title_height - CREDIT_FONT, size, INK));
            }
            // Half of the picture's own padding will do under its title.
            let frame =
                Frame { x: middle - scale * extent.width / 2.0, y: title_height - scale * PADDING / 2.0, scale };
            row.figures.push(Figure::Group { frame, figures: vec![picture.figure("")] });
            row.height = row.height.max(frame.y + scale * extent.height + self.gutter / 2.0);
            (used, count) = (used + columns, count + 1);
        }
        (row, count)
    }
}

/// Breaks a paragraph into lines of at most this width.
fn wrap(text: &str, width: f64, size: f64, is_bold: bool) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}"), size, is_bold) <= width => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines
}
