//! `spare`: the clues that a puzzle can do without, each by itself.

use crate::args::Inputs;
use crate::batch::each_puzzle;
use crate::engine::Config;
use crate::exit::Outcome;
use crate::job::Job;
use crate::puzzles::genre::Board;
use crate::puzzles::{Clue, Position, Puzzle};
use crate::report::{JobError, Report};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, inputs: &Inputs) -> Outcome {
    each_puzzle(setup, inputs, |puzzle, job| spare(puzzle, &|| setup.config(), job))
}

fn spare(puzzle: &dyn Puzzle, config: &dyn Fn() -> Config, job: &mut Job) -> Result<Spare, JobError> {
    let refuse = |cause: &str| JobError::Refused(cause.into());
    let board = Board::of(puzzle).ok_or_else(|| refuse("the clues of this kind of puzzle cannot be left out"))?;
    let answers = first_two_answers(board, job)?;
    match answers.len() {
        0 => return Err(JobError::NoAnswer),
        1 => {}
        _ => return Err(refuse("it has several answers, so no clue is spare; `--candidates` shows where they differ")),
    }
    let tell = |clue: Clue| SpareClue {
        clue: clue.to_string(),
        text: board.describe(clue).unwrap_or_else(|| format!("the clue of {}", board.name(clue.place))),
    };
    Ok(Spare { spare: board.spare_clues(&answers[0], config, &job.limits())?.into_iter().map(tell).collect() })
}

fn first_two_answers(board: &Board, job: &mut Job) -> Result<Vec<Position>, JobError> {
    job.ask(board, |session, _| {
        let mut answers = session.answers();
        Ok(std::iter::from_fn(|| answers.next_answer().transpose()).take(2).collect::<Result<_, _>>()?)
    })
}

#[derive(Serialize)]
struct Spare {
    spare: Vec<SpareClue>,
}

#[derive(Serialize)]
struct SpareClue {
    clue: String,
    text: String,
}

impl Display for Spare {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        if self.spare.is_empty() {
            return writeln!(f, "Every clue is needed.");
        }
        writeln!(f, "Any one of these can go:")?;
        self.spare.iter().try_for_each(|SpareClue { clue, text }| writeln!(f, "- {text} [{clue}]"))
    }
}

impl Report for Spare {}
