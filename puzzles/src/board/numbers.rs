//! Clues that are numbers in cells.

use crate::engine::Term;
use crate::prelude::*;
use std::ops::RangeInclusive;

/// What is printed in a cell that may have a number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numeral {
    /// Nothing.
    #[default]
    Blank,
    /// A clue whose number is not given, such as a plain wall or a question mark.
    Hidden,
    /// This number.
    Is(usize),
}

impl Numeral {
    /// Its number, if that is given.
    pub fn number(self) -> Option<usize> {
        match self {
            Numeral::Is(number) => Some(number),
            Numeral::Blank | Numeral::Hidden => None,
        }
    }

    /// Its number, a question mark, or nothing.
    pub fn glyph(self) -> Glyph {
        match self {
            Numeral::Blank => Glyph::default(),
            Numeral::Hidden => Glyph::text('?'),
            Numeral::Is(number) => Glyph::text(number),
        }
    }
}

impl From<Option<usize>> for Numeral {
    fn from(number: Option<usize>) -> Numeral {
        number.map_or(Numeral::Blank, Numeral::Is)
    }
}

impl Grid<Numeral> {
    /// Each cell whose number is given, with it.
    pub fn numbers(&self) -> impl Iterator<Item = (Pos, usize)> + Clone {
        self.iter().filter_map(|(pos, numeral)| Some((pos, numeral.number()?)))
    }

    /// The same with each 0 blank, for a genre in which 0 is no clue.
    pub(crate) fn without_zeros(&self) -> Grid<Numeral> {
        self.map(|&numeral| if numeral == Numeral::Is(0) { Numeral::Blank } else { numeral })
    }

    /// The cell and the number of a clue, if it is one of these.
    fn find(&self, clue: Clue) -> Option<(Pos, usize)> {
        let Place::Cell(pos) = clue.place else { return None };
        Some((pos, self.get(pos)?.number().filter(|_| clue == Clue::cell(pos))?))
    }

    /// For [`Puzzle::describe`], if the clue is one of these.
    pub fn describe(&self, clue: Clue) -> Option<String> {
        self.find(clue).map(|(pos, number)| format!("the number at {pos} is {number}"))
    }
}

/// Numbers in cells, each of which counts something: the clues `cell:X,Y` of many puzzles, with their
/// constraints, checks, words and glyphs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Numbers {
    /// What each cell shows.
    pub cells: Grid<Numeral>,
    noun: Noun,
    weight: fn(Symbol) -> usize,
}

impl Numbers {
    /// `nouns` are the words for one and for several of what is counted. `weight` says how many of them
    /// a symbol stands for.
    pub fn new(cells: Grid<Numeral>, nouns: [&'static str; 2], weight: fn(Symbol) -> usize) -> Numbers {
        Numbers { cells, noun: Noun::new(nouns), weight }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Whether the cell has a number, given or hidden.
    pub fn has(&self, pos: Pos) -> bool {
        self.cells[pos] != Numeral::Blank
    }

    /// The cells that [have](Numbers::has) a number.
    pub fn places(&self) -> impl Iterator<Item = Pos> + Clone {
        self.size().cells().filter(|&pos| self.has(pos))
    }

    /// For a generator: gives each cell that [has](Numbers::has) a number the one that `count` finds.
    pub fn count(&mut self, count: impl Fn(Pos) -> usize) {
        self.cells = Grid::from_fn(self.size(), |pos| self.has(pos).then(|| count(pos)).into());
    }

    /// Posts that each number is the sum of its cell's `terms`.
    pub fn post<T: IntoIterator<Item: Into<Term>>>(
        &self,
        rules: &mut Rules,
        terms: impl Fn(Pos) -> T,
    ) -> Result<(), Failure> {
        for (pos, number) in self.cells.numbers() {
            rules.clue(Clue::cell(pos)).sum(terms(pos), Eq, number as i64)?;
        }
        Ok(())
    }

    /// The numbers that lie outside what their cells can still count, as from [`possible_total`].
    pub fn check(&self, possible: impl Fn(Pos) -> RangeInclusive<usize>) -> impl Iterator<Item = String> {
        self.cells.numbers().filter_map(move |(pos, number)| {
            let has = self.noun.shortfall(number, possible(pos))?;
            Some(format!("the {number} at {pos} {has}"))
        })
    }

    /// For [`Puzzle::describe`], if the clue is one of these.
    pub fn describe(&self, clue: Clue) -> Option<String> {
        self.cells.describe(clue)
    }

    /// For [`Puzzle::clue_in`], if the clue is one of these. `counted` is what the number of a cell counts.
    pub fn clue_in(&self, clue: Clue, counted: impl Fn(Pos) -> RangeInclusive<usize>) -> Option<String> {
        self.cells.find(clue).map(|(pos, _)| counted(pos).start().to_string())
    }

    /// For [`Puzzle::reason`], if the deduction applies one of these clues.
    pub fn reason(&self, deduction: &Deduction) -> Option<String> {
        let (pos, number) = self.cells.find(deduction.applied_clue()?)?;
        let least = |symbols: &[Symbol]| symbols.iter().map(|&symbol| (self.weight)(symbol)).min();
        let changes = deduction.changes;
        let amount = self.noun.amount(number);
        let predicate = if changes.iter().any(|change| least(&change.lost) < least(&change.values)) {
            format!("has no other way to get its {amount}")
        } else if number == 0 {
            format!("has {amount}")
        } else if changes.iter().all(|change| change.values.len() == 1 && least(&change.values) == Some(0)) {
            format!("has room for no more {}", self.noun.plural)
        } else {
            format!("may have only {amount} in all")
        };
        Some(format!("the {number} at {pos} {predicate}"))
    }

    /// For [`Puzzle::drop_clue`]: puts `rest` in place of the clue, if it is one of these.
    pub fn drop_clue(&mut self, clue: Clue, rest: Numeral) {
        if let Some((pos, _)) = self.cells.find(clue) {
            self.cells[pos] = rest;
        }
    }

    /// The [glyph](Numeral::glyph) of each cell.
    pub fn glyphs(&self) -> Grid<Glyph> {
        self.cells.map(|numeral| numeral.glyph())
    }
}
