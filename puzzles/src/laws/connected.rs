//! The law that the cells with a mark are in one piece.

use crate::genre::*;

/// See [`connected`].
pub struct Connected {
    mark: Mark,
    beside: Option<Mark>,
}

/// The law that the cells with a mark are connected through their sides. There may be none.
pub fn connected(mark: Mark) -> Connected {
    Connected { mark, beside: None }
}

impl Connected {
    /// Where another law keeps the cells with `other` apart: the checker takes the open cells beside one for marked,
    /// as players seldom mark them.
    pub fn around(self, other: Mark) -> Connected {
        Connected { beside: Some(other), ..self }
    }
}

impl Law for Connected {
    fn post(&self, rule: Rule, _: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        rules.rule(rule).connected(&vars.cells.is(self.mark).graph());
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let is_beside = |pos: Pos| {
            pos.sides().into_iter().any(|side| self.beside.and_then(|other| entries.is(other, side)) == Some(true))
        };
        let cells = entries.cells.over(&Grid::from_fn(board.size(), |pos| is_beside(pos).then_some(self.mark.symbol)));
        let fault =
            |[a, b]: [Pos; 2]| rule.fault([a, b], format_args!("the {} {a} is cut off from {b}", self.mark.noun()));
        Vec::from_iter(cells.parted(self.mark.symbol).map(fault))
    }
}
