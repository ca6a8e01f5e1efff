//! The model of a shape that is placed in one of several ways, for the laws that place shapes.

use crate::engine::{Error, Model};
use crate::genre::*;

/// Up to this many cells times placements, a cell that all the remaining placements cover is seen to be covered.
const SMALL: usize = 20_000;

/// Posts that just one of the `placements` is taken, and that the literal of each of the `cells` holds just if that
/// covers it. The cells are in order, and hold all the placements. Returns the literal of each placement.
pub fn place_one(model: &mut Model, cells: &[(Pos, Lit)], placements: &[Vec<Pos>]) -> Result<Vec<Lit>, Error> {
    let taken: Vec<Lit> = placements.iter().map(|_| model.bool()).collect();
    model.cardinality(taken.iter().copied(), 1..=1)?;
    let mut covering = vec![Vec::new(); cells.len()];
    for (placement, &is_taken) in placements.iter().zip(&taken) {
        model.prefer(is_taken);
        for pos in placement {
            let at = cells.partition_point(|(cell, _)| cell < pos);
            model.implies(is_taken, cells[at].1);
            covering[at].push(is_taken);
        }
    }
    for (&(_, is_covered), covering) in cells.iter().zip(covering) {
        model.clause(covering.iter().copied().chain([!is_covered]));
        if cells.len() * placements.len() <= SMALL {
            let mut covering = covering.iter().peekable();
            let others = taken.iter().filter(|lit| covering.next_if_eq(lit).is_none()).copied();
            model.clause(others.chain([is_covered]));
        }
    }
    Ok(taken)
}
