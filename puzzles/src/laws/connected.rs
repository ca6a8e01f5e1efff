//! The law that the cells with a mark are in one piece.

use crate::engine::Graph;
use crate::genre::*;

const NO_CHEQUERS: Rule =
    Rule::new("no 2x2 block is chequered").forcing("a chequered 2x2 block would cut one colour in two");

/// See [`connected`].
pub struct Connected {
    mark: Mark,
    has_outside: bool,
}

/// The law that the cells with a mark are connected through their sides. There may be none.
pub fn connected(mark: Mark) -> Connected {
    Connected { mark, has_outside: false }
}

/// A [redundant](Genre::redundant) constraint for a genre of two marks that are both [connected]: no 2x2 block has one
/// on each diagonal.
pub fn no_chequers(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    let mark = board.marks()[0];
    for block in board.size().blocks() {
        let [a, b, c, d] = block.map(|pos| vars.is(mark, pos));
        rules.rule(NO_CHEQUERS).clause([a, !b, !c, d]);
        rules.rule(NO_CHEQUERS).clause([!a, b, c, !d]);
    }
    Ok(())
}

impl Connected {
    /// All that lies outside the board has the mark too, so each piece reaches the frame.
    pub fn to_outside(self) -> Connected {
        Connected { has_outside: true, ..self }
    }

    fn graph_with_outside(&self, size: Size, vars: &Vars) -> Graph {
        let outside = size.area();
        let sides = size.side_pairs().map(|[a, b]| (size.index(a), size.index(b), Lit::TRUE));
        let frame = size.rim().into_iter().map(|pos| (size.index(pos), outside, Lit::TRUE));
        Graph::new(size.cells().map(|pos| vars.is(self.mark, pos)).chain([Lit::TRUE]), sides.chain(frame))
    }

    /// A marked cell that can no longer reach the frame.
    fn shut_in(&self, cells: &Position) -> Option<Pos> {
        let pieces = Regions::of(&cells.map(|cell| cell.is_none_or(|found| found == self.mark.symbol)));
        let mut is_free = vec![false; pieces.iter().len()];
        cells.size().rim().into_iter().for_each(|pos| is_free[pieces.number(pos)] = true);
        cells.size().cells().find(|&pos| cells[pos] == Some(self.mark.symbol) && !is_free[pieces.number(pos)])
    }
}

impl Law for Connected {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let graph = if self.has_outside {
            self.graph_with_outside(board.size(), vars)
        } else {
            vars.cells.is(self.mark).graph()
        };
        rules.rule(rule).connected(&graph);
        Ok(())
    }

    fn check(&self, rule: Rule, _: &Board, entries: &Entries) -> Vec<Fault> {
        let cells = &entries.cells;
        if self.has_outside {
            let fault =
                |pos| rule.fault([pos], format_args!("the {} {pos} is cut off from the frame", self.mark.noun()));
            return Vec::from_iter(self.shut_in(cells).map(fault));
        }
        let fault =
            |[a, b]: [Pos; 2]| rule.fault([a, b], format_args!("the {} {a} is cut off from {b}", self.mark.noun()));
        Vec::from_iter(cells.parted(self.mark.symbol).map(fault))
    }
}
