//! Each strategy of optimisation, on what it is for, and the portfolio.

use crate::models::pigeons;
use cpz_engine::Objective::Minimize;
use cpz_engine::Strategy::*;
use cpz_engine::*;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// The shortest tour of random towns.
fn tour(towns: usize, seed: u64) -> (Model, Int) {
    let mut random = Random::new(seed);
    let places: Vec<[i32; 2]> = (0..towns).map(|_| [(); 2].map(|()| random.below(100) as i32)).collect();
    let mut model = Model::new();
    let next = model.ints(towns, 0..=towns as i64 - 1).unwrap();
    let legs = model.ints(towns, 0..=200).unwrap();
    model.circuit(&next);
    model.mark_decisions(next.clone());
    for (from, [x, y]) in places.iter().enumerate() {
        let distances: Vec<Int> = places.iter().map(|[u, v]| ((x - u).abs() + (y - v).abs()).into()).collect();
        model.element(next[from], &distances, legs[from]);
    }
    let length = model.define(legs.into_iter().sum::<Expr>()).unwrap();
    (model, length)
}

/// The best that these strategies find within so many conflicts.
fn best((model, cost): (Model, Int), strategies: &[Strategy], conflicts: u64) -> Best {
    let mut solver = Solver::with_config(model, Config::default().with_strategies(strategies.to_vec()));
    solver.limit(Limits::default().with_conflicts(conflicts)).best(Minimize(cost.into())).unwrap().unwrap()
}

#[test]
fn the_relaxation_proves_a_tour_that_neighbourhoods_come_near_and_plain_search_does_not() {
    let [proved, near, plain] = [Relaxation, Neighbourhoods, BranchAndBound].map(|one| best(tour(25, 1), &[one], 3000));
    assert!(proved.is_optimal() && plain.bound() < proved.objective());
    let [optimum, near, plain] = [proved, near, plain].map(|best| best.objective());
    assert!(near * 100 <= optimum * 115 && near < plain, "{optimum} {near} {plain}");
}

/// Of each two, one must be paid for: resolution needs exponentially many steps to add that up.
fn pairs(count: usize) -> (Model, Int) {
    let mut model = Model::new();
    let paid: Vec<Lit> = (0..2 * count).map(|_| model.bool()).collect();
    for pair in paid.chunks(2) {
        model.clause(pair.to_vec());
    }
    let cost = model.define((0..).zip(paid).map(|(index, lit)| (10 + index % 3) * lit).sum::<Expr>()).unwrap();
    (model, cost)
}

#[test]
fn cores_add_up_what_plain_search_cannot() {
    let proved = best(pairs(60), &[CoreGuided], 200);
    assert_eq!((proved.is_optimal(), proved.objective()), (true, 20 * (10 + 10 + 11)));
    assert!(!best(pairs(60), &[BranchAndBound], 2000).is_optimal());
}

#[test]
fn greed_begins_with_a_good_solution() {
    let first = |strategy| {
        let (model, cost) = tour(25, 2);
        let portfolio = Portfolio::new(model, Config::default().with_strategies([strategy]), 1).unwrap();
        let mut costs = Vec::new();
        let limits = Limits::default().with_conflicts(300);
        portfolio.with_limits(limits).best(Minimize(cost.into()), |best| costs.push(best.objective())).unwrap();
        costs[0]
    };
    assert!(3 * first(Greedy) < 2 * first(BranchAndBound));
}

/// Random inequalities and clauses over a few integers, with coefficients of very different sizes.
fn program(seed: u64) -> (Model, Vec<Int>, Int) {
    let mut random = Random::new(seed);
    let scale = [1, 1, 1000, 1 << 28, 1 << 45][random.below(5)];
    let mut model = Model::new();
    let xs: Vec<Int> = (0..7).map(|index| model.int(-(index % 2)..=1 + index % 3).unwrap()).collect();
    let sum = |random: &mut Random| -> Expr {
        xs.iter()
            .map(|&x| ((random.below(13) as i64 - 6) * [1, scale][random.below(2)] + random.below(2) as i64) * x)
            .sum()
    };
    for _ in 0..4 {
        model.require(sum(&mut random).at_most(random.below(6) as i64 * scale)).unwrap();
        let [a, b] = [(); 2].map(|()| model.lit(xs[random.below(7)].equals(random.below(2) as i64)));
        model.clause([!a, !b]);
    }
    let cost = model.define(sum(&mut random)).unwrap();
    (model, xs, cost)
}

#[test]
fn every_strategy_finds_the_optimum_that_enumeration_does() {
    for seed in 0..300 {
        let (model, xs, cost) = program(seed);
        let mut solver = Solver::new(model);
        let mut solutions = solver.solutions(xs);
        let optimum = std::iter::from_fn(|| Some(solutions.next_solution().unwrap()?.int(cost))).min();
        for &(name, strategy) in Strategy::NAMED {
            let mut solver = Solver::with_config(program(seed).0, Config::default().with_strategies([strategy]));
            let best = solver.best(Minimize(cost.into())).unwrap();
            assert_eq!(best.map(|best| best.objective()), optimum, "{name}, seed {seed}");
        }
    }
}

#[test]
fn turns_repeat_and_leave_the_solver_as_it_was() {
    let run = || {
        let (model, length) = tour(14, 3);
        let mut solver = Solver::new(model);
        let optimum = solver.best(Minimize(length.into())).unwrap().unwrap().objective();
        assert!(solver.assume([length.at_least(2 * optimum)]).solve().unwrap().is_some());
        (optimum, solver.stats())
    };
    assert_eq!(run(), run());
}

#[test]
fn a_portfolio_finds_the_optimum_and_shows_that_there_is_no_solution() {
    let (model, length) = tour(20, 4);
    let finish = Portfolio::new(model, Config::default(), 5).unwrap().best(Minimize(length.into()), |_| {}).unwrap();
    let optimum = best(tour(20, 4), &[], 100_000).objective();
    assert_eq!((finish.best.unwrap().objective(), finish.bound, finish.stopped), (optimum, optimum, None));

    let finish = Portfolio::new(pigeons(6), Config::default(), 3).unwrap().solve();
    assert!(finish.best.is_none() && finish.stopped.is_none());
}

#[test]
fn a_portfolio_refuses_a_propagator_that_it_cannot_copy() {
    struct Single;

    impl Propagator for Single {
        fn watch(&self, _: &mut Watches) {}

        fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
            now.fail_because(|_| {})
        }
    }

    let is_refused = |workers| {
        let mut model = Model::new();
        model.post(Single);
        Portfolio::new(model, Config::default(), workers).is_err()
    };
    assert_eq!([1, 2].map(is_refused), [false, true]);
}

#[test]
fn an_interrupt_stops_every_worker_and_leaves_the_best_solution() {
    let flag = Arc::new(AtomicBool::new(false));
    let (model, length) = tour(200, 5);
    let portfolio = Portfolio::new(model, Config::default(), 2).unwrap();
    let finish = portfolio
        .with_limits(Limits::default().with_interrupt(flag.clone()))
        .best(Minimize(length.into()), |_| flag.store(true, Relaxed))
        .unwrap();
    assert_eq!(finish.stopped, Some(Stopped::Interrupted));
    assert!(finish.best.is_some_and(|best| !best.is_optimal() && best.bound() <= best.objective()));
}

#[test]
fn strategies_that_cannot_prove_are_joined_by_one_that_can() {
    let strategies = [LocalSearch, Neighbourhoods, LocalSearch];
    assert!(best(pairs(4), &strategies, 100_000).is_optimal());
}

#[test]
fn the_gap_ends_a_lone_strategy_that_only_raises_the_bound() {
    let mut model = Model::new();
    let (starts, end) = (model.ints(14, 0..=40).unwrap(), model.int(0..=40).unwrap());
    for (index, &start) in starts.iter().enumerate() {
        model.require(start.at_most(end)).unwrap();
        starts[..index].iter().for_each(|&earlier| model.require((start - earlier).differs(0)).unwrap());
    }
    let config = Config::default().with_strategies([CoreGuided]).with_gap(Gap { absolute: 7, relative: 0.0 });
    let mut solver = Solver::with_config(model, config);
    let best = solver.limit(Limits::default().with_conflicts(200_000)).best(Minimize(end.into())).unwrap().unwrap();
    assert_eq!(best.stopped(), Some(Stopped::Gap));
}

#[test]
fn each_better_solution_is_shown_as_it_comes() {
    let (model, cost) = tour(10, 1);
    let mut seen = Vec::new();
    let best = Solver::new(model).best_with_progress(Minimize(cost.into()), |better| seen.push(better.objective()));
    assert!(seen.len() > 1 && seen.is_sorted_by(|earlier, later| earlier > later), "{seen:?}");
    assert_eq!(seen.last().copied(), best.unwrap().map(|best| best.objective()));
}
