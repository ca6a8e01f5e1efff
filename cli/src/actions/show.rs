//! `show`: boards for the terminal, or on sheets of SVG.

use super::sheets::Series;
use crate::args::{Medium, Show};
use crate::batch::Batch;
use crate::exit::{Exit, Outcome};
use crate::grids::each_puzzle_from;
use crate::input::Records;
use crate::interrupt::Busy;
use crate::job::Job;
use crate::puzzles::{Explainer, Grid, Picture, Position, Puzzle, svg_sheet};
use crate::report::{Done, JobError, Report};
use crate::setup::Setup;
use crate::{files, output};
use anstream::{AutoStream, ColorChoice};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};
use std::sync::{Mutex, PoisonError};

pub fn run(setup: &Setup, args: &Show) -> Outcome {
    if let Some(prefix) = &args.booklet {
        save_booklet(setup, args, prefix)
    } else if args.to == Medium::Svg && !setup.is_json() {
        print_one_sheet(setup, args)
    } else {
        print_each_board(setup, args)
    }
}

/// The picture as text, coloured if that is wanted.
pub fn in_terminal(setup: &Setup, picture: &Picture) -> String {
    let is_coloured = !setup.is_json() && AutoStream::choice(&std::io::stdout()) != ColorChoice::Never;
    if is_coloured { picture.terminal() } else { anstream::adapter::strip_str(&picture.terminal()).to_string() }
}

fn print_each_board(setup: &Setup, args: &Show) -> Outcome {
    each_puzzle_from(setup, &args.inputs, args.position.as_deref(), |puzzle, position, job| {
        let picture = board(args, puzzle, position, job)?;
        let picture = match args.to {
            Medium::Svg => svg_sheet(&[(job.title().unwrap_or_default(), picture)], 1),
            Medium::Terminal => in_terminal(setup, &picture),
        };
        Ok(Drawing { picture })
    })
}

fn print_one_sheet(setup: &Setup, args: &Show) -> Outcome {
    let boards = Boards::default();
    let exit = each_puzzle_from(setup, &args.inputs, args.position.as_deref(), |puzzle, position, job| {
        let picture = board(args, puzzle, position, job)?;
        boards.add(job, picture);
        Ok(Done)
    })?;
    let boards = boards.into_titled();
    if !boards.is_empty() {
        output::print(svg_sheet(&boards, args.columns.into()).as_bytes());
    }
    Ok(exit)
}

/// Writes nothing unless every puzzle can be read and has an answer.
fn save_booklet(setup: &Setup, args: &Show, prefix: &str) -> Outcome {
    // The input is read first, as its length decides which files to claim.
    let records: Vec<_> = setup.shard().take(Records::new(setup, &args.inputs.names)).collect();
    let length = records.len().div_ceil(args.per_sheet.into());
    let [puzzle_series, answer_series] = [prefix.into(), format!("{prefix}-answers")]
        .map(|prefix| Series::new(prefix, length, setup.options.force.is_given));
    files::claim(&args.inputs.names, puzzle_series.files.iter().chain(&answer_series.files))?;

    let puzzles = Boards::default();
    let answers = Boards::default();
    let exit = Batch::new(setup, setup.threads()).each_record(records.into_iter(), |puzzle, job| {
        puzzles.add(job, plain_board(args, puzzle, &Grid::filled(puzzle.size(), None)));
        let answer = plain_board(args, puzzle, &job.solve(puzzle)?);
        answers.add(job, answer);
        Ok(Done)
    })?;
    if exit != Exit::Done {
        output::warn("no sheet was written");
        return Ok(exit);
    }
    // The guard lets a signal wait for the last sheet.
    let _busy = Busy::new(Exit::Limit);
    puzzle_series.save(&sheets(args, puzzles))?;
    answer_series.save(&sheets(args, answers))?;
    Ok(exit)
}

fn sheets(args: &Show, boards: Boards) -> Vec<String> {
    let boards = boards.into_titled();
    boards.chunks(args.per_sheet.into()).map(|sheet| svg_sheet(sheet, args.columns.into())).collect()
}

/// The picture that the options ask for.
fn board(args: &Show, puzzle: &dyn Puzzle, position: &Position, job: &mut Job) -> Result<Picture, JobError> {
    match args.step {
        Some(number) => board_after_step(puzzle, position, number, job),
        None if args.solved => Ok(plain_board(args, puzzle, &job.solve(puzzle)?)),
        None => Ok(plain_board(args, puzzle, position)),
    }
}

fn plain_board(args: &Show, puzzle: &dyn Puzzle, position: &Position) -> Picture {
    let mut picture = puzzle.picture(position);
    if args.labels {
        picture.indices();
    }
    picture
}

fn board_after_step(puzzle: &dyn Puzzle, start: &Position, wanted: u32, job: &Job) -> Result<Picture, JobError> {
    let mut explainer = match Explainer::new(puzzle, start, job.limits())? {
        Ok(explainer) => explainer,
        Err(clash) if clash.cells.is_empty() => return Err(JobError::NoAnswer),
        Err(clash) => return Err(JobError::Refused(format!("the position has a mistake. {}", clash.text))),
    };
    let mut taken = 0;
    while let Some(step) = explainer.next_step()? {
        taken += 1;
        if taken == wanted {
            return Ok(step.picture(puzzle, explainer.shown()));
        }
    }
    Err(JobError::Refused(format!("there is no step {wanted}: the last is {taken}")))
}

#[derive(Serialize)]
struct Drawing {
    picture: String,
}

impl Display for Drawing {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.picture.trim_end())
    }
}

impl Report for Drawing {}

/// The boards that the threads gather for sheets.
#[derive(Default)]
struct Boards {
    by_job_number: Mutex<BTreeMap<usize, Board>>,
}

struct Board {
    title: Option<String>,
    picture: Picture,
}

impl Boards {
    fn add(&self, job: &Job, picture: Picture) {
        let board = Board { title: job.title(), picture };
        self.by_job_number.lock().unwrap_or_else(PoisonError::into_inner).insert(job.number(), board);
    }

    /// In the order of the input. A board with no title gets its number, unless it is the first and only one.
    fn into_titled(self) -> Vec<(String, Picture)> {
        let boards = self.by_job_number.into_inner().unwrap_or_else(PoisonError::into_inner);
        let is_alone = boards.len() == 1 && boards.contains_key(&0);
        let mut titled = Vec::new();
        for (number, board) in boards {
            let title = match board.title {
                Some(title) => title,
                None if is_alone => String::new(),
                None => format!("No. {}", number + 1),
            };
            titled.push((title, board.picture));
        }
        titled
    }
}
