//! Finding the easiest deduction that the reported facts allow.

use super::trace::{Inference, Source, Support, Tracer};
use crate::Grade;
use crate::engine::{Limits, Stopped};
use crate::prelude::*;
use std::collections::BTreeSet;

/// The most links that a medium chain has, with its supposition and its contradiction.
const MEDIUM_LINKS: usize = 8;

/// A link seldom holds more facts than this, so a chain with more for each is too long.
const FACTS_PER_LINK: usize = 4;

/// The most clues that an easy step needs.
const EASY_CLUES: usize = 9;

/// How many facts are weighed for one step.
const FACTS_AT_ONCE: usize = 100;
/// The same where exclusions are skipped. Each fact is then traced through a great many of those.
const FILLS_AT_ONCE: usize = 6;

/// How many chains are compared for the shortest.
const CHAINS_AT_ONCE: usize = 60;

/// It never holds, so all that holds now came before it.
pub const NOW: Lit = Lit::FALSE;

/// Facts that have been shown to hold.
pub struct Proof {
    /// Its literals are never empty.
    pub inference: Inference,
    pub method: Method,
    pub grade: Grade,
    /// How many deductions of its sort were found, itself included.
    pub rivals: usize,
}

/// How a proof goes.
pub enum Method {
    /// A rule or a clue gives the facts.
    Direct,
    /// The negation of its one fact fails in a probe of so many rounds, by these inferences. They are kept, since
    /// another probe may find others.
    Chain { rounds: usize, inferences: Vec<Inference> },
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
    /// The values of cells that [`exhaust`](Prover::exhaust) tries to refute. Once none is open, the grid is full.
    pub(super) suspects: Vec<Lit>,
    lookahead: usize,
    /// Before this place, the trail has nothing that is still to be reported.
    report_head: usize,
}

impl Prover {
    /// A prover with no clue in force.
    pub fn new(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Prover, Failure> {
        let tracer = Tracer::new(puzzle, limits)?;
        let (suspects, lookahead) = (tracer.open_fills(), puzzle.lookahead());
        Ok(Prover { tracer, reported: BTreeSet::new(), clues: Vec::new(), suspects, lookahead, report_head: 0 })
    }

    /// A prover that starts from the givens, and turns to each other clue where it needs it.
    pub fn with_givens(puzzle: &dyn Puzzle, limits: &Limits) -> Result<Prover, Failure> {
        let mut prover = Prover::new(puzzle, limits)?;
        let mut clues: Vec<(Clue, Lit)> = prover.tracer.encoding.selectors.clone().into_iter().collect();
        clues.sort_by_key(|(clue, _)| clue.place);
        for (clue, selector) in clues {
            if prover.tracer.is_given(clue) {
                prover.tracer.reasoner.assume(selector)?;
            } else {
                prover.clues.push(selector);
            }
        }
        Ok(prover)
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
        either_way.flat_map(|lit| self.tracer.filled_by(lit)).map(|&(pos, _)| pos).collect()
    }

    /// The easiest deduction, up to a grade, that needs no search.
    pub fn easiest(&mut self, most: Grade) -> Result<Option<Proof>, Stopped> {
        if let Some(proof) = self.by_rules() {
            return Ok(Some(proof));
        }
        if let Some(proof) = self.by_one_clue()? {
            return Ok(Some(proof));
        }
        let start = self.tracer.trail().len();
        self.with_all_clues(|prover| {
            let mut proof = prover.simplest_since(start);
            for grade in [Grade::Medium, Grade::Hard] {
                if proof.is_none() && grade <= most {
                    proof = prover.by_technique(grade)?;
                }
                if proof.is_none() && grade <= most {
                    proof = prover.by_chain(grade)?;
                }
            }
            Ok(proof)
        })
    }

    /// Does some work with every clue in force.
    pub fn with_all_clues<T>(&mut self, work: impl FnOnce(&mut Prover) -> Result<T, Stopped>) -> Result<T, Stopped> {
        self.assuming(&self.clues.clone(), work)
    }

    fn assuming<T>(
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
        self.assuming(&self.tracer.rules_of(grade), |prover| Ok(prover.simplest_since(start)))
    }

    /// Of the deductions on the trail from `start` on that rest only on reported facts, the one with the
    /// fewest clues.
    fn simplest_since(&mut self, start: usize) -> Option<Proof> {
        let mut deductions: Vec<Inference> = Vec::new();
        let most = if self.tracer.skips_exclusions { FILLS_AT_ONCE } else { FACTS_AT_ONCE };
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
            if weighed == most {
                break;
            }
        }
        let rivals = deductions.len();
        let inference = deductions.into_iter().min_by_key(|deduction| deduction.support.clues.len())?;
        Some(Proof { grade: self.direct_grade(&inference.support), inference, method: Method::Direct, rivals })
    }

    /// The shortest chain of a grade that goes on to fill a cell, or else the shortest.
    fn by_chain(&mut self, grade: Grade) -> Result<Option<Proof>, Stopped> {
        let mut refuted = Vec::new();
        for supposed in self.tracer.open_fills() {
            if let Some(inferences) = self.refute(supposed, grade)? {
                let is_dead_end = !self.leads_to_a_fill(!supposed)?;
                refuted.push((is_dead_end, inferences, supposed));
            }
            if refuted.len() == CHAINS_AT_ONCE {
                break;
            }
        }
        let rivals = refuted.len();
        let best = refuted.into_iter().min_by_key(|(is_dead_end, inferences, _)| (*is_dead_end, inferences.len()));
        let Some((_, inferences, supposed)) = best else { return Ok(None) };
        let inference = Inference { lits: vec![!supposed], support: Support::default() };
        Ok(Some(Proof { inference, method: Method::Chain { rounds: self.rounds(grade), inferences }, grade, rivals }))
    }

    /// How many rounds of inferences a chain of this grade may take.
    fn rounds(&self, grade: Grade) -> usize {
        if grade == Grade::Medium { self.lookahead } else { usize::MAX }
    }

    /// The inferences that refute `supposed`, if a chain of this grade does.
    pub(super) fn refute(&mut self, supposed: Lit, grade: Grade) -> Result<Option<Vec<Inference>>, Stopped> {
        let (depth, rounds) = (self.tracer.reasoner.depth(), self.rounds(grade));
        let links = if grade == Grade::Medium { MEDIUM_LINKS } else { usize::MAX };
        let is_refuted = !self.tracer.reasoner.probe(supposed, rounds)?;
        let chain = is_refuted.then(|| self.tracer.chain(supposed, links.saturating_mul(FACTS_PER_LINK))).flatten();
        self.tracer.reasoner.retract(depth);
        Ok(chain.filter(|inferences| inferences.len() < links))
    }

    fn leads_to_a_fill(&mut self, fact: Lit) -> Result<bool, Stopped> {
        let start = self.tracer.trail().len();
        self.assuming(&[fact], |Prover { tracer, .. }| {
            Ok(tracer.trail()[start..].iter().any(|&lit| tracer.is_fill(lit)))
        })
    }

    fn direct_grade(&self, support: &Support) -> Grade {
        match support.source {
            Some(Source::Rule(rule)) if rule.grade > Grade::Easy => rule.grade,
            // The clues behind the exclusions that are skipped say little about the step itself.
            _ if support.clues.len() > EASY_CLUES && !self.tracer.skips_exclusions => Grade::Medium,
            _ => Grade::Easy,
        }
    }
}
