//! `bench` on puzzles, with every answer checked.

use crate::args::Bench;
use crate::bench::{self, Files, Plan, distinct_names};
use crate::engine::Limits;
use crate::exit::Outcome;
use crate::input::Records;
use crate::lab::{Instance, Task};
use crate::puzzles::{Failure, Puzzle, Session};
use crate::setup::Setup;

pub fn run(setup: &Setup, args: &Bench) -> Outcome {
    let options = &setup.options;
    let files = Files::claim(&args.race.view, &args.inputs.names, options.force.is_given)?;
    let records: Vec<_> = Records::new(setup, &args.inputs.names).map(|record| record.parse()).collect();
    let names = distinct_names(records.iter().map(|record| record.origin.to_string()));
    let mut instances = Vec::new();
    for (name, record) in setup.shard().take(names.into_iter().zip(&records)) {
        // Any fault stops the bench, as the figures would mislead.
        let puzzle = record.puzzle.as_deref()?;
        let source = setup.kind.write(puzzle).unwrap_or_default();
        instances.push(Instance::new(name, |limits| Ok(task(puzzle, limits)?)).with_source(&source));
    }
    if instances.is_empty() {
        return Err("there are no puzzles to run".into());
    }

    let plan = Plan {
        args: &args.race,
        search: &options.search,
        time_limit: options.time_limit,
        seed: options.seed,
        threads: options.threads,
        shard: setup.shard(),
    };
    let heuristics = setup.registry.heuristics().iter().map(|&(name, make)| (name, Some(make)));
    let race = plan.race(heuristics)?.with_option(setup.kind.name);
    bench::run(race, &instances, &args.race.view, &files, setup.is_json())
}

fn task<'a>(puzzle: &'a dyn Puzzle, limits: &Limits) -> Result<Task<'a>, Failure> {
    let (model, cells) = Session::build(puzzle, limits.clone())?;
    Ok(Task::satisfy(model).with_check(move |solution| {
        let answer = cells.map(|cell| Some(solution.get(cell)));
        puzzle.check(&answer).into_iter().flatten().next().map_or(Ok(()), Err)
    }))
}
