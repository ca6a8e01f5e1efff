//! A solution as steps that a person can follow.

use super::cases::CaseProver;
use super::proof::{Proof, Prover};
use super::tell::{Told, tell};
use super::{Step, sentences, words};
use crate::engine::{Config, Limits, Model, Stats, Stopped};
use crate::prelude::*;
use crate::{Clash, Part, Session};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Works through a puzzle, the easiest deduction first. One that only excludes values is held back, and
/// given out only once a step that fills a cell rests on it.
pub struct Explainer<'a> {
    puzzle: &'a dyn Puzzle,
    limits: Limits,
    prover: Prover,
    /// It sees the answers that agree with the starting position.
    session: Session,
    /// Made once a step needs search.
    cases: Option<CaseProver>,
    /// Every deduction so far, in order.
    found: Vec<Found>,
    /// The index in `found` of the deduction that told each fact.
    teller_of: BTreeMap<Lit, usize>,
    /// The indices of those that are to be given out next.
    due: VecDeque<usize>,
    /// The steps that are left of the deduction that is being given out.
    ready: VecDeque<Step>,
    /// The start, and what the steps given out have filled.
    shown: Position,
}

/// Where a puzzle has several answers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ambiguity {
    /// Two of them.
    pub answers: [Position; 2],
    /// Where those differ, in words.
    pub text: String,
}

struct Found {
    /// `None` once it has been given out.
    told: Option<Told>,
    /// The indices of the deductions that it rests on.
    needs: BTreeSet<usize>,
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
        let Some(answer) = session.solve()? else {
            // The position takes no blame if the puzzle has no answer without it.
            session.within_part(&Part::default());
            let blamed = if session.solve()?.is_some() { position } else { &Grid::filled(size, None) };
            return Ok(Err(Clash::find(puzzle, blamed, limits)?));
        };
        let mut prover = Prover::with_givens(puzzle, &limits)?;
        prover.skip_answer(&answer);
        let cells = &prover.tracer.encoding.cells;
        let filled: Vec<Lit> = position.known().map(|(pos, symbol)| cells[pos].is(symbol)).collect();
        let constant = cells.map(|cell| if let &[(symbol, _)] = cell.options() { Some(symbol) } else { None });
        prover.report(&filled)?;
        Ok(Ok(Explainer {
            puzzle,
            limits,
            prover,
            session,
            cases: None,
            found: Vec::new(),
            teller_of: BTreeMap::new(),
            due: VecDeque::new(),
            ready: VecDeque::new(),
            shown: position.over(&puzzle.given()).over(&constant),
        }))
    }

    /// The next step; `None` once the grid is full, or the answers differ in all that is left.
    pub fn next_step(&mut self) -> Result<Option<Step>, Failure> {
        loop {
            if let Some(step) = self.ready.pop_front() {
                for change in step.changes.iter().filter(|change| change.fills()) {
                    self.shown[change.pos] = Some(change.values[0]);
                }
                return Ok(Some(step));
            }
            if let Some(index) = self.due.pop_front() {
                self.make_ready(index);
                continue;
            }
            let mut proof = self.prover.easiest()?;
            if proof.is_none() && !self.is_full() {
                proof = self.by_cases()?;
            }
            let Some(proof) = proof else { return Ok(None) };
            self.record(proof)?;
        }
    }

    /// The cells that are settled by now. Between steps, it may be ahead of those given out.
    pub fn position(&self) -> Position {
        self.prover.tracer.position()
    }

    /// The start, and the cells that the steps given out have filled.
    pub fn shown(&self) -> &Position {
        &self.shown
    }

    /// The work done so far.
    pub fn stats(&self) -> Stats {
        let mut stats = self.session.stats();
        stats += self.prover.tracer.reasoner.stats();
        if let Some(cases) = &self.cases {
            stats += cases.stats();
        }
        stats
    }

    /// Whether every cell is settled.
    pub fn is_full(&self) -> bool {
        self.prover.is_full()
    }

    /// Two of the answers that agree with the start, if there are several.
    pub fn ambiguity(&mut self) -> Result<Option<Ambiguity>, Stopped> {
        let mut answers = self.session.answers();
        let (Some(first), Some(second)) = (answers.next_answer()?, answers.next_answer()?) else { return Ok(None) };
        let answers = [first, second];
        Ok(Some(Ambiguity {
            text: format!("Two of them differ in {}.", words::differences(self.puzzle, &answers)),
            answers,
        }))
    }

    fn by_cases(&mut self) -> Result<Option<Proof>, Failure> {
        let cases = match &mut self.cases {
            Some(cases) => cases,
            None => self.cases.insert(CaseProver::new(self.puzzle, &mut self.session, &self.limits)?),
        };
        Ok(cases.next_proof(&self.prover, &self.shown)?)
    }

    /// Reports what a proof shows. If that fills a cell, it is due, after all that it needs.
    fn record(&mut self, proof: Proof) -> Result<(), Stopped> {
        let told = tell(self.puzzle, &mut self.prover, &proof)?;
        let index = self.found.len();
        let needs = told.facts.iter().filter_map(|fact| self.teller_of.get(fact)).copied().collect();
        for fact in self.prover.report(&proof.inference.lits)? {
            self.teller_of.insert(fact, index);
        }
        let fills = told.step.changes.iter().any(|change| change.fills());
        self.found.push(Found { told: Some(told), needs });
        if fills {
            self.due.extend(self.held_back_for(index));
        }
        Ok(())
    }

    /// A deduction, and all that it needs that have not been given out. One whose cells have all been filled since
    /// has nothing left to tell.
    fn held_back_for(&self, index: usize) -> BTreeSet<usize> {
        let mut wanted = BTreeSet::new();
        let mut stack = vec![index];
        while let Some(index) = stack.pop() {
            let mut changes = self.found[index].told.iter().flat_map(|told| &told.step.changes);
            if changes.any(|change| self.shown[change.pos].is_none()) && wanted.insert(index) {
                stack.extend(&self.found[index].needs);
            }
        }
        wanted
    }

    fn make_ready(&mut self, index: usize) {
        let Told { lemmas, mut step, opening, .. } = self.found[index].told.take().expect("a step is due only once");
        // While it was held back, some of its cells may have been filled.
        step.changes.retain(|change| change.fills() || self.shown[change.pos].is_none());
        self.ready.extend(lemmas.into_iter().chain(sentences::steps(self.puzzle, step, &opening)));
    }
}
