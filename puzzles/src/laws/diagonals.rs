//! A diagonal in each cell: counting them at corners, and the law that they close no loop.

use crate::engine::Graph;
use crate::genre::*;

/// `/`, from the bottom left corner of a cell to the top right.
pub const RISING: Mark = Mark::new('/', "a rising diagonal")
    .drawn(|| Glyph::shape("╱", "M-.3 9.7l10-10l.6 .6l-10 10z").colour(Colour::Blue));
/// `\`, from the top left corner of a cell to the bottom right.
pub const FALLING: Mark = Mark::new('\\', "a falling diagonal")
    .drawn(|| Glyph::shape("╲", "M.3-.3l10 10l-.6 .6l-10-10z").colour(Colour::Blue));

/// The ends of diagonals. They stand in the quarters of cells, which have twice the cells' coordinates and one more.
#[derive(Clone, Copy, Debug)]
pub struct Diagonals;

/// For [`Diagonals`]: the four quarters around each corner.
pub fn quarters(board: &Board) -> Groups {
    let around = |node: Pos| (Place::Corner(node), Pos { x: 2 * node.x, y: 2 * node.y }.around_corner());
    board.size().corners().nodes().cells().map(around).collect()
}

/// The cell of a quarter, and the diagonal that ends in it.
fn diagonal(quarter: Pos) -> (Mark, Pos) {
    (if quarter.x % 2 == quarter.y % 2 { FALLING } else { RISING }, Pos { x: quarter.x / 2, y: quarter.y / 2 })
}

impl Counted for Diagonals {
    fn noun(self) -> String {
        "diagonal".into()
    }

    fn lit(self, vars: &Vars, quarter: Pos) -> Lit {
        let (mark, pos) = diagonal(quarter);
        vars.is(mark, pos)
    }

    fn at(self, entries: &Entries, quarter: Pos) -> Option<usize> {
        let (mark, pos) = diagonal(quarter);
        mark.at(entries, pos)
    }

    fn extent(self, board: &Board) -> Size {
        Size { width: 2 * board.size().width, height: 2 * board.size().height }
    }

    fn weight(self, quarter: Pos, symbol: Symbol) -> usize {
        let (mark, pos) = diagonal(quarter);
        mark.weight(pos, symbol)
    }

    fn spot(self, _: &Board, quarter: Pos) -> Pos {
        diagonal(quarter).1
    }
}

/// The law that the diagonals are a forest: they close no loop.
#[derive(Clone, Copy, Debug)]
pub struct NoLoop;

/// The two corners that a diagonal joins.
fn ends(symbol: Symbol, pos: Pos) -> [Pos; 2] {
    if symbol == FALLING.symbol { [pos, pos.step(1, 1)] } else { [pos.step(0, 1), pos.step(1, 0)] }
}

impl Law for NoLoop {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let nodes = board.size().corners().nodes();
        let mut edges = Vec::new();
        for (pos, cell) in vars.cells.iter() {
            for &(symbol, lit) in cell.options() {
                let [a, b] = ends(symbol, pos);
                edges.push((nodes.index(a), nodes.index(b), lit));
            }
        }
        rules.rule(rule).forest(&Graph::new(vec![Lit::TRUE; nodes.area()], edges));
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let mut parents = Grid::from_fn(board.size().corners().nodes(), |node| node);
        let mut faults = Vec::new();
        for (pos, symbol) in entries.cells.known() {
            let [a, b] = ends(symbol, pos).map(|mut node| {
                while parents[node] != node {
                    parents[node] = parents[parents[node]];
                    node = parents[node];
                }
                node
            });
            if a == b {
                faults.push(rule.fault([pos], format_args!("the diagonal at {pos} closes a loop")));
            }
            parents[a] = b;
        }
        faults
    }
}
