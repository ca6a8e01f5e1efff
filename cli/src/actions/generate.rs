//! `generate`: a numbered series of new puzzles.

use super::convert::PuzzleText;
use crate::args::Generate;
use crate::batch::Batch;
use crate::exit::Outcome;
use crate::input::{self, Origin};
use crate::job::Job;
use crate::output;
use crate::puzzles::{Failure, Grade, Grid, Kind, Pos, Request};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// How often the progress bar's clock is redrawn.
const TICK: Duration = Duration::from_millis(500);

pub fn run(setup: &Setup, args: &Generate) -> Outcome {
    if let Some(path) = &args.picture {
        return from_picture(setup, &input::picture(path, args.size)?, args);
    }
    let request = request(setup, args)?;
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

fn from_picture(setup: &Setup, picture: &Grid<bool>, args: &Generate) -> Outcome {
    Batch::new(setup, 1).each_item([()].into_iter(), |(), slot| {
        let mut job = Job::new(setup, slot, Origin::default(), Instant::now());
        let report = of_picture(setup.kind, picture, args, &mut job);
        job.finish(report);
    })
}

fn of_picture(kind: &Kind, original: &Grid<bool>, args: &Generate, job: &mut Job) -> Result<OfPicture, JobError> {
    let picture = if args.exact { original.clone() } else { kind.retouched(original, &job.limits())? };
    let changed: Vec<Pos> = picture.size().cells().filter(|&pos| picture[pos] != original[pos]).collect();
    let doubts = kind.doubts(&picture, &job.limits())?;
    job.printer.warn(match (doubts.first(), &changed[..]) {
        (None, []) => "the picture is its only answer".into(),
        (None, _) => {
            let cells: Vec<String> = changed.iter().map(Pos::to_string).collect();
            format!("to leave one answer, the picture was changed at {}; `--exact` keeps it", cells.join(", "))
        }
        (Some(first), _) => {
            format!(
                "it has other answers, which differ in {} cells from {first} on; `--common` shows them",
                doubts.len()
            )
        }
    });
    let text = PuzzleText::new(kind, &kind.of_picture(&picture)?, args.to.as_deref())?;
    Ok(OfPicture { text, unique: doubts.is_empty(), changed: changed.iter().map(|pos| [pos.x, pos.y]).collect() })
}

#[derive(Serialize)]
struct OfPicture {
    #[serde(flatten)]
    text: PuzzleText,
    unique: bool,
    /// The cells that were changed, as `[x, y]`.
    changed: Vec<[usize; 2]>,
}

impl Display for OfPicture {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.text.fmt(f)
    }
}

impl Report for OfPicture {}

fn request(setup: &Setup, args: &Generate) -> Result<Request, String> {
    let pattern = args.pattern.as_deref().map(|path| input::picture(path, None)).transpose()?;
    let size = args.size.or(pattern.as_ref().map(Grid::size)).unwrap_or(setup.kind.size);
    let mut request = Request::new(size, args.difficulty.unwrap_or(Grade::Easy));
    request.may_be_harder = args.difficulty.is_none() && args.rating.is_some();
    request.rating = args.rating.clone();
    request.pattern = pattern;
    request.spare = args.spare;
    request.seed = setup.options.seed;
    request.keep_lines = args.keep_lines;
    request.symmetric = args.symmetric;
    request.options = setup.generator_options.clone();
    Ok(request)
}

/// A new puzzle's id says how it was made.
fn origin(kind: &Kind, request: &Request, number: u64) -> Origin<'static> {
    let grade = if request.may_be_harder { "rated" } else { request.grade.name() };
    let id = format!("{}-{}-{grade}-{}-{}", kind.name, request.size, request.seed, number + 1);
    Origin { id: serde_json::value::to_raw_value(&id).ok(), location: None }
}
