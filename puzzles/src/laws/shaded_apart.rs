//! Shading in which the shaded cells share no side, and the others are connected.

use crate::engine::Graph;
use crate::genre::*;

const CONNECTED: Rule = Rule::new("the unshaded cells are connected").forcing("the unshaded cells must stay connected");

impl Genre {
    /// The answer is shading, in which no two [shaded](SHADED) cells share a side, and the others are connected.
    pub fn shaded_apart(self) -> Genre {
        self.marks([UNSHADED, SHADED])
            .law("shaded cells share no side", count(SHADED).in_each(side_pair).at_most(1))
            .law(CONNECTED, NoBarrier)
    }
}

/// Shaded cells that share no side part the others just if their corners join them into a loop. The frame may be a
/// part of that.
struct NoBarrier;

impl Law for NoBarrier {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let size = board.size();
        let frame = size.area();
        let mut edges: Vec<_> = size.corner_pairs().map(|[a, b]| (size.index(a), size.index(b), Lit::TRUE)).collect();
        for pos in size.rim() {
            // In a board of one line, a cell between two others touches the frame on both sides.
            let is_narrows = size.width.min(size.height) == 1 && size.sides(pos).count() == 2;
            edges.extend(std::iter::repeat_n((size.index(pos), frame, Lit::TRUE), 1 + usize::from(is_narrows)));
        }
        let vertices = size.cells().map(|pos| vars.is(SHADED, pos)).chain([Lit::TRUE]);
        rules.rule(rule).forest(&Graph::new(vertices, edges));
        Ok(())
    }

    /// The open cells beside a shaded one are taken for unshaded, as players seldom mark them.
    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let is_beside = |pos: Pos| pos.sides().into_iter().any(|side| entries.is(SHADED, side) == Some(true));
        let cells = entries.cells.over(&Grid::from_fn(board.size(), |pos| is_beside(pos).then_some(UNSHADED.symbol)));
        connected(UNSHADED).check(rule, board, &Entries { cells, lines: None })
    }
}
