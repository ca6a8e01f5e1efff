//! Projected enumeration: all solutions that differ on the answer variables, with no clause kept for any.
//!
//! After a solution, the path is rewritten to hold only decisions on answer variables. Flipping its
//! last one then leaves exactly that answer behind (Gebser, Kaufmann and Schaub, 2009).

use crate::core::Base;
use crate::core::Shape;
use crate::search::goal::Goal;
use crate::search::path::Decision;
use crate::search::run::Exhausted;
use crate::search::techniques::Sweep;
use crate::search::{Solution, Solver};
use crate::{Int, Lit, State, Stopped};

/// The solutions of a model, one at a time. Made by [`Solver::solutions`].
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    answer: Projection,
    /// A buffer for the answer's values.
    values: Vec<i64>,
    stage: Stage,
}

#[derive(Clone, Copy)]
enum Stage {
    BeforeFirst,
    AtSolution,
    Exhausted,
    Stopped(Stopped),
}

/// The answer variables.
struct Projection {
    variables: Vec<Int>,
    /// By literal index.
    has_lit: Vec<bool>,
    /// By domain.
    has_domain: Vec<bool>,
}

impl Projection {
    fn new(variables: Vec<Int>, state: &State) -> Projection {
        let mut has_lit = vec![false; state.lit_count()];
        let mut has_domain = vec![false; state.domain_owners.len()];
        for x in &variables {
            match x.base {
                Base::Lit(lit) => has_lit[lit.index()] = true,
                Base::Signed(var) => has_domain[var.domain()] = true,
            }
        }
        Projection { variables, has_lit, has_domain }
    }

    /// Whether the answer alone settles the literal.
    fn covers(&self, lit: Lit, state: &State) -> bool {
        if self.has_lit.get(lit.index()) == Some(&true) {
            return true;
        }
        match state.owner(lit).map(|owner| &state.shapes[owner.index()]) {
            Some(Shape::Int(Int { base: Base::Signed(var), .. })) => self.has_domain[var.domain()],
            _ => false,
        }
    }
}

impl Solver {
    /// The solutions that differ on `answer`. Other variables never make duplicates.
    pub fn solutions<X: Into<Int>>(&mut self, answer: impl IntoIterator<Item = X>) -> Solutions<'_> {
        self.begin_question();
        self.begin_search(Goal::All { sweep: None });
        let answer = Projection::new(answer.into_iter().map(Into::into).collect(), &self.model.state);
        Solutions { solver: self, answer, values: Vec::new(), stage: Stage::BeforeFirst }
    }

    /// How many solutions differ on `answer`.
    pub fn count<X: Into<Int>>(&mut self, answer: impl IntoIterator<Item = X>) -> Result<u64, Stopped> {
        let mut solutions = self.solutions(answer);
        let mut count = 0;
        while solutions.next_solution()?.is_some() {
            count += 1;
        }
        Ok(count)
    }
}

impl Solutions<'_> {
    /// Goes from one solution to the next by deciding the answer variables in their order, greatest
    /// value first, and turns to the heuristic only where that stalls. With the most telling
    /// variables in front, it is much the faster way through many solutions.
    pub fn sweeping(self) -> Self {
        let sweep = Sweep::new(self.answer.variables.clone(), self.solver.model.tuning.sweep_conflicts);
        self.solver.goal = Goal::All { sweep: Some(sweep) };
        self
    }

    /// The next solution, if there is one. Once a limit has stopped the enumeration, it stays stopped.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        let found = match self.stage {
            Stage::BeforeFirst => self.solver.search(),
            Stage::AtSolution => self.search_past_solution(),
            Stage::Exhausted => Ok(false),
            Stage::Stopped(stopped) => Err(stopped),
        };
        self.stage = match found {
            Ok(true) => Stage::AtSolution,
            Ok(false) => Stage::Exhausted,
            Err(stopped) => Stage::Stopped(stopped),
        };
        Ok(found?.then(|| self.solver.solution()))
    }

    fn search_past_solution(&mut self) -> Result<bool, Stopped> {
        if let Some(level) = self.first_level_to_rewrite() {
            self.rewrite_path_from(level)?;
        }
        // A near miss is no guide to further solutions.
        self.solver.brancher.target.clear();
        self.solver.path.raise_floor();
        match self.solver.flip() {
            Ok(()) => self.solver.search(),
            Err(Exhausted) => Ok(false),
        }
    }

    /// A sweep also rewrites the heuristic's decisions on answer variables, to get back into its own order.
    fn first_level_to_rewrite(&mut self) -> Option<usize> {
        let is_sweeping = self.solver.goal.sweep().is_some();
        let may_stay = |decision: Decision| {
            if is_sweeping {
                decision.sweep_index.is_some()
            } else {
                self.answer.covers(decision.lit, &self.solver.model.state)
            }
        };
        let path = &self.solver.path;
        (path.floor()..path.level()).find(|&level| !may_stay(path.decisions()[level]))
    }

    /// Reaches the same answer again from `level`, deciding only answer variables.
    fn rewrite_path_from(&mut self, level: usize) -> Result<(), Stopped> {
        let solver = &mut *self.solver;
        self.values.clear();
        self.values.extend(self.answer.variables.iter().map(|&x| solver.model.state.min(x)));
        solver.backtrack(level);
        // Lower bounds first: a literal that holds tends to imply more than one that does not.
        for bound in [Int::at_least, Int::at_most] {
            for (&x, &value) in self.answer.variables.iter().zip(&self.values) {
                if let Some(lit) = solver.model.state.open_lit(bound(x, value)) {
                    solver.decide(lit, None);
                    let outcome = solver.model.propagate(&solver.limits)?;
                    debug_assert!(outcome.is_ok(), "a part of a solution cannot conflict");
                }
            }
        }
        Ok(())
    }
}
