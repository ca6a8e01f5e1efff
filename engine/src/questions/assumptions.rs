//! Solving under assumptions, and the backbone, which is built on it.

use crate::core::{Outcome, Pause};
use crate::{Atom, Lit, Solver, Stopped};

impl Solver {
    /// The questions that follow take these literals or atoms as true, in place of any assumed before.
    /// A core has their [literals](crate::Model::lit).
    pub fn assume<A: Into<Atom>>(&mut self, atoms: impl IntoIterator<Item = A>) -> &mut Solver {
        let model = self.model();
        self.assumptions = atoms.into_iter().map(|atom| model.lit(atom)).collect();
        self
    }

    /// After [`solve`](Solver::solve) found nothing: assumptions that cannot all hold. Some may be spare.
    pub fn core(&self) -> &[Lit] {
        &self.core
    }

    /// The literals among `lits` that hold in every solution; `None` if there is no solution.
    #[doc(alias = "backbone")]
    pub fn common(&mut self, lits: &[Lit]) -> Result<Option<Vec<Lit>>, Stopped> {
        let Some(first) = self.solve()? else { return Ok(None) };
        let mut candidates: Vec<Lit> = lits.iter().rev().copied().filter(|&lit| first.holds(lit)).collect();
        let mut backbone = Vec::new();
        while let Some(lit) = candidates.pop() {
            if self.model().state().holds(lit) {
                backbone.push(lit);
            } else if !self.find_counterexample(lit, &mut candidates)? {
                backbone.push(lit);
                let implied: Vec<Lit> = self.assumptions.iter().map(|&assumed| !assumed).chain([lit]).collect();
                self.model().clause(implied);
            }
        }
        Ok(Some(backbone))
    }

    /// Looks for a solution without `lit`, and drops the candidates that it lacks too.
    fn find_counterexample(&mut self, lit: Lit, candidates: &mut Vec<Lit>) -> Result<bool, Stopped> {
        // A solution that differs in many places rules out many candidates.
        for &candidate in candidates.iter() {
            self.model.prefer(!candidate);
        }
        let assumptions = [&self.assumptions[..], &[!lit]].concat();
        let is_found = self.solve_under(&assumptions, Pause::NEVER)? == Outcome::Solution;
        if is_found {
            candidates.retain(|&candidate| self.solution().holds(candidate));
        }
        Ok(is_found)
    }
}
