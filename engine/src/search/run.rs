//! The search loop: propagate, then either resolve a conflict or decide.

use super::Solver;
use super::analysis::Analysis;
use super::goal::Goal;
use crate::core::Reason;
use crate::heuristics::{ConflictInfo, Propagation};
use crate::observer::{Event, failed_kind};
use crate::{Conflict, Lit, Model, Stopped};

/// The limit on learnt clauses grows no further, unless that many are reasons.
const MAX_LEARNT_LIMIT: usize = 50_000;

/// The search has nowhere left to go.
pub(super) struct Exhausted;

/// Where a search has come to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Solution,
    Exhausted,
    Paused,
}

/// When a search pauses: once the solver's totals of conflicts and of [work](crate::State::work) have both reached these.
#[derive(Clone, Copy)]
pub(super) struct Pause {
    pub conflicts: u64,
    pub work: u64,
}

impl Pause {
    pub const NEVER: Pause = Pause { conflicts: u64::MAX, work: u64::MAX };
}

impl Solver {
    /// Goes on from the current node. Returns whether it reached a solution.
    pub(super) fn search(&mut self) -> Result<bool, Stopped> {
        Ok(self.search_until_paused()? == Ending::Solution)
    }

    pub(super) fn search_until_paused(&mut self) -> Result<Ending, Stopped> {
        while !self.model.refuted {
            debug_assert_eq!(self.path.level(), self.model.state.level());
            if let Err(conflict) = self.propagate()? {
                if let Err(Exhausted) = self.resolve_conflict(&conflict) {
                    return Ok(Ending::Exhausted);
                }
                self.check_conflict_limit()?;
            } else if let Some(&assumption) = self.assumptions.get(self.path.level()) {
                if let Err(Exhausted) = self.push_assumption(assumption) {
                    return Ok(Ending::Exhausted);
                }
            } else if let Some(lit) = self.path.next_to_replay() {
                if let Err(Exhausted) = self.replay(lit) {
                    return Ok(Ending::Exhausted);
                }
            } else if let Some((lit, index)) = self.next_sweep_decision() {
                self.branch(lit, Some(index));
            } else if self.is_reinforcement_due() {
                self.reinforce()?;
            } else if self.is_pause_due() {
                return Ok(Ending::Paused);
            } else if self.is_restart_due() {
                self.restart();
                if self.is_vivification_due() {
                    self.vivify()?;
                }
            } else if let Some(lit) = self.next_decision() {
                self.branch(lit, None);
            } else {
                self.has_solution = true;
                self.brancher.wide.on_solution();
                self.notify(Event::Solution);
                return Ok(Ending::Solution);
            }
        }
        self.model.stopped().map_or(Ok(Ending::Exhausted), Err)
    }

    fn is_pause_due(&self) -> bool {
        self.stats.conflicts >= self.pause.conflicts && self.model.state.work() >= self.pause.work
    }

    fn propagate(&mut self) -> Result<Result<(), Conflict>, Stopped> {
        let start = self.model.state.queue_head();
        let outcome = self.model.propagate(&self.limits)?;
        let state = &self.model.state;
        let propagation = Propagation { lits: &state.trail()[start..], has_failed: outcome.is_err() };
        self.brancher.heuristic.propagated(state, propagation);
        self.model.observers.notify(state, || Event::Propagation(propagation));
        Ok(outcome)
    }

    #[inline]
    pub(super) fn notify(&mut self, event: Event) {
        self.model.observers.notify(&self.model.state, || event);
    }

    fn notify_conflict(&mut self, conflict: &Conflict) {
        let Model { observers, state, propagators, .. } = &mut self.model;
        let nogood = &self.nogood;
        observers.notify(state, || Event::Conflict { constraint: failed_kind(state, propagators, conflict), nogood });
    }

    pub(super) fn check_conflict_limit(&self) -> Result<(), Stopped> {
        let used = self.stats.conflicts - self.conflicts_before_question;
        match self.limits.conflicts {
            Some(limit) if used >= limit.max(1) => Err(Stopped::Conflicts),
            _ => Ok(()),
        }
    }

    fn next_sweep_decision(&mut self) -> Option<(Lit, usize)> {
        self.goal.sweep()?.next_decision(&self.path, &mut self.model.state)
    }

    fn next_decision(&mut self) -> Option<Lit> {
        while let Some(atom) = self.goal.take_leap().or_else(|| self.model.hints.pop_front()) {
            if let Some(lit) = self.model.state.open_lit(atom) {
                return Some(lit);
            }
        }
        self.advice().or_else(|| self.brancher.choose(&mut self.model.state))
    }

    /// An assumption that already holds still gets its level, so that levels and assumptions keep step.
    fn push_assumption(&mut self, lit: Lit) -> Result<(), Exhausted> {
        match self.model.state.value(lit) {
            Some(false) => {
                self.core = self.analysis.analyse_final(&mut self.model, &[!lit]);
                self.core.push(lit);
                return Err(Exhausted);
            }
            Some(true) => self.model.state.open_level(),
            None => self.open_level_with(lit),
        }
        self.path.assume(lit);
        Ok(())
    }

    fn replay(&mut self, lit: Lit) -> Result<(), Exhausted> {
        match self.model.state.value(lit) {
            Some(true) => {}
            Some(false) => self.flip()?,
            None => {
                self.path.keep(lit);
                self.open_level_with(lit);
            }
        }
        Ok(())
    }

    fn branch(&mut self, lit: Lit, sweep_index: Option<usize>) {
        self.stats.decisions += 1;
        self.decide(lit, sweep_index);
        self.notify(Event::Decision(lit));
    }

    pub(super) fn decide(&mut self, lit: Lit, sweep_index: Option<usize>) {
        self.path.decide(lit, sweep_index);
        self.open_level_with(lit);
    }

    fn open_level_with(&mut self, lit: Lit) {
        self.model.state.open_level();
        self.model.state.trail.assign(lit, Reason::None);
    }

    pub(super) fn backtrack(&mut self, level: usize) {
        self.path.truncate(level);
        self.undo_levels_above(level);
    }

    fn undo_levels_above(&mut self, level: usize) {
        if level < self.model.state.level() {
            self.brancher.undo(self.model.state.lits_above(level), &self.model.state);
            let reclaims = self.model.state.is_reclaim_due(level, self.model.tuning.reclaim_lits);
            self.model.state.backtrack(level);
            if reclaims {
                self.reclaim_lits();
            }
        }
    }

    /// Spares the literals that are about to be asserted or decided.
    fn reclaim_lits(&mut self) {
        let spared = self
            .pending_units
            .iter()
            .chain(&self.analysis.clause)
            .chain(&self.assumptions)
            .copied()
            .chain(self.path.pending());
        for lit in self.model.state.reclaim(spared) {
            self.brancher.target.forget(lit);
        }
    }

    /// Without learning a restart forgets what was ruled out, which pays only in looking for a first solution.
    fn is_restart_due(&mut self) -> bool {
        let may_restart = self.restarts.has_seen_conflict() && (self.learning || !self.has_solution);
        may_restart && self.brancher.heuristic.wants_restart(self.restarts.is_due(&self.model.tuning))
    }

    fn restart(&mut self) {
        self.stats.restarts += 1;
        self.notify(Event::Restart);
        self.restarts.on_restart();
        self.brancher.target.on_restart();
        self.backtrack(self.path.floor());
        self.brancher.heuristic.restart();
    }

    /// Leaves a conflict: by learning a clause and backjumping, or else by flipping a decision.
    fn resolve_conflict(&mut self, conflict: &Conflict) -> Result<(), Exhausted> {
        self.stats.conflicts += 1;
        if self.path.level() > self.path.floor()
            && let Some(sweep) = self.goal.sweep()
        {
            sweep.count_conflict();
            if sweep.is_active() {
                self.nogood.clear();
                self.notify_conflict(conflict);
                return self.flip();
            }
        }
        self.restarts.on_conflict();
        self.model.nogood(conflict, &mut self.nogood);
        self.notify_conflict(conflict);
        if let Reason::Clause(clause) = conflict.reason {
            self.analysis.on_clause_used(clause, &mut self.model.state, self.stats.conflicts as u32);
        }
        // A propagator may notice late, so the conflict can belong to an earlier level.
        let level = self.nogood.iter().map(|&lit| self.model.state.level_of(lit)).max().unwrap_or(0);
        if level == 0 {
            self.model.refuted = true;
            return Err(Exhausted);
        }
        self.backtrack(level);
        if level <= self.assumptions.len() {
            self.core = self.analysis.analyse_final(&mut self.model, &self.nogood);
            return Err(Exhausted);
        }
        if self.learning && level > self.path.floor() {
            self.learn_and_backjump();
            return Ok(());
        }
        self.report_unanalysed_conflict();
        self.flip()
    }

    fn report_unanalysed_conflict(&mut self) {
        self.nogood.retain(|&lit| self.model.state.level_of(lit) > 0);
        self.nogood.sort_unstable();
        self.nogood.dedup();
        let info = ConflictInfo { clashing: &self.nogood, involved: &self.nogood, learnt: &[], lbd: 0 };
        self.brancher.heuristic.conflict(&self.model.state, info);
    }

    fn learn_and_backjump(&mut self) {
        if !self.has_solution {
            self.brancher.target.on_conflict(&self.model.state);
        }
        // Only differences between these numbers matter, so they may wrap.
        let conflict_number = self.stats.conflicts as u32;
        let assertion_level = self.analysis.analyse(&mut self.model, &self.nogood, conflict_number);
        let backjump = assertion_level.max(self.path.floor());
        let Analysis { ref involved, ref clause, lbd, .. } = self.analysis;
        let info = ConflictInfo { clashing: &self.nogood, involved, learnt: clause, lbd };
        self.brancher.heuristic.conflict(&self.model.state, info);
        self.model.observers.notify(&self.model.state, || Event::Learnt { clause, lbd, involved, backjump });
        self.restarts.on_learnt(lbd);
        if let Some(member) = &mut self.member {
            member.on_learnt(clause, lbd, &self.model.state);
        }

        self.backtrack(backjump);
        let state = &mut self.model.state;
        let asserted = self.analysis.clause[0];
        self.brancher.wide.on_asserted(asserted, state);
        if self.analysis.clause.len() > 1 {
            let reason = state.clauses.add_learnt(&self.analysis.clause, self.analysis.lbd, conflict_number);
            state.trail.assign(asserted, reason);
        } else {
            // Above the root, a literal with no reason would pass for a decision.
            state.trail.assign(asserted, Reason::Lit(Lit::TRUE));
            if state.level() > 0 {
                self.pending_units.push(asserted);
            }
        }
        if state.clauses.learnt_count() > self.learnt_limit {
            self.reduce_clauses(conflict_number);
        }
    }

    fn reduce_clauses(&mut self, conflict_number: u32) {
        let state = &mut self.model.state;
        let before = state.clauses.learnt_count();
        state.clauses.reduce(&mut state.trail, conflict_number);
        self.stats.deleted_clauses += (before - state.clauses.learnt_count()) as u64;
        // A long enumeration must run in constant memory.
        let is_enumerating = matches!(self.goal, Goal::All { .. }) && self.has_solution;
        if !is_enumerating {
            self.learnt_limit += self.model.tuning.learnt_limit_step;
        }
        let room_for_the_rest = state.clauses.learnt_count() * 3 / 2;
        self.learnt_limit = self.learnt_limit.min(MAX_LEARNT_LIMIT).max(room_for_the_rest);
    }

    /// Takes the other branch of the last decision that has one left.
    pub(super) fn flip(&mut self) -> Result<(), Exhausted> {
        let Some(flip) = self.path.flip() else {
            self.core.clone_from(&self.assumptions);
            return Err(Exhausted);
        };
        if self.model.state.encoding.has_sparse_domain() && self.path.begin_replay(self.model.tuning.flipped_run) {
            self.undo_levels_above(self.path.level());
        } else {
            self.undo_levels_above(flip.level);
            self.open_level_with(flip.lit);
        }
        self.notify(Event::Flip(flip.lit));
        if flip.moved_floor
            && let Some(sweep) = self.goal.sweep()
        {
            sweep.resume();
        }
        Ok(())
    }
}
