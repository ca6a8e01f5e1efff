//! `generate`, and writing puzzles out.

use crate::args::Generate;
use crate::batch::Batch;
use crate::puzzles::{Failure, Puzzle, Request};
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use crate::{Outcome, output};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub fn run(setup: &Setup, args: &Generate) -> Outcome {
    let mut request = Request::new(args.size.unwrap_or(setup.kind.size), args.difficulty);
    (request.seed, request.keep_lines, request.options) =
        (setup.options.seed, args.keep_lines, setup.own_options.clone());
    let numbers = || setup.shard().take(0..args.count);

    let mut batch = Batch::new(setup, setup.threads());
    batch.sequencer.bar = output::progress(numbers().size_hint().0 as u64);
    batch.sequencer.bar.enable_steady_tick(Duration::from_millis(500));
    // What was refused once would be refused again, so the series ends there.
    let refused = AtomicU64::new(u64::MAX);
    batch.run(numbers().take_while(|&number| number < refused.load(Relaxed)), |number, reply| {
        let id =
            format!("{}-{}-{}-{}-{}", setup.kind.name, request.size, request.grade.name(), request.seed, number + 1);
        reply.id = serde_json::value::to_raw_value(&id).ok();
        reply.open();
        let puzzle = setup.kind.generate(&request, number, &setup.limits(reply.began));
        batch.sequencer.bar.inc(1);
        if let Err(Failure::Refused(_)) = puzzle {
            refused.fetch_min(number, Relaxed);
            reply.make_last();
        }
        write(setup, args.to.as_ref(), &*puzzle?, reply)
    })
}

/// Writes a puzzle in the named format, or else in the first that can hold it.
pub fn write(setup: &Setup, format: Option<&String>, puzzle: &dyn Puzzle, reply: &mut Reply) -> Result<(), Shortfall> {
    let first_that_can = || setup.kind.formats.iter().map(|format| format.write(puzzle)).reduce(Result::or);
    let text = setup.format(format).map(|format| format.write(puzzle)).or_else(first_that_can);
    let text = text.unwrap_or_else(|| Err("the puzzle has no format".into())).map_err(Shortfall::Refused)?;
    if text.lines().count() > 1 {
        reply.paragraph();
    }
    reply.line(text.trim_end_matches('\n'));
    reply.field("input", &text);
    Ok(())
}
