//! A build of a puzzle's model in which clues can be switched on and off, for hints and generation.

use super::session::cell_lits;
use crate::board::Census;
use crate::engine::{Limits, Model};
use crate::prelude::*;
use crate::rules::Technique;
use std::collections::BTreeMap;

/// The literals of the cells and the clues. They mean something only to the model that was built with them.
pub struct Encoding {
    pub cells: Cells,
    /// A clue is in force wherever its selector holds.
    pub selectors: BTreeMap<Clue, Lit>,
    /// The same for the named rules, in a build for reasoning above easy.
    pub rule_selectors: Vec<(Rule, Lit)>,
    pub techniques: Vec<Technique>,
    /// The clues that are cells printed filled in.
    pub givens: Vec<Clue>,
    pub censuses: Vec<Census>,
}

impl Encoding {
    pub fn build(puzzle: &dyn Puzzle, limits: &Limits) -> Result<(Encoding, Model), Failure> {
        Encoding::build_in(Rules::with_selectors(limits.clone()), puzzle)
    }

    /// Builds in rules that are empty.
    pub fn build_in(mut rules: Rules, puzzle: &dyn Puzzle) -> Result<(Encoding, Model), Failure> {
        let cells = puzzle.model(&mut rules)?;
        let Rules { model, selectors, rule_selectors, techniques, givens, censuses, .. } = rules;
        let selectors = selectors.unwrap_or_default();
        Ok((Encoding { cells, selectors, rule_selectors, techniques, givens, censuses }, model))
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
