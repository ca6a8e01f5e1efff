//! Each constraint at work: building a model made of it, and going through its first solutions.

use cpz_engine::Relation::{Eq, Le, Ne};
use cpz_engine::{Error, Int, Lit, Model, Random, Solver, Task, Var};
use criterion::Criterion;
use std::time::Duration;

const SOLUTIONS: usize = 200;

/// Posts constraints on twelve variables from 0 to 11.
type Post = fn(&mut Model, &[Int], &mut Random) -> Result<(), Error>;

fn choices(model: &mut Model, xs: &[Int]) -> Result<Vec<Var<i64>>, Error> {
    xs.iter().map(|&x| model.values(x)).collect()
}

/// The runs along the rows and columns of a random 20x20 picture, as automata.
fn runs(model: &mut Model, random: &mut Random, as_tables: bool) -> Result<(), Error> {
    let cells: Vec<(usize, Var<usize>)> =
        (0..400).map(|_| (usize::from(random.below(5) < 3), model.var([0, 1]))).collect();
    for (start, step) in (0..20).flat_map(|at| [(20 * at, 1), (at, 20)]) {
        let line = || cells.iter().skip(start).step_by(step).take(20);
        let mut tight: Vec<usize> = [0].into_iter().chain(line().map(|cell| cell.0)).chain([0]).collect();
        tight.dedup_by(|a, b| *a + *b == 0);
        let next = |at: usize, value| {
            if tight.get(at + 1) == Some(&value) { Some(at + 1) } else { (value + tight[at] == 0).then_some(at) }
        };
        if !as_tables {
            model.regular(line().map(|cell| &cell.1), 0, next, |at| at + 2 >= tight.len());
            continue;
        }
        let moves: Vec<[usize; 3]> =
            (0..2 * tight.len()).filter_map(|n| Some([n / 2, n % 2, next(n / 2, n % 2)?])).collect();
        let mut state = Var::constant(0);
        for (at, (_, cell)) in line().enumerate() {
            let after = model.var((tight.len() + at).saturating_sub(21)..tight.len().min(at + 2));
            model.table([&state, cell, &after], &moves)?;
            state = after;
        }
    }
    Ok(())
}

const CASES: [(&str, Post); 14] = [
    ("sum", |model, xs, random| {
        (0..2).try_for_each(|_| model.sum(xs.iter().map(|&x| (1 + random.below(9) as i64, x)), Eq, 300))
    }),
    ("sum_not_equal", |model, xs, _| xs.windows(3).try_for_each(|three| model.sum(three.to_vec(), Ne, 3))),
    ("sum_of_literals", |model, xs, _| {
        (1..12).try_for_each(|value| {
            let lits: Vec<Lit> = xs.iter().map(|x| model.lit(x.at_least(value))).collect();
            model.sum(lits, Le, 12 - value)
        })
    }),
    ("no_adjacent", |model, xs, _| {
        let vars = choices(model, xs)?;
        model.no_adjacent(
            vars.windows(6).flat_map(|near| (0..12).map(|value| near.iter().map(move |var| var.is(value)))),
        );
        Ok(())
    }),
    ("table", |model, xs, random| {
        let rows: Vec<[i64; 3]> = (0..300).map(|_| [(); 3].map(|()| random.below(12) as i64)).collect();
        choices(model, xs)?.windows(3).try_for_each(|three| model.table::<i64>(three, &rows))
    }),
    ("all_different", |model, xs, _| choices(model, xs).map(|vars| model.all_different(vars))),
    ("regular", |model, _, random| runs(model, random, false)),
    ("regular_as_tables", |model, _, random| runs(model, random, true)),
    ("element", |model, xs, _| {
        (0..6).for_each(|at| model.element(xs[at], xs, xs[at + 6]));
        Ok(())
    }),
    ("maximum", |model, xs, _| {
        (0..4).for_each(|at| model.maximum(xs[2 * at..][..3].to_vec(), xs[11 - at]));
        Ok(())
    }),
    ("product", |model, xs, _| xs.chunks(3).try_for_each(|x| model.product(x[0], x[1], x[2]))),
    ("quotient", |model, xs, _| xs.chunks(3).try_for_each(|x| model.quotient(x[0], x[1], x[2]))),
    ("power", |model, xs, _| xs.chunks(3).try_for_each(|x| model.power(x[0], x[1], x[2]))),
    ("cumulative", |model, xs, random| {
        let mut size = || Int::from(1 + random.below(3) as i32);
        model.cumulative(xs.iter().map(|&start| Task { start, duration: size(), demand: size() }), 5.into())
    }),
];

fn explore(post: Post) -> Result<usize, Box<dyn std::error::Error>> {
    let mut model = Model::new();
    let xs = (0..12).map(|_| model.int(0..=11)).collect::<Result<Vec<_>, _>>()?;
    post(&mut model, &xs, &mut Random::new(1))?;
    let mut solver = Solver::new(model);
    let (mut solutions, mut found) = (solver.solutions(xs).sweeping(), 0);
    while found < SOLUTIONS && solutions.next_solution()?.is_some() {
        found += 1;
    }
    Ok(found)
}

fn main() {
    let criterion =
        Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut criterion = criterion.sample_size(20).configure_from_args();
    for (name, post) in CASES {
        criterion.bench_function(name, |bencher| bencher.iter(|| assert_eq!(explore(post).ok(), Some(SOLUTIONS))));
    }
    criterion.final_summary();
}
