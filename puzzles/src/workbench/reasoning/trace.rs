//! From the engine's reasons to what a person would cite: clues, named rules and facts about cells.
//!
//! A *fact* is a literal that fills a cell, or that excludes one of its values. Reasons are followed through
//! all other literals, and through the facts that go without saying.

use super::meanings::Meanings;
use crate::Grade;
use crate::engine::{Reasoner, Stopped};
use crate::prelude::*;
use crate::workbench::encoding::Encoding;
use crate::workbench::session::settled;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What an inference applies. Of several at one distance, the earliest here is named.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    Rule(Rule),
    Clue(Clue),
    /// That this cell holds just one value.
    Cell(Pos),
}

/// What something follows from.
#[derive(Clone, Default)]
pub struct Support {
    pub clues: BTreeSet<Clue>,
    pub facts: BTreeSet<Lit>,
    /// The technique on the way, or else the source that is nearest to the conclusion.
    pub source: Option<Source>,
}

/// Facts that follow together. With none, it is a contradiction.
#[derive(Clone)]
pub struct Inference {
    pub lits: Vec<Lit>,
    pub support: Support,
    /// The words of the technique that found it, if one did.
    pub why: Option<String>,
    /// If it is a lemma within a chain: how the negation of its one fact fails.
    pub refutation: Vec<Inference>,
}

/// A reasoner over a build in which rules and clues have selectors.
pub struct Tracer {
    pub encoding: Encoding,
    /// It has assumed the easy rules.
    pub reasoner: Reasoner,
    /// By grade: the selectors of the other rules.
    pub redundant_rules: [Vec<Lit>; Grade::NAMED.len()],
    pub meanings: Meanings,
    /// The literals that fill cells.
    fills: Vec<Lit>,
    givens: BTreeSet<Clue>,
    /// Whether a step tells only what it fills, as the puzzle has no [candidates](Puzzle::has_candidates).
    skips_exclusions: bool,
    /// A measure of the work on [`support`](Tracer::support) so far.
    pub reasons_followed: u64,
}

impl Tracer {
    /// A tracer over the build of a puzzle in these empty rules. It follows reasons to rules only if they have selectors.
    pub fn new(rules: Rules, puzzle: &dyn Puzzle) -> Result<Tracer, Failure> {
        let limits = rules.limits.clone();
        let (encoding, model) = Encoding::build_in(rules, puzzle)?;
        let mut reasoner = Reasoner::new(model);
        reasoner.limit(limits);
        let mut redundant_rules = [const { Vec::new() }; Grade::NAMED.len()];
        for &(rule, selector) in &encoding.rule_selectors {
            redundant_rules[rule.grade as usize].push(selector);
        }
        let easy_rules = std::mem::take(&mut redundant_rules[Grade::Easy as usize]);
        let mut fills = encoding.cell_lits();
        fills.sort_unstable();
        fills.dedup();
        let mut tracer = Tracer {
            meanings: Meanings::of(&encoding, reasoner.state().lit_count()),
            fills,
            redundant_rules,
            givens: encoding.givens.iter().copied().collect(),
            skips_exclusions: !puzzle.has_candidates(),
            reasons_followed: 0,
            encoding,
            reasoner,
        };
        tracer.assume_all(&easy_rules)?;
        Ok(tracer)
    }

    /// Draws every consequence of what is assumed. Returns false if there is a conflict.
    pub fn propagate(&mut self) -> Result<bool, Stopped> {
        self.reasoner.assume(Lit::TRUE)
    }

    /// Returns false if there is a conflict.
    pub fn assume_all(&mut self, lits: &[Lit]) -> Result<bool, Stopped> {
        self.reasoner.assume_all(lits)
    }

    pub fn holds(&self, lit: Lit) -> bool {
        self.reasoner.state().holds(lit)
    }

    pub fn is_open(&self, lit: Lit) -> bool {
        self.reasoner.state().value(lit).is_none()
    }

    pub fn trail(&self) -> &[Lit] {
        self.reasoner.state().trail()
    }

    /// The cells that are settled by now.
    pub fn position(&self) -> Position {
        settled(&self.encoding.cells, |lit| self.reasoner.state().holds(lit))
    }

    pub fn is_given(&self, clue: Clue) -> bool {
        self.givens.contains(&clue)
    }

    /// The ways to fill a cell that are still open.
    pub fn open_fills(&self) -> Vec<Lit> {
        self.fills.iter().copied().filter(|&lit| self.is_open(lit)).collect()
    }

    /// Whether a true literal is a fact that needs saying.
    pub fn is_worth_saying(&mut self, lit: Lit) -> bool {
        self.meanings.is_fact(lit) && {
            let reason = self.reasoner.reason(lit);
            !self.goes_without_saying(lit, &reason)
        }
    }

    /// The selector of the given that prints just what a literal says, if that is in force.
    fn printed_by(&self, lit: Lit) -> Option<Lit> {
        self.meanings.printed_by(lit).filter(|&selector| self.holds(selector))
    }

    /// A printed cell does, and so does a value that one filled cell excludes by a plain rule.
    fn goes_without_saying(&self, fact: Lit, reason: &[Lit]) -> bool {
        if self.meanings.is_fill(fact) {
            return self.printed_by(fact).is_some();
        }
        let is_in_given = self.meanings.is_in_given(fact);
        if (self.skips_exclusions || is_in_given) && !reason.is_empty() {
            return true;
        }
        let is_plain_rule = |lit: &Lit| match self.meanings.source(*lit) {
            Some(Source::Rule(rule)) => rule.grade == Grade::Easy && rule.forcing.is_none(),
            _ => false,
        };
        let mut causes = reason.iter().filter(|lit| !is_plain_rule(lit));
        match (causes.next(), causes.next()) {
            (Some(&cause), None) => self.meanings.is_fill(cause),
            // The filled cell is a constant.
            (None, _) if !reason.is_empty() => true,
            _ => self.reasoner.is_unconditional(fact),
        }
    }

    /// How a true fact was inferred.
    pub fn inference(&mut self, fact: Lit) -> Inference {
        let reason = self.reasoner.reason(fact);
        let mut support = self.support(&reason);
        if let Some(pos) = self.only_cell_of(reason.iter().chain([&fact])).filter(|_| !reason.is_empty()) {
            support.source = Some(Source::Cell(pos));
        }
        Inference::new(vec![fact], support)
    }

    /// What a technique has found, as an inference.
    pub fn found(&mut self, finding: Finding, grade: Grade) -> Inference {
        let source = Some(Source::Rule(Rule::new(finding.name).known_as(finding.name).graded(grade)));
        let support = Support { source, ..self.support(&finding.premises) };
        Inference { why: Some(finding.why), ..Inference::new(finding.conclusions, support) }
    }

    /// How the reasoner's conflict came about.
    fn contradiction(&mut self) -> Inference {
        let nogood = self.reasoner.contradiction();
        let mut support = self.support(&nogood);
        if let Some(pos) = self.only_cell_of(nogood.iter()) {
            support.source = Some(Source::Cell(pos));
        }
        Inference::new(Vec::new(), support)
    }

    /// The cell that all of the literals are about, if there is one.
    fn only_cell_of<'a>(&self, mut lits: impl Iterator<Item = &'a Lit>) -> Option<Pos> {
        let pos = self.meanings.cell_of(*lits.next()?)?;
        lits.all(|&lit| self.meanings.cell_of(lit) == Some(pos)).then_some(pos)
    }

    /// Follows true literals back, breadth first, to selectors and to the facts that need saying.
    pub fn support(&mut self, lits: &[Lit]) -> Support {
        let mut support = Support::default();
        let mut sources = Vec::new();
        let mut seen = BTreeSet::from_iter(lits.iter().copied());
        let mut queue = VecDeque::from_iter(lits.iter().map(|&lit| (lit, 0)));
        while let Some((lit, distance)) = queue.pop_front() {
            if let Some(source) = self.meanings.source(lit) {
                let is_technique = matches!(source, Source::Rule(rule) if rule.grade > Grade::Easy);
                sources.push((!is_technique, distance, source));
                if let Source::Clue(clue) = source {
                    support.clues.insert(clue);
                }
                continue;
            }
            self.reasons_followed += 1;
            // A given may also follow from the others, but people just read it.
            let reason = self.printed_by(lit).map_or_else(|| self.reasoner.reason(lit), |selector| vec![selector]);
            if self.meanings.is_fact(lit) && !self.goes_without_saying(lit, &reason) {
                support.facts.insert(lit);
            } else {
                queue.extend(reason.into_iter().filter(|&cause| seen.insert(cause)).map(|cause| (cause, distance + 1)));
            }
        }
        support.source = sources.into_iter().min().map(|(_, _, source)| source);
        support
    }

    /// Whether two inferences are one deduction: the same clues at work, or the same rule on the same facts.
    pub fn are_one_deduction(&self, a: &Support, b: &Support) -> bool {
        let applies_a_clue = a.clues.iter().any(|&clue| !self.is_given(clue));
        a.source == b.source && a.clues == b.clues && (applies_a_clue || a.facts == b.facts)
    }

    /// After a probe of `supposed` has failed: the inferences that lead from it, in order, and last the
    /// contradiction. `None` if there are more than `most` facts on the way. The `lemmas` stand for the facts that have
    /// been assumed since.
    pub fn chain(&mut self, supposed: Lit, most: usize, lemmas: &BTreeMap<Lit, Inference>) -> Option<Vec<Inference>> {
        let contradiction = self.contradiction();
        let mut needed = contradiction.support.facts.clone();
        let start = self.trail().iter().rposition(|&lit| lit == supposed)? + 1;
        let mut backwards = Vec::new();
        for at in (start..self.trail().len()).rev() {
            let lit = self.trail()[at];
            if needed.contains(&lit) {
                let inference = lemmas.get(&lit).cloned().unwrap_or_else(|| self.inference(lit));
                needed.extend(&inference.support.facts);
                backwards.push(inference);
            }
            if backwards.len() > most {
                return None;
            }
        }

        let mut chain: Vec<Inference> = Vec::new();
        for inference in backwards.into_iter().rev() {
            // It may join a link only if it needs nothing from that link on.
            let is_cause = |link: &Inference| link.lits.iter().any(|lit| inference.support.facts.contains(lit));
            let free = chain.iter().rposition(is_cause).map_or(0, |last| last + 1);
            // A link cannot fill one cell twice.
            let filled_cell = |&lit: &Lit| self.meanings.filled_by(lit).first().map(|&(pos, _)| pos);
            let cell = filled_cell(&inference.lits[0]);
            let can_join = |link: &Inference| {
                self.are_one_deduction(&link.support, &inference.support)
                    && link.why == inference.why
                    && link.refutation.is_empty()
                    && inference.refutation.is_empty()
                    && (cell.is_none() || link.lits.iter().all(|lit| filled_cell(lit) != cell))
            };
            match chain[free..].iter_mut().find(|link| can_join(link)) {
                Some(link) => link.absorb(inference),
                None => chain.push(inference),
            }
        }
        chain.push(contradiction);
        Some(chain)
    }
}

impl Inference {
    pub fn new(lits: Vec<Lit>, support: Support) -> Inference {
        Inference { lits, support, why: None, refutation: Vec::new() }
    }

    /// The fact that a chain proves. It rests on what the links do, but for what they suppose or show themselves.
    pub fn refuting(supposed: Lit, refutation: Vec<Inference>) -> Inference {
        let mut support = Support::default();
        refutation.iter().for_each(|link| support.absorb(link.support.clone()));
        for own in refutation.iter().flat_map(|link| &link.lits).chain([&supposed]) {
            support.facts.remove(own);
        }
        Inference { refutation, ..Inference::new(vec![!supposed], support) }
    }

    /// The links of its refutation and of the lemmas in that, each with its supposition.
    pub fn links(&self) -> usize {
        1 + self.refutation.iter().map(Inference::links).sum::<usize>()
    }

    pub fn absorb(&mut self, other: Inference) {
        self.lits.extend(other.lits);
        self.support.absorb(other.support);
    }
}

impl Support {
    pub fn absorb(&mut self, other: Support) {
        self.clues.extend(other.clues);
        self.facts.extend(other.facts);
    }
}
