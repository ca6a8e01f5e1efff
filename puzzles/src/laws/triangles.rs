//! Cells that are half shaded, and the law that they leave only white rectangles.
//!
//! The law is local: an area is a rectangle just if its angle at each corner of a cell is 90, 180 or 360 degrees.

use crate::genre::*;

/// The four ways to shade half a cell. Each is written as the key that lies in its shaded corner on a keypad.
pub const TRIANGLES: [Mark; 4] = [
    Mark::new('7', "a top left triangle").drawn(|| Glyph::shape("◤", "M0 0h10l-10 10z").colour(Colour::Blue)),
    Mark::new('9', "a top right triangle").drawn(|| Glyph::shape("◥", "M0 0h10v10z").colour(Colour::Blue)),
    Mark::new('3', "a bottom right triangle").drawn(|| Glyph::shape("◢", "M10 0v10h-10z").colour(Colour::Blue)),
    Mark::new('1', "a bottom left triangle").drawn(|| Glyph::shape("◣", "M0 0v10h10z").colour(Colour::Blue)),
];

/// The cells that have any of the [`TRIANGLES`]. The others are [`EMPTY`], or fixtures of the board.
#[derive(Clone, Copy, Debug)]
pub struct Triangles;

/// The shaded corner of a triangle, counted clockwise from the top left.
fn shaded_corner(symbol: Symbol) -> Option<usize> {
    TRIANGLES.iter().position(|mark| mark.symbol == symbol)
}

impl Counted for Triangles {
    fn noun(self) -> String {
        "triangle".into()
    }

    fn lit(self, vars: &Vars, pos: Pos) -> Lit {
        let is_empty = vars.is(EMPTY, pos);
        if is_empty == Lit::FALSE { Lit::FALSE } else { !is_empty }
    }

    fn at(self, entries: &Entries, pos: Pos) -> Option<usize> {
        entries.cells.get(pos).map_or(Some(0), |cell| cell.map(|symbol| self.weight(pos, symbol)))
    }

    fn weight(self, _: Pos, symbol: Symbol) -> usize {
        usize::from(shaded_corner(symbol).is_some())
    }
}

/// The law that each area which the [`TRIANGLES`] and the fixtures leave white is a rectangle, upright or tilted.
#[derive(Clone, Copy, Debug)]
pub struct WhiteRectangles;

/// The cells around a node, clockwise. The node is the top left corner of the first, the top right one of the second,
/// and so on.
fn around(node: Pos) -> [Pos; 4] {
    [node, node.step(-1, 0), node.step(-1, -1), node.step(0, -1)]
}

/// Which eighths of the turn around one of a cell's corners it leaves white: a bit for each, clockwise.
fn white_eighths(symbol: Symbol, corner: usize) -> usize {
    let of_cell = match shaded_corner(symbol) {
        Some(shaded) => [0b00, 0b10, 0b11, 0b01][(shaded + 4 - corner) % 4],
        None if symbol == EMPTY.symbol => 0b11,
        None => 0b00,
    };
    of_cell << (2 * corner)
}

/// Whether each white angle around a node is a quarter, a half or the whole of a turn.
fn has_right_angles(white: usize) -> bool {
    let white = white as u8;
    let begins_angle = |at: &u32| white.rotate_right(*at) & 0b1000_0001 == 1;
    (0..8).filter(begins_angle).all(|at| matches!(white.rotate_right(at).trailing_ones(), 2 | 4))
}

impl Law for WhiteRectangles {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for node in board.size().corners().nodes().cells() {
            let cells = around(node).into_iter().enumerate();
            let inputs = cells.filter_map(|(corner, pos)| Some(vars.cells.get(pos)?.map(|symbol| (symbol, corner))));
            let next = |white, (symbol, corner)| Some(white | white_eighths(symbol, corner));
            rules.rule(rule.at(Place::Corner(node))).regular(inputs, 0, next, has_right_angles);
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let any: Vec<Symbol> = board.marks().into_iter().map(Symbol::from).collect();
        let is_broken = |&node: &Pos| {
            let mut ways = vec![0];
            for (corner, pos) in around(node).into_iter().enumerate() {
                let Some(cell) = entries.cells.get(pos) else { continue };
                let symbols = if cell.is_some() { cell.as_slice() } else { &any };
                ways = ways
                    .iter()
                    .flat_map(|white| symbols.iter().map(move |&symbol| white | white_eighths(symbol, corner)))
                    .collect();
            }
            !ways.into_iter().any(has_right_angles)
        };
        let fault = |place| rule.fault([place], format_args!("a white area at {} is no rectangle", board.name(place)));
        board.size().corners().nodes().cells().filter(is_broken).map(Place::Corner).map(fault).collect()
    }
}
