//! Projected enumeration: all solutions that differ on the answer variables, with no clause kept for any.
//!
//! Each search assumes a [`Path`]. After a solution, the path is extended with decisions on answer variables
//! alone. Flipping its last one then leaves exactly that answer behind (Gebser, Kaufmann and Schaub, 2009).

use super::path::Path;
use crate::branching::Tries;
use crate::core::{Base, Event, Outcome, Pause, Search, Shape};
use crate::{Int, Lit, Solution, Solver, State, Stats, Stopped};

/// The solutions of a model, one at a time. Made by [`Solver::solutions`].
pub struct Solutions<'a> {
    solver: &'a mut Solver,
    answer: Projection,
    /// A buffer for the answer's values.
    values: Vec<i64>,
    /// Whether the last call found a solution; `None` before the first.
    last: Option<Result<bool, Stopped>>,
    path: Path,
    /// The conflicts that a sweep may have above the floor; 0 if there is no sweeping.
    sweep_allowance: u32,
    /// Whether a second solution has been found. Until then nothing suggests that solutions lie close together, and
    /// learning is the faster way to show that there is no other.
    has_several: bool,
    /// What is left of `sweep_allowance`. At 0 the sweep has stalled, and the heuristic and learning take over.
    sweep_conflicts_left: u32,
}

/// The answer variables.
struct Projection {
    variables: Vec<Int>,
    /// By literal index: whether the literal is an answer variable.
    has_lit: Vec<bool>,
    /// By domain: whether the integer is an answer variable.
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
        self.begin_search();
        let answer = Projection::new(answer.into_iter().map(Into::into).collect(), &self.model.store.state);
        let path = Path::new(self.assumptions.clone());
        Solutions {
            solver: self,
            answer,
            values: Vec::new(),
            last: None,
            path,
            sweep_allowance: 0,
            has_several: false,
            sweep_conflicts_left: 0,
        }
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
        Solutions { sweep_allowance: self.solver.model.tuning.sweep_conflicts, ..self }
    }

    /// The solver's work so far.
    pub fn stats(&self) -> Stats {
        self.solver.stats()
    }

    /// The next solution, if there is one. Once a limit has stopped the enumeration, it stays stopped.
    pub fn next_solution(&mut self) -> Result<Option<Solution<'_>>, Stopped> {
        let found = match self.last {
            None => self.search().map(|refuted| refuted.is_none()),
            Some(Ok(true)) => self.search_past_solution(),
            Some(ended) => ended,
        };
        self.last = Some(found);
        Ok(found?.then(|| self.solver.solution()))
    }

    /// Searches under the path. Returns `None` at a solution, or else how many of its first literals cannot all hold.
    fn search(&mut self) -> Result<Option<usize>, Stopped> {
        match self.solver.search(self.path.lits(), Tries(std::iter::empty()), Pause::NEVER)? {
            Outcome::Refuted(len) => Ok(Some(len)),
            _ => Ok(None),
        }
    }

    fn search_past_solution(&mut self) -> Result<bool, Stopped> {
        self.extend_path_to_answer()?;
        self.path.raise_floor();
        // A near miss is no guide to further solutions, and a long enumeration must run in constant memory.
        self.solver.phases.target = Default::default();
        self.solver.search.learnt_limit_grows = false;
        while self.flip() {
            self.solver.check_conflict_limit()?;
            let refuted = match self.walk()? {
                None => self.search()?,
                refuted => refuted,
            };
            let Some(len) = refuted else {
                self.has_several = true;
                return Ok(true);
            };
            self.path.truncate(len);
        }
        Ok(false)
    }

    /// Extends the path until it settles the answer of the current solution, and nothing else.
    fn extend_path_to_answer(&mut self) -> Result<(), Stopped> {
        let state = self.solver.model.state();
        // The heuristic's decisions on answer variables may stay, unless a sweep needs its own order.
        if self.sweep_allowance == 0 {
            let decisions = state.decisions().skip(self.path.lits().len()).flatten();
            for lit in decisions.take_while(|&lit| self.answer.covers(lit, state)) {
                self.path.decide(lit, 0);
            }
        }
        if self.path.lits().len() == state.level() {
            return Ok(());
        }
        self.values.clear();
        self.values.extend(self.answer.variables.iter().map(|&x| state.min(x)));
        self.backtrack(self.path.lits().len());
        let Solver { model, limits, .. } = &mut *self.solver;
        // Lower bounds first: a literal that holds tends to imply more than one that does not.
        for bound in [Int::at_least::<i64>, Int::at_most::<i64>] {
            for (&x, &value) in self.answer.variables.iter().zip(&self.values) {
                if let Some(lit) = model.store.state.open_lit(bound(x, value)) {
                    self.path.decide(lit, 0);
                    model.store.state.decide(lit);
                    let outcome = model.store.propagate(limits)?;
                    debug_assert!(outcome.is_ok(), "a part of a solution cannot conflict");
                }
            }
        }
        Ok(())
    }

    /// Moves the path to the next branch, and backtracks to where the trail agrees with it. Returns false if no
    /// branch is left.
    fn flip(&mut self) -> bool {
        let Some(mut level) = self.path.flip() else { return false };
        if self.path.is_at_floor() {
            self.sweep_conflicts_left = if self.has_several { self.sweep_allowance } else { 0 };
            if self.solver.model.state().encoding.has_sparse_domain {
                level = self.path.reverse_long_run(self.solver.model.tuning.flipped_run).unwrap_or(level);
            }
        } else {
            self.sweep_conflicts_left -= 1;
            if self.sweep_conflicts_left == 0 {
                self.path.drop_to_floor();
                level = self.path.lits().len();
            }
        }
        self.backtrack(level);
        self.solver.search.reclaim_if_due(self.path.lits(), &mut self.solver.model.store);
        true
    }

    /// Goes down the rest of the path, and sweeps on from its end: chronological backtracking in a static order,
    /// which beats learning where solutions lie close together. Its result is as that of [`search`](Self::search),
    /// but `None` only says that it met no conflict.
    fn walk(&mut self) -> Result<Option<usize>, Stopped> {
        loop {
            let store = &mut self.solver.model.store;
            let level = store.state.level();
            if let Some(&lit) = self.path.lits().get(level) {
                match store.state.value(lit) {
                    Some(false) => return Ok(Some(level + 1)),
                    Some(true) => {
                        self.path.remove_implied(level);
                        continue;
                    }
                    None => store.state.decide(lit),
                }
                store.notify(Event::Flip(lit));
                // Without a sweep, the search propagates the last literal, and analyses any conflict.
                if self.sweep_allowance == 0 && level + 1 == self.path.lits().len() {
                    return Ok(None);
                }
            } else if !self.decide_in_sweep_order() {
                return Ok(None);
            }
            if let Err(conflict) = self.solver.drive(Search::propagate)? {
                let store = &mut self.solver.model.store;
                store.notify(Event::Conflict { constraint: store.failed_kind(&conflict), nogood: &[] });
                self.solver.search.stats.conflicts += 1;
                return Ok(Some(level + 1));
            }
        }
    }

    /// Decides the greatest value of the first open answer variable. Returns false if there is none, or no sweep.
    fn decide_in_sweep_order(&mut self) -> bool {
        if self.sweep_conflicts_left == 0 {
            return false;
        }
        let (store, order) = (&mut self.solver.model.store, &self.answer.variables);
        let is_open = |&index: &usize| store.state.fixed(order[index]).is_none();
        let Some(index) = (self.path.sweep_index()..order.len()).find(is_open) else { return false };
        let greatest = order[index].at_least(store.state.max(order[index]));
        let lit = store.state.lit(greatest.resolve());
        self.path.decide(lit, index);
        self.solver.search.stats.decisions += 1;
        store.state.decide(lit);
        store.notify(Event::Decision(lit));
        true
    }

    fn backtrack(&mut self, level: usize) {
        self.solver.drive(|search, store, brancher, _| search.backtrack(level, store, brancher));
    }
}
