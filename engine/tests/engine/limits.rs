//! Limits while a model is built, and the limit on memory.

use crate::models::pigeons;
use cpz_engine::*;
use std::sync::Arc;

const MEGABYTE: u64 = 1 << 20;

/// Each takes many megabytes, from arguments that are quick to make.
const LONG_POSTS: &[fn(&mut Model)] = &[
    |model| _ = model.int_in((0..300_000).map(|value| 2 * value)),
    |model| {
        let x = model.int(0..=300_000).unwrap();
        model.values(x).unwrap();
    },
    |model| {
        let vars: Vec<Var<usize>> = (0..200).map(|_| model.var(0..9)).collect();
        model.regular(vars, 1, |state, digit| Some((10 * state + digit) % 1_000_003), |state| state == 0);
    },
    |model| {
        let xs: [Int; 3] = model.int_array(0..=39).unwrap();
        model.table(xs, (0..64_000).map(|row| [row % 40, row / 40 % 40, row / 1600])).unwrap();
    },
    |model| {
        let [index, x, result] = model.int_array(0..=100_000).unwrap();
        model.element(index, &vec![x; 100_000], result);
    },
];

#[test]
fn a_count_that_ends_with_its_last_allowed_conflict_is_complete() {
    let count = |limits: Limits| {
        let (model, rows) = crate::models::queens(6);
        let mut solver = Solver::new(model);
        (solver.limit(limits).count(rows), solver.stats().conflicts)
    };
    let (_, conflicts) = count(Limits::default());
    assert_eq!(count(Limits::default().with_conflicts(conflicts)), (Ok(4), conflicts));
}

#[test]
fn a_long_post_is_cut_short_and_then_no_question_is_answered() {
    let interrupted = Limits::default().with_interrupt(Arc::new(true.into()));
    for (limits, stopped) in
        [(interrupted, Stopped::Interrupted), (Limits::default().with_memory(MEGABYTE), Stopped::Memory)]
    {
        for post in LONG_POSTS {
            let build = || {
                let mut model = Model::new();
                post(model.limit(limits.clone()));
                post(&mut model);
                model
            };
            let model = build();
            assert_eq!(model.stopped(), Some(stopped));
            assert!(model.state().lit_count() < 20_000);
            assert_eq!(Solver::new(model).solve().err(), Some(stopped));
            assert_eq!(Reasoner::new(build()).assume(Lit::TRUE), Err(stopped));
        }
    }
}

#[test]
fn the_limits_for_building_do_not_reach_the_solver() {
    let mut model = Model::new();
    let x = model.int(0..=5000).unwrap();
    model.limit(Limits::default().with_memory(1));
    let mut solver = Solver::new(model);
    solver.model().values(x).unwrap();
    assert_eq!(solver.count([x]), Ok(5001));
}

#[test]
fn the_memory_limit_also_stops_a_search_which_can_then_go_on() {
    let mut solver = Solver::new(pigeons(7));
    assert_eq!(solver.limit(Limits::default().with_memory(50_000)).solve().err(), Some(Stopped::Memory));
    assert!(solver.stats().conflicts > 100);
    assert!(solver.limit(Limits::default()).solve().unwrap().is_none());
}
