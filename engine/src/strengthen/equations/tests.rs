use super::Finding;
use crate::Relation::Eq;
use crate::testing::check;
use crate::{Int, Limits, Lit, Model, Solver};

/// Far fewer than a counting argument takes by clause learning.
const FEW_CONFLICTS: u64 = 300;

fn solver(model: Model) -> Solver {
    let mut solver = Solver::new(model);
    solver.limit(Limits::default().with_conflicts(FEW_CONFLICTS));
    solver
}

/// The rows and then the columns of a square.
fn lines<T: Copy>(cells: &[T]) -> Vec<Vec<T>> {
    let side = cells.len().isqrt();
    let columns = (0..side).map(|x| cells.iter().copied().skip(x).step_by(side).collect());
    cells.chunks(side).map(Vec::from).chain(columns).collect()
}

#[test]
fn agrees_with_brute_force() {
    check(|case| {
        let xs = [case.int(), case.int(), case.int(), case.int()];
        let sums = case.list(3, |case| (xs.map(|x| (case.number(-2..=2), x)), case.number(-2..=3)));
        for &(terms, total) in &sums {
            case.model().sum(terms, Eq, total).unwrap();
        }
        case.means(move |point| {
            sums.iter().all(|(terms, total)| terms.iter().map(|&(a, x)| a * point.int(x)).sum::<i64>() == *total)
        });
    });
}

#[test]
fn rows_and_columns_must_have_one_total_whatever_the_cells_are() {
    let makers: [fn(&mut Model) -> Int; 4] = [
        |model| model.bool().into(),
        |model| (!model.bool()).into(),
        |model| model.int(0..=3).unwrap(),
        |model| -model.int(-5000..=2).unwrap(),
    ];
    for make in makers {
        let mut model = Model::new();
        let cells: Vec<Int> = (0..400).map(|_| make(&mut model)).collect();
        model.require(cells[7].equals(1));
        for (index, line) in lines(&cells).into_iter().enumerate() {
            model.sum(line, Eq, if index == 3 { 7 } else { 5 }).unwrap();
        }
        assert!(solver(model).solve().unwrap().is_none());
    }
}

#[test]
fn a_choice_has_one_value() {
    let mut model = Model::new();
    let choices: Vec<_> = (0..60).map(|_| model.var(0..6)).collect();
    for value in 0..6 {
        model.sum(choices.iter().map(|choice| choice.is(value)), Eq, if value == 0 { 12 } else { 10 }).unwrap();
    }
    assert!(solver(model).solve().unwrap().is_none());
}

#[test]
fn the_degrees_of_a_graph_have_an_even_total() {
    let mut model = Model::new();
    let mut edges_at = vec![Vec::new(); 21];
    for a in 0..21 {
        for b in 0..a {
            let edge = model.bool();
            edges_at[a].push(edge);
            edges_at[b].push(edge);
        }
    }
    for edges in edges_at {
        model.sum(edges, Eq, 5).unwrap();
    }
    assert!(solver(model).solve().unwrap().is_none());
}

#[test]
fn a_contradiction_between_switches_has_just_them_as_its_core() {
    let mut model = Model::new();
    let cells: Vec<Lit> = (0..400).map(|_| model.bool()).collect();
    let spare = model.bool();
    model.when(spare).sum(cells.iter().copied().step_by(21), Eq, 5).unwrap();
    let mut switches = Vec::new();
    for (index, line) in lines(&cells).into_iter().enumerate() {
        switches.push(model.bool());
        model.when(switches[index]).sum(line, Eq, if index == 3 { 6 } else { 5 }).unwrap();
    }
    let mut solver = solver(model);
    assert!(solver.assume([spare].into_iter().chain(switches.clone())).solve().unwrap().is_none());
    let mut core = solver.core().to_vec();
    core.sort_unstable();
    assert_eq!(core, switches);
    assert!(solver.limit(Limits::default()).assume(switches[1..].to_vec()).solve().unwrap().is_some());
}

#[test]
fn a_dense_system_runs_out_of_steps() {
    let mut model = Model::new();
    let random = &mut crate::Random::new(1);
    let xs = model.ints(200, 0..=5000).unwrap();
    for _ in 0..150 {
        model.sum(xs.iter().map(|&x| (1 + random.below(9) as i64, x)), Eq, 2_500_000).unwrap();
    }
    assert_eq!(super::combine(&model.records.equations, model.state(), 0, &Limits::default()), Finding::OutOfSteps);
    assert_eq!(
        super::combine(&model.records.equations, model.state(), 10_000_000, &Limits::default()),
        Finding::Nothing
    );
    let past = Limits::default().with_deadline(std::time::Instant::now());
    assert_eq!(super::combine(&model.records.equations, model.state(), 10_000_000, &past), Finding::OutOfSteps);
}
