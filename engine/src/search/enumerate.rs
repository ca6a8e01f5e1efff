//! All solutions, distinct on the answer variables, with no clause kept for any of them.
//!
//! After a solution, the path is rewritten to hold only decisions on answer variables. Flipping its
//! last one then leaves exactly that answer behind (Gebser, Kaufmann and Schaub, 2009).

use super::{Solution, Solver};
use crate::int::Base;
use crate::{Int, Lit, Stopped};

/// The solutions of a model, one at a time. Made by [`Solver::solutions`].
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    answer: Vec<Int>,
    /// By literal index and by domain: whether it belongs to the answer.
    lits: Vec<bool>,
    domains: Vec<bool>,
    values: Vec<i64>,
    stage: Stage,
}

enum Stage {
    Searching,
    AtSolution,
    Ended(Result<(), Stopped>),
}

impl Solver {
    /// The solutions that differ on `answer`. Other variables never make duplicates.
    pub fn solutions<X: Into<Int>>(&mut self, answer: impl IntoIterator<Item = X>) -> Solutions<'_> {
        self.begin();
        let answer: Vec<Int> = answer.into_iter().map(Into::into).collect();
        let state = &self.model.state;
        let (mut lits, mut domains) = (vec![false; state.lit_count()], vec![false; state.domain_owners.len()]);
        for x in &answer {
            match x.base {
                Base::Lit(lit) => lits[lit.index()] = true,
                Base::Side(side) => domains[side.domain()] = true,
            }
        }
        Solutions { solver: self, answer, lits, domains, values: Vec::new(), stage: Stage::Searching }
    }

    /// How many solutions differ on `answer`.
    pub fn count<X: Into<Int>>(&mut self, answer: impl IntoIterator<Item = X>) -> Result<u64, Stopped> {
        let (mut solutions, mut count) = (self.solutions(answer), 0);
        while solutions.next_solution()?.is_some() {
            count += 1;
        }
        Ok(count)
    }
}

impl Solutions<'_> {
    /// The next solution, if there is one. Once a limit has stopped the enumeration, it stays stopped.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        let found = match self.stage {
            Stage::Searching => self.solver.search(),
            Stage::AtSolution => self.move_on(),
            Stage::Ended(end) => end.map(|()| false),
        };
        self.stage = if found == Ok(true) { Stage::AtSolution } else { Stage::Ended(found.map(drop)) };
        Ok(found?.then(|| self.solver.solution()))
    }

    fn move_on(&mut self) -> Result<bool, Stopped> {
        let path = &self.solver.path;
        if let Some(level) = (self.solver.floor..path.len()).find(|&level| !self.is_answer(path[level].lit)) {
            self.retrace(level)?;
        }
        self.solver.floor = self.solver.path.len();
        Ok(self.solver.flip() && self.solver.search()?)
    }

    fn is_answer(&self, lit: Lit) -> bool {
        let bound = self.solver.model.state.bounds.meaning(lit);
        self.lits.get(lit.index()) == Some(&true) || bound.is_some_and(|bound| self.domains[bound.side.domain()])
    }

    /// Reaches the same answer again from `level`, deciding only answer variables.
    fn retrace(&mut self, level: usize) -> Result<(), Stopped> {
        let solver = &mut *self.solver;
        self.values.clear();
        self.values.extend(self.answer.iter().map(|&x| solver.model.state.min(x)));
        solver.backtrack(level);
        // Lower bounds first: a literal that holds tends to imply more than one that does not.
        for upper in [false, true] {
            for (x, &value) in self.answer.iter().zip(&self.values) {
                if let Some(lit) = solver.open_lit(if upper { x.at_most(value) } else { x.at_least(value) }) {
                    solver.descend(lit, false);
                    let outcome = solver.model.propagate(&solver.limits)?;
                    debug_assert!(outcome.is_ok(), "a part of a solution cannot clash");
                }
            }
        }
        Ok(())
    }
}
