//! Clues that lie along or over some cells, as setters of Sudoku draw them.

use super::figure::{Figure, INK, Paint, WHITE, circle, rectangle};
use super::notes::middle;
use super::print::{CELL, top_left};
use crate::text::join;
use crate::{Clue, Pos, Size};
use std::fmt::{self, Display, Formatter};

const GREY: Paint = [0xcf; 3];
const DARK_GREY: Paint = [0x8c; 3];
const LINE_WIDTH: f64 = 2.4;
const THIN: f64 = 0.35;
const BULB_RADIUS: f64 = 3.8;
const DOT_RADIUS: f64 = 1.35;
/// From the side of a cell to the outline of a cage.
const CAGE_INSET: f64 = 0.9;
/// From the middle of the first cell to its clue outside, in cells.
const OUTSIDE: f64 = 0.93;
/// The dashes along one side of a cell.
const DASHES: u8 = 6;
const SMALL_FONT: f64 = 2.6;
const OUTSIDE_FONT: f64 = 4.4;

/// How a [path](super::Picture::path) is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// A thick line of this red, green and blue.
    Line([u8; 3]),
    /// A thin line, from the frame to the frame.
    Diagonal,
    /// A thick grey line that begins with a disc.
    Thermometer,
    /// The same with a ring.
    HollowThermometer,
    /// A circle, and an arrow out of it. A number says how many cells the circle has.
    Arrow,
    /// A line with a circle at each end.
    Between,
    /// A dashed outline, with its number in the top left.
    Cage,
    /// Cells of this red, green and blue.
    Area([u8; 3]),
    /// A grey disc in a cell.
    Disc,
    /// A grey square in a cell.
    Square,
    /// A grey cell, with chevrons that point in or out.
    Chevrons {
        /// Whether they point at the neighbours.
        outward: bool,
    },
    /// Small numbers at the foot of a cell.
    Candidates,
    /// A dot between two cells, with its number unless that is the `usual` one.
    Dot {
        /// Whether it is black, and not white.
        is_black: bool,
        /// The number that goes without saying.
        usual: usize,
    },
    /// A Roman numeral between two cells.
    Roman,
    /// Numbers in a circle, on the corner of four cells.
    Quadruple,
    /// A number outside the board, before the first cell, with this text in front.
    Outside(&'static str),
    /// The same at the start of a diagonal, with an arrow.
    Pointer,
}

#[derive(Clone, Debug)]
pub(super) struct Path {
    pub clue: Clue,
    pub look: Look,
    pub cells: Vec<Pos>,
    pub numbers: Vec<usize>,
}

/// As a terminal lists it: `cage 15: r1c1 r1c2`.
impl Display for Path {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let numbers: String = self.numbers.iter().map(|number| format!(" {number}")).collect();
        write!(f, "{}{numbers}: {}", self.clue.name, join(&self.cells, " "))
    }
}

type Point = (f64, f64);

fn stroke(points: impl IntoIterator<Item = Point>, paint: Paint, width: f64) -> Figure {
    let path = format!("M{}", join(points.into_iter().map(|(x, y)| format!("{x:.2} {y:.2}")), "L"));
    Figure::Outline { path, paint, width, is_round: true }
}

fn disc((x, y): Point, radius: f64, paint: Paint) -> Figure {
    Figure::Area { path: circle(x, y, radius), paint }
}

/// A disc of one paint in a ring of another.
fn ring(at: Point, radius: f64, width: f64, [outer, inner]: [Paint; 2]) -> Vec<Figure> {
    vec![disc(at, radius, outer), disc(at, radius - width, inner)]
}

/// The point so far from `from` towards `to`, as a share of the way.
fn towards(from: Point, to: Point, share: f64) -> Point {
    (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1))
}

/// The head of an arrow that comes from `from`.
fn head(from: Point, tip: Point, length: f64, paint: Paint) -> Figure {
    let distance = ((tip.0 - from.0).powi(2) + (tip.1 - from.1).powi(2)).sqrt().max(THIN);
    let (dx, dy) = (length * (from.0 - tip.0) / distance, length * (from.1 - tip.1) / distance);
    stroke([(tip.0 + dx + dy, tip.1 + dy - dx), tip, (tip.0 + dx - dy, tip.1 + dy + dx)], paint, THIN)
}

impl Path {
    pub fn is_outside(&self) -> bool {
        matches!(self.look, Look::Outside(_) | Look::Pointer)
    }

    fn middles(&self) -> Vec<Point> {
        self.cells.iter().copied().map(middle).collect()
    }

    fn tint(&self, paint: Paint, inset: f64) -> Figure {
        let square = |(x, y): Point| rectangle(x + inset, y + inset, CELL - 2.0 * inset, CELL - 2.0 * inset);
        Figure::Area { path: self.cells.iter().copied().map(top_left).map(square).collect(), paint }
    }

    /// What lies under the grid and the entries.
    pub fn under(&self, size: Size) -> Vec<Figure> {
        let points = self.middles();
        let (first, last) = (points[0], points[points.len() - 1]);
        match self.look {
            Look::Line(paint) => vec![stroke(points, paint, LINE_WIDTH)],
            Look::Diagonal => {
                let beyond = -0.5 / (size.width.max(2) - 1) as f64;
                vec![stroke([towards(first, last, beyond), towards(last, first, beyond)], [0x34, 0xbb, 0xe6], THIN)]
            }
            Look::Thermometer => vec![stroke(points, GREY, LINE_WIDTH), disc(first, BULB_RADIUS, GREY)],
            Look::HollowThermometer => {
                let mut figures = vec![stroke(points, GREY, LINE_WIDTH)];
                figures.extend(ring(first, BULB_RADIUS, 1.0, [GREY, WHITE]));
                figures
            }
            Look::Arrow => self.arrow(),
            Look::Between => {
                let ends =
                    [first, last].into_iter().flat_map(|end| ring(end, BULB_RADIUS, THIN, [DARK_GREY, [0xee; 3]]));
                [stroke(points, DARK_GREY, THIN)].into_iter().chain(ends).collect()
            }
            Look::Area(paint) => vec![self.tint(paint, 0.0)],
            Look::Disc => vec![disc(first, BULB_RADIUS, GREY)],
            Look::Square => vec![self.tint(GREY, 1.3)],
            Look::Chevrons { outward } => {
                let chevron = |(dx, dy): Point| {
                    let side = (first.0 + dx * CELL, first.1 + dy * CELL);
                    let [inner, outer] = [0.36, 0.45].map(|share| towards(first, side, share));
                    if outward { head(inner, outer, 0.8, INK) } else { head(outer, inner, 0.8, INK) }
                };
                [self.tint(GREY, 0.0)]
                    .into_iter()
                    .chain([(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].map(chevron))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// What lies over the grid.
    pub fn over(&self, size: Size) -> Vec<Figure> {
        let points = self.middles();
        let (first, between) = (points[0], towards(points[0], points[points.len() - 1], 0.5));
        let text = |text: &str, (x, y): Point, font, paint| Figure::text(text, x, y, font, paint);
        let numbers = join(&self.numbers, " ");
        match self.look {
            Look::Cage => self.cage(),
            // A whisper usually has half the side, which goes without saying.
            Look::Line(_)
                if points.len() > 1 && self.numbers.iter().any(|&number| number != size.width.div_ceil(2)) =>
            {
                vec![text(&numbers, towards(first, points[1], 0.5), SMALL_FONT, INK)]
            }
            Look::Candidates => {
                let font = SMALL_FONT.min(1.6 * CELL / numbers.len().max(1) as f64);
                vec![text(&numbers, (first.0, first.1 + 0.36 * CELL), font, INK)]
            }
            Look::Dot { is_black, usual } => {
                let [fill, ink] = if is_black { [INK, WHITE] } else { [WHITE, INK] };
                let mut figures = ring(between, DOT_RADIUS, 0.25, [INK, fill]);
                figures.extend((self.numbers != [usual]).then(|| text(&numbers, between, 2.0, ink)));
                figures
            }
            Look::Roman => {
                let letter = if self.numbers == [5] { "V" } else { "X" };
                vec![disc(between, 1.6, WHITE), text(letter, between, 3.6, INK)]
            }
            Look::Quadruple => {
                let mut figures = ring(between, 2.7, 0.25, [INK, WHITE]);
                let rows = self.numbers.chunks(2);
                let top = between.1 - (rows.len() as f64 - 1.0);
                let row = |(at, row)| text(&join(row, " "), (between.0, top + 2.0 * at as f64), 2.1, INK);
                figures.extend(rows.enumerate().map(row));
                figures
            }
            Look::Outside(prefix) => {
                vec![text(&format!("{prefix}{numbers}"), self.outside(size, OUTSIDE), OUTSIDE_FONT, INK)]
            }
            Look::Pointer => {
                let [label, tail, tip] = [1.0, 0.75, 0.56].map(|far| self.outside(size, far));
                vec![text(&numbers, label, 3.8, INK), stroke([tail, tip], INK, THIN), head(tail, tip, 0.7, INK)]
            }
            _ => Vec::new(),
        }
    }

    /// The point so many cells before the first.
    fn outside(&self, size: Size, far: f64) -> Point {
        let (dx, dy) = size.heading(&self.cells);
        let (x, y) = middle(self.cells[0]);
        (x - far * CELL * dx as f64, y - far * CELL * dy as f64)
    }

    fn arrow(&self) -> Vec<Figure> {
        let points = self.middles();
        let (pill, shaft) = points.split_at(self.numbers.first().map_or(1, |&cells| cells.clamp(1, points.len())));
        let mut figures = Vec::new();
        if let Some(&next) = shaft.first() {
            let distance = |&&(x, y): &&Point| ((x - next.0).powi(2) + (y - next.1).powi(2)) as usize;
            let mut line: Vec<Point> = pill.iter().min_by_key(distance).into_iter().chain(shaft).copied().collect();
            let (before, end) = (line[line.len() - 2], line[line.len() - 1]);
            line.push(towards(before, end, 1.15));
            figures.extend([head(before, towards(before, end, 1.15), 1.5, DARK_GREY), stroke(line, DARK_GREY, THIN)]);
        }
        for (paint, radius) in [(DARK_GREY, BULB_RADIUS), (WHITE, BULB_RADIUS - THIN)] {
            figures.push(match *pill {
                [only] => disc(only, radius, paint),
                _ => stroke(pill.iter().copied(), paint, 2.0 * radius),
            });
        }
        figures
    }

    fn cage(&self) -> Vec<Figure> {
        let has = |pos: Pos| self.cells.contains(&pos);
        let mut path = String::new();
        for (&pos, (dx, dy)) in
            self.cells.iter().flat_map(|pos| [(-1, 0), (1, 0), (0, -1), (0, 1)].map(|step| (pos, step)))
        {
            if has(pos.step(dx, dy)) {
                continue;
            }
            // Each end of a side stops short at an outer corner, and goes on at an inner one.
            let [from, to] = [-1, 1].map(|way| {
                let along = pos.step(way * dy, way * dx);
                let turn = if has(along) { f64::from(u8::from(has(along.step(dx, dy)))) } else { -1.0 };
                let (out, reach, (x, y)) =
                    (CELL / 2.0 - CAGE_INSET, way as f64 * (CELL / 2.0 + turn * CAGE_INSET), middle(pos));
                (x + out * dx as f64 + reach * dy as f64, y + out * dy as f64 + reach * dx as f64)
            });
            for dash in 0..DASHES {
                let [(x, y), (to_x, to_y)] =
                    [0.2, 0.8].map(|part| towards(from, to, (f64::from(dash) + part) / f64::from(DASHES)));
                path += &format!("M{x:.1} {y:.1}L{to_x:.1} {to_y:.1}");
            }
        }
        let mut figures = vec![Figure::Outline { path, paint: INK, width: 0.2, is_round: false }];
        if let (Some(number), Some(&first)) = (self.numbers.first(), self.cells.iter().min()) {
            let ((x, y), text) = (top_left(first), number.to_string());
            let width = 0.6 * SMALL_FONT * text.len() as f64;
            figures.push(Figure::Area { path: rectangle(x + 0.45, y + 0.45, width + 0.3, SMALL_FONT), paint: WHITE });
            figures.push(Figure::text(&text, x + 0.6 + width / 2.0, y + 0.45 + SMALL_FONT / 2.0, SMALL_FONT, INK));
        }
        figures
    }
}
