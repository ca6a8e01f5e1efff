//! Pairing puzzles with a file of grids, one grid for each.

use crate::args::Inputs;
use crate::batch::{Batch, each_puzzle};
use crate::exit::{Exit, Outcome};
use crate::input::{self, Records, located};
use crate::job::Job;
use crate::puzzles::{Grid, Position, Puzzle, Reader};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// As [`each_puzzle_with_grid`], but with no file each puzzle gets an open grid.
pub fn each_puzzle_from<R: Report>(
    setup: &Setup,
    inputs: &Inputs,
    grid_file: Option<&Path>,
    action: impl Fn(&dyn Puzzle, &Position, &mut Job) -> Result<R, JobError> + Sync,
) -> Outcome {
    match grid_file {
        Some(grid_file) => each_puzzle_with_grid(setup, &inputs.names, grid_file, action),
        None => each_puzzle(setup, inputs, |puzzle, job| action(puzzle, &Grid::filled(puzzle.size(), None), job)),
    }
}

/// Runs an action on each puzzle together with the next grid of a file, and prints what it returns.
pub fn each_puzzle_with_grid<R: Report>(
    setup: &Setup,
    inputs: &[PathBuf],
    grid_file: &Path,
    action: impl Fn(&dyn Puzzle, &Position, &mut Job) -> Result<R, JobError> + Sync,
) -> Outcome {
    if setup.options.shard.is_some() {
        return Err("--shard cannot be used with a file of grids".into());
    }
    let puzzles_use_stdin = inputs.is_empty() || inputs.iter().any(|path| input::is_stdin(path));
    if puzzles_use_stdin && input::is_stdin(grid_file) {
        return Err("the puzzle and the grid cannot both come from standard input".into());
    }
    let name = input::name_of(grid_file);
    let grids = Mutex::new(Reader::new(BufReader::new(input::open(grid_file)?)));

    // One thread, so that the puzzles take their grids in order.
    let exit = Batch::new(setup, 1).each_record(Records::new(setup, inputs), |puzzle, job| {
        let mut grids = grids.lock().unwrap_or_else(PoisonError::into_inner);
        let position = grids.next_position(puzzle).map_err(|error| JobError::BadInput(located(name, error)))?;
        let Some(position) = position else {
            job.printer.slot.make_last();
            let number = job.number() + 1;
            return Err(JobError::BadInput(format!(
                "{name} has fewer grids than there are puzzles: none for puzzle {number}"
            )));
        };
        action(puzzle, &position, job)
    })?;

    if exit != Exit::BadInput {
        let mut grids = grids.into_inner().unwrap_or_else(PoisonError::into_inner);
        grids.end("no more grids than puzzles").map_err(|error| located(name, error))?;
    }
    Ok(exit)
}
