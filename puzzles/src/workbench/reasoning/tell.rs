//! From a proof to steps: their changes, their chains and their words. A long chain is cut into lemmas.

use super::chains::HARD_LINKS;
use super::proof::{Method, NOW, Proof, Prover};
use super::sentences::{self, Opening};
use super::trace::{Inference, Source, Support};
use super::words::Deduction;
use super::{Change, Link, Step};
use crate::Grade;
use crate::engine::Stopped;
use crate::prelude::*;
use crate::workbench::session::settled;
use std::collections::BTreeSet;

/// The most links of a step, with its supposition.
const MOST_LINKS: usize = HARD_LINKS;

/// A chain with more links than this is not named after the rule that it breaks.
const MOST_LINKS_NAMED: usize = 5;

/// A proof as it is told.
pub struct Told {
    /// The steps that lead up to it.
    pub lemmas: Vec<Step>,
    /// The last step. It has no text yet, as some of its cells may be filled by the time that it is given out.
    pub step: Step,
    pub opening: Opening,
    /// The facts that it rests on.
    pub facts: BTreeSet<Lit>,
}

/// Tells a proof that has not been reported yet.
pub fn tell(puzzle: &dyn Puzzle, prover: &mut Prover, proof: &Proof) -> Result<Told, Stopped> {
    let mut inference = proof.inference.clone();
    let changes = changes(prover, &mut inference, NOW);
    let (mut lemmas, mut chain) = (Vec::new(), Vec::new());
    let (rule, opening) = match proof.method {
        Method::Direct => in_words(prover, &inference, &changes, |deduction| {
            let rule = deduction.technique(puzzle).unwrap_or(deduction.rule_name(puzzle));
            (rule, sentences::direct(puzzle, deduction))
        }),
        Method::Chain => {
            let supposed = !inference.lits[0];
            let name = prover.with_all_clues(|prover| {
                let mut teller = Teller::new(puzzle, prover, supposed);
                chain = teller.refute(&[supposed], &inference.refutation)?;
                let name = teller.name.filter(|_| teller.lemmas.is_empty() && chain.len() <= MOST_LINKS_NAMED);
                inference.support.absorb(teller.support);
                lemmas.extend(teller.lemmas.into_iter().map(|lemma| Step { grade: proof.grade, ..lemma }));
                Ok(name)
            })?;
            ("contradiction", Opening::Chain(name))
        }
        Method::Search => ("search", Opening::Search),
    };
    let Support { clues, facts, .. } = inference.support;
    let step = Step { changes, clues: clues.into_iter().collect(), chain, ..Step::untold(rule, proof.grade) };
    Ok(Told { lemmas, step, opening, facts })
}

impl Step {
    fn untold(rule: &'static str, grade: Grade) -> Step {
        let (changes, clues, chain) = (Vec::new(), Vec::new(), Vec::new());
        Step { changes, clues, rule, chain, grade, text: String::new(), is_abridged: false, conclusion: String::new() }
    }
}

/// Tells one chain, with the chains within it.
struct Teller<'a> {
    puzzle: &'a dyn Puzzle,
    prover: &'a mut Prover,
    /// The first supposition.
    supposed: Lit,
    /// All that the links rest on.
    support: Support,
    lemmas: Vec<Step>,
    /// What solvers call the use of the rule that broke last.
    name: Option<&'static str>,
}

/// The links of a step in the making.
#[derive(Default)]
struct Piece {
    links: Vec<Link>,
    /// The facts that they show, and those that they rest on.
    shown: BTreeSet<Lit>,
    needed: BTreeSet<Lit>,
}

impl<'a> Teller<'a> {
    fn new(puzzle: &'a dyn Puzzle, prover: &'a mut Prover, supposed: Lit) -> Teller<'a> {
        Teller { puzzle, prover, supposed, support: Support::default(), lemmas: Vec::new(), name: None }
    }

    /// Probes the last of the `suppositions` again, and tells how it fails. Returns the links of the last step, and adds
    /// those before it to the lemmas.
    fn refute(&mut self, suppositions: &[Lit], inferences: &[Inference]) -> Result<Vec<Link>, Stopped> {
        let last = suppositions[suppositions.len() - 1];
        self.prover.tracer.reasoner.probe(last, usize::MAX)?;
        let tracer = &self.prover.tracer;
        let mut position = settled(&tracer.encoding.cells, |lit| lit == last || tracer.reasoner.precedes(lit, last));
        let mut piece = Piece::default();
        for (at, inference) in inferences.iter().enumerate() {
            let is_lemma = !inference.refutation.is_empty();
            let links = if is_lemma { Vec::new() } else { self.links(inference.clone(), &position) };
            // A step has its supposition too, and after a lemma what it recalls.
            let is_full = 1 + usize::from(!self.lemmas.is_empty()) + piece.links.len() + links.len() > MOST_LINKS;
            if (is_lemma || is_full) && !piece.links.is_empty() {
                self.cut_off(std::mem::take(&mut piece), suppositions, &inferences[at..]);
            }
            if is_lemma {
                self.prove_lemma(suppositions, inference)?;
            } else {
                piece.links.extend(links);
                piece.shown.extend(&inference.lits);
                piece.needed.extend(&inference.support.facts);
            }
            if is_lemma || inference.why.is_some() {
                self.prover.tracer.assume_all(&inference.lits)?;
            }
            for &(pos, symbol) in inference.lits.iter().flat_map(|&lit| self.prover.tracer.meanings.filled_by(lit)) {
                position[pos] = Some(symbol);
            }
        }
        Ok(self.chain(suppositions, piece))
    }

    /// Makes a lemma of the links so far. It concludes what the `later` inferences need.
    fn cut_off(&mut self, piece: Piece, suppositions: &[Lit], later: &[Inference]) {
        let is_needed = |lit: &&Lit| later.iter().any(|inference| inference.support.facts.contains(lit));
        let conclusions: Vec<Lit> = piece.shown.iter().filter(is_needed).copied().collect();
        let chain = self.chain(suppositions, piece);
        self.add_lemma(chain, suppositions, &conclusions);
    }

    /// Tells the refutation of an inference that holds under the suppositions.
    fn prove_lemma(&mut self, suppositions: &[Lit], inference: &Inference) -> Result<(), Stopped> {
        let depth = self.prover.tracer.reasoner.depth();
        let chain = self.refute(&[suppositions, &[!inference.lits[0]]].concat(), &inference.refutation)?;
        self.prover.tracer.reasoner.retract(depth);
        self.add_lemma(chain, suppositions, &inference.lits);
        Ok(())
    }

    fn add_lemma(&mut self, chain: Vec<Link>, suppositions: &[Lit], conclusions: &[Lit]) {
        let clues = BTreeSet::from_iter(chain.iter().flat_map(|link| &link.clues).copied()).into_iter().collect();
        let step = Step { clues, chain, ..Step::untold("lemma", Grade::Extreme) };
        let (conditions, conclusions) = (self.changes(suppositions), self.changes(conclusions));
        self.lemmas.push(sentences::lemma(self.puzzle, step, &conditions, &conclusions));
    }

    /// The links of a piece, after the suppositions and the facts that it takes from lemmas.
    fn chain(&mut self, suppositions: &[Lit], piece: Piece) -> Vec<Link> {
        let mut links = vec![sentences::supposition(self.puzzle, self.changes(suppositions))];
        let reasoner = &self.prover.tracer.reasoner;
        let is_recalled = |&lit: &Lit| !suppositions.contains(&lit) && !reasoner.precedes(lit, self.supposed);
        let recalled: Vec<Lit> = piece.needed.difference(&piece.shown).copied().filter(is_recalled).collect();
        if !recalled.is_empty() {
            let clues = BTreeSet::from_iter(self.lemmas.iter().flat_map(|lemma| &lemma.clues).copied());
            links.push(sentences::recall(self.puzzle, self.changes(&recalled), clues.into_iter().collect()));
        }
        links.extend(piece.links);
        links
    }

    /// An inference as one link, or as several if it has too much to say. The links before it have led to `position`.
    fn links(&mut self, mut inference: Inference, position: &Position) -> Vec<Link> {
        let changes = changes(self.prover, &mut inference, self.supposed);
        let links = in_words(self.prover, &inference, &changes, |deduction| {
            if changes.is_empty() {
                self.name = deduction.technique(self.puzzle);
                vec![sentences::breach(self.puzzle, deduction, position)]
            } else {
                sentences::links(self.puzzle, deduction)
            }
        });
        self.support.absorb(inference.support);
        links
    }

    fn changes(&mut self, facts: &[Lit]) -> Vec<Change> {
        let mut inference = Inference::new(facts.to_vec(), Support::default());
        let changes = changes(self.prover, &mut inference, self.supposed);
        self.support.absorb(inference.support);
        changes
    }
}

/// How an inference changes its cells. An open one also shows what was excluded `before` this literal, if
/// that holds, and the inference then rests on that too.
fn changes(prover: &mut Prover, inference: &mut Inference, before: Lit) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut excluded = Vec::new();
    for pos in prover.cells_of(&inference.lits) {
        let options = prover.tracer.encoding.cells[pos].options().to_vec();
        let filled = options.iter().find(|(_, lit)| inference.lits.contains(lit));
        let mut change = Change { pos, values: Vec::new(), lost: Vec::new() };
        for &(symbol, lit) in &options {
            match filled {
                Some(&(filled, _)) if symbol == filled => change.values.push(symbol),
                Some(_) if prover.is_reported(!lit) => {}
                Some(_) => change.lost.push(symbol),
                None if inference.lits.contains(&!lit) => change.lost.push(symbol),
                None if prover.is_known(!lit, before) => excluded.push(!lit),
                None => change.values.push(symbol),
            }
        }
        changes.push(change);
    }
    inference.support.absorb(prover.tracer.support(&excluded));
    changes
}

fn in_words<T>(prover: &Prover, inference: &Inference, changes: &[Change], tell: impl FnOnce(&Deduction) -> T) -> T {
    let (Inference { lits, support, why, .. }, tracer) = (inference, &prover.tracer);
    let clues: Vec<Clue> = support.clues.iter().copied().collect();
    let causes: Vec<_> = support.facts.iter().flat_map(|&lit| tracer.meanings.filled_by(lit)).copied().collect();
    let conclusion = lits.first().copied().unwrap_or(NOW);
    let was_possible = |pos: Pos, symbol| !tracer.reasoner.precedes(!tracer.encoding.cells[pos].is(symbol), conclusion);
    let rule = if let Some(Source::Rule(rule)) = support.source { Some(rule) } else { None };
    let (source, why) = (support.source, why.as_deref());
    tell(&Deduction { clues: &clues, rule, changes, causes: &causes, source, why, was_possible: &was_possible })
}
