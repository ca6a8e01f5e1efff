//! Steps and clashes in English.

use super::proof::Method;
use crate::Change;
use crate::prelude::*;
use std::collections::BTreeMap;

/// A direct deduction, for [`Puzzle::reason`] to put into words.
#[non_exhaustive]
pub struct Deduction<'a> {
    /// The clues that it needs; none if the rules are enough.
    pub clues: &'a [Clue],
    /// What it concludes.
    pub changes: &'a [Change],
    /// The cells, filled by earlier steps, that it rests on.
    pub causes: &'a [(Pos, Symbol)],
    pub(super) was_possible: &'a dyn Fn(Pos, Symbol) -> bool,
}

impl Deduction<'_> {
    /// Whether a cell could still hold a symbol just before this deduction.
    pub fn could_be(&self, pos: Pos, symbol: Symbol) -> bool {
        (self.was_possible)(pos, symbol)
    }
}

/// "a", "a and b", "a, b and c"
fn list(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

fn statement(puzzle: &dyn Puzzle, clue: Clue) -> String {
    let given = || {
        let Place::Cell(pos) = clue.place else { return None };
        Some(format!("{pos} is {}", puzzle.name(puzzle.given()[pos]?)))
    };
    puzzle.describe(clue).or_else(given).unwrap_or_else(|| format!("clue {clue} holds"))
}

fn effect(puzzle: &dyn Puzzle, changes: &[Change]) -> String {
    let mut alike: BTreeMap<(bool, &[Symbol]), Vec<Pos>> = BTreeMap::new();
    for change in changes {
        let is_open = change.values.len() > 1;
        alike.entry((is_open, if is_open { &change.lost } else { &change.values })).or_default().push(change.pos);
    }
    let clauses = alike.into_iter().map(|((is_open, symbols), cells)| {
        let verb = if is_open { "cannot be" } else { "must be" };
        format!("{} {verb} {}", list(cells, "and"), list(symbols.iter().map(|&symbol| puzzle.name(symbol)), "or"))
    });
    clauses.collect::<Vec<_>>().join(", and ")
}

fn sentence(text: String) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

pub(super) fn step(puzzle: &dyn Puzzle, deduction: &Deduction, method: Method, tried: Option<(Pos, Symbol)>) -> String {
    let clues = list(deduction.clues.iter().map(|&clue| statement(puzzle, clue)), "and");
    let against = if clues.is_empty() { "the rules".into() } else { format!("the rules, given that {clues}") };
    let tried = tried.map_or("anything else".into(), |(pos, symbol)| format!("making {pos} {}", puzzle.name(symbol)));
    let why = match method {
        Method::Direct => puzzle.reason(deduction).unwrap_or(if clues.is_empty() {
            "the rules allow nothing else".into()
        } else {
            clues
        }),
        Method::Trial(_) => format!("{tried} leads to a clash with {against}"),
        Method::Cases => format!("after {tried}, every way to go on breaks {against}"),
    };
    sentence(format!("{why}, so {}", effect(puzzle, deduction.changes)))
}

pub(super) fn clash(puzzle: &dyn Puzzle, clues: &[Clue], cells: &[Pos], position: &Position) -> String {
    let filled = cells.iter().filter_map(|&pos| Some(format!("{pos} is {}", puzzle.name(position[pos]?))));
    match list(clues.iter().map(|&clue| statement(puzzle, clue)).chain(filled), "and") {
        nothing if nothing.is_empty() => "The rules cannot be met on this board, whatever the clues.".into(),
        all => format!("It cannot be that {all}."),
    }
}
