//! `cpz fzn`: FlatZinc in, and the files that make cpz a MiniZinc solver.

use crate::exit::{Exit, Outcome};
use crate::interrupt::{self, Busy};
use crate::{input, output};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

#[derive(clap::Args)]
pub struct Args {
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
    #[arg(short, long)]
    free_search: bool,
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
    /// Stop, or refuse the model, at about this many MiB
    #[arg(long, value_name = "MIB", default_value_t = cpz_flatzinc::DEFAULT_MEMORY_MIB)]
    memory_limit: u64,
    /// Write the solver configuration and library [default: your MiniZinc solver folder]
    #[arg(long, value_name = "FOLDER", exclusive = true)]
    install: Option<Option<PathBuf>>,
}

/// The line that FlatZinc puts after each solution.
const SOLUTION_SEPARATOR: &str = "----------";

pub fn run(args: &Args) -> Outcome {
    match &args.file {
        Some(path) => solve(args, path),
        None => install(args.install.clone().flatten()),
    }
}

fn solve(args: &Args, path: &Path) -> Outcome {
    let began = Instant::now();
    let log = |what: &str| {
        if args.verbose {
            output::warn(&format!("{:.3} s: {what}", began.elapsed().as_secs_f64()));
        }
    };
    // MiniZinc takes any status but 0 for an error, even after a signal.
    interrupt::listen(Exit::Done)?;
    let mut source = Vec::new();
    input::open(path)?.read_to_end(&mut source).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    log(&format!("read {} bytes", source.len()));

    let _busy = Busy::new(Exit::Done);
    let print = |text: &str| {
        output::print(text.as_bytes());
        if text.contains(SOLUTION_SEPARATOR) {
            log("a solution");
        }
    };
    cpz_flatzinc::run(&String::from_utf8_lossy(&source), &options(args, began), print)
        .map_err(|error| format!("{}:{}: {}", input::name_of(path), error.line, error.message))?;
    log("done");
    Ok(Exit::Done)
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
        .with_statistics(args.statistics)
        // A seed may come signed or unsigned; its low 64 bits are kept.
        .with_seed(args.random_seed as u64)
        .with_limits(limits.with_memory(args.memory_limit.saturating_mul(1 << 20)))
}

fn install(folder: Option<PathBuf>) -> Outcome {
    let folder =
        folder.or_else(user_solver_folder).ok_or("cannot find your home folder; name a folder after --install")?;
    let program = std::env::current_exe().map_err(|error| format!("cannot find this program's own path: {error}"))?;
    let program = program.to_str().ok_or("this program's path is not UTF-8")?;
    for (name, text) in cpz_flatzinc::solver_files(program) {
        let path = folder.join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&folder))
            .map_err(|error| format!("cannot create {}: {error}", folder.display()))?;
        output::save(path, text)?;
    }
    output::warn(&format!("installed in {}", folder.display()));
    Ok(Exit::Done)
}

/// Where MiniZinc looks for a user's solvers.
fn user_solver_folder() -> Option<PathBuf> {
    if cfg!(windows) {
        Some(Path::new(&std::env::var_os("APPDATA")?).join("MiniZinc/solvers"))
    } else {
        Some(std::env::home_dir()?.join(".minizinc/solvers"))
    }
}
