//! `cpz fzn`: FlatZinc in, and solutions out as MiniZinc expects them.

mod bench;
mod install;

use crate::args::{Force, Search, Watch};
use crate::choice::{self, Choice};
use crate::engine::Gap;
use crate::exit::{Exit, Outcome};
use crate::interrupt::{self, Busy};
use crate::progress::Progress;
use crate::puzzles::Registry;
use crate::watcher::Watcher;
use crate::{input, output, setup};
use cpz_flatzinc::Problem;
use indicatif::ProgressBar;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
#[command(subcommand_negates_reqs = true, disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    action: Option<Action>,
    /// A FlatZinc file, or `-` for standard input
    #[arg(required_unless_present = "install")]
    file: Option<PathBuf>,
    /// Print all solutions; when optimising, each better one
    #[arg(short, long = "all-solutions")]
    all: bool,
    /// Stop after N solutions of a satisfaction problem
    #[arg(short, long, value_name = "N")]
    num_solutions: Option<u64>,
    /// Print each better solution
    #[arg(short, long)]
    intermediate: bool,
    /// Be free to depart from the search annotations
    #[arg(short, long, global = true)]
    free_search: bool,
    /// Search with a portfolio of N workers, whose solutions may differ from run to run
    #[arg(short, long = "parallel", value_name = "N", default_value_t = 1)]
    parallel: u16,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Report progress on standard error
    #[arg(short, long)]
    verbose: bool,
    /// The seed of every random choice
    #[arg(short, long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,
    /// Stop after this many milliseconds
    #[arg(short, long, value_name = "MS", allow_negative_numbers = true)]
    time_limit: Option<i128>,
    /// Stop optimising once the bound is within this fraction of the best objective
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0, value_parser = fraction)]
    gap: f64,
    /// Stop optimising once the bound is within N of the best objective
    #[arg(long, value_name = "N", default_value_t = 0)]
    absolute_gap: u64,
    /// If there is no solution, name a minimal set of constraints that clash
    #[arg(long)]
    explain: bool,
    /// Stop, or refuse the model, at about this many MiB
    #[arg(long, global = true, value_name = "MIB", default_value_t = cpz_flatzinc::DEFAULT_MEMORY_MIB)]
    memory_limit: u64,
    /// Write the solver configuration and library, and a default for cpz in MiniZinc's preferences [default: your MiniZinc solver folder]
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["file", "memory_limit", "free_search", "Search", "Watch"])]
    install: Option<Option<PathBuf>>,
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    watch: Watch,
    #[command(flatten)]
    force: Force,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Compare search heuristics side by side
    Bench(bench::Args),
}

impl Args {
    fn has_arguments_of_one_run(&self) -> bool {
        let has_value = self.file.is_some() || self.num_solutions.is_some() || self.time_limit.is_some();
        has_value
            || self.random_seed != 0
            || self.parallel != 1
            || self.gap != 0.0
            || self.absolute_gap != 0
            || self.explain
            || self.all
            || self.intermediate
            || self.statistics
            || self.verbose
    }

    fn memory_bytes(&self) -> u64 {
        self.memory_limit.saturating_mul(1 << 20)
    }
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    let fraction = text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction));
    fraction.ok_or("expected a number from 0 to 1, such as 0.01 for one per cent")
}

/// The line that FlatZinc puts after each solution.
const SOLUTION_SEPARATOR: &str = "----------";

pub fn run(registry: &Registry, args: &Args) -> Outcome {
    match (&args.action, &args.file) {
        (Some(Action::Bench(bench)), _) => bench::run(registry, args, bench),
        (None, Some(path)) => solve(registry, args, path),
        (None, None) if args.has_arguments_of_one_run() => Err("--install takes no other flag but --force".into()),
        (None, None) => install::run(args.install.clone().flatten(), args.force.is_given),
    }
}

fn solve(registry: &Registry, args: &Args, path: &Path) -> Outcome {
    let began = Instant::now();
    let log = |what: &str| {
        if args.verbose {
            output::warn(&format!("{:.3} s: {what}", began.elapsed().as_secs_f64()));
        }
    };
    choice::check_single(&args.search)?;
    // MiniZinc takes any status but 0 for an error, even after a signal.
    interrupt::listen(Exit::Done)?;
    let mut watcher = Watcher::open(&args.watch, &[path.to_owned()], args.force.is_given)?;
    let (name, source) = (input::name_of(path), input::read(path)?);
    log(&format!("read {} bytes", source.len()));
    if args.verbose {
        watcher.line = ProgressBar::hidden();
    }

    let _busy = Busy::new(Exit::Done);
    let options = options(args, began).with_names(watcher.needs_names());
    let loaded =
        Problem::load(&source, &options).map_err(|error| format!("{name}:{}: {}", error.line, error.message))?;
    let Some(mut problem) = loaded else {
        output::print(cpz_flatzinc::UNKNOWN.as_bytes());
        return Ok(Exit::Done);
    };
    log("loaded");
    problem.config = Choice::of(&args.search, registry).apply_to(problem.config);
    let objective = problem.objective();
    watcher.attach(&mut problem.model, &name, objective);
    if args.verbose {
        problem.model.observe(Progress::new(began, objective, |text| output::warn(&text)));
    }
    let mut solver = problem.solve(|text| {
        watcher.line.suspend(|| output::print(text.as_bytes()));
        if text.contains(SOLUTION_SEPARATOR) {
            log("a solution");
        }
    });
    if let Some(recording) = watcher.detach(solver.model(), &name) {
        watcher.draw(&recording, None);
    }
    log("done");
    watcher.finish(Exit::Done)
}

fn options(args: &Args, began: Instant) -> cpz_flatzinc::Options {
    // MiniZinc passes on what is left of its own limit, which may be less than nothing.
    let time_limit = args.time_limit.map(|limit| Duration::from_millis(limit.clamp(0, u64::MAX.into()) as u64));
    let limits = interrupt::limits(began, time_limit);
    cpz_flatzinc::Options::default()
        .with_all(args.all)
        .with_most(args.num_solutions)
        .with_intermediate(args.intermediate)
        .with_free(args.free_search)
        .with_workers(setup::threads(Some(args.parallel)))
        .with_statistics(args.statistics)
        .with_gap(Gap { absolute: args.absolute_gap, relative: args.gap })
        .with_explain(args.explain)
        // A seed may come signed or unsigned; its low 64 bits are kept.
        .with_seed(args.random_seed as u64)
        .with_limits(limits.with_memory(args.memory_bytes()).with_conflicts(args.search.conflict_limit))
}
