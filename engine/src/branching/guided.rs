//! The brancher that follows a heuristic and a restart schedule.

use super::heuristics::{Branch, ConflictInfo};
use super::restarts::RestartSchedule;
use super::{Config, Heuristic, Phases};
use crate::core::{Atom, Brancher, Event, Lit, State, Store, Variable};
use crate::model::Tuning;

/// A heuristic with its restart schedule. A solver has one, and a strategy of optimisation may bring its own.
pub(crate) struct Guide {
    heuristic: Box<dyn Heuristic>,
    restarts: RestartSchedule,
    /// The variables before this one are known to be fixed.
    first_unfixed: usize,
    /// A buffer for the nogood of a conflict that is not analysed.
    nogood: Vec<Lit>,
}

/// The brancher in which a guide chooses what to branch on, and the phases which way.
pub(crate) struct Guided<'a> {
    pub guide: &'a mut Guide,
    pub phases: &'a mut Phases,
    pub learning: bool,
    /// Whether the question has had a solution.
    pub has_solution: bool,
}

impl Guide {
    /// A guide with the heuristic, the restarts and the seed of the configuration.
    pub fn new(config: Config, tuning: &Tuning) -> Guide {
        let mut heuristic = config.heuristic;
        heuristic.seed(config.seed);
        Guide {
            heuristic,
            restarts: RestartSchedule::new(config.restarts, config.runs, tuning),
            first_unfixed: 0,
            nogood: Vec::new(),
        }
    }
}

impl Guided<'_> {
    fn follow_heuristic(&mut self, state: &mut State) -> Option<Atom> {
        match self.guide.heuristic.choose(state)? {
            Branch::Lit(lit) => state.value(lit).is_none().then(|| self.phases.with_phase(lit, state).into()),
            Branch::Variable(variable) => self.phases.branch_on(variable, state),
            Branch::Try(atom) => state.is_open(atom).then_some(atom),
        }
    }

    fn first_open_variable(&mut self, state: &mut State) -> Option<Atom> {
        while self.guide.first_unfixed < state.shapes.len() {
            if let Some(atom) = self.phases.branch_on(Variable(self.guide.first_unfixed as u32), state) {
                return Some(atom);
            }
            self.guide.first_unfixed += 1;
        }
        None
    }

    /// Tells the heuristic of a conflict with learning off: the nogood stands in for what analysis would have met.
    fn report_unanalysed(&mut self, nogood: &[Lit], state: &State) {
        let lits = &mut self.guide.nogood;
        lits.clear();
        lits.extend(nogood.iter().filter(|&&lit| state.level_of(lit) > 0));
        lits.sort_unstable();
        lits.dedup();
        self.guide.heuristic.conflict(state, ConflictInfo { clashing: lits, involved: lits, learnt: &[], lbd: 0 });
    }
}

impl Brancher for Guided<'_> {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        let state = &mut store.state;
        // An integer can be open though all the literals made so far are assigned.
        let has_integers = !state.domain_owners.is_empty();
        if !has_integers && state.trail().len() == state.lit_count() {
            return None;
        }
        if !state.trail.revived.is_empty() {
            self.guide.heuristic.undo(&state.trail.revived);
            state.trail.revived.drain(..).for_each(|lit| self.phases.target.forget(lit));
        }
        self.follow_heuristic(state).or_else(|| self.first_open_variable(state))
    }

    fn observe(&mut self, state: &State, event: Event) {
        let guide = &mut *self.guide;
        match event {
            Event::Propagation(propagation) => guide.heuristic.propagated(state, propagation),
            Event::Conflict { nogood, .. } => {
                guide.restarts.on_conflict();
                if !self.learning {
                    self.report_unanalysed(nogood, state);
                }
            }
            Event::Learnt { clause, lbd, nogood, involved, .. } => {
                if !self.has_solution {
                    self.phases.target.on_conflict(state);
                }
                guide.heuristic.conflict(state, ConflictInfo { clashing: nogood, involved, learnt: clause, lbd });
                guide.restarts.on_learnt(lbd);
            }
            Event::Backtrack(lits) => {
                guide.heuristic.undo(lits);
                guide.first_unfixed = 0;
                self.phases.save_wide_values(lits, state);
            }
            Event::Restart => {
                guide.restarts.on_restart();
                self.phases.target.on_restart();
                guide.heuristic.restart();
            }
            _ => {}
        }
    }

    /// Without learning a restart forgets what was ruled out, which pays only in looking for a first solution.
    fn wants_restart(&mut self) -> bool {
        let may_restart = self.guide.restarts.has_seen_conflict() && (self.learning || !self.has_solution);
        may_restart && self.guide.heuristic.wants_restart(self.guide.restarts.is_due())
    }
}
