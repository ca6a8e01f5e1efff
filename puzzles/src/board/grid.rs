//! A value for each cell.

use crate::engine::{Graph, Lit, Var};
use crate::{Line, Pos, Regions, Size, Symbol};
use std::ops::{Index, IndexMut};

/// A value for each cell of a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

/// A grid that is filled in as far as it is known.
pub type Position = Grid<Option<Symbol>>;

impl<T> Grid<T> {
    /// Asks for each cell's value, row by row.
    pub fn from_fn(size: Size, value: impl FnMut(Pos) -> T) -> Grid<T> {
        Grid { size, cells: size.cells().map(value).collect() }
    }

    /// The same value in every cell.
    pub fn filled(size: Size, value: T) -> Grid<T>
    where
        T: Clone,
    {
        Grid { size, cells: vec![value; size.area()] }
    }

    /// Takes one value for each cell, row by row.
    pub(crate) fn from_cells(size: Size, cells: Vec<T>) -> Grid<T> {
        debug_assert_eq!(cells.len(), size.area());
        Grid { size, cells }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The value of a cell, if it is on the board.
    pub fn get(&self, pos: Pos) -> Option<&T> {
        self.size.contains(pos).then(|| &self[pos])
    }

    /// Each cell with its value, row by row.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, &T)> + Clone {
        self.size.cells().zip(&self.cells)
    }

    /// The values, row by row.
    pub fn values(&self) -> &[T] {
        &self.cells
    }

    /// The values along a line.
    pub fn line(&self, line: Line) -> impl Iterator<Item = &T> + Clone {
        self.size.line(line).map(|pos| &self[pos])
    }

    /// A grid of what `change` makes of each value.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid { size: self.size, cells: self.cells.iter().map(change).collect() }
    }

    /// The grid as text, a character for each cell and a line break after each row.
    pub fn spell(&self, letter: impl Fn(&T) -> char) -> String {
        self.cells.chunks(self.size.width).flat_map(|row| row.iter().map(&letter).chain(['\n'])).collect()
    }
}

impl<T: Copy> Grid<Option<T>> {
    /// The cells that have a value, with it.
    pub fn known(&self) -> impl Iterator<Item = (Pos, T)> + Clone {
        self.iter().filter_map(|(pos, value)| Some((pos, (*value)?)))
    }
}

impl Grid<Var<Symbol>> {
    /// For each cell, the literal that says that it holds `symbol`.
    pub fn is(&self, symbol: impl Into<Symbol>) -> Grid<Lit> {
        let symbol = symbol.into();
        self.map(|cell| cell.is(symbol))
    }
}

impl Grid<Lit> {
    /// The cells whose literals hold, joined through their sides: for [`connected`](crate::engine::Model::connected)
    /// and [`group`](crate::engine::Model::group).
    pub fn graph(&self) -> Graph {
        let size = self.size;
        Graph::new(
            self.cells.iter().copied(),
            size.side_pairs().map(|[a, b]| (size.index(a), size.index(b), Lit::TRUE)),
        )
    }
}

impl Position {
    /// For a checker: two cells with `symbol` that can no longer be connected through such cells.
    pub fn parted(&self, symbol: Symbol) -> Option<[Pos; 2]> {
        let pieces = Regions::of(&self.map(|cell| cell.is_none_or(|found| found == symbol)));
        pieces.parted(self.size.cells().filter(|&pos| self[pos] == Some(symbol)))
    }

    /// This position, with its open cells taken from `given`.
    pub fn over(&self, given: &Position) -> Position {
        Grid::from_fn(self.size, |pos| self[pos].or(given[pos]))
    }

    /// For a checker: a fault for each cell that is filled otherwise than `given`.
    pub fn departures(&self, given: &Position) -> impl Iterator<Item = String> {
        given.known().filter_map(|(pos, right)| {
            let found = self[pos]?;
            (found != right).then(|| format!("{pos} is given as {right}, not {found}"))
        })
    }

    /// The rows as they are printed: `?` for an open cell, and spaces between numbers.
    pub fn lines(&self) -> Vec<String> {
        self.lines_among(self.cells.iter().flatten())
    }

    /// As [`lines`](Position::lines), but spaced as a puzzle with these symbols is, even if every cell is open.
    pub fn lines_among<'a>(&self, symbols: impl IntoIterator<Item = &'a Symbol>) -> Vec<String> {
        let spaced = matches!(symbols.into_iter().next(), Some(Symbol::Number(_)));
        let spell = |row: &[Option<Symbol>]| {
            let mut text = String::with_capacity(row.len() * if spaced { 3 } else { 1 });
            for cell in row {
                if spaced && !text.is_empty() {
                    text.push(' ');
                }
                match cell.unwrap_or(Symbol::Char('?')) {
                    Symbol::Char(letter) => text.push(letter),
                    number => text += &number.to_string(),
                }
            }
            text
        };
        self.cells.chunks(self.size.width).map(spell).collect()
    }
}

impl<T> Index<Pos> for Grid<T> {
    type Output = T;

    fn index(&self, pos: Pos) -> &T {
        debug_assert!(self.size.contains(pos));
        &self.cells[self.size.index(pos)]
    }
}

impl<T> IndexMut<Pos> for Grid<T> {
    fn index_mut(&mut self, pos: Pos) -> &mut T {
        debug_assert!(self.size.contains(pos));
        &mut self.cells[self.size.index(pos)]
    }
}
