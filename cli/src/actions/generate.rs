//! `generate`: a numbered series of new puzzles.

use super::convert::PuzzleText;
use crate::args::Generate;
use crate::batch::Batch;
use crate::exit::Outcome;
use crate::input::{self, Origin, located};
use crate::job::Job;
use crate::output;
use crate::puzzles::{Failure, Kind, Pos, Puzzle, Reader, Request};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};
use std::io::BufReader;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How often the progress bar's clock is redrawn.
const TICK: Duration = Duration::from_millis(500);

pub fn run(setup: &Setup, args: &Generate) -> Outcome {
    if let Some(path) = &args.picture {
        return from_picture(setup, path, args.to.as_deref());
    }
    let request = request(setup, args);
    let numbers = setup.shard().take(0..args.count);
    let (length, _) = numbers.size_hint();
    let bar = output::progress(length as u64);
    bar.enable_steady_tick(TICK);

    // What was refused once would be refused again, so the series ends there.
    let first_refused = AtomicU64::new(u64::MAX);
    let numbers = numbers.take_while(|&number| number < first_refused.load(Relaxed));

    Batch::with_progress(setup, setup.threads(), bar.clone()).each_item(numbers, |number, slot| {
        let mut job = Job::new(setup, slot, origin(setup.kind, &request, number), Instant::now());
        let generated = setup.kind.generate(&request, number, &job.limits());
        bar.inc(1);
        if let Err(Failure::Refused(_)) = generated {
            first_refused.fetch_min(number, Relaxed);
            job.printer.slot.make_last();
        }
        let text = match generated {
            Ok(puzzle) => PuzzleText::new(setup.kind, &*puzzle, args.to.as_deref()),
            Err(failure) => Err(failure.into()),
        };
        job.finish(text);
    })
}

fn from_picture(setup: &Setup, path: &Path, format: Option<&str>) -> Outcome {
    let mut reader = Reader::new(BufReader::new(input::open(path)?));
    let read = setup.kind.of_picture(&mut reader).ok_or(format!("{} is not made from a picture", setup.kind.name))?;
    let puzzle = read.map_err(|error| located(input::name_of(path), error))?;
    Batch::new(setup, 1).each_item([()].into_iter(), |(), slot| {
        let mut job = Job::new(setup, slot, Origin::default(), Instant::now());
        let report = judge_picture(setup.kind, &*puzzle, format, &mut job);
        job.finish(report);
    })
}

fn judge_picture(kind: &Kind, puzzle: &dyn Puzzle, format: Option<&str>, job: &mut Job) -> Result<OfPicture, JobError> {
    let common = job.ask(puzzle, |session, _| session.common()?.ok_or(JobError::NoAnswer))?;
    let doubts: Vec<Pos> = common.size().cells().filter(|&pos| common[pos].is_none()).collect();
    job.printer.warn(match doubts.first() {
        None => "the picture is its only answer".into(),
        Some(first) => format!(
            "it has other answers, which differ in {} cells from {first} on; `--common` shows them",
            doubts.len()
        ),
    });
    Ok(OfPicture { text: PuzzleText::new(kind, puzzle, format)?, unique: doubts.is_empty() })
}

#[derive(Serialize)]
struct OfPicture {
    #[serde(flatten)]
    text: PuzzleText,
    unique: bool,
}

impl Display for OfPicture {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Report for OfPicture {}

fn request(setup: &Setup, args: &Generate) -> Request {
    let mut request = Request::new(args.size.unwrap_or(setup.kind.size), args.difficulty);
    request.seed = setup.options.seed;
    request.keep_lines = args.keep_lines;
    request.symmetric = args.symmetric;
    request.options = setup.generator_options.clone();
    request
}

/// A new puzzle's id says how it was made.
fn origin(kind: &Kind, request: &Request, number: u64) -> Origin<'static> {
    let id = format!("{}-{}-{}-{}-{}", kind.name, request.size, request.grade.name(), request.seed, number + 1);
    Origin { id: serde_json::value::to_raw_value(&id).ok(), location: None }
}
