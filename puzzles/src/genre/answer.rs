//! The answer of a board as laws see it: marks in cells, and lines on a lattice.

use super::{Board, Layer, Mark, Value};
use crate::engine::Int;
use crate::prelude::*;

/// What a cell holds until its variable is made.
const UNMADE: Symbol = Symbol::Char('?');

const NO_LINES: &str = "a law asks for lines, but its genre has none";

/// The variables of an answer, for a law to [post](super::Law::post) on.
#[non_exhaustive]
pub struct Vars {
    /// The mark in each cell.
    pub cells: Cells,
    pub(crate) lines: Option<LineVars>,
    /// The number in each cell as an integer, where a law has asked for that.
    pub(crate) numbers: Option<Grid<Int>>,
}

pub(crate) struct LineVars {
    /// Whether each segment has a line.
    pub drawn: Segments<Lit>,
    /// Whether a line reaches each node.
    pub visits: Grid<Lit>,
    /// The number of lines on each segment, where that can be two.
    pub counts: Option<Segments<(Int, Var<usize>)>>,
}

/// What a position has so far, for a law to [check](super::Law::check).
#[non_exhaustive]
pub struct Entries {
    /// The mark in each cell; `None` if it is open.
    pub cells: Position,
    pub(crate) lines: Option<Segments<Option<usize>>>,
}

impl Vars {
    /// The cells that the board fills are constants. The laws make what variables they will, and the rest are free.
    pub(super) fn new(board: &Board, rules: &mut Rules) -> Result<Vars, Failure> {
        let cells = board.fixtures().map(|fixture| Var::constant(fixture.unwrap_or(UNMADE)));
        let mut vars = Vars { cells, lines: None, numbers: None };
        for (_, law) in &board.genre.laws {
            law.variables(board, &mut vars, rules)?;
        }
        let marks = board.marks();
        for pos in board.size().cells() {
            if vars.cells[pos].is(UNMADE) == Lit::TRUE {
                vars.cells[pos] = match &marks[..] {
                    [first, second] => Var::either(rules.bool(), second.symbol, first.symbol),
                    _ => rules.var(marks.iter().map(|mark| mark.symbol)),
                };
            }
        }
        if let (None, Some(lattice)) = (&vars.lines, board.lattice()) {
            vars.lines = Some(LineVars::of(rules.edges(lattice), rules));
        }
        Ok(vars)
    }

    /// The literal that says that a cell holds a mark. Off the board it is false.
    #[inline]
    pub fn is(&self, mark: Mark, pos: Pos) -> Lit {
        self.cells.get(pos).map_or(Lit::FALSE, |cell| cell.is(mark.symbol))
    }

    /// For each segment, the literal that says that it has a line.
    ///
    /// # Panics
    ///
    /// If the genre has no lines.
    pub fn lines(&self) -> &Segments<Lit> {
        &self.line_vars().drawn
    }

    /// Makes each cell an integer too, for sums and comparisons. The marks must be the numbers from 1.
    pub(crate) fn make_numbers(&mut self, board: &Board, rules: &mut Rules) -> Result<(), Failure> {
        if self.numbers.is_none() {
            let size = board.size();
            let numbers = Grid::from_cells(size, rules.ints(size.area(), 1..=board.marks().len() as i64)?);
            for (pos, &number) in numbers.iter() {
                self.cells[pos] = rules.values(number)?.map(|value| Symbol::Number(value as u32));
            }
            self.numbers = Some(numbers);
        }
        Ok(())
    }

    /// The integer of a cell, once [`make_numbers`](Vars::make_numbers) has made it.
    pub(crate) fn number(&self, pos: Pos) -> Int {
        self.numbers.as_ref().expect("a law that needs integers makes them")[pos]
    }

    /// The variable of a cell, with numbers for its symbols.
    pub(crate) fn values(&self, pos: Pos) -> Var<i64> {
        self.cells[pos].map(|symbol| symbol.value().map_or(0, |value| value as i64))
    }

    pub(crate) fn line_vars(&self) -> &LineVars {
        self.lines.as_ref().expect(NO_LINES)
    }

    /// The variables of the answer grid.
    pub(super) fn into_grid(self, board: &Board) -> Cells {
        match &self.lines {
            Some(lines) => lines.grid_with(&self.cells, board),
            None => self.cells,
        }
    }
}

impl LineVars {
    pub fn of(drawn: Segments<Lit>, rules: &mut Rules) -> LineVars {
        let visits = Grid::from_fn(drawn.lattice().nodes(), |node| rules.any(drawn.at(node)));
        LineVars { visits, drawn, counts: None }
    }

    /// In the grid of a lattice, a cell with the first mark is written as if the genre had no marks.
    fn grid_with(&self, cells: &Cells, board: &Board) -> Cells {
        let (lattice, first) = (self.drawn.lattice(), board.marks()[0].symbol);
        let mut grid = match &self.counts {
            Some(counts) => lattice.cells(|segment| counts[segment].1.clone()),
            None => self.drawn.cells(),
        };
        for (pos, cell) in cells.iter() {
            let place = lattice.middle(pos);
            grid[place] = cell.map(|symbol| if symbol == first { Lattice::blank(place) } else { symbol });
        }
        grid
    }
}

impl Entries {
    /// Whether a cell holds a mark; `None` if it is open. Off the board it does not.
    pub fn is(&self, mark: Mark, pos: Pos) -> Option<bool> {
        self.cells.get(pos).map_or(Some(false), |cell| cell.map(|symbol| symbol == mark.symbol))
    }

    /// The number of lines on each segment; `None` where that is open.
    ///
    /// # Panics
    ///
    /// If the genre has no lines.
    pub fn lines(&self) -> &Segments<Option<usize>> {
        self.lines.as_ref().expect(NO_LINES)
    }
}

impl Board {
    /// The marks that a cell which is free can hold.
    pub fn marks(&self) -> Vec<Mark> {
        (self.genre.marks)(self)
    }

    /// The mark of any symbol of the answer's cells.
    pub(crate) fn mark(&self, symbol: Symbol) -> Mark {
        let mut known = self.marks().into_iter().chain(self.fixed_marks());
        known.find(|mark| mark.symbol == symbol).unwrap_or(Mark::plain(symbol))
    }

    /// The marks that only the board puts in cells, such as walls.
    pub(super) fn fixed_marks(&self) -> Vec<Mark> {
        let free = self.marks();
        let givens = self.layers().iter().filter(|layer| layer.is_given).flat_map(|layer| layer.marks()).copied();
        let held = self.layers().iter().filter_map(|layer| layer.holds);
        held.chain(givens).filter(|mark| free.iter().all(|free| free.symbol != mark.symbol)).collect()
    }

    /// Each clue that tells what its own cell holds, with that.
    pub(super) fn told(&self) -> Vec<(Layer, Pos, Symbol)> {
        let mut told = Vec::new();
        for &layer in self.layers().iter().filter(|layer| layer.is_given || layer.holds.is_some()) {
            told.extend(self.cells(layer).filter_map(|(pos, value)| match (layer.holds, value) {
                (Some(mark), _) => Some((layer, pos, mark.symbol)),
                (None, &Value::Sign(symbol)) => Some((layer, pos, symbol)),
                (None, _) => Some((layer, pos, Symbol::Number(value.number()? as u32))),
            }));
        }
        told
    }

    /// Whether a cell has a clue that may be a picture of its entry. A number only counts, even where that forces one.
    pub(crate) fn may_show_entry(&self, pos: Pos) -> bool {
        self.layers().iter().any(|&layer| self.has(layer, pos) && (layer.holds.is_some() || !layer.marks().is_empty()))
    }

    /// The cells whose entries are part of the board, and no clues.
    pub(crate) fn fixtures(&self) -> Position {
        let fixed = self.fixed_marks();
        let mut fixtures = Grid::filled(self.size(), None);
        for (layer, pos, symbol) in self.told() {
            if layer.is_permanent || fixed.iter().any(|mark| mark.symbol == symbol) {
                fixtures[pos] = Some(symbol);
            }
        }
        fixtures
    }

    /// A position as laws see it, with the open cells filled that the clues tell.
    pub fn entries(&self, position: &Position) -> Entries {
        let mut entries = match self.lattice() {
            Some(lattice) => self.entries_on(lattice, position),
            None => Entries { cells: position.clone(), lines: None },
        };
        for (_, pos, symbol) in self.told() {
            entries.cells[pos].get_or_insert(symbol);
        }
        entries
    }

    fn entries_on(&self, lattice: Lattice, position: &Position) -> Entries {
        let first = self.marks()[0].symbol;
        let cell = |place| position[place].map(|symbol| if symbol == Lattice::blank(place) { first } else { symbol });
        Entries {
            cells: Grid::from_fn(self.size(), |pos| cell(lattice.middle(pos))),
            lines: Some(lattice.lines(position)),
        }
    }

    /// The places of the board that some places of the answer grid are in or on. Those off the grid are left out.
    pub(crate) fn places(&self, spots: impl Iterator<Item = Pos>) -> Vec<Place> {
        let spots = spots.filter(|&spot| Puzzle::size(self).contains(spot));
        spots.map(|spot| self.lattice().map_or(spot.into(), |lattice| lattice.place_near(spot))).collect()
    }

    /// The place of a cell in the answer grid.
    pub(crate) fn middle(&self, cell: Pos) -> Pos {
        self.lattice().map_or(cell, |lattice| lattice.middle(cell))
    }

    /// The cell at or beside a place of the answer grid.
    pub(crate) fn cell_near(&self, place: Pos) -> Pos {
        self.lattice().map_or(place, |lattice| lattice.cell_near(place))
    }
}
