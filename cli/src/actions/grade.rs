//! `grade`: how hard a puzzle is for a person.

use crate::args::Inputs;
use crate::batch::each_puzzle;
use crate::exit::Outcome;
use crate::job::Job;
use crate::puzzles::{Explainer, Grid, Puzzle};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, inputs: &Inputs) -> Outcome {
    each_puzzle(setup, inputs, grade)
}

fn grade(puzzle: &dyn Puzzle, job: &mut Job) -> Result<Graded, JobError> {
    // Asked first, since finding the clash would be wasted.
    job.solve(puzzle)?;
    let start = Explainer::new(puzzle, &Grid::filled(puzzle.size(), None), job.limits())?;
    let mut explainer = start.map_err(|_| JobError::NoAnswer)?;
    while explainer.next_step()?.is_some() {}
    job.stats += explainer.stats();
    if !explainer.is_full() {
        job.printer.warn("it has several answers; this is the grade of the steps up to where they part");
    }
    let rating = explainer.rating();
    Ok(Graded { grade: rating.grade.name(), rating: rating.value, unique: explainer.is_full() })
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
