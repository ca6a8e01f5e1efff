//! The tiers of reasoning, which `explain` and `generate` share.

use super::encoding::Encoding;
use crate::engine::{Limits, Reasoner, Stopped};
use crate::prelude::*;

/// The weakest reasoning that makes a step, or solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Grade {
    /// What rules and clues force directly.
    Easy,
    /// Trying a value, and meeting a contradiction within a few inferences.
    Medium,
    /// Longer chains, or going through cases.
    Hard,
}

impl Grade {
    /// Each grade with its name.
    pub const NAMED: &[(&str, Grade)] = &[("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard)];

    /// Its name.
    pub fn name(self) -> &'static str {
        let (name, _) = Grade::NAMED[self as usize];
        name
    }

    /// The grade of a puzzle that has one answer.
    pub fn of(puzzle: &dyn Puzzle) -> Result<Grade, Failure> {
        let (encoding, mut reasoner) = Encoding::build_reasoner(puzzle, &Limits::default())?;
        for selector in encoding.all_selectors() {
            reasoner.assume(selector)?;
        }
        Ok(Grader::new(puzzle, &encoding).grade_up_to(Grade::Medium, &mut reasoner)?)
    }
}

/// Tells what reasoning it takes to fill the grid.
pub(super) struct Grader {
    /// The values of cells that are worth probing. Once none of them is open, the grid is full.
    cell_lits: Vec<Lit>,
    lookahead: usize,
}

impl Grader {
    pub fn new(puzzle: &dyn Puzzle, encoding: &Encoding) -> Grader {
        Grader { cell_lits: encoding.cell_lits(), lookahead: puzzle.lookahead() }
    }

    /// The weakest grade up to `most` that fills the grid under the reasoner's assumptions, or else
    /// `Hard`. What it finds stays assumed.
    pub fn grade_up_to(&self, most: Grade, reasoner: &mut Reasoner) -> Result<Grade, Stopped> {
        let is_consistent = reasoner.assume(Lit::TRUE)?;
        if is_consistent && self.is_full(reasoner) {
            return Ok(Grade::Easy);
        }
        if most >= Grade::Medium {
            let is_consistent = reasoner.rule_out(&self.cell_lits, self.lookahead)?;
            if is_consistent && self.is_full(reasoner) {
                return Ok(Grade::Medium);
            }
        }
        Ok(Grade::Hard)
    }

    /// Stops probing the values that the reasoner holds true. They belong to the answer, so with fewer
    /// clues they can never be ruled out.
    pub fn skip_answer(&mut self, reasoner: &Reasoner) {
        self.cell_lits.retain(|&lit| !reasoner.state().holds(lit));
    }

    fn is_full(&self, reasoner: &Reasoner) -> bool {
        self.cell_lits.iter().all(|&lit| reasoner.state().value(lit).is_some())
    }
}
