//! The law that a number counts the cells that it sees.

use crate::genre::*;
use crate::text::{amount, shortfall};

struct Sight {
    clear: Mark,
    numbers: Layer,
}

/// The law that a number counts its own cell, and those with a mark that it sees along its row and its column, as far
/// as the first that has another. The layer must [hold](Layer::holding) that mark.
pub fn sees(clear: Mark, numbers: Layer) -> impl Law {
    Sight { clear, numbers }
}

impl Sight {
    /// How many cells are seen from one, if open cells are taken for clear or if they are not.
    fn seen(&self, entries: &Entries, from: Pos, is_open_clear: bool) -> usize {
        let is_clear = |&pos: &Pos| entries.is(self.clear, pos).unwrap_or(is_open_clear);
        1 + entries.cells.size().rays(from).into_iter().flat_map(|ray| ray.take_while(is_clear)).count()
    }

    fn numbers(&self, board: &Board) -> impl Iterator<Item = (Pos, usize)> {
        board.cells(self.numbers).filter_map(|(pos, value)| Some((pos, value.number()?)))
    }
}

impl Law for Sight {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for (pos, number) in self.numbers(board) {
            let mut lengths = Vec::new();
            for ray in board.size().rays(pos) {
                // A view as long as the number is too long already.
                let cells = ray.take(number);
                let length = rules.int(0..=cells.clone().count() as i64)?;
                for (before, is_clear) in (0..).zip(cells.map(|pos| vars.is(self.clear, pos))) {
                    rules.implies(length.at_least(before + 1), is_clear);
                    rules.clause([length.at_most(before - 1), (!is_clear).into(), length.at_least(before + 1)]);
                }
                lengths.push(length);
            }
            rules.clue(board.clue(self.numbers, pos)).sum(lengths, Eq, number as i64 - 1)?;
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |(pos, number)| {
            let possible = self.seen(entries, pos, false)..=self.seen(entries, pos, true);
            let has = shortfall(|| "cell".into(), number..=number, possible)?;
            Some(rule.fault([pos], format_args!("the {number} at {pos} {has} in its view")))
        };
        self.numbers(board).filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.numbers)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        board.size().cells().map(|pos| (pos.into(), self.seen(answer, pos, false).into())).collect()
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue()?;
        let cells = amount(board.value_of(self.numbers, clue)?.number()?, "cell");
        let others = deduction.changes.iter().filter(|change| clue.place != change.pos.into());
        let clears: Vec<bool> = others.map(|change| change.values == [self.clear.symbol]).collect();
        let predicate = match (clears.contains(&true), clears.contains(&false)) {
            (true, true) => format!("has only one way left to see just {cells}"),
            (true, false) => format!("has no other way to see {cells}"),
            (false, true) => format!("may see no more than {cells}"),
            (false, false) => return None,
        };
        Some(format!("the number at {} {predicate}", clue.place))
    }
}
