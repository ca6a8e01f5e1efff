//! The tiers of reasoning, which `explain` and `generate` share.

use super::proof::Prover;
use crate::engine::{Limits, Stopped};
use crate::prelude::*;

/// The weakest reasoning that makes a step, or solves a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// What rules and clues force directly.
    Easy,
    /// A puzzle's usual techniques, or supposing a value and meeting a contradiction within a few inferences.
    Medium,
    /// Rarer techniques, and chains of up to twelve links.
    Hard,
    /// Longer chains, chains within chains, or going through cases.
    Extreme,
}

impl Grade {
    /// Each grade with its name.
    pub const NAMED: &[(&str, Grade)] =
        &[("easy", Grade::Easy), ("medium", Grade::Medium), ("hard", Grade::Hard), ("extreme", Grade::Extreme)];

    /// Its name.
    pub fn name(self) -> &'static str {
        let (name, _) = Grade::NAMED[self as usize];
        name
    }

    /// The grade of a puzzle that has one answer.
    pub fn of(puzzle: &dyn Puzzle) -> Result<Grade, Failure> {
        Grade::within(puzzle, &Limits::default())
    }

    /// As [`of`](Grade::of), within limits.
    pub fn within(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Grade, Failure> {
        Ok(Grade::up_to(Grade::Hard, puzzle, limits)?.unwrap_or(Grade::Extreme))
    }

    /// The grade of a puzzle, if it is no higher than `most`, and not extreme.
    pub(crate) fn up_to(most: Grade, puzzle: &dyn Puzzle, limits: &Limits) -> Result<Option<Grade>, Failure> {
        let mut prover = Prover::with_every_clue(puzzle, most, limits)?;
        let grade = prover.hardest_step(most)?;
        Ok(prover.is_solved()?.then_some(grade))
    }
}

impl Prover {
    /// Exhausts each grade in turn, up to `most` but not the extreme, and returns the highest that gave anything.
    pub(crate) fn hardest_step(&mut self, most: Grade) -> Result<Grade, Stopped> {
        let mut hardest = Grade::Easy;
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
            if grade <= most && self.exhaust(grade, &mut Vec::new())? > 0 {
                hardest = grade;
            }
        }
        Ok(hardest)
    }
}
