//! A picture in box-drawing characters.

use super::glyph::Ground;
use super::marks::Mark;
use super::{Colour, Edge, Glyph, Picture, Stroke};
use crate::{Line, Place, Pos, Segment};
use anstyle::{AnsiColor, Style};

/// The least width of a cell, in characters. Any width is odd, so that a cell has a middle.
const NARROWEST_CELL: usize = 3;

impl Picture {
    /// The picture as lines of text, with ANSI colours.
    pub fn terminal(&self) -> String {
        let mut canvas = Canvas::new(self);
        canvas.column_indices();
        canvas.top_margin();
        let height = self.cells.size().height;
        for y in 0..height {
            canvas.gap_above(y);
            canvas.row(y);
        }
        canvas.gap_above(height);
        canvas.bottom_margin();

        let mut text = canvas.text + &self.footnotes();
        if !self.caption.is_empty() {
            text += &self.caption;
            text.push('\n');
        }
        text
    }

    /// Whether lines or notes may run along or across the gap before this row or column, of `count`.
    fn has_room_for_lines(&self, before: usize, count: usize) -> bool {
        let is_inner = 0 < before && before < count;
        let has_letters = self.notes.iter().any(|&(place, _)| self.letter_at(place).is_some());
        self.is_dotted
            || has_letters
            || self.lines.as_ref().is_some_and(|lines| is_inner || lines.lattice().is_of_corners())
    }

    /// What is drawn between two nodes, if the picture has a lattice of this sort.
    fn stroke(&self, of_corners: bool, a: Pos, b: Pos) -> Stroke {
        let lines = self.lines.as_ref().filter(|lines| lines.lattice().is_of_corners() == of_corners);
        lines.map_or(Stroke::Nothing, |lines| lines.between(a, b))
    }

    fn is_marked(&self, of_corners: bool, a: Pos, b: Pos) -> bool {
        let has_lattice = self.lines.as_ref().is_some_and(|lines| lines.lattice().is_of_corners() == of_corners);
        has_lattice && self.marks.segments.contains(&Segment::new(a, b))
    }

    /// The labels of a line, with a star after them if they are marked.
    fn starred_labels(&self, edge: Edge, line: usize) -> Vec<String> {
        let mut labels = self.labels(edge, line).to_vec();
        if let Some(last) = labels.last_mut().filter(|_| self.marks.labels.contains(&(edge, line))) {
            last.push('*');
        }
        labels
    }

    /// What runs along the left side of a cell: a wall is a line too.
    fn along_left(&self, pos: Pos) -> Stroke {
        if self.has_wall_left(pos) { Stroke::Line } else { self.stroke(true, pos, pos.step(0, 1)) }
    }

    fn along_top(&self, pos: Pos) -> Stroke {
        if self.has_wall_above(pos) { Stroke::Line } else { self.stroke(true, pos, pos.step(1, 0)) }
    }

    /// The character at the top left corner of a cell.
    fn corner(&self, pos: Pos) -> char {
        let (left, up) = (self.along_top(pos.step(-1, 0)), self.along_left(pos.step(0, -1)));
        let bare = if self.is_dotted { '·' } else { ' ' };
        let joint = joint([left, self.along_top(pos), up, self.along_left(pos)]);
        self.letter_at(Place::Corner(pos)).or(joint).unwrap_or(bare)
    }

    /// The character between a cell and the one to its left.
    fn left_side(&self, pos: Pos) -> char {
        match self.stroke(false, pos.step(-1, 0), pos) {
            stroke if self.is_marked(false, pos.step(-1, 0), pos) => stroke.marked_across(),
            _ if self.is_marked(true, pos, pos.step(0, 1)) => self.along_left(pos).marked_down(),
            Stroke::Nothing => {
                self.letter_at(Place::Between(pos.step(-1, 0), pos)).unwrap_or(self.along_left(pos).down())
            }
            stroke => stroke.across(),
        }
    }

    /// The text between a cell and the one above it.
    fn top_side(&self, pos: Pos, width: usize) -> String {
        let along = self.along_top(pos);
        let middle = match self.stroke(false, pos.step(0, -1), pos) {
            stroke if self.is_marked(false, pos.step(0, -1), pos) => stroke.marked_down(),
            _ if self.is_marked(true, pos, pos.step(1, 0)) => along.marked_across(),
            Stroke::Nothing => self.letter_at(Place::Between(pos.step(0, -1), pos)).unwrap_or(along.across()),
            stroke => stroke.down(),
        };
        let half = along.padding().to_string().repeat(width / 2);
        let side = format!("{half}{middle}{half}");
        let note = self.region_note(pos).unwrap_or_default();
        note.chars().chain(side.chars().skip(note.chars().count())).collect()
    }

    /// A cell's glyph, or else the lines that pass through it.
    fn inside(&self, pos: Pos, width: usize) -> String {
        let glyph = &self.cells[pos];
        let strokes = pos.sides().map(|side| self.stroke(false, pos, side));
        let (text, colour) = match (glyph.text.as_str(), glyph.ground) {
            ("", Ground::Paper) if glyph.is_circled => ("○".into(), glyph.colour),
            ("", _) if glyph.is_circled => ("●".into(), glyph.colour),
            ("", Ground::Paper | Ground::Glowing) => match joint(strokes) {
                Some(joint) => (joint.to_string(), Colour::Ink),
                None => (String::from(if self.is_dotted { " " } else { "·" }), Colour::Grey),
            },
            (text, _) => (text.to_string(), glyph.colour),
        };
        let [before, after] = match glyph.ground {
            Ground::Shaded if !glyph.is_circled => ['▒'; 2],
            Ground::Dark if !glyph.is_circled => ['█'; 2],
            _ => [strokes[0].padding(), strokes[1].padding()],
        };
        let spare = width - text.chars().count();
        let [before, after] =
            [(before, spare / 2), (after, spare.div_ceil(2))].map(|(pad, n)| pad.to_string().repeat(n));
        let text = format!("{before}{text}{after}");
        let middle: String = text.chars().skip(1).take(width - 2).collect();
        let (text, style) = match self.marks.cells.get(&pos) {
            None => (text, style(colour)),
            Some(Mark::Change) => (format!("[{middle}]"), style(colour).invert()),
            Some(Mark::Clue) => (format!("({middle})"), style(colour).underline()),
        };
        format!("{style}{text}{style:#}")
    }
}

fn style(colour: Colour) -> Style {
    match colour {
        Colour::Ink => Style::new().bold(),
        Colour::Grey => Style::new().dimmed(),
        Colour::Red => AnsiColor::Red.on_default(),
        Colour::Green => AnsiColor::Green.on_default(),
        Colour::Blue => AnsiColor::Blue.on_default(),
    }
}

impl Stroke {
    fn across(self) -> char {
        [' ', '×', '─', '═'][self as usize]
    }

    fn down(self) -> char {
        [' ', '×', '│', '║'][self as usize]
    }

    fn marked_across(self) -> char {
        ['?', 'X', '━', '≡'][self as usize]
    }

    fn marked_down(self) -> char {
        ['?', 'X', '┃', '╫'][self as usize]
    }

    fn is_line(self) -> bool {
        matches!(self, Stroke::Line | Stroke::DoubleLine)
    }

    /// What carries it on across a cell.
    fn padding(self) -> char {
        if self.is_line() { self.across() } else { ' ' }
    }
}

/// The character where the strokes to the left, right, top and bottom meet, if any is a line.
fn joint(strokes: [Stroke; 4]) -> Option<char> {
    let [left, right, up, down] = strokes.map(Stroke::is_line);
    Some(match (left, right, up, down) {
        (false, false, false, false) => return None,
        (true, _, false, false) => strokes[0].across(),
        (_, true, false, false) => strokes[1].across(),
        (false, false, true, _) => strokes[2].down(),
        (false, false, _, true) => strokes[3].down(),
        (true, false, true, false) => '┘',
        (false, true, true, false) => '└',
        (true, false, false, true) => '┐',
        (false, true, false, true) => '┌',
        (true, true, true, false) => '┴',
        (true, true, false, true) => '┬',
        (true, false, true, true) => '┤',
        (false, true, true, true) => '├',
        (true, true, true, true) => '┼',
    })
}

/// A picture's text, as it is written from the top down.
struct Canvas<'a> {
    picture: &'a Picture,
    /// The width of the left margin.
    indent: usize,
    cell_width: usize,
    /// Whether there is a gap before each column, and after the last: only where something may run in it.
    has_gap: Vec<bool>,
    text: String,
}

impl Canvas<'_> {
    fn new(picture: &Picture) -> Canvas<'_> {
        let size = picture.cells.size();
        let widest = (0..size.height).map(|y| picture.starred_labels(Edge::Left, y).join(" ").len()).max().unwrap_or(0);
        let indent = widest.max(picture.top_left.chars().count());
        // A mark takes the first and the last character of a cell, which only a filled one can spare.
        let room = |(pos, glyph): (Pos, &Glyph)| {
            let needs_brackets = picture.marks.cells.contains_key(&pos) && glyph.text.contains(char::is_numeric);
            glyph.text.chars().count() + if needs_brackets { 2 } else { 0 }
        };
        // A region's note leaves the middle of the wall free where a line may cross it.
        let note_room = |pos| {
            let length = picture.region_note(pos).map_or(0, |note| note.chars().count());
            if picture.lines.is_some() { 2 * length + 1 } else { length }
        };
        let longest = picture.cells.iter().map(room).chain(size.cells().map(note_room)).max().unwrap_or(0);
        let cell_width = longest.max(NARROWEST_CELL) / 2 * 2 + 1;
        let has_wall = |x| (0..size.height).any(|y| picture.has_wall_left(Pos { x, y }));
        let has_gap = (0..=size.width).map(|x| has_wall(x) || picture.has_room_for_lines(x, size.width)).collect();
        Canvas { picture, indent, cell_width, has_gap, text: String::new() }
    }

    fn column_indices(&mut self) {
        let picture = self.picture;
        if picture.has_indices {
            let index = |x| picture.index_of(Line::Column(x)).map_or(String::new(), |index| index.to_string());
            self.line(None, "", |_| ' ', index, "");
        }
    }

    /// The labels of each column end just above the board.
    fn top_margin(&mut self) {
        let picture = self.picture;
        for from_board in (0..picture.depth(Edge::Top)).rev() {
            let corner = if from_board == 0 { picture.top_left } else { "" };
            let label =
                |x| picture.starred_labels(Edge::Top, x).iter().nth_back(from_board).cloned().unwrap_or_default();
            self.line(None, corner, |_| ' ', label, "");
        }
    }

    fn bottom_margin(&mut self) {
        let picture = self.picture;
        for from_board in 0..picture.depth(Edge::Bottom) {
            let corner = if from_board == 0 { picture.bottom_right } else { "" };
            let label = |x| picture.starred_labels(Edge::Bottom, x).get(from_board).cloned().unwrap_or_default();
            self.line(None, "", |_| ' ', label, corner);
        }
    }

    /// Takes a line only if something may run there.
    fn gap_above(&mut self, y: usize) {
        let Canvas { picture, cell_width, .. } = *self;
        let size = picture.cells.size();
        let has_wall = (0..size.width).any(|x| picture.has_wall_above(Pos { x, y }));
        if has_wall || picture.has_room_for_lines(y, size.height) {
            self.line(None, "", |x| picture.corner(Pos { x, y }), |x| picture.top_side(Pos { x, y }, cell_width), "");
        }
    }

    fn row(&mut self, y: usize) {
        let Canvas { picture, cell_width, .. } = *self;
        let left = picture.starred_labels(Edge::Left, y).join(" ");
        let right = picture.starred_labels(Edge::Right, y).join(" ");
        self.line(
            picture.index_of(Line::Row(y)),
            &left,
            |x| picture.left_side(Pos { x, y }),
            |x| picture.inside(Pos { x, y }, cell_width),
            &right,
        );
    }

    /// One line of text: the row's index, the left margin, the gap before each column and its cell, and the right margin.
    fn line(
        &mut self,
        index: Option<usize>,
        left: &str,
        gap: impl Fn(usize) -> char,
        cell: impl Fn(usize) -> String,
        right: &str,
    ) {
        let Canvas { indent, cell_width, .. } = *self;
        let mut line = String::new();
        if self.picture.has_indices {
            line += &format!("{:>2}  ", index.map_or(String::new(), |index| index.to_string()));
        }
        if indent > 0 {
            line += &format!("{left:>indent$} ");
        }
        for (x, &has_gap) in self.has_gap.iter().enumerate() {
            if has_gap {
                line.push(gap(x));
            }
            if x < self.picture.cells.size().width {
                line += &format!("{:^cell_width$}", cell(x));
            }
        }
        self.text += format!("{line} {right}").trim_end();
        self.text.push('\n');
    }
}
