//! The tiers of reasoning, which `explain` and `generate` share.

use super::proof::{Prover, medium_chain};
use super::trace::Tracer;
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
        let mut prover = Prover::new(puzzle, limits)?;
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

/// A quick estimate of what the reasoning of a grade settles. It draws all conclusions at once, so now and
/// then the explainer finds a chain longer, or needs more clues for a step.
pub struct Grader {
    /// It has assumed some clues. What is found stays assumed too.
    pub tracer: Tracer,
    /// How many medium conclusions have been drawn.
    pub medium_steps: usize,
    /// The values of cells that are worth probing. Once none of them is open, the grid is full.
    cell_lits: Vec<Lit>,
    techniques: Vec<Lit>,
    lookahead: usize,
}

impl Grader {
    pub fn new(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Grader, Failure> {
        let tracer = Tracer::new(puzzle, limits)?;
        let (cell_lits, techniques) = (tracer.open_fills(), tracer.rules_of(Grade::Medium));
        Ok(Grader { tracer, medium_steps: 0, cell_lits, techniques, lookahead: puzzle.lookahead() })
    }

    /// The weakest grade up to `most` that fills the grid, or else `Hard`.
    pub fn grade_up_to(&mut self, most: Grade) -> Result<Grade, Stopped> {
        if self.is_full()? {
            return Ok(Grade::Easy);
        }
        while most >= Grade::Medium && (self.apply_techniques()? || self.refute_values()?) {
            if self.is_full()? {
                return Ok(Grade::Medium);
            }
        }
        Ok(Grade::Hard)
    }

    /// Stops probing the values that the reasoner holds true. They belong to the answer, so with fewer
    /// clues they can never be ruled out.
    pub fn skip_answer(&mut self) {
        self.cell_lits.retain(|&lit| !self.tracer.reasoner.state().holds(lit));
    }

    fn is_open(&self, lit: Lit) -> bool {
        self.tracer.reasoner.state().value(lit).is_none()
    }

    fn is_full(&mut self) -> Result<bool, Stopped> {
        Ok(self.tracer.propagate()? && !self.cell_lits.iter().any(|&lit| self.is_open(lit)))
    }

    /// Returns whether they gave anything. They are switched off again, since chains do without them.
    fn apply_techniques(&mut self) -> Result<bool, Stopped> {
        let tracer = &mut self.tracer;
        let (depth, start) = (tracer.reasoner.depth(), tracer.trail().len());
        let is_consistent = tracer.assume_all(&self.techniques)?;
        let facts: Vec<Lit> = tracer.trail()[start..].iter().copied().filter(|&lit| tracer.is_fact(lit)).collect();
        tracer.reasoner.retract(depth);
        let is_progress = is_consistent && !facts.is_empty() && tracer.assume_all(&facts)?;
        self.medium_steps += usize::from(is_progress);
        Ok(is_progress)
    }

    /// One pass of failed-literal probing. Returns whether it excluded any value.
    fn refute_values(&mut self) -> Result<bool, Stopped> {
        let steps_before = self.medium_steps;
        for &lit in &self.cell_lits {
            if !self.is_open(lit) {
                continue;
            }
            let tracer = &mut self.tracer;
            let depth = tracer.reasoner.depth();
            let is_refuted = !tracer.reasoner.probe(lit, self.lookahead)? && medium_chain(tracer, lit).is_some();
            tracer.reasoner.retract(depth);
            if is_refuted {
                self.medium_steps += 1;
                if !tracer.reasoner.assume(!lit)? {
                    return Ok(false);
                }
            }
        }
        Ok(self.medium_steps > steps_before)
    }
}
