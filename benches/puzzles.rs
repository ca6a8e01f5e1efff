//! Building each puzzle's model, and whole solves by heuristic.

use cpz_engine::{Config, Limits, Model};
use cpz_puzzles::{Registry, Session};
use criterion::Criterion;
use std::hint::black_box;
use std::time::Duration;

fn main() {
    let criterion =
        Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let (mut criterion, registry) = (criterion.sample_size(20).configure_from_args(), Registry::builtin());
    for kind in registry.kinds() {
        let puzzles = cpz_benches::puzzles(kind);
        let mut group = criterion.benchmark_group(kind.name);
        group.bench_function("build", |bencher| {
            bencher.iter(|| puzzles.iter().for_each(|puzzle| drop(black_box(Session::new(&**puzzle)))));
        });
        for &(name, make) in registry.heuristics() {
            let solve = |puzzle| {
                let mut config = Config::default();
                config.heuristic = make();
                Session::with(puzzle, config, Limits::default(), Model::new()).expect("the model is sound").solve()
            };
            group.bench_function(name, |bencher| {
                bencher.iter(|| puzzles.iter().map(|puzzle| solve(&**puzzle)).collect::<Vec<_>>())
            });
        }
    }
    criterion.final_summary();
}
