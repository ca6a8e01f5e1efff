//! The clues of variants in words, and the reasoning that solvers know them by.

use super::{CAGE, Item, SLOW_THERMOMETER, THERMOMETER, Variant};
use crate::genre::*;
use crate::text::{amount, list};

impl Variant {
    /// "the cage at r1c1 adds up to 15"
    pub(super) fn statement(&self, item: &Item) -> String {
        let says =
            if item.numbers.is_empty() && *self == CAGE { "the cage at @ has no number twice" } else { self.says };
        let first = item.cells.first().map_or(String::new(), Pos::to_string);
        let second = item.cells.get(1).map_or(String::new(), Pos::to_string);
        says.replace("@@", &second).replace('@', &first).replace('#', &list(item.numbers, "and"))
    }

    /// How the entries in some cells break a clue.
    pub(super) fn fault_text(&self, item: &Item, cells: &[Pos], entries: &Entries) -> String {
        let filled = cells.iter().filter_map(|&pos| Some(format!("the {} at {pos}", entries.cells[pos]?)));
        match list(filled, "and") {
            filled if filled.is_empty() => format!("it cannot be that {}", self.statement(item)),
            filled => format!("with {filled}, it cannot be that {}", self.statement(item)),
        }
    }
}

/// The message for a drawing that is no clue.
pub fn unknown_drawing(item: &Item) -> String {
    format!(
        "the drawing at {} may stand for a rule that is given only in words, so no verdict would be sure; if it does not, \
         convert the puzzle to `grid` and delete each line that begins with `drawing`",
        item.cells[0]
    )
}

/// "the cage of 7 at r1c1 can only be 1+6 or 3+4"
pub fn combinations(variant: &Variant, item: &Item, deduction: &Deduction) -> Option<String> {
    let &[total] = item.numbers else { return None };
    if *variant != CAGE || item.cells.len() < 2 {
        return None;
    }
    let sums = crate::laws::combinations(item.board, item.cells, total, deduction)?;
    let reaches_out = deduction.changes.iter().any(|change| !item.cells.contains(&change.pos));
    let beyond = if reaches_out { ", and a number that it needs stands in no cell that sees all of it" } else { "" };
    Some(format!("the cage of {total} at {} can only be {sums}{beyond}", item.cells[0]))
}

/// "the thermometer from r1c1 rises, with two cells before r1c3 and one after"
pub fn bounds(variant: &Variant, item: &Item, deduction: &Deduction) -> Option<String> {
    if ![THERMOMETER, SLOW_THERMOMETER].contains(variant) {
        return None;
    }
    let statement = variant.statement(item);
    let [change] = deduction.changes else {
        return Some(format!("{statement} through {}", amount(item.cells.len(), "cell")));
    };
    let before = item.cells.iter().position(|&pos| pos == change.pos)?;
    let after = amount(item.cells.len() - before - 1, "cell");
    Some(format!("{statement}, with {} before {} and {after} after it", amount(before, "cell"), change.pos))
}
