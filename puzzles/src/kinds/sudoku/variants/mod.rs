//! The rules that a Sudoku may have besides its own. Each is a layer of clues, and a clue is a few conditions.

mod condition;
pub mod innies;
mod rules;
mod shape;
mod sums;
mod words;

pub use rules::*;
pub use shape::{Numbers, Shape};

use super::BOXES;
use crate::genre::*;
use condition::Condition;
use sums::Peers;

/// One rule of variant Sudoku.
#[derive(Clone, Copy)]
pub struct Variant {
    /// Its clues. The name is the word that is typed.
    pub layer: Layer,
    /// Its key in f-puzzles.
    pub key: &'static str,
    /// The rule as a statement.
    pub rule: &'static str,
    /// One clue as a statement, in which `@` stands for its first cell and `#` for its numbers.
    says: &'static str,
    pub shape: Shape,
    pub numbers: Numbers,
    conditions: fn(&Item) -> Vec<Condition>,
    /// The number that a clue would have, for the numbers in its cells.
    measure: Option<fn(&[usize]) -> usize>,
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        self.layer.name == other.layer.name
    }
}

/// One clue of a variant.
pub struct Item<'a> {
    board: &'a Board,
    pub clue: Clue,
    pub cells: &'a [Pos],
    pub numbers: &'a [usize],
}

impl Item<'_> {
    fn side(&self) -> usize {
        self.board.size().width
    }

    fn number(&self) -> usize {
        self.numbers.first().copied().unwrap_or(0)
    }
}

/// The cells of each row, column and box.
fn houses(board: &Board) -> Vec<Vec<Pos>> {
    [line(board), room(BOXES)(board)].iter().flat_map(Groups::iter).map(|(_, cells)| cells.to_vec()).collect()
}

/// The groups of cells that differ by some clue.
fn different_groups(board: &Board) -> Vec<Vec<Pos>> {
    let conditions = VARIANTS.iter().flat_map(|variant| variant.conditions(board));
    conditions
        .filter_map(|(_, condition)| match condition {
            Condition::Differ(cells) | Condition::Cage(cells, _) => Some(cells),
            _ => None,
        })
        .collect()
}

/// The cells that see each other through a house, or through a clue that is sure to hold.
fn peers(board: &Board, clues_are_fixed: bool) -> Peers {
    let by_clues = if clues_are_fixed { different_groups(board) } else { Vec::new() };
    Peers::of(board.size(), houses(board).iter().chain(&by_clues).map(Vec::as_slice))
}

/// Refuses a clue whose cells or numbers are not those of its rule.
pub fn validate(board: &Board) -> Result<(), String> {
    VARIANTS.iter().try_for_each(|variant| variant.items(board).try_for_each(|item| variant.validate(&item)))
}

impl Variant {
    /// Its clues on a board.
    pub fn items<'a>(&self, board: &'a Board) -> impl Iterator<Item = Item<'a>> + use<'a> {
        let layer = self.layer;
        board.clues(layer).map(move |(place, value)| {
            let (cells, numbers): (&[Pos], &[usize]) = match value {
                Value::Path(cells, numbers) => (cells, numbers),
                _ => (&[], &[]),
            };
            Item { board, clue: Clue::new(layer.name, place), cells, numbers }
        })
    }

    pub fn is_used(&self, board: &Board) -> bool {
        board.clues(self.layer).next().is_some()
    }

    fn conditions(&self, board: &Board) -> Vec<(Clue, Condition)> {
        let of_item = |item: Item| {
            (self.conditions)(&item).into_iter().map(move |condition| (item.clue, condition)).collect::<Vec<_>>()
        };
        self.items(board).flat_map(of_item).collect()
    }

    fn item<'a>(&self, board: &'a Board, clue: Clue) -> Option<Item<'a>> {
        if clue.name == self.layer.name { self.items(board).find(|item| item.clue == clue) } else { None }
    }
}

impl Law for Variant {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        if self.conditions(board).iter().any(|(_, condition)| condition.needs_integers()) {
            vars.make_numbers(board, rules)?;
        }
        Ok(())
    }

    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let Some(first) = self.items(board).next() else { return Ok(()) };
        if *self == DRAWING {
            return Err(Failure::Refused(words::unknown_drawing(&first)));
        }
        // With few givens, to exclude a number says little, so the search should place one instead.
        vars.cells.values().iter().flat_map(Var::lits).for_each(|lit| rules.always_prefer(lit));
        let peers = peers(board, rules.clues_are_fixed());
        for (clue, condition) in self.conditions(board) {
            rules.check_limits()?;
            condition.post(&peers, vars, &mut rules.clue(clue))?;
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |item: Item| {
            if *self == DRAWING {
                return Some(rule.fault([item.clue.place], words::unknown_drawing(&item)));
            }
            let broken = (self.conditions)(&item).into_iter().find(|condition| condition.is_broken(&entries.cells))?;
            let mut cells = broken.cells();
            cells.dedup();
            let text = self.fault_text(&item, &cells, entries);
            Some(rule.fault([item.clue.place].into_iter().chain(cells.into_iter().map(Place::Cell)), text))
        };
        self.items(board).filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.layer)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let implied = |item: Item| {
            let numbers: Vec<usize> = item.cells.iter().filter_map(|&pos| answer.cells[pos]?.value()).collect();
            let measured = Item { numbers: &[self.measure?(&numbers)], ..item };
            let holds = self.validate(&measured).is_ok()
                && !(self.conditions)(&measured).iter().any(|condition| condition.is_broken(&answer.cells));
            holds.then(|| (item.clue.place, Value::Path(item.cells.into(), measured.numbers.into())))
        };
        self.items(board).filter_map(implied).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        Some(self.statement(&self.item(board, clue)?))
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let item = self.item(board, deduction.applied_clue()?)?;
        words::combinations(self, &item, deduction)
            .or_else(|| words::bounds(self, &item, deduction))
            .or(Some(self.statement(&item)))
    }

    fn technique(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<&'static str> {
        words::combinations(self, &self.item(board, deduction.applied_clue()?)?, deduction).and(Some(COMBINATIONS))
    }

    fn draw(&self, board: &Board, _: &Entries, picture: &mut Picture) {
        if [RISING_DIAGONAL, FALLING_DIAGONAL].contains(self) {
            self.conditions(board)
                .into_iter()
                .for_each(|(clue, condition)| picture.path(clue, Look::Diagonal, &condition.cells(), &[]));
        }
    }
}
