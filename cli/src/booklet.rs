//! `cpz booklet`: one PDF of puzzles of any kinds.

use crate::args::{Force, Inputs, Options, one_of, parse_seconds};
use crate::batch::each_puzzle;
use crate::exit::{Exit, Outcome};
use crate::files::{self, Content, Output};
use crate::job::Job;
use crate::puzzles::{Booklet, Credit, Grade, Grid, Kind, Paper, Picture, Puzzle, Registry};
use crate::report::{Done, JobError};
use crate::setup::Setup;
use crate::watcher::Watcher;
use crate::{interrupt, output};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cpz booklet --output week.pdf magnets monday.txt tuesday.txt sudoku wednesday.txt")]
pub struct Args {
    /// The name of a puzzle, and then its files, IDs or `-`; and so on. A URL needs no name before it
    #[arg(value_name = "PUZZLE|INPUT", required = true)]
    words: Vec<PathBuf>,
    /// The PDF to write, or `-`
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    /// The size of the pages
    #[arg(long, default_value = "a4", value_parser = one_of(Paper::NAMED))]
    paper: Paper,
    /// The title over the first page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A byline under each puzzle's name. Give it once for all the puzzles, or once for each
    #[arg(long, value_name = "TEXT")]
    byline: Vec<String>,
    /// A date there, in any form. Give it once for all the puzzles, or once for each
    #[arg(long, value_name = "TEXT")]
    date: Vec<String>,
    /// Print with black ink only
    #[arg(long)]
    black: bool,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    force: Force,
}

struct Entry {
    grade: Grade,
    puzzle: Picture,
    answer: Picture,
}

/// Writes nothing unless every puzzle can be read and has just one answer.
pub fn run(registry: &Registry, args: &Args) -> Outcome {
    let sources = sources(registry, &args.words)?;
    let is_printed = args.output == Path::new("-");
    let file = (!is_printed).then(|| Output::new("--output", &args.output, Content::Booklet, args.force.is_given));
    files::claim(&args.words, &file)?;
    interrupt::listen(Exit::Limit)?;
    let mut all = Vec::new();
    let mut exit = Exit::Done;
    for (kind, path) in sources {
        let options = Options { time_limit: args.time_limit, ..Options::default() };
        let setup = Setup { registry, kind, options, generator_options: Vec::new(), watcher: Watcher::idle() };
        let entries = Mutex::new(BTreeMap::new());
        exit = exit.max(each_puzzle(&setup, &Inputs { names: vec![path] }, |puzzle, job| {
            let entry = entry(puzzle, job)?;
            entries.lock().unwrap_or_else(PoisonError::into_inner).insert(job.number(), entry);
            Ok(Done)
        })?);
        all.extend(
            entries.into_inner().unwrap_or_else(PoisonError::into_inner).into_values().map(|entry| (kind, entry)),
        );
    }
    if interrupt::is_raised() {
        exit = exit.max(Exit::Limit);
    }
    if exit != Exit::Done {
        output::warn(&format!("{} was not written", args.output.display()));
    } else if let Some(file) = file {
        file.save(pdf(all, args)?)?;
    } else {
        output::print(&pdf(all, args)?);
    }
    Ok(exit)
}

fn pdf(entries: Vec<(&Kind, Entry)>, args: &Args) -> Result<Vec<u8>, String> {
    let count = entries.len();
    let for_each = |option: &str, values: &[String]| match values {
        [] => Ok(vec![String::new(); count]),
        [only] => Ok(vec![only.clone(); count]),
        _ if values.len() == count => Ok(values.to_vec()),
        _ => Err(format!("expected {option} once, or once for each puzzle ({count}), found it {} times", values.len())),
    };
    let credits = for_each("--byline", &args.byline)?.into_iter().zip(for_each("--date", &args.date)?);
    let mut booklet = Booklet::default();
    booklet.title = args.title.clone().unwrap_or_default();
    booklet.is_black = args.black;
    for ((kind, entry), (byline, date)) in entries.into_iter().zip(credits) {
        booklet.add_credited(kind, entry.grade, Credit { byline, date }, entry.puzzle, entry.answer);
    }
    booklet.pdf(args.paper)
}

/// Each input with its kind.
fn sources<'a>(registry: &'a Registry, words: &[PathBuf]) -> Result<Vec<(&'a Kind, PathBuf)>, String> {
    let mut sources = Vec::new();
    let mut named = None;
    for (at, word) in words.iter().enumerate() {
        let text = word.to_str().unwrap_or_default();
        if let Some(kind) = registry.get(text) {
            if words.get(at + 1).is_none_or(|next| next.to_str().is_some_and(|next| registry.get(next).is_some())) {
                return Err(format!("expected an input after `{text}`"));
            }
            named = Some(kind);
        } else {
            let kind = registry.of_url(text).and_then(Result::ok).or(named);
            sources.push((
                kind.ok_or(format!("expected the name of a puzzle before `{}`", word.display()))?,
                word.clone(),
            ));
        }
    }
    Ok(sources)
}

fn entry(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Entry, JobError> {
    let answer = job.ask(puzzle, |session, _| {
        let mut answers = session.answers();
        let first = answers.next_answer()?.ok_or(JobError::NoAnswer)?;
        if answers.skip()? {
            return Err(JobError::Refused("it has several answers (`explain` shows where they differ)".into()));
        }
        Ok(first)
    })?;
    let grade = Grade::within(puzzle, &job.limits())?;
    Ok(Entry { grade, puzzle: puzzle.picture(&Grid::filled(puzzle.size(), None)), answer: puzzle.picture(&answer) })
}
