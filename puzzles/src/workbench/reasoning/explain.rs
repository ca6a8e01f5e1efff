//! A solution as steps that a person can follow.

use super::cases::CaseProver;
use super::proof::{Proof, Prover};
use super::session::settled;
use super::words;
use crate::engine::{Config, Limits, Model, Stats, Stopped};
use crate::prelude::*;
use crate::{Clash, Grade, Part, Session};
use std::collections::BTreeSet;

/// One deduction. It follows from the rules, the starting position, the steps before it and its clues.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The cells that lose values.
    pub changes: Vec<Change>,
    /// The clues that it needs.
    pub clues: Vec<Clue>,
    /// The reasoning that it takes.
    pub grade: Grade,
    /// The step in words.
    pub text: String,
}

/// A cell that loses values.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Change {
    /// Which cell.
    pub pos: Pos,
    /// The symbols still possible there.
    pub values: Vec<Symbol>,
    /// The symbols that this step rules out.
    pub lost: Vec<Symbol>,
}

/// Works through a puzzle, the easiest deduction first.
pub struct Explainer<'a> {
    puzzle: &'a dyn Puzzle,
    limits: Limits,
    prover: Prover,
    /// It sees the answers that agree with the starting position.
    session: Session,
    /// Made once a step needs search.
    cases: Option<CaseProver>,
}

impl<'a> Explainer<'a> {
    /// Starts from the puzzle's own filled cells and those of `position`, which has the puzzle's size.
    /// If they lead to no answer, says what clashes.
    pub fn new(
        puzzle: &'a dyn Puzzle,
        position: &Position,
        limits: Limits,
    ) -> Result<Result<Explainer<'a>, Clash>, Failure> {
        let size = puzzle.size();
        if position.size() != size {
            return Err(Failure::Refused(format!("the position is {}, but the puzzle is {size}", position.size())));
        }
        let mut session = Session::with(puzzle, Config::default(), limits.clone(), Model::new())?;
        session.within_part(&Part::agreeing_with(position));
        if session.solve()?.is_none() {
            // The position takes no blame if the puzzle has no answer without it.
            session.within_part(&Part::default());
            let blamed = if session.solve()?.is_some() { position } else { &Grid::filled(size, None) };
            return Ok(Err(Clash::find(puzzle, blamed, limits)?));
        }
        let mut prover = Prover::new(puzzle, &limits)?;
        for (pos, symbol) in position.known() {
            prover.report(prover.encoding.cells[pos].is(symbol))?;
        }
        Ok(Ok(Explainer { puzzle, limits, prover, session, cases: None }))
    }

    /// The next step; `None` once the grid is full, or the answers differ in all that is left.
    pub fn next_step(&mut self) -> Result<Option<Step>, Failure> {
        let mut proof = self.prover.easiest()?;
        if proof.is_none() && !self.is_full() {
            proof = self.by_cases()?;
        }
        let Some(proof) = proof else { return Ok(None) };
        Ok(Some(self.take_step(proof)?))
    }

    /// The cells that are settled by now. Between steps, it may be ahead of those given out.
    pub fn position(&self) -> Position {
        settled(&self.prover.encoding.cells, |lit| self.prover.reasoner.state().holds(lit))
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        let mut stats = self.session.stats();
        stats += self.prover.reasoner.stats();
        if let Some(cases) = &self.cases {
            stats += cases.stats();
        }
        stats
    }

    /// Whether every cell is settled.
    pub fn is_full(&self) -> bool {
        self.position().values().iter().all(Option::is_some)
    }

    fn by_cases(&mut self) -> Result<Option<Proof>, Failure> {
        let cases = match &mut self.cases {
            Some(cases) => cases,
            None => self.cases.insert(CaseProver::new(self.puzzle, &mut self.session, &self.limits)?),
        };
        Ok(cases.next_proof(&self.prover)?)
    }

    /// Turns a proof into a step, and reports all that the step shows.
    fn take_step(&mut self, mut proof: Proof) -> Result<Step, Stopped> {
        let (changes, unspoken) = self.changes(&proof.lits);
        // What the rules had excluded without a step now shows, and may rest on givens.
        proof.support.clues.extend(self.prover.support(&unspoken).clues);
        let clues: Vec<Clue> = proof.support.clues.iter().copied().collect();
        let text = self.in_words(&proof, &clues, &changes);

        for &lit in proof.lits.iter().chain(&unspoken) {
            self.prover.report(lit)?;
        }
        for change in &changes {
            if let [symbol] = change.values[..] {
                self.prover.report(self.prover.encoding.cells[change.pos].is(symbol))?;
            }
        }
        Ok(Step { changes, clues, grade: proof.method.grade(), text })
    }

    /// How the `proved` literals change their cells, and the literals that had already excluded other
    /// values of those cells.
    fn changes(&self, proved: &[Lit]) -> (Vec<Change>, Vec<Lit>) {
        let prover = &self.prover;
        let either_way = proved.iter().flat_map(|&lit| [lit, !lit]);
        let touched: BTreeSet<Pos> = either_way.flat_map(|lit| prover.filled_by(lit)).map(|&(pos, _)| pos).collect();

        let mut changes = Vec::new();
        let mut unspoken = Vec::new();
        for pos in touched {
            let options = prover.encoding.cells[pos].options();
            let filled = options.iter().find(|(_, lit)| proved.contains(lit));
            let mut change = Change { pos, values: Vec::new(), lost: Vec::new() };
            for &(symbol, lit) in options {
                let is_lost = match filled {
                    Some(&(filled, _)) => symbol != filled,
                    None => proved.contains(&!lit),
                };
                if is_lost {
                    change.lost.push(symbol);
                } else if prover.reasoner.state().holds(!lit) {
                    unspoken.push(!lit);
                } else {
                    change.values.push(symbol);
                }
            }
            changes.push(change);
        }
        (changes, unspoken)
    }

    fn in_words(&self, proof: &Proof, clues: &[Clue], changes: &[Change]) -> String {
        let prover = &self.prover;
        let first = proof.lits[0];
        let causes: Vec<_> = proof.support.facts.iter().flat_map(|&lit| prover.filled_by(lit)).copied().collect();
        let was_possible = |pos: Pos, symbol| !prover.reasoner.precedes(!prover.encoding.cells[pos].is(symbol), first);
        let deduction =
            Deduction { clues, rule: proof.support.rule, changes, causes: &causes, was_possible: &was_possible };
        let tried = prover.filled_by(!first).first().copied();
        words::step(self.puzzle, &deduction, proof.method, tried)
    }
}
