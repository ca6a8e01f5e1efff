//! The top of the command line: builds it from the registry, and hands over to what was asked for.

use crate::args::PuzzleArgs;
use crate::choice::ANNOTATIONS;
use crate::engine::{Restarts, Strategy, ValueOrder};
use crate::exit::{Exit, Outcome};
use crate::puzzles::front_end::legend;
use crate::puzzles::{Kind, Registry};
use crate::setup::Setup;
use crate::watcher::Watcher;
use crate::{actions, bench, booklet, fzn, output};
use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, Subcommand};
use clap_complete::Shell;
use clap_mangen::Man;
use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, Write};
use textwrap::Options;

const SCREEN_WIDTH: usize = 100;
const LABEL_WIDTH: usize = 35;

const EXAMPLES: &str = "\
Examples:
  cpz magnets < turn0.txt                       play a contest game, move by move
  cpz battleship count --limit 2 puzzle.txt     is the answer unique?
  cpz sudoku --protocol json < batch.jsonl      solve a batch on all cores
  cpz 'https://puzz.link/p?tents/...'           solve a URL, which names its puzzle
  cpz tents explain --steps 1 puzzle.txt        ask for a hint
  cpz magnets generate --size 8 --difficulty medium | cpz magnets show
  cpz battleship bench boards.jsonl --plot cactus.svg
  cpz fzn --install && minizinc --solver cpz model.mzn

Exit status: 0 done, 1 no answer, 2 bad input or usage, 3 stopped by a limit.";

// The commands that are not puzzles.
#[derive(Subcommand)]
enum Tool {
    /// Print puzzles of any kinds as one PDF, with their rules and answers
    Booklet(booklet::Args),
    /// Run a FlatZinc file, or install cpz as a MiniZinc solver
    Fzn(Box<fzn::Args>),
    /// Make the tables and plots of a bench again, from the runs that it saved
    Report(bench::saved::Args),
    /// Name the puzzles, their formats, and the heuristics
    List,
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: Shell,
    },
    /// Print the manual page, in roff
    Man,
}

/// Parses the arguments of this process, and does what they ask.
pub fn dispatch(registry: &Registry) -> Outcome {
    let words = with_puzzle_named(registry, std::env::args_os().collect())?;
    let is_mentioned = |kind: &Kind| words.iter().any(|word| word == kind.name);
    let matches = command(registry, is_mentioned).get_matches_from(&words);
    if let Some((name, matches)) = matches.subcommand()
        && let Some(kind) = registry.get(name)
    {
        return run_puzzle(registry, kind, matches);
    }
    match Tool::from_arg_matches(&matches).map_err(|error| error.to_string())? {
        Tool::Booklet(args) => return booklet::run(registry, &args),
        Tool::Fzn(args) => return fzn::run(registry, &args),
        Tool::Report(args) => return bench::saved::run(&args),
        Tool::List => output::print(list(registry).as_bytes()),
        Tool::Completions { shell } => output::print(&completions(registry, shell)),
        Tool::Man => output::print(&manual(registry).map_err(|error| error.to_string())?),
    }
    Ok(Exit::Done)
}

/// Puts in the puzzle's name, if the arguments begin with no command and have a URL that tells it.
fn with_puzzle_named(registry: &Registry, mut words: Vec<OsString>) -> Result<Vec<OsString>, String> {
    let first = words.get(1).and_then(|word| word.to_str()).unwrap_or_default();
    if registry.get(first).is_some() || Tool::has_subcommand(first) {
        return Ok(words);
    }
    match words.iter().skip(1).find_map(|word| registry.of_url(word.to_str()?)) {
        Some(Ok(kind)) => words.insert(1, kind.name.into()),
        Some(Err(name)) => {
            return Err(format!(
                "this URL is of a `{}` puzzle, which is not among those of `cpz list`",
                name.escape_debug()
            ));
        }
        None => {}
    }
    Ok(words)
}

fn run_puzzle(registry: &Registry, kind: &Kind, matches: &ArgMatches) -> Outcome {
    let args = PuzzleArgs::from_arg_matches(matches).map_err(|error| error.to_string())?;
    let mut generator_options = Vec::new();
    if let Some(generate) = matches.subcommand_matches("generate") {
        for &(name, _help) in &kind.options {
            if let Some(value) = generate.get_one::<String>(name) {
                generator_options.push((name, value.clone()));
            }
        }
    }
    let setup = Setup { registry, kind, options: args.options, generator_options, watcher: Watcher::idle() };
    actions::perform(setup, args.action, args.solve)
}

/// The whole command, but with arguments only for the puzzles that are wanted: they take time to build.
fn command(registry: &Registry, is_wanted: impl Fn(&Kind) -> bool) -> Command {
    let puzzles = registry.kinds().iter().map(|kind| {
        let command = if is_wanted(kind) { puzzle_command(registry, kind) } else { Command::new(kind.name) };
        command.about(kind.about)
    });
    let heuristics = [ANNOTATIONS].into_iter().chain(registry.heuristics().iter().map(|&(name, _)| name));
    let heuristics = PossibleValuesParser::new(heuristics);
    Tool::augment_subcommands(Command::new("cpz").subcommands(puzzles))
        .mut_subcommand("fzn", |fzn| fzn.mut_arg("heuristic", |arg| arg.value_parser(heuristics)))
        .version(env!("CARGO_PKG_VERSION"))
        .about("A small constraint engine, with puzzles on top")
        .after_help(EXAMPLES)
        .subcommand_value_name("PUZZLE")
        .subcommand_required(true)
        .arg_required_else_help(true)
}

/// The shared actions and options, with this kind's formats and generator options, and the registry's heuristics.
fn puzzle_command(registry: &Registry, kind: &Kind) -> Command {
    let formats = |arg: Arg| arg.value_parser(PossibleValuesParser::new(kind.formats.iter().map(|format| format.name)));
    let heuristics = PossibleValuesParser::new(registry.heuristics().iter().map(|&(name, _)| name));
    let generator_options = kind.options.iter().map(|&(name, help)| Arg::new(name).long(name).help(help));
    let name = kind.name;
    PuzzleArgs::augment_args(Command::new(name))
        .subcommand_value_name("ACTION")
        .subcommand_help_heading("Actions")
        .override_usage(format!("cpz {name} [ACTION] [INPUT]... [OPTIONS]"))
        .after_help(format!(
            "{}\nExamples:\n  cpz {name} generate > puzzle.txt\n  cpz {name} show --solved puzzle.txt",
            description(kind)
        ))
        .mut_arg("from", formats)
        .mut_arg("heuristic", |arg| arg.value_parser(heuristics))
        .mut_subcommand("convert", |convert| convert.mut_arg("to", formats))
        .mut_subcommand("generate", |generate| generate.mut_arg("to", formats).args(generator_options))
}

fn list(registry: &Registry) -> String {
    let mut by_formats: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for kind in registry.kinds() {
        by_formats.entry(format_names(kind)).or_default().push(kind.name);
    }
    let mut text = String::from("Puzzles, by their formats (`cpz PUZZLE --help` has the rules):\n");
    for (formats, kinds) in by_formats {
        text += &list_line(&formats, &kinds.join(", "));
    }
    text += "Search (the default first):\n";
    text += &list_line("heuristics", &names(registry.heuristics()));
    text += &list_line("values", &names(ValueOrder::NAMED));
    text += &list_line("restarts", &names(Restarts::NAMED));
    text += &list_line("strategies", &names(Strategy::NAMED));
    text
}

fn list_line(label: &str, text: &str) -> String {
    if label.len() > LABEL_WIDTH {
        return format!("  {label}\n{}", list_line("", text));
    }
    let (first, later) = (format!("  {label:<LABEL_WIDTH$}  "), " ".repeat(LABEL_WIDTH + 4));
    textwrap::fill(text, Options::new(SCREEN_WIDTH).initial_indent(&first).subsequent_indent(&later)) + "\n"
}

fn format_names(kind: &Kind) -> String {
    let mut names: Vec<&str> = kind.formats.iter().map(|format| format.name).collect();
    names.sort_unstable();
    names.join(" ")
}

/// The rules of a kind, its formats, and how its clues and its answer are written.
fn description(kind: &Kind) -> String {
    let mut text = format!("{}\n\nFormats: {}\n", textwrap::fill(&kind.rules, SCREEN_WIDTH), format_names(kind));
    if kind.can_generate() {
        text += &format!("Usual size: {}\n", kind.size);
    }
    let Some(example) = kind.examples.first().and_then(|text| kind.parse(text).ok()) else { return text };
    text += &format!("Answer: {}\n", legend(&*example));
    if let Some(Ok(grid)) = kind.format_named("grid").map(|grid| grid.write(&*example)) {
        text += &format!("\nA puzzle as a `grid`:\n{}", textwrap::indent(&grid, "  "));
    }
    text
}

fn names<T>(table: &[(&str, T)]) -> String {
    let names: Vec<&str> = table.iter().map(|&(name, _)| name).collect();
    names.join(", ")
}

fn completions(registry: &Registry, shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(registry, |_| true), "cpz", &mut script);
    script
}

/// One page: the program, the options that the puzzles share, then those of each action and tool.
fn manual(registry: &Registry) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    Man::new(command(registry, |_| false)).render(&mut page)?;

    let puzzle = PuzzleArgs::augment_args(Command::new("PUZZLE")).about("The actions and options of every puzzle");
    write_manual_section(&mut page, "PUZZLE", &puzzle)?;
    for action in puzzle.get_subcommands() {
        write_manual_section(&mut page, &format!("PUZZLE {}", action.get_name()), action)?;
    }
    for tool in Tool::augment_subcommands(Command::new("cpz")).get_subcommands() {
        write_manual_section(&mut page, tool.get_name(), tool)?;
        for action in tool.get_subcommands() {
            write_manual_section(&mut page, &format!("{} {}", tool.get_name(), action.get_name()), action)?;
        }
    }
    Ok(page)
}

fn write_manual_section(page: &mut Vec<u8>, name: &str, command: &Command) -> io::Result<()> {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut options = Vec::new();
    Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
    // The headings of the options become subheadings of this section.
    let options = String::from_utf8_lossy(&options).replace(".SH ", ".SS ");
    write!(page, ".SH \"cpz {name}\"\n{about}\n{options}")
}
