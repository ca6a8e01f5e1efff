//! The actions and options that every puzzle has. The doc comments of the arguments are their `--help`.

use crate::engine::{Restarts, Strategy, ValueOrder};
use crate::lab::Measure;
use crate::puzzles::{Grade, Size};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand, ValueEnum, value_parser};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(subcommand)]
    pub action: Option<Action>,
    // `solve` is the default, so its arguments may also come with no action.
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
    /// Say how hard the puzzle is for a person: a grade and a rating
    Grade(Inputs),
    /// Name each clue without which the answer is still the only one
    Spare(Inputs),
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
    /// Print what each cell holds in some answer
    #[arg(long, conflicts_with_all = ["all", "common"])]
    pub candidates: bool,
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
    /// Draw the board after each step, with the step's cells and clues marked
    #[arg(long)]
    pub boards: bool,
}

#[derive(Args)]
pub struct Generate {
    /// WxH, or N for a square
    #[arg(long, value_parser = parse_size)]
    pub size: Option<Size>,
    /// The weakest reasoning that solves the puzzle [default: easy, or with --rating any but extreme]
    #[arg(long, value_parser = one_of(Grade::NAMED))]
    pub difficulty: Option<Grade>,
    /// The range of the rating that `grade` is to give; either end may be left out
    #[arg(long, value_name = "LOW..HIGH", value_parser = parse_range)]
    pub rating: Option<RangeInclusive<f64>>,
    /// How many to make
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: u64,
    /// Keep the clue of every row and column, spare or not
    #[arg(long)]
    pub keep_lines: bool,
    /// Leave clues only in places that a half turn of the board keeps the same
    #[arg(long)]
    pub symmetric: bool,
    /// Put clues in just the dark cells of this picture: a PNG, a PBM, or rows of `#` and `.`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["symmetric", "spare"])]
    pub pattern: Option<PathBuf>,
    /// Leave so many clues that are not needed [default: none, but an easy Sudoku gets its usual givens]
    #[arg(long, value_name = "N")]
    pub spare: Option<usize>,
    /// Make the puzzle of this picture, scaled to --size, with a few cells changed if it would have several answers
    #[arg(long, value_name = "FILE", conflicts_with_all = ["difficulty", "rating", "count", "symmetric", "pattern", "spare", "keep_lines"])]
    pub picture: Option<PathBuf>,
    /// Change no cell of the picture, and say whether it is the only answer
    #[arg(long, requires = "picture")]
    pub exact: bool,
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
    /// Fill this grid in, which has `?` for open cells
    #[arg(long, value_name = "FILE", conflicts_with_all = ["solved", "booklet"])]
    pub position: Option<PathBuf>,
    /// Draw the board after this step of `explain`, with the step's cells and clues marked
    #[arg(long, value_name = "N", conflicts_with_all = ["solved", "booklet"], value_parser = value_parser!(u32).range(1..))]
    pub step: Option<u32>,
    /// Number the rows and the columns
    #[arg(long)]
    pub labels: bool,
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
#[command(after_help = BENCH_HELP)]
pub struct Bench {
    #[command(flatten)]
    pub inputs: Inputs,
    #[command(flatten)]
    pub race: RaceArgs,
}

pub const BENCH_HELP: &str = "--heuristic, --values and --restarts take lists, such as --heuristic activity,dom-wdeg.\n\
    The defaults here are every heuristic, one thread, and, with no --conflict-limit, a time limit of 1 s a run.";

#[derive(Args)]
pub struct RaceArgs {
    /// Runs of each input, with seeds from --seed on
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = value_parser!(u16).range(1..))]
    pub seeds: u16,
    /// With clause learning, without, or both: on,off
    #[arg(long, value_delimiter = ',', value_parser = one_of(&[("on", true), ("off", false)]))]
    pub learning: Vec<bool>,
    #[command(flatten)]
    pub view: View,
}

#[derive(Args)]
#[command(next_help_heading = "Results")]
pub struct View {
    /// What to compare runs by [default: conflicts if they are limited, else seconds]
    #[arg(long, value_parser = one_of(Measure::NAMED))]
    pub measure: Option<Measure>,
    /// The row that the ratios are to [default: the first, in the order of `cpz list`]
    #[arg(long, value_name = "ROW")]
    pub baseline: Option<String>,
    /// Write every run to this file as JSON Lines, for `cpz report`
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write every run to this file as CSV
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Draw a cactus plot to this file as SVG
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
    /// Draw a scatter plot of the baseline and a rival to this file as SVG
    #[arg(long, value_name = "FILE")]
    pub scatter: Option<PathBuf>,
    /// The rival in the scatter plot [default: the best row but the baseline]
    #[arg(long, value_name = "ROW", requires = "scatter")]
    pub rival: Option<String>,
}

#[derive(Args, Default)]
pub struct Options {
    /// How to talk [default: codingame for a plain solve of CodinGame text, else grid]
    #[arg(long, global = true)]
    pub protocol: Option<Protocol>,
    /// The format of the input [default: told by its look]
    #[arg(long, global = true, value_name = "FORMAT")]
    pub from: Option<String>,
    #[command(flatten)]
    pub search: Search,
    /// Give up on a puzzle after this long
    #[arg(long, global = true, help_heading = "Search", value_name = "SECONDS", value_parser = parse_seconds)]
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
    #[arg(long, global = true, help_heading = "Search", value_name = "K/N", value_parser = parse_shard)]
    pub shard: Option<Shard>,
    #[command(flatten)]
    pub watch: Watch,
    #[command(flatten)]
    pub force: Force,
}

#[derive(Args, Default)]
pub struct Force {
    /// Let an output replace saved runs, or a file of another kind; never an input
    #[arg(id = "force", long, global = true, help_heading = "Files")]
    pub is_given: bool,
}

// How to search, for puzzles and FlatZinc alike.
#[derive(Args, Default)]
pub struct Search {
    /// What to branch on
    #[arg(long, global = true, help_heading = "Search", value_name = "NAME", value_delimiter = ',')]
    pub heuristic: Vec<String>,
    /// Which value to try first
    #[arg(long, global = true, help_heading = "Search", value_name = "ORDER", value_delimiter = ',')]
    #[arg(value_parser = one_of(ValueOrder::NAMED))]
    pub values: Vec<ValueOrder>,
    /// When to restart
    #[arg(long, global = true, help_heading = "Search", value_name = "POLICY", value_delimiter = ',')]
    #[arg(value_parser = one_of(Restarts::NAMED))]
    pub restarts: Vec<Restarts>,
    /// Backtrack without learning clauses
    #[arg(long, global = true, help_heading = "Search")]
    pub no_learning: bool,
    /// The ways to optimise that take turns [default: all, unless annotations or --heuristic are to be followed]
    #[arg(long, global = true, help_heading = "Search", value_name = "NAMES", value_delimiter = ',')]
    #[arg(value_parser = one_of(Strategy::NAMED))]
    pub strategies: Vec<Strategy>,
    /// Give up on a search after this many conflicts, which is at the same point on every machine
    #[arg(long, global = true, help_heading = "Search", value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub conflict_limit: Option<u64>,
}

#[derive(Args, Clone, Default, PartialEq)]
pub struct Watch {
    /// Write each decision, conflict, learnt clause, restart and solution to this file as JSON Lines
    #[arg(long, global = true, help_heading = "Watching a search", value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Draw the first search to this file as SVG
    #[arg(long, global = true, help_heading = "Watching a search", value_name = "FILE")]
    pub search_plot: Option<PathBuf>,
    /// Report the runs, inferences and conflicts of each kind of constraint
    #[arg(long, global = true, help_heading = "Watching a search")]
    pub profile: bool,
}

impl Watch {
    pub fn is_wanted(&self) -> bool {
        *self != Watch::default()
    }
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

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TableProtocol {
    /// Plain text
    Grid,
    /// JSON Lines
    Json,
}

/// One of several equal shares.
#[derive(Clone, Copy)]
pub struct Shard {
    /// From 0.
    pub index: usize,
    /// How many shards there are.
    pub of: usize,
}

impl Shard {
    pub const WHOLE: Shard = Shard { index: 0, of: 1 };

    /// This shard's items, when they are dealt out in turn.
    pub fn take<I: Iterator>(self, items: I) -> impl Iterator<Item = I::Item> {
        items.skip(self.index).step_by(self.of)
    }
}

pub fn parse_shard(text: &str) -> Result<Shard, &'static str> {
    const EXPECTED: &str = "expected K/N with K from 1 to N, such as 2/8";
    let (number, of) = text.split_once('/').ok_or(EXPECTED)?;
    let number: usize = number.parse().map_err(|_| EXPECTED)?;
    let of: usize = of.parse().map_err(|_| EXPECTED)?;
    if !(1..=of).contains(&number) {
        return Err(EXPECTED);
    }
    Ok(Shard { index: number - 1, of })
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    const EXPECTED: &str = "expected seconds, such as 2.5";
    let seconds: f64 = text.parse().map_err(|_| EXPECTED)?;
    Duration::try_from_secs_f64(seconds).map_err(|_| EXPECTED)
}

fn parse_range(text: &str) -> Result<RangeInclusive<f64>, &'static str> {
    let end = |text: &str, default| if text.is_empty() { Some(default) } else { text.parse().ok() };
    let range = text.split_once("..").and_then(|(low, high)| Some(end(low, 0.0)?..=end(high, f64::INFINITY)?));
    range.filter(|range| !range.is_empty()).ok_or("expected two numbers, the lower first, such as 20..35.5")
}

fn parse_size(text: &str) -> Result<Size, String> {
    text.parse().map_err(|what| format!("expected {what}"))
}

/// Parses the names of a table into their values.
pub fn one_of<T: Copy + Send + Sync>(table: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    let look_up = move |given: String| {
        let entry = table.iter().find(|&&(name, _)| name == given);
        entry.map(|&(_, value)| value).ok_or("no such name")
    };
    PossibleValuesParser::new(table.iter().map(|&(name, _)| name)).try_map(look_up)
}
