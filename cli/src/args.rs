//! The actions and options that every puzzle has.

use crate::engine::{Restarts, ValueOrder};
use crate::puzzles::{Grade, Size};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(subcommand)]
    pub action: Option<Action>,
    #[command(flatten)]
    pub solve: Solve,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Action {
    /// Print an answer (the default)
    Solve(Solve),
    /// Count the different finished grids
    Count(Count),
    /// Name each rule that an answer, or a part-filled grid, breaks
    Check(Check),
    /// Solve in steps that a person can follow, or name the clues that clash
    Explain(Explain),
    /// Make new puzzles that have one answer
    Generate(Generate),
    /// Draw the board, for the terminal or as SVG
    Show(Show),
    /// Write the same puzzle in another format
    Convert(Convert),
    /// Compare search heuristics side by side
    Bench(Bench),
}

#[derive(Args, Default, PartialEq)]
pub struct Inputs {
    /// Files, `-`, game IDs or URLs [default: standard input]
    #[arg(value_name = "INPUT")]
    pub names: Vec<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
pub struct Solve {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Print every answer
    #[arg(long)]
    pub all: bool,
    /// Print the cells that all answers share, and `?` elsewhere
    #[arg(long, conflicts_with = "all")]
    pub common: bool,
}

#[derive(Args)]
pub struct Count {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop at this many; 2 tells whether the answer is unique
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub limit: Option<u64>,
    /// With --shard, take a share of each puzzle's search instead of a share of the puzzles
    #[arg(long)]
    pub split: bool,
}

#[derive(Args)]
pub struct Check {
    /// A file, `-`, a game ID or a URL
    pub puzzle_file: PathBuf,
    /// A grid for each puzzle, with `?` for open cells
    pub answer_file: PathBuf,
}

#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop after this many steps; 1 is a hint
    #[arg(long, value_name = "N")]
    pub steps: Option<usize>,
    /// Start from this grid, which has `?` for open cells
    #[arg(long, value_name = "FILE")]
    pub position: Option<PathBuf>,
}

#[derive(Args)]
pub struct Generate {
    /// WxH, or N for a square
    #[arg(long, value_parser = |text: &str| text.parse::<Size>().map_err(|what| format!("expected {what}")))]
    pub size: Option<Size>,
    /// The weakest reasoning that solves the puzzle
    #[arg(long, default_value = "easy", value_parser = named(Grade::NAMED))]
    pub difficulty: Grade,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// Keep the clue of every row and column, spare or not
    #[arg(long)]
    pub keep_lines: bool,
    /// The format to write [default: the first that can hold the puzzle]
    #[arg(long, value_name = "FORMAT")]
    pub to: Option<String>,
}

#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Fill the answer in
    #[arg(long)]
    pub solved: bool,
    /// What to draw for
    #[arg(long, default_value = "terminal")]
    pub to: Medium,
    /// Boards side by side on an SVG sheet
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u16).range(1..))]
    pub columns: u16,
    /// Write a booklet of SVG sheets: PREFIX-1.svg, ... and PREFIX-answers-1.svg, ...
    #[arg(long, value_name = "PREFIX", conflicts_with_all = ["solved", "to"])]
    pub booklet: Option<String>,
    /// Boards on each sheet of a booklet
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u16).range(1..))]
    pub per_sheet: u16,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Medium {
    Terminal,
    Svg,
}

#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    pub inputs: Inputs,
    /// The format to write
    #[arg(long, value_name = "FORMAT")]
    pub to: String,
}

#[derive(Args)]
#[command(after_help = "--heuristic, --values and --restarts take lists, such as --heuristic activity,dom-wdeg.\n\
    The defaults here are every heuristic, one thread, and a time limit of 1 s a run.")]
pub struct Bench {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Runs of each puzzle, with seeds from --seed on
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    pub seeds: u16,
    /// Write every run to this file as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw a cactus plot to this file as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

#[derive(Args)]
pub struct Options {
    /// How to talk [default: codingame for a plain solve of CodinGame text, else grid]
    #[arg(long, global = true)]
    pub protocol: Option<Protocol>,
    /// The format of the input [default: told by its look]
    #[arg(long, global = true, value_name = "FORMAT")]
    pub from: Option<String>,
    /// What to branch on
    #[arg(long, global = true, help_heading = "Search", value_name = "NAME", value_delimiter = ',')]
    pub heuristic: Vec<String>,
    /// Which value to try first
    #[arg(long, global = true, help_heading = "Search", value_name = "ORDER", value_delimiter = ',')]
    #[arg(value_parser = named(ValueOrder::NAMED))]
    pub values: Vec<ValueOrder>,
    /// When to restart
    #[arg(long, global = true, help_heading = "Search", value_name = "POLICY", value_delimiter = ',')]
    #[arg(value_parser = named(Restarts::NAMED))]
    pub restarts: Vec<Restarts>,
    /// Backtrack without learning clauses
    #[arg(long, global = true, help_heading = "Search")]
    pub no_learning: bool,
    /// Give up on a puzzle after this long
    #[arg(long, global = true, help_heading = "Search", value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// The seed of every random choice
    #[arg(long, global = true, help_heading = "Search", value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Report time, decisions, conflicts and propagations
    #[arg(long, global = true, help_heading = "Search")]
    pub stats: bool,
    /// Threads for a batch, or for one count [default: all cores]
    #[arg(long, global = true, help_heading = "Search", value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Take every N-th puzzle, from the K-th (K from 1)
    #[arg(long, global = true, help_heading = "Search", value_name = "K/N", value_parser = shard)]
    pub shard: Option<Shard>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Protocol {
    /// One puzzle, played as in the contest
    Codingame,
    /// Finished grids and plain text
    Grid,
    /// JSON Lines
    Json,
}

/// One of several equal shares.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, of: 1 };

    pub fn take<I: Iterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.skip(self.index).step_by(self.of)
    }
}

fn shard(text: &str) -> Result<Shard, &'static str> {
    match text.split_once('/').map(|(k, n)| (k.parse::<usize>(), n.parse())) {
        Some((Ok(k @ 1..), Ok(of))) if k <= of => Ok(Shard { index: k - 1, of }),
        _ => Err("expected K/N with K from 1 to N, such as 2/8"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected seconds, such as 2.5")
}

fn named<T: Copy + Send + Sync>(table: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let lookup =
        move |name: String| table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or("no such name");
    PossibleValuesParser::new(table.iter().map(|entry| entry.0)).try_map(lookup)
}
