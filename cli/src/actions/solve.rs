//! `solve`, `--all`, `--common` and `--candidates`.

use crate::args::Solve;
use crate::batch::Batch;
use crate::exit::Outcome;
use crate::input::Record;
use crate::job::Job;
use crate::puzzles::{Position, Puzzle, Symbol};
use crate::report::{Done, JobError, Report, write_lines};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run<'a>(setup: &'a Setup, args: &Solve, records: impl Iterator<Item = Record<'a>> + Send) -> Outcome {
    let batch = Batch::new(setup, setup.threads());
    let records = setup.shard().take(records);
    if args.all {
        batch.each_record(records, all_answers)
    } else if args.common {
        batch.each_record(records, common_cells)
    } else if args.candidates {
        batch.each_record(records, candidates)
    } else {
        batch.each_record(records, one_answer)
    }
}

pub fn one_answer(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Answer, JobError> {
    Ok(Answer::new(puzzle, &job.solve(puzzle)?))
}

fn common_cells(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Answer, JobError> {
    let common = job.ask(puzzle, |session, _| session.common()?.ok_or(JobError::NoAnswer))?;
    Ok(Answer::new(puzzle, &common))
}

fn candidates(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Candidates, JobError> {
    let cells = job.ask(puzzle, |session, _| session.candidates()?.ok_or(JobError::NoAnswer))?;
    let words = cells.map(|symbols| symbols.iter().map(Symbol::to_string).collect());
    Ok(Candidates { candidates: words.values().chunks(cells.size().width).map(Vec::from).collect() })
}

fn all_answers(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Done, JobError> {
    job.ask(puzzle, |session, printer| {
        let mut answers = session.answers();
        let mut has_answer = false;
        printer.begin_list("solutions");
        while let Some(answer) = answers.next_answer()? {
            printer.push(&Rows(answer.lines()));
            has_answer = true;
        }
        if has_answer { Ok(Done) } else { Err(JobError::NoAnswer) }
    })
}

#[derive(Serialize)]
pub struct Answer {
    solution: Rows,
}

impl Answer {
    fn new(puzzle: &dyn Puzzle, grid: &Position) -> Answer {
        Answer { solution: Rows(grid.lines_among(&puzzle.symbols())) }
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.solution.fmt(f)
    }
}

impl Report for Answer {}

/// For each row and each of its cells, the symbols.
#[derive(Serialize)]
struct Candidates {
    candidates: Vec<Vec<Vec<String>>>,
}

impl Display for Candidates {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let cells = self.candidates.iter().flatten();
        let is_spelled_short = cells.clone().flatten().all(|symbol| symbol.chars().count() == 1);
        let spell = |cell: &Vec<String>| cell.join(if is_spelled_short { "" } else { "," });
        let width = cells.map(|cell| spell(cell).chars().count()).max().unwrap_or(0);
        self.candidates.iter().try_for_each(|row| {
            let padded: String = row.iter().map(|cell| format!("{:width$} ", spell(cell))).collect();
            writeln!(f, "{}", padded.trim_end())
        })
    }
}

impl Report for Candidates {}

/// A grid, as the text of each row.
#[derive(Serialize)]
struct Rows(Vec<String>);

impl Display for Rows {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_lines(f, &self.0)
    }
}

impl Report for Rows {}
