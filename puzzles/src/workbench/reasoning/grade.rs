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

    /// The grades whose reasoning has a bound.
    pub(crate) const BOUNDED: [Grade; 3] = [Grade::Easy, Grade::Medium, Grade::Hard];

    pub(crate) fn lower(self) -> Option<Grade> {
        Grade::BOUNDED.into_iter().rfind(|&grade| grade < self)
    }

    /// The next grade, unless that is extreme.
    pub(crate) fn higher(self) -> Option<Grade> {
        Grade::BOUNDED.into_iter().find(|&grade| grade > self)
    }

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
        Grade::up_to(Grade::Hard, puzzle, limits)
    }

    /// The grade of a puzzle, if it is no higher than `most`. Any other puzzle counts as extreme.
    pub(crate) fn up_to(most: Grade, puzzle: &dyn Puzzle, limits: &Limits) -> Result<Grade, Failure> {
        let mut prover = Prover::with_every_clue(puzzle, most, limits)?;
        let (grade, _) = prover.exhaust_in_turn(most)?;
        Ok(if prover.is_solved()? { grade } else { Grade::Extreme })
    }
}

impl Prover {
    /// Exhausts each bounded grade in turn, up to `most`. Returns the highest that gave a step, and how many steps were
    /// not easy.
    pub(crate) fn exhaust_in_turn(&mut self, most: Grade) -> Result<(Grade, usize), Stopped> {
        let (mut hardest, mut steps) = (Grade::Easy, 0);
        for grade in Grade::BOUNDED.into_iter().filter(|&grade| grade <= most) {
            let taken = self.exhaust(grade, &mut Vec::new())?;
            if taken > 0 {
                (hardest, steps) = (grade, steps + taken);
            }
        }
        Ok((hardest, steps))
    }
}
