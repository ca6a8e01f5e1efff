//! What observers and heuristics are told of a search.

use crate::models::{pigeons, queens, three_sat};
use cpz_engine::heuristics::{Activity, Branch, ConflictInfo, Propagation};
use cpz_engine::observer::{Event, Profile};
use cpz_engine::*;
use std::collections::{BTreeMap, BTreeSet};

/// Counts the events, and checks each against the state.
#[derive(Default)]
struct Auditor {
    stats: Stats,
    learnt: u64,
    solutions: u64,
}

impl Observer for Auditor {
    fn observe(&mut self, state: &State, event: Event) {
        let all_are = |lits: &[Lit], value| lits.iter().all(|&lit| state.value(lit) == Some(value));
        match event {
            Event::Decision(lit) => {
                assert_eq!((state.last_decision(), state.assigned_at(lit)), (Some(lit), Some(state.level())));
                self.stats.decisions += 1;
            }
            Event::Propagation(propagation) => assert!(state.trail().ends_with(propagation.lits)),
            Event::Conflict { nogood, .. } => {
                assert!(all_are(nogood, true));
                self.stats.conflicts += 1;
            }
            Event::Learnt { clause, lbd, backjump, .. } => {
                let levels: BTreeSet<_> = clause.iter().map(|&lit| state.assigned_at(lit)).collect();
                assert!(all_are(clause, false) && levels.len() == lbd as usize && backjump < state.level());
                self.learnt += 1;
            }
            Event::Restart => self.stats.restarts += 1,
            Event::Solution => self.solutions += 1,
            _ => {}
        }
    }
}

#[test]
fn observers_see_every_step_and_change_none() {
    for (learning, sweeps) in [(true, false), (true, true), (false, false)] {
        let count = |is_observed| {
            let (mut model, rows) = queens(8);
            if is_observed {
                model.observe(Profile::default());
                model.observe(Auditor::default());
            }
            let mut solver = Solver::with_config(model, Config::default().with_learning(learning));
            let mut solutions = if sweeps { solver.solutions(rows).sweeping() } else { solver.solutions(rows) };
            while solutions.next_solution().unwrap().is_some() {}
            solver
        };
        let mut solver = count(true);
        let stats = solver.stats();
        assert_eq!(stats, count(false).stats());

        let Auditor { stats: seen, learnt, solutions } = solver.model().take_observer().unwrap();
        assert_eq!((seen.decisions, seen.conflicts, seen.restarts), (stats.decisions, stats.conflicts, stats.restarts));
        assert_eq!(solutions, 92);
        assert!(sweeps || (learnt > 0) == learning);
        let profile: Profile = solver.model().take_observer().unwrap();
        assert_eq!(profile.counts().map(|(_, counts)| counts.conflicts).sum::<u64>(), stats.conflicts);
        assert!(solver.model().take_observer::<Profile>().is_none());
    }
}

/// The runs, inferences and conflicts of each kind, in solving a model.
fn profile(mut model: Model) -> BTreeMap<&'static str, (u64, u64, u64)> {
    model.observe(Profile::default());
    let mut solver = Solver::new(model);
    solver.solve().unwrap();
    let profile: Profile = solver.model().take_observer().unwrap();
    profile.counts().map(|(kind, counts)| (kind, (counts.runs, counts.inferences, counts.conflicts))).collect()
}

#[test]
fn a_profile_tells_the_kinds_of_constraint_apart() {
    let kinds = profile(three_sat(60, 5.0, 0));
    assert!(["clause", "learnt clause"].iter().all(|kind| matches!(kinds[kind], (0, 1.., 1..))), "{kinds:?}");

    let mut model = Model::new();
    let [x, y] = model.int_array(2..=9).unwrap();
    let three = model.int(3..=3).unwrap();
    model.product(x, y, three).unwrap();
    assert!(matches!(profile(model)["product"], (1, _, 1)));
}

/// Activity, with a restart after every tenth learnt clause.
#[derive(Default)]
struct Impatient {
    activity: Activity,
    learnt: u32,
    has_failed: bool,
}

impl Heuristic for Impatient {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        assert!(!self.has_failed);
        self.activity.choose(state)
    }

    fn propagated(&mut self, _: &State, propagation: Propagation) {
        self.has_failed = propagation.has_failed;
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        assert!(self.has_failed && conflict.lbd > 0);
        assert_eq!(state.assigned_at(conflict.learnt[0]), Some(state.level()));
        self.learnt += 1;
        self.activity.conflict(state, conflict);
    }

    fn undo(&mut self, lits: &[Lit]) {
        self.activity.undo(lits);
    }

    fn wants_restart(&mut self, _: bool) -> bool {
        self.learnt >= 10
    }

    fn restart(&mut self) {
        self.learnt = 0;
    }
}

#[test]
fn a_heuristic_may_restart_as_it_likes() {
    let config = Config::default().with_heuristic(Box::<Impatient>::default()).with_restarts(Restarts::None);
    let mut solver = Solver::with_config(pigeons(6), config);
    assert!(solver.solve().unwrap().is_none());
    let Stats { conflicts, restarts, .. } = solver.stats();
    assert!(conflicts > 100 && (conflicts / 15..=conflicts / 10).contains(&restarts), "{conflicts} {restarts}");
}
