//! `check`: the rules that a grid breaks.

use crate::args::Check;
use crate::exit::{Exit, Outcome};
use crate::grids::each_puzzle_with_grid;
use crate::puzzles::{Clue, Fault};
use crate::report::{JobError, Report, Status, write_lines};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, args: &Check) -> Outcome {
    let inputs = std::slice::from_ref(&args.puzzle_file);
    each_puzzle_with_grid(setup, inputs, &args.answer_file, |puzzle, position, job| {
        let Some(faults) = puzzle.faults(position) else {
            return Err(JobError::Refused(format!("{} has no checker", setup.kind.name)));
        };
        if !faults.is_empty() {
            job.printer.warn("the grid for this puzzle is wrong");
        }
        Ok(Verdict {
            broken: faults.iter().map(Broken::new).collect(),
            faults: faults.into_iter().map(|fault| fault.text).collect(),
            has_open_cells: position.values().contains(&None),
        })
    })
}

#[derive(Serialize)]
struct Verdict {
    faults: Vec<String>,
    /// The same faults as data.
    broken: Vec<Broken>,
    #[serde(skip)]
    has_open_cells: bool,
}

#[derive(Serialize)]
struct Broken {
    law: &'static str,
    places: Vec<String>,
}

impl Broken {
    fn new(fault: &Fault) -> Broken {
        Broken { law: fault.law, places: fault.places.iter().map(|&place| Clue::at(place).to_string()).collect() }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if !self.faults.is_empty() {
            write_lines(f, &self.faults)
        } else if self.has_open_cells {
            writeln!(f, "nothing is wrong so far")
        } else {
            writeln!(f, "correct")
        }
    }
}

impl Report for Verdict {
    fn status(&self) -> Status {
        if self.faults.is_empty() { Status::Solved } else { Status::Unsatisfiable(Exit::NoAnswer) }
    }
}
