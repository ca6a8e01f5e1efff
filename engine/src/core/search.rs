//! The search loop: propagate, then either resolve a conflict or decide.

use super::analysis::Analysis;
use super::{Atom, Budget, Conflict, Event, Lit, Propagation, Reason, State, Stats, Stopped, Store};

/// The ceiling of the limit on learnt clauses. It is passed only if a deletion leaves nearly that many.
const MAX_LEARNT_LIMIT: usize = 50_000;

/// Steers a search: it makes the decisions, and calls for the restarts.
pub(crate) trait Brancher {
    /// An open atom to decide; its literal is made if need be. `None` means that every variable is fixed.
    fn decide(&mut self, store: &mut Store) -> Option<Atom>;

    /// Takes note of a step of the search. Only observers are told of decisions and of runs of propagators.
    fn observe(&mut self, _state: &State, _event: Event) {}

    /// Whether to restart now. It is asked before each decision above the assumptions.
    fn wants_restart(&mut self) -> bool {
        false
    }
}

/// Work that interrupts a search to strengthen the store, and changes no solution.
pub(crate) trait Inprocessor {
    /// Called before each decision above the assumptions. Returns whether it did anything. It may
    /// backtrack as far as it needs: the search makes its assumptions again.
    fn run_if_due(
        &mut self,
        search: &mut Search,
        store: &mut Store,
        brancher: &mut dyn Brancher,
    ) -> Result<bool, Stopped>;
}

/// How a search has ended.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    /// Every variable is fixed.
    Solution,
    /// The first so many assumptions cannot all hold; with 0, there is no solution at all. [`Search::core`] tells
    /// which of them are at fault. The caller must backtrack before it searches again.
    Refuted(usize),
    /// The budget's pause has come.
    Paused,
}

/// What conflict-driven search keeps from one run to the next, beside the store.
pub(crate) struct Search {
    /// The counts of work, except propagations, which the state counts.
    pub stats: Stats,
    pub analysis: Analysis,
    /// Whether a conflict is analysed into a clause, or only flips the last decision.
    pub learning: bool,
    /// Whether each deletion of learnt clauses raises the limit on them.
    pub learnt_limit_grows: bool,
    /// How many learnt clauses are kept before half are deleted.
    learnt_limit: usize,
    /// The true literals that make the latest conflict.
    nogood: Vec<Lit>,
    /// The assumption that was false when its turn came, if that ended the latest run.
    failed_assumption: Option<Lit>,
    /// Unit clauses learnt under assumptions, to be fixed on the next return to the root.
    pending_units: Vec<Lit>,
    /// Whether backtracking has opened enough lazy bound literals to give back the unused ones.
    is_reclaim_due: bool,
}

impl Search {
    pub fn new(learning: bool, store: &Store) -> Search {
        Search {
            stats: Stats::default(),
            analysis: Analysis::default(),
            learning,
            learnt_limit_grows: true,
            learnt_limit: store.thresholds.first_learnt_limit,
            nogood: Vec::new(),
            failed_assumption: None,
            pending_units: Vec::new(),
            is_reclaim_due: false,
        }
    }

    /// Searches for a solution under the assumptions.
    ///
    /// Assumption `i` is the decision of level `i + 1`. The search goes on from the current trail, whose levels
    /// must be those of the first assumptions. Backjumps and restarts stop at the last assumption: the *floor*.
    pub fn run(
        &mut self,
        store: &mut Store,
        assumptions: &[Lit],
        brancher: &mut dyn Brancher,
        inprocessor: &mut dyn Inprocessor,
        budget: Budget,
    ) -> Result<Outcome, Stopped> {
        let floor = assumptions.len();
        self.failed_assumption = None;
        while !store.refuted {
            self.reclaim_if_due(assumptions, store);
            if let Err(conflict) = self.propagate(store, brancher, budget)? {
                let level = self.enter_conflict(&conflict, store, brancher);
                // The conflict rests on assumptions alone, so there is no decision to undo, and nothing is learnt.
                if level <= floor {
                    return Ok(Outcome::Refuted(level));
                }
                if self.learning {
                    self.learn_and_backjump(floor, store, brancher);
                } else {
                    self.flip_last_decision(store, brancher);
                }
                budget.check_conflicts(self.stats.conflicts)?;
            } else if let Some(&assumption) = assumptions.get(store.state.level()) {
                match store.state.value(assumption) {
                    None => store.state.decide(assumption),
                    // The level stays empty, so that levels and assumptions keep step.
                    Some(true) => store.state.open_level(),
                    Some(false) => {
                        self.failed_assumption = Some(assumption);
                        return Ok(Outcome::Refuted(store.state.level() + 1));
                    }
                }
            } else if inprocessor.run_if_due(self, store, brancher)? {
                continue;
            } else if budget.pause.is_due(self.stats.conflicts, store.state.work()) {
                return Ok(Outcome::Paused);
            } else if brancher.wants_restart() {
                self.restart(floor, store, brancher);
            } else if let Some(atom) = brancher.decide(store) {
                let lit = store.state.lit(atom.resolve());
                self.stats.decisions += 1;
                store.state.decide(lit);
                store.notify(Event::Decision(lit));
            } else {
                tell(store, brancher, Event::Solution);
                return Ok(Outcome::Solution);
            }
        }
        Ok(Outcome::Refuted(0))
    }

    /// Right after [`Outcome::Refuted`]: assumptions that cannot all hold.
    pub fn core(&mut self, store: &mut Store) -> Vec<Lit> {
        match self.failed_assumption {
            _ if store.refuted => Vec::new(),
            None => self.analysis.analyse_final(store, &self.nogood),
            Some(assumption) => {
                let mut core = self.analysis.analyse_final(store, &[!assumption]);
                core.push(assumption);
                core
            }
        }
    }

    /// Runs [`Store::propagate`], and tells the brancher and the observers of the new literals.
    pub fn propagate(
        &mut self,
        store: &mut Store,
        brancher: &mut dyn Brancher,
        budget: Budget,
    ) -> Result<Result<(), Conflict>, Stopped> {
        let start = store.state.queue_head;
        let outcome = store.propagate(budget.limits)?;
        let event =
            Event::Propagation(Propagation { lits: &store.state.trail()[start..], has_failed: outcome.is_err() });
        brancher.observe(&store.state, event);
        store.observers.notify(&store.state, || event);
        Ok(outcome)
    }

    /// Works out the conflict's nogood, and backtracks to the highest level in it, which it returns.
    /// That may be an earlier level than the current one, as a propagator may notice late.
    fn enter_conflict(&mut self, conflict: &Conflict, store: &mut Store, brancher: &mut dyn Brancher) -> usize {
        self.stats.conflicts += 1;
        store.nogood(conflict, &mut self.nogood);
        tell(store, brancher, Event::Conflict { constraint: store.failed_kind(conflict), nogood: &self.nogood });
        if let Reason::Clause(clause) = conflict.reason {
            self.analysis.on_clause_used(clause, &mut store.state, self.conflict_number());
        }
        let level = self.nogood.iter().map(|&lit| store.state.level_of(lit)).max().unwrap_or(0);
        if level == 0 {
            store.refuted = true;
        } else {
            self.backtrack(level, store, brancher);
        }
        level
    }

    /// Learns the first-UIP clause of the nogood, backjumps to where it is unit, and asserts its literal.
    fn learn_and_backjump(&mut self, floor: usize, store: &mut Store, brancher: &mut dyn Brancher) {
        let conflict_number = self.conflict_number();
        let backjump = self.analysis.analyse(store, &self.nogood, conflict_number).max(floor);
        let Analysis { ref involved, ref clause, lbd, .. } = self.analysis;
        tell(store, brancher, Event::Learnt { clause, lbd, nogood: &self.nogood, involved, backjump });

        self.backtrack(backjump, store, brancher);
        let (state, clause) = (&mut store.state, &self.analysis.clause);
        if clause.len() > 1 {
            let reason = state.clauses.add_learnt(clause, lbd, conflict_number);
            state.trail.assign(clause[0], reason);
        } else {
            // Above the root, a literal with no reason would pass for a decision.
            state.trail.assign(clause[0], Reason::Lit(Lit::TRUE));
            if backjump > 0 {
                self.pending_units.push(clause[0]);
            }
        }
        if state.clauses.learnt_count > self.learnt_limit {
            self.reduce_clauses(store);
        }
    }

    /// Chronological backtracking: the decisions before the last imply its negation.
    fn flip_last_decision(&mut self, store: &mut Store, brancher: &mut dyn Brancher) {
        let flipped = !store.state.last_decision().expect("each level above the floor has a decision");
        self.backtrack(store.state.level() - 1, store, brancher);
        store.state.trail.assign(flipped, Reason::Decisions);
        tell(store, brancher, Event::Flip(flipped));
    }

    /// Deletes about half of the learnt clauses, and sets the next limit on them.
    fn reduce_clauses(&mut self, store: &mut Store) {
        let state = &mut store.state;
        let before = state.clauses.learnt_count;
        state.clauses.reduce(&mut state.trail, self.conflict_number());
        self.stats.deleted_clauses += (before - state.clauses.learnt_count) as u64;
        if self.learnt_limit_grows {
            self.learnt_limit += store.thresholds.learnt_limit_step;
        }
        let room_for_the_rest = state.clauses.learnt_count * 3 / 2;
        self.learnt_limit = self.learnt_limit.min(MAX_LEARNT_LIMIT).max(room_for_the_rest);
    }

    /// Drops the decisions, and keeps the assumptions and the learnt clauses. Observers are told before the
    /// backtrack, and the brancher after it.
    fn restart(&mut self, floor: usize, store: &mut Store, brancher: &mut dyn Brancher) {
        self.stats.restarts += 1;
        store.notify(Event::Restart);
        self.backtrack(floor, store, brancher);
        brancher.observe(&store.state, Event::Restart);
    }

    /// Undoes the levels above `level`, if there are any.
    pub fn backtrack(&mut self, level: usize, store: &mut Store, brancher: &mut dyn Brancher) {
        if level < store.state.level() {
            brancher.observe(&store.state, Event::Backtrack(store.state.lits_above(level)));
            self.is_reclaim_due |= store.state.is_reclaim_due(level, store.thresholds.reclaim_lits);
            store.state.backtrack(level);
        }
    }

    /// Gives back the lazy bound literals that nothing uses, before propagation assigns them again.
    #[inline]
    pub fn reclaim_if_due(&mut self, assumptions: &[Lit], store: &mut Store) {
        if std::mem::take(&mut self.is_reclaim_due) {
            store.state.reclaim(self.pending_units.iter().chain(assumptions).copied());
        }
    }

    /// Undoes the assumptions too, so that constraints can be added.
    pub fn return_to_root(&mut self, store: &mut Store, brancher: &mut dyn Brancher) {
        self.backtrack(0, store, brancher);
        for lit in self.pending_units.drain(..) {
            store.fix(lit);
        }
    }

    /// The clock by which clauses age. Only differences matter, so it may wrap.
    pub fn conflict_number(&self) -> u32 {
        self.stats.conflicts as u32
    }
}

/// Sends an event to the brancher and the observers.
#[inline]
fn tell(store: &mut Store, brancher: &mut dyn Brancher, event: Event) {
    brancher.observe(&store.state, event);
    store.notify(event);
}
