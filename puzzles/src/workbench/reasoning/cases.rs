//! The explainer's last resort: a value that no answer has, with the clues that search needs to show it.

use super::encoding::Encoding;
use super::fact::Fact;
use super::proof::{Method, Proof, Prover, Support};
use crate::Session;
use crate::engine::{Limits, Solver, Stats, Stopped};
use crate::prelude::*;
use std::collections::BTreeSet;

/// Proves facts about cells by search, in a build of its own.
pub(super) struct CaseProver {
    /// The values that no answer has: the negative part of the backbone.
    backbone: Vec<Fact>,
    solver: Solver,
    encoding: Encoding,
}

impl CaseProver {
    /// `session` sees the answers that the steps are to lead to.
    pub fn new(puzzle: &dyn Puzzle, session: &mut Session, limits: &Limits) -> Result<CaseProver, Failure> {
        let backbone = excluded_values(session)?;
        let (encoding, model) = Encoding::build(puzzle, limits)?;
        let mut solver = Solver::new(model);
        solver.limit(limits.clone());
        Ok(CaseProver { backbone, solver, encoding })
    }

    /// A proof, in the literals of `prover`, of the first fact of the backbone that it does not know yet.
    pub fn next_proof(&mut self, prover: &Prover) -> Result<Option<Proof>, Stopped> {
        let is_open = |fact: &Fact| prover.reasoner.state().value(fact.lit(&prover.encoding.cells)).is_none();
        let Some(goal) = self.backbone.iter().copied().find(is_open) else { return Ok(None) };

        let cells = &self.encoding.cells;
        for fact in prover.reported_facts() {
            self.solver.model().require(fact.lit(cells));
        }
        self.solver.assume(self.encoding.all_selectors().chain([!goal.lit(cells)]));
        let core = self.solver.minimal_core()?.unwrap_or_default();

        let clues = self.encoding.clues_among(&core).into_iter().collect();
        let support = Support { clues, ..Support::default() };
        Ok(Some(Proof { lits: vec![goal.lit(&prover.encoding.cells)], support, method: Method::Search }))
    }

    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }
}

/// Each "this cell does not hold this symbol" that is true of all the session's answers.
fn excluded_values(session: &mut Session) -> Result<Vec<Fact>, Stopped> {
    let mut facts: Vec<Fact> = Fact::as_listed(&session.cells).map(Fact::negated).collect();
    let lits: Vec<Lit> = facts.iter().map(|fact| fact.lit(&session.cells)).collect();
    let common = BTreeSet::from_iter(session.solver.common(&lits)?.unwrap_or_default());
    facts.retain(|fact| common.contains(&fact.lit(&session.cells)));
    Ok(facts)
}
