//! A build of a puzzle's model in which clues can be switched on and off, for hints and generation.

use super::session::cell_lits;
use crate::board::Census;
use crate::engine::{Limits, Model};
use crate::prelude::*;
use std::collections::BTreeMap;

/// The literals of the cells and the clues. They mean something only to the model that was built with them.
pub struct Encoding {
    pub cells: Cells,
    /// A clue is in force wherever its selector holds.
    pub selectors: BTreeMap<Clue, Lit>,
    /// The same for the named rules, if they were asked for.
    pub rule_selectors: BTreeMap<Rule, Lit>,
    /// The clues that are cells printed filled in.
    pub givens: Vec<Clue>,
    pub censuses: Vec<Census>,
}

impl Encoding {
    pub fn build(puzzle: &dyn Puzzle, limits: &Limits) -> Result<(Encoding, Model), Failure> {
        Encoding::build_in(Rules::with_selectors(limits.clone()), puzzle)
    }

    fn build_in(mut rules: Rules, puzzle: &dyn Puzzle) -> Result<(Encoding, Model), Failure> {
        let cells = puzzle.model(&mut rules)?;
        let Rules { model, selectors, rule_selectors, givens, censuses, .. } = rules;
        let (selectors, rule_selectors) = (selectors.unwrap_or_default(), rule_selectors.unwrap_or_default());
        Ok((Encoding { cells, selectors, rule_selectors, givens, censuses }, model))
    }

    /// As [`build`](Encoding::build), with a selector for each named rule too.
    pub fn build_with_rules(puzzle: &dyn Puzzle, limits: &Limits) -> Result<(Encoding, Model), Failure> {
        Encoding::build_in(Rules::with_all_selectors(limits.clone()), puzzle)
    }

    /// The literal of each value of each cell.
    pub fn cell_lits(&self) -> Vec<Lit> {
        cell_lits(&self.cells)
    }

    /// Assumptions that put every clue in force.
    pub fn all_selectors(&self) -> impl Iterator<Item = Lit> {
        self.selectors.values().copied()
    }

    /// The clues whose selectors are among `lits`.
    pub fn clues_among(&self, lits: &[Lit]) -> Vec<Clue> {
        self.selectors.iter().filter(|(_, selector)| lits.contains(selector)).map(|(&clue, _)| clue).collect()
    }
}
