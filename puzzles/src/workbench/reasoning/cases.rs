//! The explainer's last resort: a cell that all answers share, with the clues that search needs to show it.

use super::proof::{Method, Proof, Prover};
use super::trace::{Inference, Support};
use crate::engine::{Limits, Solver, Stats, Stopped};
use crate::prelude::*;
use crate::workbench::encoding::Encoding;
use crate::{Grade, Session};

/// The conflicts that may be spent on dropping spare clues from one step.
const SHRINKING_CONFLICTS: u64 = 2_000;

/// Proves facts about cells by search, in a build of its own.
pub struct CaseProver {
    /// What all the answers have in common.
    backbone: Position,
    solver: Solver,
    encoding: Encoding,
}

impl CaseProver {
    /// `session` sees the answers that the steps are to lead to.
    pub fn new(puzzle: &dyn Puzzle, session: &mut Session, limits: &Limits) -> Result<CaseProver, Failure> {
        let backbone = session.common()?.unwrap_or_else(|| Grid::filled(puzzle.size(), None));
        let (encoding, model) = Encoding::build(puzzle, limits)?;
        let mut solver = Solver::new(model);
        solver.limit(limits.clone());
        Ok(CaseProver { backbone, solver, encoding })
    }

    /// A proof from the `shown` cells, in the literals of `prover`. It fills the open cell of the backbone that has
    /// the fewest values left.
    pub fn next_proof(&mut self, prover: &Prover, shown: &Position) -> Result<Option<Proof>, Stopped> {
        let (their_cells, state) = (&prover.tracer.encoding.cells, prover.tracer.reasoner.state());
        let open_values = |pos: Pos| their_cells[pos].lits().filter(|&lit| state.value(lit).is_none()).count();
        let open = self.backbone.known().filter(|&(pos, _)| open_values(pos) > 0);
        let Some((pos, symbol)) = open.min_by_key(|&(pos, _)| open_values(pos)) else { return Ok(None) };

        let cells = &self.encoding.cells;
        for (pos, symbol) in shown.known().filter(|&(pos, _)| !prover.tracer.is_given(Clue::cell(pos))) {
            self.solver.model().require(cells[pos].is(symbol));
        }
        let assumptions = self.encoding.all_selectors().chain([!cells[pos].is(symbol)]).collect();
        let core = self.solver.shrink_core(assumptions, SHRINKING_CONFLICTS);

        let support =
            Support { clues: self.encoding.clues_among(&core.lits).into_iter().collect(), ..Support::default() };
        let inference = Inference::new(vec![their_cells[pos].is(symbol)], support);
        Ok(Some(Proof { inference, method: Method::Search, grade: Grade::Extreme }))
    }

    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }
}
