//! Each kind of question, and its limits.

use crate::models::{pigeons, post_pigeons, queens};
use cpz_engine::Objective::{Maximize, Minimize};
use cpz_engine::Relation::Eq;
use cpz_engine::*;
use std::sync::Arc;
use std::time::{Duration, Instant};

#[test]
fn the_parts_of_a_split_add_up() {
    let (mut model, rows) = queens(8);
    let lits: Vec<Lit> = rows.iter().flat_map(|&row| model.values(row).unwrap().lits().collect::<Vec<_>>()).collect();
    let parts = Reasoner::new(model).split(&lits, 20).unwrap();
    assert_eq!(parts.len(), 20);
    let mut solver = Solver::new(queens(8).0);
    assert_eq!(parts.into_iter().map(|part| solver.assume(part).count(rows.clone()).unwrap()).sum::<u64>(), 92);
}

#[test]
fn common_keeps_what_every_solution_has() {
    let mut model = Model::new();
    let [a, b, c, d] = [(); 4].map(|()| model.bool());
    model.sum([a, b], Eq, 1).unwrap();
    model.implies(a, c);
    model.implies(b, c);
    let mut solver = Solver::new(model);
    assert_eq!(solver.common(&[a, !a, b, c, !c, d]), Ok(Some(vec![c])));
    assert_eq!(solver.assume([a]).common(&[!b, d]), Ok(Some(vec![!b])));
    assert_eq!(solver.assume::<Lit>([]).count([a, b, c, d]), Ok(4));
}

#[test]
fn an_enum_reads_back_as_itself() {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    enum Light {
        Red,
        Amber,
        Green,
    }
    use Light::*;
    let mut model = Model::new();
    let [now, next] = [(); 2].map(|()| model.var([Red, Amber, Green]));
    model.table([&now, &next], [[Red, Green], [Green, Amber], [Amber, Red]]).unwrap();
    model.require(next.is(Amber));
    assert_eq!(Solver::new(model).solve().unwrap().unwrap().get(&now), Green);
}

#[test]
fn a_probe_follows_only_so_many_inferences() {
    let mut model = Model::new();
    let chain = [(); 4].map(|()| model.bool());
    for pair in chain.windows(2) {
        model.implies(pair[0], pair[1]);
    }
    model.clause([!chain[1], !chain[2], !chain[3]]);
    let mut reasoner = Reasoner::new(model);
    for (rounds, survives) in [(1, true), (2, true), (3, false)] {
        assert_eq!(reasoner.probe(chain[0], rounds), Ok(survives));
        reasoner.retract(0);
    }
    // Once the second is ruled out, so is the first.
    assert_eq!(reasoner.rule_out(&chain, 2), Ok(true));
    assert_eq!(chain.map(|lit| reasoner.state().value(lit)), [Some(false), Some(false), None, None]);
}

#[test]
fn a_reasoner_gives_reasons_in_order_and_a_conflict_lasts_until_it_is_retracted() {
    let mut model = Model::new();
    let [a, b, c, d] = [(); 4].map(|()| model.bool());
    model.implies(a, b);
    model.clause([!b, !c, d]);
    model.clause([!b, !c, !d]);
    let mut reasoner = Reasoner::new(model);
    assert_eq!(reasoner.assume(a), Ok(true));
    assert_eq!([a, b, c].map(|lit| reasoner.reason(lit)), [vec![], vec![a], vec![]]);
    assert_eq!([(a, b), (b, a), (b, c), (c, b)].map(|(x, y)| reasoner.precedes(x, y)), [true, false, true, false]);
    assert_eq!([c, Lit::TRUE].map(|lit| reasoner.assume(lit)), [Ok(false); 2]);
    reasoner.retract(2);
    assert_eq!(reasoner.contradiction().len(), 3);
    reasoner.retract(1);
    assert_eq!(reasoner.contradiction(), []);
    assert!(reasoner.stats().propagations >= 3);
}

#[test]
fn limits_stop_the_search_and_it_can_go_on() {
    let mut solver = Solver::new(pigeons(6));
    assert_eq!(solver.limit(Limits::default().with_conflicts(10)).solve().err(), Some(Stopped::Conflicts));
    assert_eq!(solver.stats().conflicts, 10);
    assert!(solver.limit(Limits::default()).solve().unwrap().is_none());

    let interrupted = Limits::default().with_interrupt(Arc::new(true.into()));
    assert_eq!(Solver::new(pigeons(12)).limit(interrupted).solve().err(), Some(Stopped::Interrupted));
}

#[test]
fn a_conflict_limit_covers_all_the_searches_of_a_question() {
    // To refute any one switch takes fewer conflicts than the limit.
    let solver_and_switches = || {
        let mut model = Model::new();
        let switches = [(); 20].map(|()| model.bool());
        for switch in switches {
            post_pigeons(&mut model.when(switch), 4);
        }
        let mut solver = Solver::with_config(model, Config::default().with_values(ValueOrder::Highest));
        solver.limit(Limits::default().with_conflicts(100));
        (solver, switches)
    };
    let (mut solver, switches) = solver_and_switches();
    assert_eq!(solver.common(&switches.map(|switch| !switch)), Err(Stopped::Conflicts));
    assert_eq!(solver.stats().conflicts, 100);

    // Here each search that leaves out one assumption has a switch to refute before it finds a solution.
    let (mut solver, switches) = solver_and_switches();
    let model = solver.model();
    let wishes = switches.map(|_| model.bool());
    model.clause(wishes.map(|wish| !wish));
    for (wish, switch) in wishes.into_iter().zip(switches) {
        model.implies(wish, !switch);
    }
    assert_eq!(solver.assume(wishes).minimal_core(), Err(Stopped::Conflicts));
    assert_eq!(solver.stats().conflicts, 100);
}

#[test]
fn a_deadline_holds_inside_one_propagation() {
    let mut model = Model::new();
    let [x, y] = model.int_array(0..=Int::LIMIT).unwrap();
    let larger = model.int(0..=Int::LIMIT).unwrap();
    model.maximum([x, y], larger);
    // The result must be one or the other, so no sum of inequalities shows that it cannot be.
    model.require(larger.greater_than(x) & larger.greater_than(y)).unwrap();
    let limits = Limits::default().with_deadline(Instant::now() + Duration::from_millis(20));
    assert_eq!(Solver::new(model).limit(limits).solve().err(), Some(Stopped::Time));
}

#[test]
fn the_best_solution_is_owned_and_respects_the_assumptions() {
    let mut model = Model::new();
    let [x, y] = model.int_array(0..=9).unwrap();
    let side = model.var(["left", "right"]);
    model.require((x + y + 5 * side.is("left")).at_most(12)).unwrap();
    let mut solver = Solver::new(model);
    let free = solver.best(Maximize(2 * x + y)).unwrap().unwrap();
    let left = solver.assume([side.is("left")]).best(Maximize(2 * x + y)).unwrap().unwrap();
    let summary = |best: &Best| (best.objective(), best.int(-x), best.get(&side), best.is_optimal());
    assert_eq!([&free, &left].map(summary), [(21, -9, "right", true), (14, -7, "left", true)]);
    assert_eq!(solver.count([x]), Ok(8));
    assert!(solver.assume([x.at_least(7), y.at_least(7)]).best(Minimize(x.into())).unwrap().is_none());
    assert_eq!(solver.best(Minimize(x * Int::LIMIT)).err(), Some(SolveError::Model(Error::Overflow)));
}

#[test]
fn a_limit_leaves_the_best_solution_so_far() {
    let mut model = Model::new();
    let impossible = model.bool();
    post_pigeons(&mut model.when(impossible), 9);
    let mut solver = Solver::new(model);
    solver.limit(Limits::default().with_conflicts(50));
    let best = solver.best(Maximize(impossible.into())).unwrap().unwrap();
    assert_eq!((best.holds(impossible), best.is_optimal(), best.stopped()), (false, false, Some(Stopped::Conflicts)));
    let none_found = solver.assume([impossible]).best(Maximize(impossible.into()));
    assert_eq!(none_found.err(), Some(SolveError::Stopped(Stopped::Conflicts)));
}

#[test]
fn hints_are_followed_where_they_can_be() {
    let mut model = Model::new();
    let [x, y] = model.int_array(0..=1_000_000).unwrap();
    let flag = model.bool();
    model.require(x.less_than(y)).unwrap();
    for hint in [x.equals(70_000), y.equals(5), y.equals(80_000)] {
        model.hint(hint);
    }
    model.prefer(flag);
    let mut solver = Solver::new(model);
    let solution = solver.solve().unwrap().unwrap();
    assert_eq!((solution.int(x), solution.int(y), solution.holds(flag)), (70_000, 80_000, true));
}

#[test]
fn shrinking_a_core_goes_on_past_a_trial_that_is_too_hard() {
    let mut model = Model::new();
    let [hard, easy, spare, other] = [(); 4].map(|()| model.bool());
    post_pigeons(&mut model.when(hard), 12);
    model.clause([!easy, !hard, !other]);
    let mut solver = Solver::new(model);
    let core = solver.shrink_core(vec![easy, spare, other, hard], 1000);
    assert_eq!((core.lits, core.is_minimal), (vec![easy, other, hard], false));
    assert!(solver.stats().conflicts <= 1000);

    solver.model().clause([!easy, !spare]);
    let core = solver.shrink_core(vec![other, easy, spare], 1000);
    assert_eq!((core.lits, core.is_minimal), (vec![easy, spare], true));
}

#[test]
fn a_reasoner_and_a_solver_count_their_propagations() {
    let chain = || {
        let mut model = Model::new();
        let [a, b, c] = [(); 3].map(|()| model.bool());
        model.implies(a, b);
        model.implies(b, c);
        (model, a)
    };
    let (model, a) = chain();
    let mut solver = Solver::new(model);
    solver.assume([a]).solve().unwrap();
    let (model, a) = chain();
    let mut reasoner = Reasoner::new(model);
    reasoner.assume(a).unwrap();
    // The three, and the literal that is always true.
    assert_eq!([solver.stats().propagations, reasoner.stats().propagations], [4, 4]);
}

#[test]
fn what_needs_no_assumption_outlasts_the_first_one() {
    let mut model = Model::new();
    let [x, y] = model.int_array(0..=9).unwrap();
    model.require((x + 2 * y).at_most(4)).unwrap();
    let mut reasoner = Reasoner::new(model);
    reasoner.assume(Lit::TRUE).unwrap();
    reasoner.retract(0);
    assert_eq!(reasoner.state().max(y), 2);
}

#[test]
fn shaving_goes_on_until_no_literal_fails() {
    let mut model = Model::new();
    let [a, b, c, d, free] = [(); 5].map(|()| model.bool());
    // The first literal fails only once the second is known to.
    for clause in [vec![!a, b, c], vec![!a, b, !c], vec![!b, d], vec![!b, !d]] {
        model.clause(clause);
    }
    let mut reasoner = Reasoner::new(model);
    assert_eq!(reasoner.shave(&[free, a, b]), Ok(true));
    assert_eq!([a, b, free].map(|lit| reasoner.state().value(lit)), [Some(false), Some(false), None]);
}
