//! `cpz fzn bench`.

use crate::args::{BENCH_HELP, RaceArgs, Shard, TableProtocol, parse_seconds, parse_shard};
use crate::bench::{self, Files, Plan, distinct_names};
use crate::choice::ANNOTATIONS;
use crate::engine::Limits;
use crate::exit::{Exit, Outcome};
use crate::lab::{Instance, Task};
use crate::puzzles::Registry;
use crate::{input, interrupt, output};
use clap::value_parser;
use cpz_flatzinc::{Options, Problem};
use std::error::Error;
use std::path::PathBuf;
use std::sync::Once;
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
    race: RaceArgs,
}

/// `shared` has the options that `fzn` and its `bench` both take.
pub fn run(registry: &Registry, shared: &super::Args, args: &Args) -> Outcome {
    if shared.watch.is_wanted() {
        return Err("--trace, --search-plot and --profile are not for `bench`".into());
    }
    if shared.has_arguments_of_one_run() {
        return Err("files go after `bench`, and of MiniZinc's flags it takes only -f".into());
    }
    interrupt::listen(Exit::Limit)?;
    let outputs = Files::claim(&args.race.view, &args.files, shared.force.is_given)?;
    let is_free = shared.free_search;
    let names = distinct_names(args.files.iter().map(|path| input::name_of(path).to_owned()));
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    let mut files = Vec::new();
    for (name, path) in shard.take(names.into_iter().zip(&args.files)) {
        files.push(File { name, source: input::read(path)?, warning: Once::new() });
    }
    let instances: Vec<Instance> = files
        .iter()
        .map(|file| Instance::new(&file.name, move |limits| file.task(is_free, limits)).with_source(&file.source))
        .collect();
    if instances.is_empty() {
        return Err("there are no files in this shard".into());
    }

    let Args { time_limit, seed, threads, .. } = *args;
    let plan = Plan { args: &args.race, search: &shared.search, time_limit, seed, threads, shard };
    let registered = registry.heuristics().iter().map(|&(name, make)| (name, Some(make)));
    let race = plan.race([(ANNOTATIONS, None)].into_iter().chain(registered))?;
    let race = race.with_memory_limit(shared.memory_bytes()).with_option(if is_free { "fzn -f" } else { "fzn" });
    bench::run(race, &instances, &args.race.view, &outputs, args.protocol == TableProtocol::Json)
}

struct File {
    name: String,
    source: String,
    warning: Once,
}

impl File {
    fn task(&self, is_free: bool, limits: &Limits) -> Result<Task<'_>, Box<dyn Error>> {
        let options = Options::default().with_free(is_free).with_limits(limits.clone());
        let problem = Problem::load(&self.source, &options)?.ok_or("a limit came while it was loading")?;
        self.warning.call_once(|| {
            if problem.is_unbounded() {
                output::warn(&format!("{}: an integer has no bounds, so a run may end without a proof", self.name));
            }
        });
        let task = match problem.objective() {
            None => Task::satisfy(problem.model),
            Some(gain) if problem.maximizes() => Task::maximize(problem.model, gain),
            Some(cost) => Task::minimize(problem.model, cost),
        };
        Ok(task.with_config(problem.config))
    }
}
