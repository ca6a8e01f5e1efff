//! `grade`: how hard a puzzle is for a person.

use crate::args::Inputs;
use crate::batch::each_puzzle;
use crate::exit::Outcome;
use crate::job::Job;
use crate::puzzles::{Puzzle, Rating};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, inputs: &Inputs) -> Outcome {
    each_puzzle(setup, inputs, grade)
}

fn grade(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Graded, JobError> {
    // A rating keeps no statistics, so `--stats` reports this search.
    job.solve(puzzle)?;
    let rating = Rating::of(puzzle, &job.limits())?.ok_or(JobError::NoAnswer)?;
    if !rating.is_unique {
        job.printer.warn("it has several answers; this is the grade of the steps up to where they part");
    }
    Ok(Graded { grade: rating.grade.name(), rating: rating.value, unique: rating.is_unique })
}

#[derive(Serialize)]
struct Graded {
    grade: &'static str,
    rating: f64,
    unique: bool,
}

impl Display for Graded {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{} {:.2}", self.grade, self.rating)
    }
}

impl Report for Graded {
    fn is_paragraph(&self) -> bool {
        false
    }
}
