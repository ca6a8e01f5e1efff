//! Vivification (Luo, Li, Xiao, Manyà and Lü, 2017): a learnt clause's literals are made false one by one.
//! If propagation fails, or makes one of them true, before they are used up, a shorter clause will do.

use crate::core::{ClauseRef, Reason, Vivification};
use crate::search::Solver;
use crate::{Lit, Stopped};

const GREATEST_LBD: u32 = 8;

/// A round may take one unit of work for this many that the search has taken since the last.
const WORK_PER_STEP: u64 = 10;

/// The solver's totals at the end of the last round.
#[derive(Default)]
pub(crate) struct LastVivification {
    conflicts: u64,
    work: u64,
}

impl Solver {
    pub(crate) fn is_vivification_due(&self) -> bool {
        self.stats.conflicts >= self.last_vivification.conflicts + self.model.tuning.vivification_conflicts
            && self.may_return_to_root()
    }

    /// It leaves the saved phases as they were, and the heuristic sees nothing of it.
    pub(crate) fn vivify(&mut self) -> Result<(), Stopped> {
        self.return_to_root();
        let state = &self.model.state;
        let end = state.work() + 1 + (state.work() - self.last_vivification.work) / WORK_PER_STEP;
        let phases = state.trail.phases.clone();
        for clause in state.clauses.unvivified(GREATEST_LBD, self.stats.conflicts as u32) {
            self.model.refuted = self.model.refuted || self.model.propagate(&self.limits)?.is_err();
            if self.model.refuted || self.model.state.work() > end {
                break;
            }
            let shorter = self.shorten(clause);
            self.model.state.backtrack(0);
            match shorter? {
                Some(lits) => self.replace(clause, lits),
                None => self.model.state.clauses.mark_vivified(clause, Vivification::Tried),
            }
        }
        self.model.state.trail.phases[..phases.len()].copy_from_slice(&phases);
        self.last_vivification = LastVivification { conflicts: self.stats.conflicts, work: self.model.state.work() };
        Ok(())
    }

    /// Fewer of its literals, all open at the root, of which one must hold.
    fn shorten(&mut self, clause: ClauseRef) -> Result<Option<Vec<Lit>>, Stopped> {
        let lits: Vec<Lit> = self.model.state.clauses.lits(clause).collect();
        for &lit in &lits {
            let state = &mut self.model.state;
            let nogood = match state.value(lit) {
                Some(false) => continue,
                Some(true) if state.level_of(lit) == 0 => break,
                Some(true) => [self.analysis.analyse_final(&mut self.model, &[lit]), vec![!lit]].concat(),
                None => {
                    state.open_level();
                    state.trail.assign(!lit, Reason::None);
                    let Err(conflict) = self.model.propagate(&self.limits)? else { continue };
                    self.model.nogood(&conflict, &mut self.nogood);
                    self.analysis.analyse_final(&mut self.model, &self.nogood)
                }
            };
            return Ok((nogood.len() < lits.len()).then(|| nogood.into_iter().map(|lit| !lit).collect()));
        }
        Ok(None)
    }

    fn replace(&mut self, clause: ClauseRef, lits: Vec<Lit>) {
        let clauses = &mut self.model.state.clauses;
        clauses.mark_vivified(clause, Vivification::Replaced);
        if lits.len() < 2 {
            self.model.clause(lits);
            return;
        }
        let lbd = clauses.lbd(clause).min(lits.len() as u32 - 1);
        if let Reason::Clause(shorter) = clauses.add_learnt(&lits, lbd, self.stats.conflicts as u32) {
            clauses.mark_vivified(shorter, Vivification::Tried);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;

    #[test]
    fn a_clause_loses_the_literals_that_propagation_shows_to_be_spare() {
        let mut model = Model::new();
        let [a, spare, b, c, last, link] = [(); 6].map(|()| model.bool());
        model.clause([a, b, link]);
        model.clause([!link, c]);
        model.state.clauses.add_learnt(&[a, spare, b, c, last], 3, 0);
        let mut solver = Solver::new(model);
        solver.model.state.propagations = 1000;
        solver.vivify().unwrap();
        let mut shorter: Vec<Lit> = solver.model.state.clauses.long_lits().skip(3 + 5).collect();
        shorter.sort();
        assert_eq!(shorter, [a, b, c]);
    }
}
