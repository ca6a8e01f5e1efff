//! `check`, and the files of grids that go with puzzles.

use crate::args::Check;
use crate::batch::Batch;
use crate::input::{Records, decoded, located, name_of};
use crate::puzzles::{Position, Puzzle, Reader};
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use crate::{Exit, Outcome};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

pub fn run(setup: &Setup, args: &Check) -> Outcome {
    with_grids(setup, std::slice::from_ref(&args.puzzle_file), &args.answer_file, |puzzle, position, reply| {
        let faults =
            puzzle.check(position).ok_or_else(|| Shortfall::Refused(format!("{} has no checker", setup.kind.name)))?;
        reply.field("faults", &faults);
        reply.paragraph();
        if faults.is_empty() {
            reply.line(if position.values().contains(&None) { "nothing is wrong so far" } else { "correct" });
            return Ok(());
        }
        faults.iter().for_each(|fault| reply.line(fault));
        reply.warn("the grid for this puzzle is wrong");
        Err(Shortfall::Negative(Exit::NoAnswer))
    })
}

/// Replies to each puzzle together with the next grid of a file.
pub fn with_grids(
    setup: &Setup,
    inputs: &[PathBuf],
    grids: &Path,
    work: impl Fn(&dyn Puzzle, &Position, &mut Reply) -> Result<(), Shortfall> + Sync,
) -> Outcome {
    if setup.options.shard.is_some() {
        return Err("--shard cannot be used with a file of grids".into());
    }
    if grids == Path::new("-") && (inputs.is_empty() || inputs.iter().any(|input| input == grids)) {
        return Err("the puzzle and the grid cannot both come from standard input".into());
    }
    let (name, reader) = (name_of(grids), Mutex::new(Reader::new(BufReader::new(decoded(grids)?))));
    let exit = Batch::new(setup, 1).puzzles(Records::new(setup, inputs), |puzzle, reply| {
        let position = reader.lock().unwrap_or_else(PoisonError::into_inner).position(&*puzzle);
        work(&*puzzle, &position.map_err(|error| Shortfall::BadInput(located(name, error)))?, reply)
    })?;
    if exit != Exit::BadInput {
        let mut reader = reader.into_inner().unwrap_or_else(PoisonError::into_inner);
        reader.end("no more grids than puzzles").map_err(|error| located(name, error))?;
    }
    Ok(exit)
}
