//! The law that each region of two cells is a magnet or wood.

use super::{MINUS, PLUS, POLES, REGIONS, WOOD, implied};
use crate::genre::*;

/// What the two cells of a region may hold.
pub const FILLINGS: [[Symbol; 2]; 3] =
    [[PLUS.symbol, MINUS.symbol], [MINUS.symbol, PLUS.symbol], [WOOD.symbol, WOOD.symbol]];

/// The two cells of each region, row by row.
pub fn regions(board: &Board) -> Vec<[Pos; 2]> {
    let labels = board.labels(REGIONS);
    let mut regions = Vec::with_capacity(board.size().area() / 2);
    for (pos, label) in labels.known() {
        for other in [pos.step(1, 0), pos.step(0, 1)] {
            if labels.get(other) == Some(&Some(label)) {
                regions.push([pos, other]);
            }
        }
    }
    regions
}

/// The other cell of each cell's region.
pub fn partners(board: &Board) -> Grid<Option<Pos>> {
    let mut partners = Grid::filled(board.size(), None);
    for [a, b] in regions(board) {
        (partners[a], partners[b]) = (Some(b), Some(a));
    }
    partners
}

/// The first cell whose region does not have two, and a message about it.
pub fn bad_region(board: &Board) -> Option<(Pos, String)> {
    let mut neighbours = Grid::filled(board.size(), 0);
    regions(board).into_iter().flatten().for_each(|pos| neighbours[pos] += 1);
    let (pos, _) = board.cells(REGIONS).find(|&(pos, _)| neighbours[pos] != 1)?;
    let found = if neighbours[pos] == 0 { "one" } else { "more" };
    Some((pos, format!("expected two cells in the region at {pos}, found {found}")))
}

pub fn have_two_cells(board: &Board) -> Result<(), String> {
    bad_region(board).map_or(Ok(()), |(_, message)| Err(message))
}

/// The cells that are wood since they have no region and no given pole.
fn lone_wood(board: &Board) -> impl Iterator<Item = Pos> {
    board.size().cells().filter(|&pos| !board.has(REGIONS, pos) && !board.has(POLES, pos))
}

pub struct MagnetOrWood;

impl Law for MagnetOrWood {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        for [a, b] in regions(board) {
            [vars.cells[a], vars.cells[b]] = rules.table_vars(&FILLINGS);
        }
        for pos in lone_wood(board) {
            vars.cells[pos] = Var::constant(WOOD.symbol);
        }
        Ok(())
    }

    fn post(&self, _: Rule, _: &Board, _: &Vars, _: &mut Rules) -> Result<(), Failure> {
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let mut faults = Vec::new();
        for [a, b] in regions(board) {
            if let (Some(here), Some(there)) = (entries.cells[a], entries.cells[b])
                && !FILLINGS.contains(&[here, there])
            {
                faults.push(rule.fault([a, b], format_args!("the region of {a} and {b} is neither a magnet nor wood")));
            }
        }
        for pos in lone_wood(board).filter(|&pos| entries.is(WOOD, pos) == Some(false)) {
            faults.push(rule.fault([pos], format_args!("{pos} is in no region, and so is wood")));
        }
        faults
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        match (deduction.rule, deduction.applied_clue()) {
            (None, None) if deduction.changes[0].values == [WOOD.symbol] => {
                Some("a magnet no longer fits either way round".into())
            }
            (None, None) => Some("only one way round is left for this magnet".into()),
            _ => implied::reason(board, deduction),
        }
    }

    fn draw(&self, board: &Board, _: &Entries, picture: &mut Picture) {
        lone_wood(board).for_each(|pos| *picture.cell(pos) = WOOD.glyph(Colour::Grey));
        picture.corners("+", "−");
    }
}
