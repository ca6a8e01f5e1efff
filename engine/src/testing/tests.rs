//! The harness must reach far into the engine, and must be able to fail.

use super::*;
use crate::constraints::tests::any_constraint;
use crate::{Atom, Conflict, Context, Explanation, Int, Propagator, Watches};

#[test]
fn mixtures_of_constraints_make_the_engine_learn_restart_and_delete() {
    let Coverage { without_solution, work } = run(0..1000, &any_constraint).unwrap_or_else(|report| panic!("{report}"));
    assert!((20..200).contains(&without_solution), "{without_solution}");
    assert!(work.conflicts > 10_000 && work.restarts > 1000 && work.deleted_clauses > 100, "{work:?}");
}

#[test]
fn every_constraint_can_be_copied_for_a_portfolio() {
    for seed in 0..500 {
        let (mut model, _) = Instance::draw(&any_constraint, seed).build();
        model.records.post_reserve(&mut model.store, model.tuning, &crate::Limits::default()).unwrap();
        assert!(model.duplicate().is_some(), "seed {seed}");
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Reason,
    WakeUp,
    StateNotTrailed,
    TooStrong,
    TooWeak,
    Panic,
    TagOnWrongEvent,
    ConflictDropped,
    CitesTheFalse,
}

/// `x <= y`, with one planted fault.
struct Faulty {
    fault: Fault,
    x: Int,
    y: Int,
    highest: i64,
}

impl Propagator for Faulty {
    fn watch(&self, wake: &mut Watches) {
        wake.tagged(0).min(self.x);
        match self.fault {
            Fault::WakeUp => {}
            Fault::TagOnWrongEvent => wake.tagged(1).fixed(self.y),
            _ => wake.tagged(1).max(self.y),
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        if std::iter::from_fn(|| now.next_change()).count() == 0 {
            return Ok(());
        }
        let least = match self.fault {
            Fault::TooWeak => return Ok(()),
            Fault::ConflictDropped => return now.fail_because(|_| {}).or(Ok(())),
            Fault::TooStrong => now.min(self.x) + 1,
            Fault::StateNotTrailed => self.highest.max(now.min(self.x)),
            _ => now.min(self.x),
        };
        self.highest = least;
        now.infer_because(self.y.at_least(least), |because| because.cite_min(self.x))?;
        now.infer(self.x.at_most(now.max(self.y)), 0)
    }

    fn explain(&mut self, _: Atom, _: usize, because: &mut Explanation) {
        assert!(self.fault != Fault::Panic);
        if self.fault == Fault::CitesTheFalse {
            because.cite(self.y.at_most(because.max(self.y) - 1));
        }
        if self.fault != Fault::Reason {
            because.cite_max(self.y);
        }
    }
}

fn reports(fault: Fault) -> impl Iterator<Item = String> {
    let generator = move |case: &mut Case| {
        let (x, y) = (case.int(), case.int());
        case.model().post(Faulty { fault, x, y, highest: i64::MIN });
        case.means(move |point| point.int(x) <= point.int(y));
    };
    (0..100).filter_map(move |seed| run([seed], &generator).err())
}

#[test]
fn planted_faults_are_named_and_shown_with_one_constraint() {
    assert_eq!(reports(Fault::None).next(), None);
    for (fault, words) in [
        (Fault::Reason, "does not imply"),
        (Fault::WakeUp, "a wake-up was missed"),
        (Fault::StateNotTrailed, "not trailed"),
        (Fault::TooStrong, "the solution"),
        (Fault::TooWeak, "which is no solution"),
        (Fault::Panic, "a panic: assertion failed"),
        (Fault::TagOnWrongEvent, "a wake-up was missed"),
        (Fault::ConflictDropped, "did not return it"),
        (Fault::CitesTheFalse, "which did not hold"),
    ] {
        if !cfg!(debug_assertions) && matches!(fault, Fault::ConflictDropped | Fault::CitesTheFalse) {
            continue;
        }
        let report = reports(fault).find(|report| report.contains(words)).expect(words);
        assert_eq!(report.matches("  constraint(").count(), 1, "{report}");
    }
}

#[test]
fn each_check_of_a_scenario_can_fail() {
    let checks: [fn(Scenario<2>) -> Scenario<2>; 7] = [
        |scenario| scenario.narrows_to([3..=9, 4..=9]),
        |scenario| scenario.leaves("x1", 3..=8),
        |scenario| scenario.because("x1 >= 3", []),
        |scenario| scenario.because("x1 >= 4", ["x0 >= 3"]),
        |scenario| scenario.fails(),
        |scenario| scenario.given(["x0 >= 5", "x1 <= 4"]).fails_because(["x0 >= 5"]),
        |scenario| scenario.given(["x0 >= 5", "x1 <= 4"]).narrows_to([5..=9, 3..=4]),
    ];
    let scenario = || {
        Scenario::new([0..=9, 0..=9])
            .post(|model, [x, y]| model.post(Faulty { fault: Fault::None, x, y, highest: 0 }))
            .given(["x0 >= 3"])
            .narrows_to([3..=9, 3..=9])
    };
    scenario().because("x1 >= 3", ["x0 >= 3"]).undo().leaves("x1", 0..=9);
    for check in checks {
        assert!(catch_unwind(|| check(scenario())).is_err());
    }
}
