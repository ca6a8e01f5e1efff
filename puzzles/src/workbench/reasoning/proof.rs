//! Finding the easiest deduction that the reported facts allow.

use super::trace::{Inference, Source, Tracer};
use crate::Grade;
use crate::engine::{Limits, Stopped};
use crate::prelude::*;
use std::collections::BTreeSet;

/// How many facts are weighed for one step.
const FACTS_AT_ONCE: usize = 100;
/// Once a deduction is found, no more facts are weighed if so many reasons have been followed.
const REASONS_AT_ONCE: u64 = 2000;

/// A literal that never holds, so that all that holds now came before it.
pub const NOW: Lit = Lit::FALSE;

/// Facts that have been shown to hold.
pub struct Proof {
    /// Its literals are never empty.
    pub inference: Inference,
    pub method: Method,
    pub grade: Grade,
}

/// How a proof goes.
pub enum Method {
    /// A rule, a clue or a technique gives the facts.
    Direct,
    /// The negation of its one fact fails, by the inference's refutation.
    Chain,
    /// Search refutes that negation.
    Search,
}

/// Proves facts about cells without search.
pub struct Prover {
    /// It has assumed the givens and the reported facts.
    pub tracer: Tracer,
    reported: BTreeSet<Lit>,
    /// The selectors of the clues that are not givens. The one to look at first is in front.
    clues: Vec<Lit>,
    /// The values of cells that chains try to refute. Once none is open, the grid is full.
    pub(super) suspects: Vec<Lit>,
    pub(super) lookahead: usize,
    /// Before this place, the trail has nothing that is still to be reported.
    report_head: usize,
}

impl Prover {
    /// A prover for reasoning up to a grade, with no clue in force.
    pub fn new(puzzle: &dyn Puzzle, hardest: Grade, limits: &Limits) -> Result<Prover, Failure> {
        Prover::of(Rules::for_reasoning(hardest, limits.clone()), puzzle)
    }

    /// A prover over the build of a puzzle in these empty rules.
    pub(super) fn of(rules: Rules, puzzle: &dyn Puzzle) -> Result<Prover, Failure> {
        let tracer = Tracer::new(rules, puzzle)?;
        let (suspects, lookahead) = (tracer.open_fills(), puzzle.lookahead());
        Ok(Prover { tracer, reported: BTreeSet::new(), clues: Vec::new(), suspects, lookahead, report_head: 0 })
    }

    /// A prover that starts from the givens, and turns to each other clue where it needs it.
    pub fn with_givens(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Prover, Failure> {
        let mut prover = Prover::new(puzzle, Grade::Extreme, limits)?;
        let mut clues: Vec<(Clue, Lit)> = prover.tracer.encoding.selectors.clone().into_iter().collect();
        clues.sort_by_key(|(clue, _)| clue.place);
        let mut givens = Vec::new();
        for (clue, selector) in clues {
            if prover.tracer.is_given(clue) { &mut givens } else { &mut prover.clues }.push(selector);
        }
        prover.tracer.assume_all(&givens)?;
        Ok(prover)
    }

    /// Stops supposing the values of an answer, as no chain can refute them.
    pub fn skip_answer(&mut self, answer: &Position) {
        let meanings = &self.tracer.meanings;
        self.suspects.retain(|&lit| meanings.filled_by(lit).iter().any(|&(pos, symbol)| answer[pos] != Some(symbol)));
    }

    /// Takes facts as told: later proofs may rest on them, and do not repeat them. A cell that they leave one
    /// value is told as filled, and a filled cell as having no other value. Returns all that is newly told.
    pub fn report(&mut self, lits: &[Lit]) -> Result<Vec<Lit>, Stopped> {
        let mut told = lits.to_vec();
        for pos in self.cells_of(lits) {
            let values: Vec<Lit> = self.tracer.encoding.cells[pos].lits().collect();
            let mut left: Vec<Lit> = values.iter().copied().filter(|value| lits.contains(value)).collect();
            if left.is_empty() {
                left.extend(values.iter().filter(|&&value| !lits.contains(&!value) && !self.is_known(!value, NOW)));
            }
            if let [filled] = left[..] {
                told.extend(values.iter().map(|&value| value.is(value == filled)));
            }
        }
        self.tracer.assume_all(lits)?;
        told.retain(|&lit| self.reported.insert(lit));
        Ok(told)
    }

    pub fn is_reported(&self, lit: Lit) -> bool {
        self.reported.contains(&lit)
    }

    /// Whether a fact came `before` a literal, if that holds, and has been told or goes without saying.
    pub fn is_known(&mut self, fact: Lit, before: Lit) -> bool {
        if !self.tracer.reasoner.precedes(fact, before) {
            return false;
        }
        self.tracer.support(&[fact]).facts.is_subset(&self.reported)
    }

    pub fn is_full(&self) -> bool {
        self.tracer.open_fills().is_empty()
    }

    /// The cells that facts are about.
    pub fn cells_of(&self, lits: &[Lit]) -> BTreeSet<Pos> {
        let either_way = lits.iter().flat_map(|&lit| [lit, !lit]);
        either_way.flat_map(|lit| self.tracer.meanings.filled_by(lit)).map(|&(pos, _)| pos).collect()
    }

    /// The easiest deduction that needs no search.
    pub fn easiest(&mut self) -> Result<Option<Proof>, Stopped> {
        if let Some(proof) = self.by_rules() {
            return Ok(Some(proof));
        }
        if let Some(proof) = self.by_one_clue()? {
            return Ok(Some(proof));
        }
        let start = self.tracer.trail().len();
        self.with_all_clues(|prover| {
            let mut proof = prover.simplest_since(start);
            for grade in [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Extreme] {
                if proof.is_none() {
                    proof = prover.by_technique(grade)?;
                }
                if proof.is_none() && grade > Grade::Easy {
                    proof = prover.by_chain(grade)?;
                }
            }
            if proof.is_none() {
                proof = prover.by_lemmas()?;
            }
            Ok(proof)
        })
    }

    /// Does some work with every clue in force.
    pub fn with_all_clues<T>(&mut self, work: impl FnOnce(&mut Prover) -> Result<T, Stopped>) -> Result<T, Stopped> {
        self.assuming(&self.clues.clone(), work)
    }

    /// Does some work with more literals assumed.
    pub fn assuming<T>(
        &mut self,
        lits: &[Lit],
        work: impl FnOnce(&mut Prover) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        let depth = self.tracer.reasoner.depth();
        let outcome = self.tracer.assume_all(lits).and_then(|_| work(self));
        self.tracer.reasoner.retract(depth);
        outcome
    }

    /// What the rules alone now give.
    fn by_rules(&mut self) -> Option<Proof> {
        while self.report_head < self.tracer.trail().len() && !self.is_news(self.tracer.trail()[self.report_head]) {
            self.report_head += 1;
        }
        self.simplest_since(self.report_head)
    }

    fn is_news(&mut self, lit: Lit) -> bool {
        !self.reported.contains(&lit) && self.tracer.is_worth_saying(lit)
    }

    /// What one clue forces. The next call goes on from that clue, as a person would.
    fn by_one_clue(&mut self) -> Result<Option<Proof>, Stopped> {
        let start = self.tracer.trail().len();
        for at in 0..self.clues.len() {
            let proof = self.assuming(&[self.clues[at]], |prover| Ok(prover.simplest_since(start)))?;
            if proof.is_some() {
                self.clues.rotate_left(at);
                return Ok(proof);
            }
        }
        Ok(None)
    }

    fn by_technique(&mut self, grade: Grade) -> Result<Option<Proof>, Stopped> {
        let start = self.tracer.trail().len();
        let by_rule = self.assuming(&self.tracer.redundant_rules[grade as usize].clone(), |prover| {
            Ok(prover.simplest_since(start))
        })?;
        Ok(by_rule.or_else(|| {
            let finding = self.findings(grade).into_iter().next()?;
            Some(Proof { inference: self.tracer.found(finding, grade), method: Method::Direct, grade })
        }))
    }

    /// What the first technique of a grade that finds anything new does find. Only the open conclusions are kept.
    pub(super) fn findings(&self, grade: Grade) -> Vec<Finding> {
        let tracer = &self.tracer;
        for technique in tracer.encoding.techniques.iter().filter(|technique| technique.grade == grade) {
            let mut findings = (technique.find)(tracer.reasoner.state());
            findings.retain_mut(|finding| {
                finding.conclusions.retain(|&lit| tracer.is_open(lit));
                !finding.conclusions.is_empty() && finding.premises.iter().all(|&lit| tracer.holds(lit))
            });
            if !findings.is_empty() {
                return findings;
            }
        }
        Vec::new()
    }

    /// Of the deductions on the trail from `start` on that rest only on reported facts, the one with the
    /// fewest clues.
    fn simplest_since(&mut self, start: usize) -> Option<Proof> {
        let mut deductions: Vec<Inference> = Vec::new();
        let most_reasons = self.tracer.reasons_followed + REASONS_AT_ONCE;
        let mut weighed = 0;
        for at in start..self.tracer.trail().len() {
            let lit = self.tracer.trail()[at];
            if !self.is_news(lit) {
                continue;
            }
            let inference = self.tracer.inference(lit);
            let same =
                deductions.iter_mut().find(|known| self.tracer.are_one_deduction(&known.support, &inference.support));
            let mut unreported = inference.support.facts.difference(&self.reported);
            match same {
                // A deduction may go on from its own conclusions.
                Some(known) if unreported.all(|fact| known.lits.contains(fact)) => known.absorb(inference),
                None if unreported.next().is_none() => deductions.push(inference),
                _ => {}
            }
            weighed += 1;
            if weighed == FACTS_AT_ONCE || (!deductions.is_empty() && self.tracer.reasons_followed > most_reasons) {
                break;
            }
        }
        let inference = deductions.into_iter().min_by_key(|deduction| deduction.support.clues.len())?;
        let grade = if let Some(Source::Rule(rule)) = inference.support.source { rule.grade } else { Grade::Easy };
        Some(Proof { inference, method: Method::Direct, grade })
    }
}
