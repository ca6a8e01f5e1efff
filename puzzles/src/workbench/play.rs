//! What a person who plays a puzzle may write, and when they are done.

use super::encoding::Encoding;
use super::fact::Fact;
use super::session::settled;
use crate::engine::{Limits, Reasoner, Stopped};
use crate::genre::Board;
use crate::prelude::*;
use crate::{Part, Session};
use std::collections::BTreeMap;

/// The ways to fill in a puzzle, right or wrong. They are read off its model with the clues switched off, so they
/// give nothing away.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Play {
    /// The places that the board itself fills, such as walls and given numbers.
    pub start: Position,
    /// What each move writes in the other places. It fills several where the model has one choice for them, such as
    /// the two halves of a magnet, or the length of a bridge.
    pub moves: Vec<Vec<(Pos, Symbol)>>,
}

impl Play {
    /// The start and the moves of a puzzle. The moves are in the order of their first places.
    pub fn new(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Play, Failure> {
        let (encoding, model) = Encoding::build(puzzle, limits)?;
        let mut reasoner = Reasoner::new(model);
        reasoner.limit(limits.clone());
        let mut start = puzzle.given().over(&settled(&encoding.cells, |lit| lit == Lit::TRUE));
        if puzzle.lattice().is_none() {
            for pos in start.size().cells() {
                if start[pos].is_none() && Board::of(puzzle).is_none_or(|board| board.may_show_entry(pos)) {
                    start[pos] = told_by_own_clue(pos, &encoding, &mut reasoner)?;
                }
            }
        }

        let mut by_lit: BTreeMap<Lit, Vec<(Pos, Symbol)>> = BTreeMap::new();
        for fact in Fact::all(&encoding.cells) {
            let lit = fact.lit(&encoding.cells);
            if start[fact.pos].is_none() && lit != Lit::FALSE {
                by_lit.entry(lit).or_default().push((fact.pos, fact.symbol));
            }
        }
        let mut moves: Vec<_> = by_lit.into_values().collect();
        moves.sort();
        Ok(Play { start, moves })
    }

    /// The answer, if `position` is one but for open cells that would hold the [background](Puzzle::background).
    pub fn finished(puzzle: &dyn Puzzle, position: &Position) -> Result<Option<Position>, Failure> {
        let background = |place| match puzzle.lattice() {
            Some(lattice) if lattice.segment_at(place).is_none() => Some(Lattice::blank(place)),
            _ => puzzle.background(),
        };
        let grid = position.over(&Grid::from_fn(position.size(), background));
        if grid.values().contains(&None) {
            return Ok(None);
        }
        match puzzle.check(&grid) {
            Some(faults) => Ok(faults.is_empty().then_some(grid)),
            None => Ok(Session::new(puzzle)?.within_part(&Part::agreeing_with(&grid)).solve()?),
        }
    }
}

/// What the clue that is printed in a cell makes of that cell, as a revealed piece of a ship does.
fn told_by_own_clue(pos: Pos, encoding: &Encoding, reasoner: &mut Reasoner) -> Result<Option<Symbol>, Stopped> {
    let Some(&selector) = encoding.selectors.get(&Clue::cell(pos)) else { return Ok(None) };
    let is_consistent = reasoner.assume(selector)?;
    let is_told = |lit| is_consistent && reasoner.state().holds(lit) && !reasoner.is_unconditional(lit);
    let told = encoding.cells[pos].options().iter().find(|&&(_, lit)| is_told(lit));
    reasoner.retract(0);
    Ok(told.map(|&(symbol, _)| symbol))
}
