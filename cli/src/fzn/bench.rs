//! `cpz fzn bench`.

use crate::args::{BENCH_HELP, Race, Shard, TableProtocol, parse_seconds, parse_shard};
use crate::bench::{self, Terms, distinct_names};
use crate::choice::ANNOTATIONS;
use crate::engine::Limits;
use crate::exit::{Exit, Outcome};
use crate::lab::{Instance, Task};
use crate::puzzles::Registry;
use crate::{input, interrupt};
use clap::value_parser;
use cpz_flatzinc::{Options, Problem};
use std::error::Error;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = BENCH_HELP)]
pub struct Args {
    /// FlatZinc files, or `-` for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Give up on a run after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    /// The first seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Runs at a time
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Take every N-th file, from the K-th (K from 1)
    #[arg(long, value_name = "K/N", value_parser = parse_shard)]
    shard: Option<Shard>,
    /// How to print the table
    #[arg(long, default_value = "grid")]
    protocol: TableProtocol,
    #[command(flatten)]
    race: Race,
}

/// `shared` has the options that `fzn` and its `bench` both take.
pub fn run(registry: &Registry, shared: &super::Args, args: &Args) -> Outcome {
    if shared.watch.is_wanted() {
        return Err("--trace, --search-plot and --profile are not for `bench`".into());
    }
    interrupt::listen(Exit::Limit)?;
    let is_free = shared.free_search;
    let names = distinct_names(args.files.iter().map(|path| input::name_of(path).to_owned()));
    let mut instances = Vec::new();
    for (name, path) in args.shard.unwrap_or(Shard::WHOLE).take(names.into_iter().zip(&args.files)) {
        let source = input::read(path)?;
        instances.push(Instance::new(name, move |limits| task(&source, is_free, limits)));
    }
    if instances.is_empty() {
        return Err("there are no files in this shard".into());
    }

    let Args { time_limit, seed, threads, .. } = *args;
    let terms = Terms { args: &args.race, search: &shared.search, time_limit, seed, threads };
    let registered = registry.heuristics().iter().map(|&(name, make)| (name, Some(make)));
    let race = terms.race([(ANNOTATIONS, None)].into_iter().chain(registered))?;
    let race = race.with_memory_limit(shared.memory_bytes()).with_option(if is_free { "fzn -f" } else { "fzn" });
    bench::run(&race, &instances, &args.race.view, &args.files, args.protocol == TableProtocol::Json)
}

fn task(source: &str, is_free: bool, limits: &Limits) -> Result<Task<'static>, Box<dyn Error>> {
    let options = Options::default().with_free(is_free).with_limits(limits.clone());
    let problem = Problem::load(source, &options)?.ok_or("a limit came while it was loading")?;
    let task = match problem.objective() {
        None => Task::satisfy(problem.model),
        Some(gain) if problem.maximizes() => Task::maximize(problem.model, gain),
        Some(cost) => Task::minimize(problem.model, cost),
    };
    Ok(task.with_config(problem.config))
}
