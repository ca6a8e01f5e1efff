//! The law that a sign between two cells tells how their numbers are related.

use crate::genre::*;

struct Related {
    signs: Layer,
    sign: Mark,
    holds: fn(usize, usize) -> bool,
}

/// The law that `holds` is true of the numbers on both sides of each such sign of a layer on the
/// [edges](Layer::edges). The left or upper one comes first, and the sign's name fits between them: "less than".
pub fn related(signs: Layer, sign: Mark, holds: fn(usize, usize) -> bool) -> impl Law {
    Related { signs, sign, holds }
}

impl Related {
    fn pairs(&self, board: &Board) -> impl Iterator<Item = [Pos; 2]> {
        let signed = board.clues(self.signs).filter(|&(_, value)| *value == self.sign.into());
        signed.filter_map(|(place, _)| if let Place::Between(a, b) = place { Some([a, b]) } else { None })
    }

    /// The pairs of symbols that fit the sign.
    fn rows(&self, board: &Board) -> Vec<[Symbol; 2]> {
        let marks = board.marks();
        let pairs = marks.iter().flat_map(|a| marks.iter().map(|b| [a.symbol, b.symbol]));
        pairs.filter(|[a, b]| a.value().zip(b.value()).is_some_and(|(a, b)| (self.holds)(a, b))).collect()
    }
}

fn can_fit(rows: &[[Symbol; 2]], entries: &Entries, pair: [Pos; 2]) -> bool {
    rows.iter()
        .any(|row| row.iter().zip(pair).all(|(&symbol, pos)| entries.cells[pos].is_none_or(|entry| entry == symbol)))
}

impl Law for Related {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let rows = self.rows(board);
        for [a, b] in self.pairs(board) {
            rules.clue(board.clue(self.signs, Place::Between(a, b))).table([&vars.cells[a], &vars.cells[b]], &rows)?;
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let rows = self.rows(board);
        let fault =
            |[a, b]: [Pos; 2]| rule.fault([Place::Between(a, b)], format_args!("{a} is not {} {b}", self.sign.name()));
        self.pairs(board).filter(|&pair| !can_fit(&rows, entries, pair)).map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.signs)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let rows = self.rows(board);
        let fitting = board.size().side_pairs().filter(|&pair| can_fit(&rows, answer, pair));
        fitting.map(|[a, b]| (Place::Between(a, b), self.sign.into())).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let Place::Between(a, b) = clue.place else { return None };
        (*board.value_of(self.signs, clue)? == self.sign.into()).then(|| format!("{a} is {} {b}", self.sign.name()))
    }
}
