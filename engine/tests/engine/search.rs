//! Searches long enough to restart and delete clauses, in every configuration.

use crate::models::{pigeons, queens};
use cpz_engine::heuristics::NAMED;
use cpz_engine::*;

#[test]
fn every_configuration_counts_the_nine_queens() {
    for (&(name, make), &(_, values)) in NAMED.iter().zip(ValueOrder::NAMED.iter().cycle()) {
        for &(_, restarts) in Restarts::NAMED {
            for learning in [true, false] {
                let config = Config::default().with_heuristic(make()).with_values(values);
                let config = config.with_restarts(restarts).with_learning(learning);
                let (model, rows) = queens(9);
                assert_eq!(Solver::with_config(model, config).count(rows), Ok(352), "{name} {restarts:?} {learning}");
            }
        }
    }
}

#[test]
fn a_long_count_survives_clause_deletion_and_a_sweep_that_stalls() {
    let (model, rows) = queens(11);
    let mut solver = Solver::new(model);
    assert_eq!(solver.count(rows.clone()), Ok(2680));
    assert!(solver.stats().deleted_clauses > 1000);
    let mut solutions = solver.solutions(rows).sweeping();
    let mut count = 0;
    while solutions.next_solution().unwrap().is_some() {
        count += 1;
    }
    assert_eq!(count, 2680);
}

#[test]
fn a_refutation_goes_through_restarts_with_learning_on_and_off() {
    for learning in [true, false] {
        let mut solver = Solver::with_config(pigeons(7), Config::default().with_learning(learning));
        assert!(solver.solve().unwrap().is_none());
        assert!(solver.stats().restarts > 0);
    }
}

/// The first solution of a model of each kind of variable, with no constraints.
fn first_solution(config: Config) -> (bool, char, i64) {
    let mut model = Model::new();
    let (flag, letter, x) = (model.bool(), model.var('a'..='z'), model.int(-5000..=5000).unwrap());
    let mut solver = Solver::with_config(model, config.with_heuristic(Box::<heuristics::InputOrder>::default()));
    let solution = solver.solve().unwrap().unwrap();
    (solution.holds(flag), solution.get(&letter), solution.int(x))
}

#[test]
fn each_value_order_tries_its_own_values_first() {
    let first = |values, seed| first_solution(Config::default().with_values(values).with_seed(seed));
    assert_eq!(first(ValueOrder::Saved, 0), (false, 'a', 0));
    assert_eq!(first(ValueOrder::Lowest, 0), (false, 'a', -5000));
    assert_eq!(first(ValueOrder::Highest, 0), (true, 'z', 5000));
    assert_eq!(first(ValueOrder::Random, 1), first(ValueOrder::Random, 1));
    let drawn = [1, 2, 3, 4, 5, 6].map(|seed| first(ValueOrder::Random, seed));
    assert!(drawn.iter().any(|other| other.0 != drawn[0].0 && other.1 != drawn[0].1 && other.2 != drawn[0].2));
}

#[test]
fn a_literal_that_is_always_preferred_outlasts_its_saved_phase() {
    let mut model = Model::new();
    let [once, always] = [(); 2].map(|()| model.bool());
    model.prefer(once);
    model.always_prefer(always);
    let mut solver = Solver::new(model);
    assert!(solver.assume([!once, !always]).solve().unwrap().is_some());
    let solution = solver.assume::<Lit>([]).solve().unwrap().unwrap();
    assert_eq!([once, always].map(|lit| solution.holds(lit)), [false, true]);
}

#[test]
fn a_sweep_gives_the_greatest_values_first() {
    let mut model = Model::new();
    let xs: [Int; 2] = model.int_array(0..=2).unwrap();
    for x in xs {
        model.hint(x.equals(2));
    }
    let mut solver = Solver::new(model);
    let mut solutions = solver.solutions(xs).sweeping();
    let mut found = Vec::new();
    while let Some(solution) = solutions.next_solution().unwrap() {
        found.push(10 * solution.int(xs[0]) + solution.int(xs[1]));
    }
    assert_eq!(found, [22, 21, 20, 12, 11, 10, 2, 1, 0]);
}

#[test]
fn a_recycled_model_keeps_nothing_of_the_last() {
    let build = |mut model: Model, side: i64| {
        let xs = model.ints(side as usize, 1..=side + 1).unwrap();
        model.all_different(&xs);
        model.require(xs.iter().map(|x| x.at_least(3)).sum::<Expr>().at_most(side - 2)).unwrap();
        model.require((xs[0] + xs[1]).at_most(xs[2])).unwrap();
        (Solver::new(model), xs)
    };
    let mut recycled = Model::new();
    for side in [5, 3, 6, 4] {
        let [fresh, again] = [Model::new(), recycled].map(|model| {
            let (mut solver, xs) = build(model, side);
            (solver.count(xs).unwrap(), solver)
        });
        assert!(fresh.0 > 0);
        assert_eq!((again.0, again.1.stats()), (fresh.0, fresh.1.stats()));
        recycled = again.1.recycle();
    }
}

#[test]
fn each_builder_sets_its_own_field_and_keeps_the_others() {
    let config = Config::default()
        .with_seed(7)
        .with_values(ValueOrder::Highest)
        .with_restarts(Restarts::None)
        .with_learning(false);
    let Config { seed, values, restarts, learning, .. } = config.with_heuristic(NAMED[1].1());
    assert_eq!((seed, values, restarts, learning), (7, ValueOrder::Highest, Restarts::None, false));
    let now = std::time::Instant::now();
    let limits =
        Limits::default().with_memory(5).with_conflicts(6).with_deadline(now).with_interrupt(Default::default());
    assert_eq!((limits.memory, limits.conflicts, limits.deadline), (Some(5), Some(6), Some(now)));
    assert!(limits.interrupt.is_some());
}

#[test]
fn a_domain_has_all_its_literals_up_to_a_thousand_values() {
    let lit_count = |values| {
        let mut model = Model::new();
        model.int(1..=values).unwrap();
        model.state().lit_count()
    };
    assert_eq!([1000, 1001].map(lit_count), [1000, 1]);
}

#[test]
fn a_large_model_makes_literals_up_front_only_for_narrow_domains() {
    let mut model = Model::new();
    model.ints(2000, 0..=500).unwrap();
    assert_eq!(model.state().lit_count(), 1 + 200 * 500);
    model.ints(2000, 0..=100).unwrap();
    assert_eq!(model.state().lit_count(), 1 + 200 * 500 + 2000 * 100);
}
