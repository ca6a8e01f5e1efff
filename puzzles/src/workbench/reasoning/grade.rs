//! The tiers of reasoning, which `explain` and `generate` share.

use super::proof::Prover;
use crate::engine::Limits;
use crate::prelude::*;

/// The weakest reasoning that makes a step, or solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// What rules and clues force directly.
    Easy,
    /// A puzzle's usual techniques, or supposing a value and meeting a contradiction within a few inferences.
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
        Grade::within(puzzle, &Limits::default())
    }

    /// As [`of`](Grade::of), within limits. It takes the explainer's steps, as far as they are not hard.
    pub fn within(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Grade, Failure> {
        let mut prover = Prover::with_givens(puzzle, limits)?;
        let mut grade = Grade::Easy;
        while let Some(proof) = prover.easiest(Grade::Medium)? {
            grade = grade.max(proof.grade);
            if prover.report(&proof.inference.lits)?.is_empty() || !prover.tracer.propagate()? {
                // It has no answer.
                return Ok(Grade::Hard);
            }
        }
        Ok(if prover.is_full() { grade } else { Grade::Hard })
    }
}
