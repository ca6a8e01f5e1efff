//! The tiers of reasoning, which `explain` and `generate` share.

use super::session::cell_lits;
use crate::Failure;
use crate::engine::{Limits, Model, Reasoner, Stopped};
use crate::prelude::*;
use std::collections::BTreeMap;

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
        Grade::NAMED[self as usize].0
    }

    /// The grade of a puzzle that has one answer.
    pub fn of(puzzle: &dyn Puzzle) -> Result<Grade, Failure> {
        let (mut switched, model) = Switched::build(puzzle)?;
        let switches = std::mem::take(&mut switched.switches).into_values();
        Ok(switched.grade(&mut Reasoner::new(model), switches, Grade::Medium)?)
    }
}

/// The handles of a model whose clues can be switched off.
pub(super) struct Switched {
    pub cells: Cells,
    pub lits: Vec<Lit>,
    pub switches: BTreeMap<Clue, Lit>,
    pub givens: Vec<Clue>,
    pub lookahead: usize,
}

impl Switched {
    /// Every build of one puzzle gives the same handles.
    pub fn build(puzzle: &dyn Puzzle) -> Result<(Switched, Model), Error> {
        let mut rules = Rules::new(Model::new(), true);
        let cells = puzzle.model(&mut rules)?;
        let switches = rules.switches.unwrap_or_default();
        Ok((
            Switched { lits: cell_lits(&cells), cells, switches, givens: rules.givens, lookahead: puzzle.lookahead() },
            rules.model,
        ))
    }

    pub fn reasoner(puzzle: &dyn Puzzle, limits: &Limits) -> Result<(Switched, Reasoner), Error> {
        let (switched, model) = Switched::build(puzzle)?;
        let mut reasoner = Reasoner::new(model);
        reasoner.limit(limits.clone());
        Ok((switched, reasoner))
    }

    /// The weakest grade up to `most` that fills the grid with these switches on, or else `Hard`.
    pub fn grade(
        &self,
        reasoner: &mut Reasoner,
        on: impl IntoIterator<Item = Lit>,
        most: Grade,
    ) -> Result<Grade, Stopped> {
        let depth = reasoner.depth();
        let is_full = |reasoner: &Reasoner| self.lits.iter().all(|&lit| reasoner.state().value(lit).is_some());
        for switch in on.into_iter().chain([Lit::TRUE]) {
            reasoner.assume(switch)?;
        }
        let grade = if is_full(reasoner) {
            Grade::Easy
        } else if most > Grade::Easy && reasoner.rule_out(&self.lits, self.lookahead)? && is_full(reasoner) {
            Grade::Medium
        } else {
            Grade::Hard
        };
        reasoner.retract(depth);
        Ok(grade)
    }
}
