//! All the deductions of a grade at once, in no order that a person would take: for grading, and for a generator that
//! asks again and again whether they are enough.

use super::proof::Prover;
use crate::Grade;
use crate::engine::{Limits, Lit, Stopped};
use crate::prelude::*;

/// A fact that a technique or a chain has shown, with what it rests on. It holds wherever that does.
pub struct Shortcut {
    premises: Vec<Lit>,
    conclusion: Lit,
}

impl Prover {
    /// A prover for reasoning up to a grade, with every clue in force.
    pub fn with_every_clue(puzzle: &dyn Puzzle, hardest: Grade, limits: &Limits) -> Result<Prover, Failure> {
        let mut prover = Prover::of(Rules::for_reasoning(hardest, limits.clone()).with_every_clue(), puzzle)?;
        let selectors: Vec<Lit> = prover.tracer.encoding.all_selectors().collect();
        prover.tracer.assume_all(&selectors)?;
        Ok(prover)
    }

    /// Draws every conclusion of the clues in force, up to a grade. They stay assumed, and those of techniques and
    /// chains are added to the `shortcuts`. Returns how many steps were not easy.
    pub fn exhaust(&mut self, most: Grade, shortcuts: &mut Vec<Shortcut>) -> Result<usize, Stopped> {
        let mut steps = 0;
        loop {
            while self.is_under_way(shortcuts)?
                && let Some(grade) = self.apply_techniques(most, shortcuts)?
            {
                steps += usize::from(grade > Grade::Easy);
            }
            let steps_before = steps;
            for supposed in
                if most > Grade::Easy && self.is_under_way(shortcuts)? { self.open_suspects() } else { Vec::new() }
            {
                let Some(shortcut) = self.refutation_of(supposed, most)? else { continue };
                shortcuts.push(shortcut);
                steps += 1;
                if !self.is_under_way(shortcuts)? {
                    break;
                }
            }
            if steps == steps_before {
                return Ok(steps);
            }
        }
    }

    /// Replays the shortcuts, and says whether cells are still open, with no conflict.
    fn is_under_way(&mut self, shortcuts: &[Shortcut]) -> Result<bool, Stopped> {
        Ok(self.replay(shortcuts)? && !self.is_filled())
    }

    /// Assumes the conclusion of each shortcut whose premises hold, until no more do. Returns false if there is a conflict.
    pub fn replay(&mut self, shortcuts: &[Shortcut]) -> Result<bool, Stopped> {
        let tracer = &mut self.tracer;
        let mut conclusions = Vec::new();
        while tracer.assume_all(&conclusions)? {
            let is_due = |shortcut: &&Shortcut| {
                !tracer.holds(shortcut.conclusion) && shortcut.premises.iter().all(|&premise| tracer.holds(premise))
            };
            conclusions = shortcuts.iter().filter(is_due).map(|shortcut| shortcut.conclusion).collect();
            if conclusions.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether what is assumed fills the grid, with no conflict.
    pub fn is_solved(&mut self) -> Result<bool, Stopped> {
        Ok(self.tracer.propagate()? && self.is_filled())
    }

    fn is_filled(&self) -> bool {
        !self.suspects.iter().any(|&lit| self.tracer.is_open(lit))
    }

    /// Applies the first technique that gives anything, and returns its grade.
    fn apply_techniques(&mut self, most: Grade, shortcuts: &mut Vec<Shortcut>) -> Result<Option<Grade>, Stopped> {
        for grade in Grade::BOUNDED.into_iter().filter(|&grade| grade <= most) {
            let facts = self.facts_by_rules(grade)?;
            if !facts.is_empty() {
                return self.tracer.assume_all(&facts).map(|_| Some(grade));
            }
            let known = shortcuts.len();
            for Finding { premises, conclusions, .. } in self.findings(grade) {
                shortcuts.extend(
                    conclusions.into_iter().map(|conclusion| Shortcut { premises: premises.clone(), conclusion }),
                );
            }
            if shortcuts.len() > known {
                return Ok(Some(grade));
            }
        }
        Ok(None)
    }

    /// The facts that the redundant rules of a grade give in one step. The rules are switched off again, since chains
    /// do without them.
    pub(super) fn facts_by_rules(&mut self, grade: Grade) -> Result<Vec<Lit>, Stopped> {
        let tracer = &mut self.tracer;
        let (depth, meanings) = (tracer.reasoner.depth(), &tracer.meanings);
        let facts =
            tracer.reasoner.assume_up_to(&tracer.redundant_rules[grade as usize], |lit| meanings.is_fact(lit))?;
        tracer.reasoner.retract(depth);
        Ok(facts.unwrap_or_default())
    }

    fn refutation_of(&mut self, supposed: Lit, grade: Grade) -> Result<Option<Shortcut>, Stopped> {
        if !self.tracer.is_open(supposed) {
            return Ok(None);
        }
        Ok(self.refute(supposed, grade)?.map(|inference| {
            let selectors = inference.support.clues.iter().map(|clue| self.tracer.encoding.selectors[clue]);
            Shortcut { premises: selectors.chain(inference.support.facts).collect(), conclusion: !supposed }
        }))
    }
}
