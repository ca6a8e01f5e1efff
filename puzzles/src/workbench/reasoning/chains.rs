//! Proofs by contradiction: suppose a value, and follow it until something breaks.

use super::proof::{Method, Proof, Prover};
use super::trace::Inference;
use crate::Grade;
use crate::engine::{Lit, Stopped};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The most links that a chain of each grade has, with its supposition and its contradiction.
const MEDIUM_LINKS: usize = 8;
pub const HARD_LINKS: usize = 12;

/// A hard chain may take so many more rounds of inferences than a medium one.
const HARD_EXTRA_ROUNDS: usize = 4;

/// A link seldom holds more facts than this, so a chain with more for each is too long.
const FACTS_PER_LINK: usize = 4;

/// How many chains are compared for the shortest, and how many proofs with lemmas.
const CHAINS_AT_ONCE: usize = 60;
const NESTED_AT_ONCE: usize = 8;
/// Once a chain is found, no more are looked for if so many reasons have been followed.
const REASONS_AT_ONCE: u64 = 30_000;

/// The most work that is spent on finding one proof with lemmas.
const NESTED_WORK: u64 = 20_000_000;

/// A proof with more links than this, in all its lemmas, tells a person no more than a search does.
const NESTED_LINKS: usize = 600;

/// How many chains may lie one within another, under the outermost.
const DEEPEST_NESTING: usize = 2;

/// The bounds of a proof with lemmas.
#[derive(Clone, Copy)]
struct Nesting {
    depth: usize,
    /// The work at which to give up.
    most_work: u64,
}

impl Prover {
    /// The shortest chain of a grade that goes on to fill a cell, or else the shortest.
    pub(super) fn by_chain(&mut self, grade: Grade) -> Result<Option<Proof>, Stopped> {
        let mut refuted = Vec::new();
        for inference in self.chains(grade)? {
            refuted.push((!self.leads_to_a_fill(inference.lits[0])?, inference));
        }
        let best = refuted.into_iter().min_by_key(|(is_dead_end, inference)| (*is_dead_end, inference.links()));
        Ok(best.map(|(_, inference)| Proof { inference, method: Method::Chain, grade }))
    }

    /// The first few facts that chains of a grade prove.
    pub(super) fn chains(&mut self, grade: Grade) -> Result<Vec<Inference>, Stopped> {
        let (mut chains, most_reasons) = (Vec::new(), self.tracer.reasons_followed + REASONS_AT_ONCE);
        for supposed in self.open_suspects() {
            chains.extend(self.refute(supposed, grade)?);
            if chains.len() == CHAINS_AT_ONCE || (!chains.is_empty() && self.tracer.reasons_followed > most_reasons) {
                break;
            }
        }
        Ok(chains)
    }

    pub(super) fn open_suspects(&self) -> Vec<Lit> {
        self.suspects.iter().copied().filter(|&lit| self.tracer.is_open(lit)).collect()
    }

    /// The negation of `supposed`, if a chain of this grade refutes it.
    pub(super) fn refute(&mut self, supposed: Lit, grade: Grade) -> Result<Option<Inference>, Stopped> {
        let (rounds, links) = match grade {
            Grade::Easy | Grade::Medium => (self.lookahead, MEDIUM_LINKS),
            Grade::Hard => (self.lookahead + HARD_EXTRA_ROUNDS, HARD_LINKS),
            Grade::Extreme => (usize::MAX, usize::MAX),
        };
        let depth = self.tracer.reasoner.depth();
        let is_refuted = !self.tracer.reasoner.probe(supposed, rounds)?;
        let most_facts = links.saturating_mul(FACTS_PER_LINK);
        let chain = is_refuted.then(|| self.tracer.chain(supposed, most_facts, &BTreeMap::new())).flatten();
        self.tracer.reasoner.retract(depth);
        Ok(chain.filter(|chain| chain.len() < links).map(|chain| Inference::refuting(supposed, chain)))
    }

    fn leads_to_a_fill(&mut self, fact: Lit) -> Result<bool, Stopped> {
        let start = self.tracer.trail().len();
        self.assuming(&[fact], |Prover { tracer, .. }| {
            Ok(tracer.trail()[start..].iter().any(|&lit| tracer.meanings.is_fill(lit)))
        })
    }

    /// A short proof whose links are techniques and chains of their own, nested as little as will do.
    pub(super) fn by_lemmas(&mut self) -> Result<Option<Proof>, Stopped> {
        for depth in 1..=DEEPEST_NESTING {
            let nesting = Nesting { depth, most_work: self.work() + NESTED_WORK };
            let refuted = self.refute_some(self.open_suspects(), NESTED_AT_ONCE, nesting)?;
            if let Some(inference) = refuted.into_iter().min_by_key(Inference::links) {
                return Ok(Some(Proof { inference, method: Method::Chain, grade: Grade::Extreme }));
            }
        }
        Ok(None)
    }

    /// A stand-in for the time so far, which is the same on every machine.
    pub(super) fn work(&self) -> u64 {
        self.tracer.reasoner.stats().propagations + self.tracer.reasons_followed
    }

    /// Refutes up to so many of the `suspects` by lemmas. Those from which most follows are supposed first.
    fn refute_some(&mut self, suspects: Vec<Lit>, wanted: usize, nesting: Nesting) -> Result<Vec<Inference>, Stopped> {
        let mut ranked = Vec::new();
        for supposed in suspects {
            ranked.push((Reverse(self.assuming(&[supposed], |prover| Ok(prover.tracer.trail().len()))?), supposed));
        }
        ranked.sort_unstable();
        let mut refuted = Vec::new();
        for (_, supposed) in ranked {
            if refuted.len() == wanted || self.work() > nesting.most_work {
                break;
            }
            let inference = self.assuming(&[supposed], |prover| prover.refute_by_lemmas(supposed, nesting))?;
            refuted.extend(inference.filter(|inference| inference.links() <= NESTED_LINKS));
        }
        Ok(refuted)
    }

    /// With `supposed` assumed, assumes the easiest lemmas that follow until there is a conflict, or no more do.
    fn refute_by_lemmas(&mut self, supposed: Lit, nesting: Nesting) -> Result<Option<Inference>, Stopped> {
        let mut assumed = BTreeMap::new();
        loop {
            let mut lemmas = self.easiest_lemmas()?;
            if lemmas.is_empty() && nesting.depth > 1 {
                lemmas =
                    self.refute_some(self.tracer.open_fills(), 1, Nesting { depth: nesting.depth - 1, ..nesting })?;
            }
            if lemmas.is_empty() {
                return Ok(None);
            }
            for lemma in lemmas {
                for &lit in &lemma.lits {
                    if !self.tracer.is_open(lit) {
                        continue;
                    }
                    assumed.insert(lit, Inference { lits: vec![lit], ..lemma.clone() });
                    if !self.tracer.reasoner.assume(lit)? {
                        let chain = self.tracer.chain(supposed, usize::MAX, &assumed);
                        return Ok(chain.map(|chain| Inference::refuting(supposed, chain)));
                    }
                }
            }
        }
    }

    /// What techniques find, or else what chains refute, the shortest first.
    fn easiest_lemmas(&mut self) -> Result<Vec<Inference>, Stopped> {
        for grade in Grade::BOUNDED {
            let findings = self.findings(grade);
            if !findings.is_empty() {
                return Ok(findings.into_iter().map(|finding| self.tracer.found(finding, grade)).collect());
            }
        }
        let mut lemmas = Vec::new();
        for lit in self.tracer.open_fills() {
            lemmas.extend(self.refute(lit, Grade::Extreme)?);
        }
        lemmas.sort_by_key(Inference::links);
        Ok(lemmas)
    }
}
