//! A picture in box-drawing characters.

use super::{Colour, Edge, Picture};
use crate::Pos;
use anstyle::{AnsiColor, Style};

/// By the walls that meet at a point: 1 left, 2 right, 4 up, 8 down.
const JOINTS: [char; 16] = [' ', '─', '─', '─', '│', '┘', '└', '┴', '│', '┐', '┌', '┬', '│', '┤', '├', '┼'];

impl Picture {
    /// The picture as lines of text, with ANSI colours.
    pub fn terminal(&self) -> String {
        let size = self.cells.size();
        let wall_left = |x, y| self.is_wall(Pos { x, y }, Pos { x, y }.step(-1, 0));
        let wall_above = |x, y| self.is_wall(Pos { x, y }, Pos { x, y }.step(0, -1));
        // A gap between lines takes room only if some wall runs in it.
        let gaps: Vec<bool> = (0..=size.width).map(|x| (0..size.height).any(|y| wall_left(x, y))).collect();
        let left: Vec<String> = (0..size.height).map(|y| self.labels(Edge::Left, y).join(" ")).collect();
        let indent = left.iter().map(String::len).max().unwrap_or(0).max(self.corners[0].chars().count());

        let mut out = String::new();
        let mut row = |before: &str, gap: &dyn Fn(usize) -> char, cell: &dyn Fn(usize) -> String, after: &str| {
            let mut text = if indent > 0 { format!("{before:>indent$} ") } else { String::new() };
            for (x, has_gap) in gaps.iter().enumerate() {
                text.extend(has_gap.then(|| gap(x)));
                text.extend((x < size.width).then(|| cell(x)));
            }
            out += format!("{text} {after}").trim_end();
            out.push('\n');
        };
        let label = |edge, x, at: Option<usize>| {
            centre(at.and_then(|at| self.labels(edge, x).get(at)).map_or("", String::as_str))
        };

        for above in (1..=self.depth(Edge::Top)).rev() {
            let cell = |x| label(Edge::Top, x, self.labels(Edge::Top, x).len().checked_sub(above));
            row(if above == 1 { self.corners[0] } else { "" }, &|_| ' ', &cell, "");
        }
        for y in 0..=size.height {
            if (0..size.width).any(|x| wall_above(x, y)) {
                let joint = |x: usize| {
                    let walls = [
                        wall_above(x.wrapping_sub(1), y),
                        wall_above(x, y),
                        wall_left(x, y.wrapping_sub(1)),
                        wall_left(x, y),
                    ];
                    JOINTS[walls.iter().rev().fold(0, |bits, &wall| bits * 2 + usize::from(wall))]
                };
                row("", &joint, &|x| if wall_above(x, y) { "───" } else { "   " }.into(), "");
            }
            if let Some(before) = left.get(y) {
                let gap = |x| if wall_left(x, y) { '│' } else { ' ' };
                row(before, &gap, &|x| self.painted(Pos { x, y }), &self.labels(Edge::Right, y).join(" "));
            }
        }
        for below in 0..self.depth(Edge::Bottom) {
            row("", &|_| ' ', &|x| label(Edge::Bottom, x, Some(below)), if below == 0 { self.corners[1] } else { "" });
        }
        out.extend((!self.caption.is_empty()).then(|| format!("{}\n", self.caption)));
        out
    }

    fn painted(&self, pos: Pos) -> String {
        let glyph = &self.cells[pos];
        let (text, colour) = if glyph.text.is_empty() { ("·", Colour::Grey) } else { (&*glyph.text, glyph.colour) };
        let style = match colour {
            Colour::Ink => Style::new().bold(),
            Colour::Grey => Style::new().dimmed(),
            Colour::Red => AnsiColor::Red.on_default(),
            Colour::Green => AnsiColor::Green.on_default(),
            Colour::Blue => AnsiColor::Blue.on_default(),
        };
        format!("{style}{}{style:#}", centre(text))
    }
}

fn centre(text: &str) -> String {
    format!("{text:^3}")
}
