//! Each kind of cut, on random small models: it loses no solution, and it raises a bound.

use crate::Relation::{Eq, Ge, Le};
use crate::optimise::linear_cost::LinearCost;
use crate::optimise::relaxation::program::{Program, Rounds};
use crate::optimise::relaxation::subprogram::Subprogram;
use crate::{Int, Interval, Limits, Lit, Model, Random, Reasoner, Solver};

/// Solves the relaxation for the least sum of the terms. Returns it, its cost, and how many cuts it has made.
fn relaxed(model: &mut Model, terms: Vec<(i64, Lit)>) -> Option<(Program, f64, usize)> {
    let cost = model.int(-10_000..=10_000).unwrap();
    model.sum(terms.into_iter().map(|(weight, lit)| (weight, lit.into())).chain([(-1, cost)]), Eq, 0).unwrap();
    let mut program = Program::new(model, cost, &LinearCost::of(cost, model)).filter(|_| !model.store.refuted)?;
    let mut part = Subprogram::new(&program.columns.bases, &program.cost, model.state());
    let rows = program.pool.len();
    program.solve(&mut part, Some(&mut Rounds::default()), model.state());
    let cuts = program.pool.len() - rows;
    Some((program, part.cost(), cuts))
}

fn least_sum(model: &mut Model, terms: impl IntoIterator<Item = (i64, Lit)>) -> f64 {
    let (_, cost, _) = relaxed(model, terms.into_iter().collect()).unwrap();
    (cost * 100.0).round() / 100.0
}

/// `post` gives literals, which get random costs. Every row must hold in every solution, and some must be cuts.
fn assert_cuts_are_sound(post: impl Fn(&mut Model, &mut Random) -> Vec<Lit>) {
    let mut cuts_checked = 0;
    for seed in 0..150 {
        let (mut model, random) = (Model::new(), &mut Random::new(seed));
        let terms = post(&mut model, random).into_iter().map(|lit| (-(random.below(20) as i64), lit)).collect();
        let Some((program, _, cuts)) = relaxed(&mut model, terms) else { continue };
        let bases = &program.columns.bases;
        let mut solver = Solver::new(model);
        let mut solutions = solver.solutions(bases.iter().map(|base| base.int()));
        while let Some(solution) = solutions.next_solution().unwrap() {
            let values: Vec<f64> = bases.iter().map(|base| solution.int(base.int()) as f64).collect();
            assert!(program.pool.iter().all(|row| row.distance(&values).is_none()), "with seed {seed}");
            cuts_checked += cuts;
        }
    }
    assert!(cuts_checked > 100, "only {cuts_checked}");
}

fn bools(model: &mut Model, count: usize) -> Vec<Lit> {
    (0..count).map(|_| model.bool()).collect()
}

#[test]
fn covers_lose_no_solution() {
    assert_cuts_are_sound(|model, random| {
        let lits = bools(model, 7);
        let spare = model.int(0..=2).unwrap();
        for relation in [Le, Ge] {
            let weighted = lits.iter().map(|&lit| (random.below(14) as i64 - 3, Int::from(lit)));
            model
                .sum(weighted.chain([(1, spare)]).collect::<Vec<_>>(), relation, if relation == Le { 14 } else { 3 })
                .unwrap();
        }
        lits
    });
}

#[test]
fn a_cover_counts_the_items_that_fit() {
    let mut model = Model::new();
    let lits = bools(&mut model, 4);
    model.sum([5, 6, 7, 8].into_iter().zip(lits.clone()), Le, 17).unwrap();
    assert_eq!(least_sum(&mut model, lits.into_iter().map(|lit| (-1, lit))), -2.0);
}

/// At most one of the two holds, by a sum that is no clause.
fn exclude(model: &mut Model, a: Lit, b: Lit) {
    let spare = model.int(0..=2).unwrap();
    model.sum([(3, a.into()), (3, b.into()), (1, spare)], Le, 3).unwrap();
}

#[test]
fn cliques_lose_no_solution() {
    assert_cuts_are_sound(|model, random| {
        let lits = bools(model, 4);
        for (a, b) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            exclude(model, lits[a].is(random.below(8) > 0), lits[b].is(random.below(8) > 0));
        }
        lits
    });
}

#[test]
fn a_clique_joins_the_pairs_of_several_rows() {
    let mut model = Model::new();
    let lits = bools(&mut model, 3);
    (0..3).for_each(|at| exclude(&mut model, lits[at], lits[(at + 1) % 3]));
    assert_eq!(least_sum(&mut model, lits.into_iter().map(|lit| (-1, lit))), -1.0);
}

#[test]
fn the_cuts_of_an_automaton_lose_no_solution() {
    assert_cuts_are_sound(|model, random| {
        let vars: Vec<_> = (0..5).map(|_| model.var(0..3)).collect();
        let moves = [(); 4].map(|()| [(); 3].map(|()| Some(random.below(6)).filter(|&state| state < 4)));
        model.regular(&vars, 0, |state, value: usize| moves[state][value], |state| state < 3);
        vars.iter().flat_map(|var| var.lits()).collect()
    });
}

#[test]
fn an_automaton_limits_the_runs() {
    let mut model = Model::new();
    let days: Vec<_> = (0..9).map(|_| model.var([false, true])).collect();
    model.regular(&days, 0, |run, works| if works { (run < 2).then_some(run + 1) } else { Some(0) }, |_| true);
    let mondays = [days[0].is(true), days[7].is(true)];
    model.sum(mondays, Ge, 1).unwrap();
    assert_eq!(least_sum(&mut model, days.iter().map(|day| (-1, day.is(true)))), -6.0);
}

/// A circuit whose first nodes have windows for a quantity that grows by `gap` along each arc between them.
fn tour(model: &mut Model, count: usize, windows: &[[i64; 2]], mut gap: impl FnMut(usize) -> i64) -> Vec<Vec<Lit>> {
    let next = model.ints(count, 0..=count as i64 - 1).unwrap();
    model.circuit(&next);
    let arcs: Vec<Vec<Lit>> =
        next.iter().map(|&x| (0..count as i64).map(|to| model.lit(x.equals(to))).collect()).collect();
    let quantities: Vec<Int> = windows.iter().map(|&[min, max]| model.int(min..=max).unwrap()).collect();
    for (from, &before) in quantities.iter().enumerate() {
        for (to, &after) in quantities.iter().enumerate() {
            model.when(arcs[from][to]).sum([before, -after], Le, -gap(to)).unwrap();
        }
    }
    arcs
}

#[test]
fn the_cuts_of_a_tour_lose_no_solution() {
    assert_cuts_are_sound(|model, random| {
        let windows = [(); 4].map(|()| random.below(5) as i64).map(|min| [min, min + 2]);
        tour(model, 6, &windows, |_| random.below(5) as i64 - 1).concat()
    });
}

#[test]
fn a_load_calls_for_several_routes() {
    let mut model = Model::new();
    let arcs = tour(&mut model, 8, &[[4, 9]; 5], |_| 4);
    let departures = arcs[5..].iter().flat_map(|from_depot| &from_depot[..5]);
    assert_eq!(least_sum(&mut model, departures.map(|&lit| (1, lit))), 3.0);
}

#[test]
fn windows_that_no_one_route_can_keep_call_for_two() {
    let mut model = Model::new();
    let arcs = tour(&mut model, 6, &[[0, 30], [0, 30], [0, 30], [900, 1000]], |_| 20);
    let departures = arcs[4..].iter().flat_map(|from_depot| &from_depot[..4]);
    assert_eq!(least_sum(&mut model, departures.map(|&lit| (1, lit))), 2.0);
}

#[test]
fn the_cuts_of_routes_lose_no_solution() {
    assert_cuts_are_sound(|model, random| {
        let loads = model.ints(5, 0..=6).unwrap();
        let mut arcs = Vec::new();
        for _ in 0..24 {
            let (from, step, lit) = (random.below(5), 1 + random.below(4), model.bool());
            let to = (from + step) % 5;
            if from.min(to) > 0 {
                model.when(lit).sum([loads[from], -loads[to]], Le, -(random.below(5) as i64)).unwrap();
            }
            arcs.push((from, to, lit));
        }
        model.routes(5, &arcs).unwrap();
        arcs.into_iter().map(|(from, _, lit)| lit.is(from > 0)).collect()
    });
}

#[test]
fn optional_tasks_bound_the_makespan_by_the_work_of_all_the_machines() {
    let mut model = Model::new();
    let makespan = model.int(0..=100).unwrap();
    let jobs: Vec<_> = (0..6).map(|_| (model.int(0..=100).unwrap(), model.bool())).collect();
    for machine in [false, true] {
        model.no_overlap(jobs.iter().map(|&(start, on)| Interval::optional(start, 5, on.is(machine)))).unwrap();
    }
    jobs.iter().for_each(|&(start, _)| model.sum([start, -makespan], Le, -7).unwrap());
    assert_eq!(model.store.propagate(&Limits::default()).map(|outcome| outcome.is_ok()), Ok(true));
    model.post_relaxation(makespan, &LinearCost::of(makespan, &model));
    let mut reasoner = Reasoner::new(model);
    assert!(reasoner.assume(Lit::TRUE).unwrap());
    assert_eq!(reasoner.state().min(makespan), 17);
}
