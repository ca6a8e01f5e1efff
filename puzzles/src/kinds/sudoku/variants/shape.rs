//! The cells and the numbers that a clue of a variant may have.

use super::{Item, Variant, XV};
use crate::genre::*;

/// The most cells that a clue may have, for each of the board's. A line may cross itself.
const MOST_VISITS: usize = 2;

/// How the cells of a clue lie.
#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    /// It has none, and holds everywhere.
    Board,
    Cell,
    /// Two that share a side.
    Pair,
    /// The four around a corner.
    Block,
    /// Any, in no order.
    Area,
    /// Two or more, in order.
    Line,
    /// Those of the circle, as many as its number says or else one; then those of the arrow.
    Arrow,
    /// Those of an area, then those of its copy.
    Twins,
    /// A whole row or column, from its clue on.
    Inward,
    /// A whole diagonal of any length, from its clue on.
    Diagonal,
}

/// The numbers that a clue has.
#[derive(Clone, Copy)]
pub enum Numbers {
    None,
    One,
    /// One or none.
    Optional,
    /// One. If it is left out, it is what the function makes of the board's side.
    Usually(fn(usize) -> usize),
    /// Some numbers that cells can hold.
    Several,
}

impl Variant {
    /// Adds a clue as a format gives it. Two cells are enough to tell a whole line or diagonal, and several lone cells
    /// are a clue each.
    pub fn add(&self, board: &mut Board, mut cells: Vec<Pos>, mut numbers: Vec<usize>) -> Result<(), String> {
        let size = board.size();
        if let Some(&pos) = cells.iter().find(|&&pos| !size.contains(pos)) {
            return Err(format!("expected a cell of the {size} board, found {pos}"));
        }
        match (self.shape, &cells[..]) {
            (Shape::Cell, [_, _, ..]) => {
                return cells.iter().try_for_each(|&pos| self.add(board, vec![pos], numbers.clone()));
            }
            (Shape::Inward | Shape::Diagonal, &[first, second]) if first.touches(second) => {
                let (dx, dy) = size.heading(&cells);
                cells = size.ray(first, dx, dy).collect();
            }
            (Shape::Pair | Shape::Block | Shape::Area, _) => cells.sort_unstable(),
            _ => {}
        }
        if let (Numbers::Usually(usual), []) = (self.numbers, &numbers[..]) {
            numbers.push(usual(size.width));
        }
        self.validate(&Item {
            board,
            clue: Clue::new(self.layer.name, Place::Board),
            cells: &cells,
            numbers: &numbers,
        })?;
        let outcome = if self.shape == Shape::Board {
            board.set(self.layer, Place::Board, 1)
        } else {
            board.add_path(self.layer, cells, numbers)
        };
        outcome.map_err(|failure| failure.to_string())
    }

    pub(super) fn validate(&self, item: &Item) -> Result<(), String> {
        let wrong = |what: &str| Err(format!("expected {what} in `{}`", self.spell(item)));
        let (are_numbers_right, numbers) = match self.numbers {
            Numbers::None => (item.numbers.is_empty(), "no number"),
            Numbers::One | Numbers::Usually(_) => (item.numbers.len() == 1, "one number"),
            Numbers::Optional => (item.numbers.len() <= 1, "at most one number"),
            Numbers::Several => (
                !item.numbers.is_empty() && item.numbers.iter().all(|number| (1..=item.side()).contains(number)),
                "numbers that a cell can hold",
            ),
        };
        if !are_numbers_right {
            return wrong(numbers);
        }
        if *self == XV && !matches!(item.number(), 5 | 10) {
            return wrong("5 for a V or 10 for an X");
        }
        match self.shape.fault(item) {
            Some(what) => wrong(what),
            None => Ok(()),
        }
    }

    /// A clue as it is typed: `cage 15 r1c1 r1c2`, or `rule antiknight`.
    pub fn spell(&self, item: &Item) -> String {
        let is_long = matches!(self.shape, Shape::Inward | Shape::Diagonal) && self.shape.fault(item).is_none();
        let cells = if is_long { &item.cells[..item.cells.len().min(2)] } else { item.cells };
        match self.shape {
            Shape::Board => format!("rule {}", self.layer.name),
            _ => format!("{} {}", self.layer.name, self.layer.spell(&Value::Path(cells.into(), item.numbers.into()))),
        }
    }
}

impl Shape {
    /// What the cells of a clue should be, if they are not.
    fn fault(self, item: &Item) -> Option<&'static str> {
        let (size, cells) = (item.board.size(), item.cells);
        let is_whole_ray = |is_slanted: bool| {
            let (dx, dy) = size.heading(cells);
            let is_straight = dx.abs().max(dy.abs()) == 1 && (dx != 0 && dy != 0) == is_slanted;
            is_straight
                && !size.contains(cells[0].step(-dx, -dy))
                && size.ray(cells[0], dx, dy).eq(cells.iter().copied())
        };
        let circle = item.number().max(1);
        let (is_right, what) = match self {
            Shape::Board => (cells.is_empty(), "no cell"),
            _ if cells.is_empty() => (false, "cells such as r1c1"),
            _ if cells.len() > MOST_VISITS * size.area() => (false, "at most twice as many cells as the board has"),
            Shape::Cell => (cells.len() == 1, "one cell"),
            Shape::Pair => (matches!(*cells, [a, b] if a < b && a.sides().contains(&b)), "two cells that share a side"),
            Shape::Block => {
                (cells[0].up_to(cells[0].step(1, 1)).eq(cells.iter().copied()), "the four cells around a corner")
            }
            Shape::Area => ((0..cells.len()).all(|at| !cells[..at].contains(&cells[at])), "no cell twice"),
            Shape::Line => (cells.len() >= 2, "two cells or more"),
            Shape::Arrow => {
                (circle <= 3 && cells.len() > circle, "a circle of one to three cells, and then those of its arrow")
            }
            Shape::Twins => (cells.len().is_multiple_of(2), "some cells, and then as many that copy them"),
            Shape::Inward => (is_whole_ray(false), "the first two cells of a row or a column, from the frame on"),
            Shape::Diagonal => (is_whole_ray(true), "the first two cells of a diagonal, from the frame on"),
        };
        (!is_right).then_some(what)
    }
}
