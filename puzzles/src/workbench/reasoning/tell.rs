//! From a proof to a step: its changes, its chain and its words.

use super::proof::{Method, NOW, Proof, Prover};
use super::trace::{Inference, Source, Support};
use super::words::{self, Deduction};
use super::{Change, Link, Step};
use crate::engine::Stopped;
use crate::prelude::*;
use crate::workbench::session::settled;
use std::collections::BTreeSet;

/// The step of a proof that has not been reported yet, and the facts that it rests on. Its text stops
/// short of its conclusion.
pub fn step(puzzle: &dyn Puzzle, prover: &mut Prover, proof: &Proof) -> Result<(Step, BTreeSet<Lit>), Stopped> {
    let mut inference = proof.inference.clone();
    let first = inference.lits[0];
    let mut teller = Teller { puzzle, prover };
    let changes = teller.changes(&mut inference, NOW);
    let mut chain = Vec::new();
    let (rule, text) = match &proof.method {
        Method::Direct => {
            let why = teller.in_words(&inference, &changes, words::why_it_holds);
            (teller.rule_name(&inference.support), why)
        }
        Method::Chain { rounds, inferences } => {
            chain = prover.with_all_clues(|prover| {
                Teller { puzzle, prover }.chain(!first, *rounds, inferences, &mut inference.support)
            })?;
            ("contradiction", words::by_chain(&chain))
        }
        Method::Search => ("search", words::BY_SEARCH.into()),
    };
    let Support { clues, facts, .. } = inference.support;
    let clues = clues.into_iter().collect();
    // The conclusion is worded once the step is given out, as some of its cells may be filled by then.
    Ok((Step { changes, clues, rule, chain, grade: proof.grade, text, conclusion: String::new() }, facts))
}

struct Teller<'a> {
    puzzle: &'a dyn Puzzle,
    prover: &'a mut Prover,
}

impl Teller<'_> {
    /// Probes `supposed` again, and tells how it fails. All that the links rest on is added to `support`.
    fn chain(
        &mut self,
        supposed: Lit,
        rounds: usize,
        inferences: &[Inference],
        support: &mut Support,
    ) -> Result<Vec<Link>, Stopped> {
        self.prover.tracer.reasoner.probe(supposed, rounds)?;
        let tracer = &self.prover.tracer;
        let mut position = settled(&tracer.encoding.cells, |lit| tracer.reasoner.precedes(lit, supposed));
        let supposition = Inference { lits: vec![supposed], support: Support::default() };

        let mut links: Vec<Link> = Vec::new();
        for mut inference in [supposition].into_iter().chain(inferences.iter().cloned()) {
            let changes = self.changes(&mut inference, supposed);
            for change in changes.iter().filter(|change| change.fills()) {
                position[change.pos] = Some(change.values[0]);
            }
            let rule = if links.is_empty() { "supposition" } else { self.rule_name(&inference.support) };
            let (text, broken) = if links.is_empty() {
                (words::supposition(self.puzzle, &changes), Vec::new())
            } else if changes.is_empty() {
                self.in_words(&inference, &changes, |puzzle, deduction| {
                    words::breach(puzzle, deduction, rule, &position)
                })
            } else {
                (self.in_words(&inference, &changes, words::link), Vec::new())
            };
            links.push(Link { changes, clues: inference.support.clues.iter().copied().collect(), rule, text, broken });
            support.absorb(inference.support);
        }
        Ok(links)
    }

    /// How an inference changes its cells. An open one also shows what was excluded `before` this literal, if
    /// that holds, and the inference then rests on that too.
    fn changes(&mut self, inference: &mut Inference, before: Lit) -> Vec<Change> {
        let prover = &mut *self.prover;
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

    fn rule_name(&self, support: &Support) -> &'static str {
        match support.source {
            Some(Source::Rule(rule)) => rule.name,
            Some(Source::Clue(clue)) => self.puzzle.clue_rule(clue),
            Some(Source::Cell(_)) => "a cell holds just one value",
            None => "the rules",
        }
    }

    fn in_words<T>(&self, inference: &Inference, changes: &[Change], tell: impl Fn(&dyn Puzzle, &Deduction) -> T) -> T {
        let Inference { lits, support } = inference;
        let tracer = &self.prover.tracer;
        let clues: Vec<Clue> = support.clues.iter().copied().collect();
        let causes: Vec<_> = support.facts.iter().flat_map(|&lit| tracer.filled_by(lit)).copied().collect();
        let conclusion = lits.first().copied().unwrap_or(NOW);
        let was_possible =
            |pos: Pos, symbol| !tracer.reasoner.precedes(!tracer.encoding.cells[pos].is(symbol), conclusion);
        let rule = if let Some(Source::Rule(rule)) = support.source { Some(rule) } else { None };
        let source = support.source;
        tell(
            self.puzzle,
            &Deduction { clues: &clues, rule, changes, causes: &causes, source, was_possible: &was_possible },
        )
    }
}
