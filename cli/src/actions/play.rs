//! The CodinGame protocol: one puzzle, and never a wait for a line that is not due.

use super::solve::{self, Answer};
use crate::args::{Protocol, Solve};
use crate::exit::{Exit, Outcome};
use crate::input::{Record, Records, Source, located};
use crate::interrupt::Busy;
use crate::job::Job;
use crate::puzzles::Puzzle;
use crate::report::{JobError, Report};
use crate::sequencer::Sequencer;
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};
use std::time::Instant;

/// The name of the format that a referee sends.
const CONTEST_FORMAT: &str = "codingame";

/// A plain `solve`. It is played as a contest if the options or the first record say so, and is a batch otherwise.
pub fn run(setup: &Setup, args: &Solve) -> Outcome {
    let mut records = Records::new(setup, &args.inputs.names);
    let first = records.next();
    if setup.options.protocol == Some(Protocol::Codingame) && args.inputs.names.len() > 1 {
        return Err("--protocol codingame reads one input; several need --protocol grid or json".into());
    }
    match first {
        Some(first) if is_contest(setup, args, &first) => Ok(contest(setup, first, records.into_source())),
        first => solve::run(setup, args, first.into_iter().chain(records)),
    }
}

fn is_contest(setup: &Setup, args: &Solve, first: &Record) -> bool {
    if let Some(protocol) = setup.options.protocol {
        return protocol == Protocol::Codingame;
    }
    let inputs = &args.inputs.names;
    match first {
        Record::Read { record, .. } => {
            inputs.len() <= 1 && record.format().is_some_and(|format| format.name == CONTEST_FORMAT)
        }
        // A referee keeps the pipe open, so a fault in what may be its text must not wait for more.
        Record::Unreadable(_) => inputs.is_empty() && setup.kind.format_named(CONTEST_FORMAT).is_some(),
    }
}

fn contest(setup: &Setup, record: Record, source: Option<Source>) -> Exit {
    let sequencer = Sequencer::new(setup.watcher.line.clone());
    let parsed = record.parse();
    let mut job = Job::new(setup, sequencer.slot(0), parsed.origin, parsed.began);
    let result = match parsed.puzzle {
        Ok(mut puzzle) => play(&mut *puzzle, source.expect("a puzzle comes from an open input"), &mut job),
        Err(message) => Err(JobError::BadInput(message)),
    };
    // Only now: while the game waits for the referee, a signal must end it at once.
    let _busy = Busy::new(Exit::Limit);
    job.finish(result);
    sequencer.exit()
}

fn play<'a>(puzzle: &mut dyn Puzzle, mut source: Source<'a>, job: &mut Job<'a>) -> Result<Response, JobError> {
    if puzzle.game().is_some() {
        play_moves(puzzle, &mut source, job)?;
        return Ok(Response::GameOver);
    }
    let answer = solve::one_answer(puzzle, job)?;
    if source.reader.has_more_waiting() {
        job.printer.warn("only this first puzzle was read; a file of many puzzles needs --protocol grid or json");
    }
    Ok(Response::Answer(answer))
}

/// Prints a move for each board, and all that are left once the input ends.
fn play_moves<'a>(puzzle: &mut dyn Puzzle, source: &mut Source<'a>, job: &mut Job<'a>) -> Result<(), JobError> {
    let mut plan = job.solve(puzzle)?;
    job.printer.begin_list("moves");
    while let Some(game) = puzzle.game() {
        let Some(line) = game.play(&plan) else { break };
        job.printer.push(&Response::Move(line));
        if game.is_over() {
            continue;
        }
        source.reader.skip_remarks();
        if source.reader.is_at_end() {
            continue;
        }

        source.reader.begin_puzzle();
        job.printer.origin.location = Some(source.location());
        game.read_turn(&mut source.reader).map_err(|error| JobError::BadInput(located(source.name, error)))?;
        let plan_holds = puzzle.check(&plan).is_some_and(|faults| faults.is_empty());
        if !plan_holds {
            job.began = Instant::now();
            plan = job.solve(puzzle)?;
        }
    }
    Ok(())
}

/// What the referee is told.
#[derive(Serialize)]
enum Response {
    Answer(Answer),
    Move(String),
    GameOver,
}

impl Display for Response {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Response::Answer(answer) => answer.fmt(f),
            Response::Move(line) => writeln!(f, "{line}"),
            Response::GameOver => Ok(()),
        }
    }
}

impl Report for Response {
    fn is_paragraph(&self) -> bool {
        false
    }
}
