use super::*;
use crate::Objective::Maximize;
use crate::Relation::{Eq, Ge, Le};
use crate::optimise::shared::Bounding;
use crate::{Int, Model, Objective, Strategy};

/// A few variables of each shape, under random clauses and sums of their values and literals.
fn any_model(random: &mut Random) -> (Model, Vec<Int>) {
    let mut model = Model::new();
    let mut xs = vec![model.int(-1..=2).unwrap(), model.int_in([0, 1, 4]).unwrap(), model.bool().into()];
    xs.extend(model.var([0, 1, 2]).lits().map(Int::from));
    let number = |random: &mut Random| random.below(7) as i64 - 3;
    let lit = |model: &mut Model, random: &mut Random| {
        let (x, value) = (random.pick(&xs).unwrap(), random.below(3) as i64);
        model.lit(random.pick(&[x.at_least(value), x.at_most(value), x.equals(value), x.differs(value)]).unwrap())
    };
    for _ in 0..2 {
        let [guard, term, a, b, c] = [(); 5].map(|()| lit(&mut model, random));
        model.clause([a, b, c]);
        let terms = [random.pick(&xs).unwrap(), random.pick(&xs).unwrap(), term.into()].map(|x| (number(random), x));
        model.when(guard).sum(terms, random.pick(&[Le, Ge, Eq]).unwrap(), number(random)).unwrap();
    }
    (model, xs)
}

fn start(solver: &mut Solver, objective: Objective) -> (Shared, Option<LocalSearch>) {
    let cost = objective.define_in(solver.model()).unwrap();
    let shared = Shared::new(solver, cost, Bounding::Assumed, None);
    let search = LocalSearch::new(&shared, solver);
    (shared, search)
}

#[test]
fn the_rows_and_each_move_agree_with_brute_force() {
    let mut verdicts = [0, 0];
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let mut solver = Solver::new(any_model(random).0);
        let mut judge = Solver::new(any_model(&mut Random::new(seed)).0);
        let (_, search) = start(&mut solver, Maximize(0.into()));
        let Some(LocalSearch { mut assignment, .. }) = search.filter(|_| !solver.model.store.refuted) else { continue };
        let state = solver.model.state();
        let violations = |assignment: &Assignment| -> Vec<i64> {
            assignment.rows.iter().map(|row| (row.sum(|x| assignment.values[x]) - row.total).max(0)).collect()
        };
        for _ in 0..40 {
            let variable = random.below(state.shapes.len());
            let shape = &state.shapes[variable];
            let allowed: Vec<i64> = shape.range(state).filter(|&value| shape.allows(value, state)).collect();
            let step = Move { variable, value: random.pick(&allowed).unwrap() };
            let (before, penalty, harms) = (violations(&assignment), assignment.penalty(step), assignment.harms(step));
            assignment.make(step);
            let after = violations(&assignment);
            let rises = || after.iter().zip(&before).map(|(after, before)| after - before);
            let expected: f64 = rises().zip(&assignment.weights).map(|(rise, weight)| rise as f64 * weight).sum();
            assert!((penalty - expected).abs() < 1e-9, "seed {seed}");
            assert_eq!(harms, rises().any(|rise| rise > 0), "seed {seed}");
            let mut violated = assignment.violated.clone();
            violated.sort_unstable();
            assert_eq!(violated, (0..after.len()).filter(|&row| after[row] > 0).collect::<Vec<_>>(), "seed {seed}");

            let atoms = state.shapes.iter().zip(&assignment.values).flat_map(|(shape, &value)| shape.taking(value));
            let lits: Vec<Lit> = atoms.map(|atom| judge.model().lit(atom)).collect();
            let is_solution = judge.assume(lits).solve().unwrap().is_some();
            assert_eq!(violated.is_empty(), is_solution, "seed {seed}");
            verdicts[usize::from(is_solution)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 1000), "{verdicts:?}");
}

#[test]
fn among_the_strategies_it_changes_no_optimum() {
    for seed in 0..200 {
        let optimum = |strategy| {
            let (mut model, xs) = any_model(&mut Random::new(seed));
            model.tuning.turn_work = 20;
            let mut solver = Solver::with_config(model, Config::default().with_strategies([strategy]));
            solver.best(Maximize(xs[0] - 2 * xs[1] + 3 * xs[4])).unwrap().map(|best| best.objective())
        };
        assert_eq!(optimum(Strategy::LocalSearch), optimum(Strategy::BranchAndBound), "seed {seed}");
    }
}

#[test]
fn its_first_solution_of_a_knapsack_is_full() {
    let mut model = Model::new();
    let items: Vec<Lit> = (0..1000).map(|_| model.bool()).collect();
    model.sum(items.iter().map(|&item| (3, item)), Le, 1500).unwrap();
    let mut solver = Solver::new(model);
    let worth = items.iter().zip(1..).map(|(&item, worth)| worth * item).sum();
    let (mut shared, search) = start(&mut solver, Maximize(worth));
    let Ok(Ending::Better(best)) = search.unwrap().run(&mut shared, &mut solver, u64::MAX) else { panic!() };
    assert_eq!(best.objective(), (501..=1000).sum::<i64>());
}
