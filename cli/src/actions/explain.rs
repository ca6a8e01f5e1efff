//! `explain`: steps that a person can follow, or the clues that clash.

use crate::args::Explain;
use crate::batch::each_puzzle;
use crate::exit::{Exit, Outcome};
use crate::grids::each_puzzle_with_grid;
use crate::job::Job;
use crate::puzzles::{Change, Clash, Explainer, Grid, Link, Pos, Position, Puzzle, Step};
use crate::report::{JobError, Report, Status, write_lines};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, args: &Explain) -> Outcome {
    let max_steps = args.steps.unwrap_or(usize::MAX);
    match &args.position {
        Some(grid_file) => each_puzzle_with_grid(setup, &args.inputs.names, grid_file, |puzzle, position, job| {
            explain(puzzle, position, max_steps, job)
        }),
        None => each_puzzle(setup, &args.inputs, |puzzle, job| {
            explain(puzzle, &Grid::filled(puzzle.size(), None), max_steps, job)
        }),
    }
}

/// Streams the steps, and returns how they ended.
fn explain(puzzle: &dyn Puzzle, start: &Position, max_steps: usize, job: &mut Job) -> Result<Conclusion, JobError> {
    let mut explainer = match Explainer::new(puzzle, start, job.limits())? {
        Ok(explainer) => explainer,
        Err(clash) => return Ok(Conclusion::of_clash(puzzle, clash)),
    };
    job.printer.begin_paragraph();
    job.printer.begin_list("steps");
    for number in 1..=max_steps {
        let step = explainer.next_step();
        job.stats = explainer.stats();
        match step? {
            Some(step) => job.printer.push(&NumberedStep::new(puzzle, number, step)),
            None => {
                return Ok(Conclusion::NoStepLeft {
                    unique: explainer.is_full(),
                    has_steps: number > 1,
                    rows: explainer.position().lines_among(&puzzle.symbols()),
                });
            }
        }
    }
    Ok(Conclusion::StepLimit)
}

#[derive(Serialize)]
struct NumberedStep {
    #[serde(skip)]
    number: usize,
    cells: Vec<ChangedCell>,
    clues: Vec<String>,
    grade: &'static str,
    text: String,
    rule: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    chain: Vec<ChainLink>,
}

#[derive(Serialize)]
struct ChainLink {
    cells: Vec<ChangedCell>,
    clues: Vec<String>,
    rule: &'static str,
    text: String,
}

impl ChainLink {
    fn new(puzzle: &dyn Puzzle, link: Link) -> ChainLink {
        let cells = link.changes.iter().map(|change| ChangedCell::new(puzzle, change)).collect();
        ChainLink { cells, clues: strings(&link.clues), rule: link.rule, text: link.text }
    }
}

impl NumberedStep {
    fn new(puzzle: &dyn Puzzle, number: usize, step: Step) -> NumberedStep {
        NumberedStep {
            number,
            cells: step.changes.iter().map(|change| ChangedCell::new(puzzle, change)).collect(),
            clues: strings(&step.clues),
            grade: step.grade.name(),
            text: step.text,
            rule: step.rule,
            chain: step.chain.into_iter().map(|link| ChainLink::new(puzzle, link)).collect(),
        }
    }
}

impl Display for NumberedStep {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}. {}{}", self.number, self.text, bracketed(&self.clues))
    }
}

impl Report for NumberedStep {
    fn is_paragraph(&self) -> bool {
        false
    }
}

#[derive(Serialize)]
struct ChangedCell {
    /// The symbols that are still possible.
    values: Vec<String>,
    #[serde(flatten)]
    cell: Cell,
}

impl ChangedCell {
    fn new(puzzle: &dyn Puzzle, change: &Change) -> ChangedCell {
        ChangedCell { values: strings(&change.values), cell: Cell::new(puzzle, change.pos) }
    }
}

/// What follows the steps, or stands in their place.
#[derive(Serialize)]
#[serde(untagged)]
enum Conclusion {
    /// These clues, and these cells of the starting position, cannot all hold.
    Clash {
        clash: Vec<String>,
        /// Whether none of them is spare.
        minimal: bool,
        mistakes: Vec<Cell>,
        #[serde(skip)]
        text: String,
    },
    NoStepLeft {
        /// Whether the steps filled the grid.
        unique: bool,
        #[serde(skip)]
        has_steps: bool,
        /// The grid as far as the steps filled it.
        #[serde(skip)]
        rows: Vec<String>,
    },
    /// `--steps` was reached.
    StepLimit,
}

/// A place of the answer grid.
#[derive(Serialize)]
struct Cell {
    #[serde(flatten)]
    place: Point,
    /// Its two nodes, if it is a segment of a lattice.
    #[serde(skip_serializing_if = "Option::is_none")]
    edge: Option<[Point; 2]>,
}

impl Cell {
    fn new(puzzle: &dyn Puzzle, pos: Pos) -> Cell {
        let segment = puzzle.lattice().and_then(|lattice| lattice.segment_at(pos));
        Cell { place: pos.into(), edge: segment.map(|segment| [segment.from.into(), segment.to.into()]) }
    }
}

#[derive(Serialize)]
struct Point {
    x: usize,
    y: usize,
}

impl From<Pos> for Point {
    fn from(Pos { x, y }: Pos) -> Point {
        Point { x, y }
    }
}

impl Conclusion {
    fn of_clash(puzzle: &dyn Puzzle, clash: Clash) -> Conclusion {
        let mistakes = clash.cells.iter().map(|&pos| Cell::new(puzzle, pos)).collect();
        Conclusion::Clash { clash: strings(&clash.clues), minimal: clash.is_minimal, mistakes, text: clash.text }
    }
}

impl Display for Conclusion {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Conclusion::Clash { clash, minimal, mistakes, text } => {
                let verdict = if mistakes.is_empty() { "There is no answer." } else { "The position has a mistake." };
                let caveat = if *minimal { "" } else { " Some of these may be spare." };
                writeln!(f, "{verdict} {text}{}{caveat}", bracketed(clash))
            }
            Conclusion::NoStepLeft { unique: false, rows, .. } => {
                writeln!(f, "The puzzle has more than one answer, and they part here:")?;
                write_lines(f, rows)
            }
            Conclusion::NoStepLeft { has_steps: false, .. } => writeln!(f, "The grid is full, and correct."),
            Conclusion::NoStepLeft { .. } | Conclusion::StepLimit => Ok(()),
        }
    }
}

impl Report for Conclusion {
    fn status(&self) -> Status {
        match self {
            Conclusion::Clash { .. } => Status::Unsatisfiable(Exit::NoAnswer),
            Conclusion::NoStepLeft { .. } | Conclusion::StepLimit => Status::Solved,
        }
    }

    /// The others belong to the paragraph of the steps.
    fn is_paragraph(&self) -> bool {
        matches!(self, Conclusion::Clash { .. })
    }
}

fn strings<T: ToString>(items: &[T]) -> Vec<String> {
    items.iter().map(T::to_string).collect()
}

fn bracketed(clues: &[String]) -> String {
    if clues.is_empty() { String::new() } else { format!(" [{}]", clues.join(" ")) }
}
