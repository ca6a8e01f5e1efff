//! All the deductions of a grade at once, for a generator that asks again and again whether they are enough.
//!
//! It is quicker than taking the easiest step each time, but may find a chain shorter or a step simpler than that does.
//! So it only filters drafts, and a puzzle's grade is always [that of its steps](Grade::within).

use super::proof::Prover;
use crate::Grade;
use crate::engine::{Lit, Stopped};

impl Prover {
    /// Draws the conclusions of the clues in force: the easy ones, and unless that is all that is asked, the medium ones.
    /// They stay assumed. Returns how many were medium.
    pub fn exhaust(&mut self, most: Grade) -> Result<usize, Stopped> {
        let mut medium_steps = 0;
        while most >= Grade::Medium && !self.is_solved()? {
            let steps = if self.apply_techniques()? { 1 } else { self.refute_values()? };
            if steps == 0 {
                break;
            }
            medium_steps += steps;
        }
        Ok(medium_steps)
    }

    /// Whether what is assumed fills the grid, with no conflict.
    pub fn is_solved(&mut self) -> Result<bool, Stopped> {
        Ok(self.tracer.propagate()? && !self.suspects.iter().any(|&lit| self.is_open(lit)))
    }

    /// Stops probing the values that the reasoner holds true. They belong to the answer, so with fewer
    /// clues they can never be ruled out.
    pub fn skip_answer(&mut self) {
        self.suspects.retain(|&lit| !self.tracer.reasoner.state().holds(lit));
    }

    fn is_open(&self, lit: Lit) -> bool {
        self.tracer.reasoner.state().value(lit).is_none()
    }

    /// Returns whether they gave anything. They are switched off again, since chains do without them.
    fn apply_techniques(&mut self) -> Result<bool, Stopped> {
        let tracer = &mut self.tracer;
        let (depth, start) = (tracer.reasoner.depth(), tracer.trail().len());
        let is_consistent = tracer.assume_all(&tracer.rules_of(Grade::Medium))?;
        let facts: Vec<Lit> = tracer.trail()[start..].iter().copied().filter(|&lit| tracer.is_fact(lit)).collect();
        tracer.reasoner.retract(depth);
        Ok(is_consistent && !facts.is_empty() && tracer.assume_all(&facts)?)
    }

    /// One pass of failed-literal probing. Returns how many values it excluded, or 0 after a conflict.
    fn refute_values(&mut self) -> Result<usize, Stopped> {
        let mut refuted = 0;
        for lit in self.suspects.clone() {
            if self.is_open(lit) && self.refute(lit, Grade::Medium)?.is_some() {
                if !self.tracer.reasoner.assume(!lit)? {
                    return Ok(0);
                }
                refuted += 1;
            }
        }
        Ok(refuted)
    }
}
