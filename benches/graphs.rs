//! The graph constraints on a board of 60x60: building a model, and finding a solution.

use cpz_engine::{Error, Graph, Lit, Model, Random, Solver};
use criterion::Criterion;
use std::time::Duration;

const SIDE: usize = 60;

type Post = fn(&mut Model, &mut Random) -> Result<(), Error>;

/// Each two cells that share a side.
fn neighbours() -> impl Iterator<Item = (usize, usize)> {
    let across = (0..SIDE * SIDE).filter(|cell| cell % SIDE + 1 < SIDE).map(|cell| (cell, cell + 1));
    across.chain((SIDE..SIDE * SIDE).map(|cell| (cell - SIDE, cell)))
}

fn bools(model: &mut Model) -> Vec<Lit> {
    (0..SIDE * SIDE).map(|_| model.bool()).collect()
}

fn of_cells(cells: &[Lit]) -> Graph {
    Graph::new(cells.iter().copied(), neighbours().map(|(a, b)| (a, b, Lit::TRUE)))
}

/// A maze: one piece, with a chosen cell and another in each 2x2 block.
fn maze(model: &mut Model, _: &mut Random) -> Result<(), Error> {
    let cells = bools(model);
    model.connected(&of_cells(&cells));
    for first in (0..SIDE * (SIDE - 1)).filter(|cell| cell % SIDE + 1 < SIDE) {
        let block = [first, first + 1, first + SIDE, first + SIDE + 1].map(|cell| cells[cell]);
        model.clause(block);
        model.clause(block.map(|lit| !lit));
    }
    Ok(())
}

/// One loop through a random tenth of the cells.
fn tour(model: &mut Model, random: &mut Random) -> Result<(), Error> {
    let cells = bools(model);
    let edges: Vec<_> = neighbours().map(|(a, b)| (a, b, model.bool())).collect();
    model.single_loop(&Graph::new(cells.iter().copied(), edges));
    for &cell in cells.iter().filter(|_| random.below(10) == 0) {
        model.require(cell);
    }
    Ok(())
}

/// A group of up to nine cells around every fifth cell of every fifth row.
fn islands(model: &mut Model, random: &mut Random) -> Result<(), Error> {
    let graph = of_cells(&bools(model));
    for seed in (0..SIDE * SIDE).filter(|cell| cell % 5 == 2 && cell / SIDE % 5 == 2) {
        model.group(&graph, seed, (1 + random.below(9) as i32).into())?;
    }
    Ok(())
}

fn has_solution(post: Post) -> Result<bool, Box<dyn std::error::Error>> {
    let mut model = Model::new();
    post(&mut model, &mut Random::new(1))?;
    Ok(Solver::new(model).solve()?.is_some())
}

fn main() {
    let criterion =
        Criterion::default().warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    let mut criterion = criterion.sample_size(10).configure_from_args();
    let cases: [(&str, Post); 3] = [("connected", maze), ("single_loop", tour), ("group", islands)];
    for (name, post) in cases {
        criterion.bench_function(name, |bencher| bencher.iter(|| assert_eq!(has_solution(post).ok(), Some(true))));
    }
    criterion.final_summary();
}
