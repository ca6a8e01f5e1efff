//! All solutions, distinct on the answer variables, with no clause kept for any of them.
//!
//! After a solution, the path is rewritten to hold only decisions on answer variables. Flipping its
//! last one then leaves exactly that answer behind (Gebser, Kaufmann and Schaub, 2009).

use super::{Solution, Solver, Step};
use crate::int::Base;
use crate::state::Shape;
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

/// The dead ends that a sweep puts up with between two solutions.
const PATIENCE: u32 = 200;

/// Where solutions lie close together, plain backtracking in a good order beats learning.
#[derive(Default)]
pub(super) struct Sweep {
    /// Empty unless a sweep was asked for.
    order: Vec<Int>,
    patience: u32,
}

impl Sweep {
    pub fn resume(&mut self) {
        self.patience = if self.order.is_empty() { 0 } else { PATIENCE };
    }

    /// Counts a dead end, and says whether the sweep is still on.
    pub fn endures(&mut self) -> bool {
        self.patience = self.patience.saturating_sub(1);
        self.patience > 0
    }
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

    /// The sweep's next decision, and its place in the order.
    pub(super) fn next_in_sweep(&mut self) -> Option<(Lit, usize)> {
        if self.sweep.patience == 0 {
            return None;
        }
        let (state, order) = (&self.model.state, &self.sweep.order);
        let start = self.path.last().and_then(|step| step.swept).unwrap_or(0);
        let at = (start..order.len()).find(|&at| state.fixed(order[at]).is_none())?;
        let greatest = order[at].at_least(state.max(order[at]));
        Some((self.model.state.lit(greatest.resolve()), at))
    }
}

impl Solutions<'_> {
    /// Goes from one solution to the next by deciding the answer variables in their order, greatest
    /// value first, and turns to the heuristic only where that stalls. With the most telling
    /// variables in front, it is much the faster way through many solutions.
    pub fn sweeping(self) -> Self {
        self.solver.sweep.order.clone_from(&self.answer);
        self
    }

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
        let (path, is_sweeping) = (&self.solver.path, !self.solver.sweep.order.is_empty());
        let may_stay = |step: Step| if is_sweeping { step.swept.is_some() } else { self.is_answer(step.lit) };
        if let Some(level) = (self.solver.floor..path.len()).find(|&level| !may_stay(path[level])) {
            self.retrace(level)?;
        }
        self.solver.guide.forget();
        self.solver.floor = self.solver.path.len();
        Ok(self.solver.flip() && self.solver.search()?)
    }

    fn is_answer(&self, lit: Lit) -> bool {
        let state = &self.solver.model.state;
        let shape = || state.owner(lit).map(|owner| &state.shapes[owner.index()]);
        self.lits.get(lit.index()) == Some(&true)
            || matches!(shape(), Some(Shape::Int(Int { base: Base::Side(side), .. })) if self.domains[side.domain()])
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
                    solver.descend(Step { lit, closed: false, swept: None });
                    let outcome = solver.model.propagate(&solver.limits)?;
                    debug_assert!(outcome.is_ok(), "a part of a solution cannot clash");
                }
            }
        }
        Ok(())
    }
}
