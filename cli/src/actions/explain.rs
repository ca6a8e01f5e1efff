//! `explain`: steps that a person can follow, or the clues that clash.

use super::show::in_terminal;
use crate::args::Explain;
use crate::exit::{Exit, Outcome};
use crate::grids::each_puzzle_from;
use crate::job::Job;
use crate::puzzles::{Change, Clash, Explainer, Link, Pos, Position, Puzzle, Repair, Repairs, Step};
use crate::report::{JobError, Report, Status, write_lines};
use crate::setup::Setup;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};

pub fn run(setup: &Setup, args: &Explain) -> Outcome {
    each_puzzle_from(setup, &args.inputs, args.position.as_deref(), |puzzle, start, job| {
        explain(setup, args, puzzle, start, job)
    })
}

/// Streams the steps, and returns how they ended.
fn explain(
    setup: &Setup,
    args: &Explain,
    puzzle: &dyn Puzzle,
    start: &Position,
    job: &mut Job,
) -> Result<Conclusion, JobError> {
    let mut explainer = match Explainer::new(puzzle, start, job.limits())? {
        Ok(explainer) => explainer,
        Err(clash) => return Conclusion::of_clash(puzzle, clash, job),
    };
    job.printer.begin_paragraph();
    job.printer.begin_list("steps");
    for number in 1..=args.steps.unwrap_or(usize::MAX) {
        let step = explainer.next_step();
        job.stats = explainer.stats();
        match step? {
            Some(step) => {
                let picture = args.boards.then(|| in_terminal(setup, &step.picture(puzzle, explainer.shown())));
                job.printer.push(&NumberedStep { picture, ..NumberedStep::new(puzzle, number, step) });
            }
            None => {
                let ambiguity = if explainer.is_full() { None } else { explainer.ambiguity()? };
                return Ok(Conclusion::NoStepLeft {
                    answers: ambiguity.iter().flat_map(|two| &two.answers).map(Position::lines).collect(),
                    difference: ambiguity.map(|two| two.text),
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
    /// The chain of a lemma in which nothing breaks.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    links: Vec<ChainLink>,
    #[serde(skip)]
    is_abridged: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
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
        let all: Vec<ChainLink> = step.chain.into_iter().map(|link| ChainLink::new(puzzle, link)).collect();
        let breaks = all.last().is_some_and(|link| link.cells.is_empty());
        let (chain, links) = if breaks { (all, Vec::new()) } else { (Vec::new(), all) };
        NumberedStep {
            number,
            cells: step.changes.iter().map(|change| ChangedCell::new(puzzle, change)).collect(),
            clues: strings(&step.clues),
            grade: step.grade.name(),
            text: step.text,
            rule: step.rule,
            picture: None,
            chain,
            links,
            is_abridged: step.is_abridged,
        }
    }
}

impl Display for NumberedStep {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}. {}{}", self.number, self.text, bracketed(&self.clues))?;
        if self.is_abridged {
            self.chain.iter().chain(&self.links).try_for_each(|link| writeln!(f, "   - {}", link.text))?;
        }
        self.picture.iter().try_for_each(|picture| writeln!(f, "{picture}"))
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
        /// Only where the fault is the puzzle's own.
        #[serde(flatten)]
        repairs: Option<RepairList>,
        #[serde(skip)]
        text: String,
    },
    NoStepLeft {
        /// Whether the steps filled the grid.
        unique: bool,
        /// If not, two of the answers.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        answers: Vec<Vec<String>>,
        #[serde(skip)]
        difference: Option<String>,
        #[serde(skip)]
        has_steps: bool,
        /// The grid as far as the steps filled it.
        #[serde(skip)]
        rows: Vec<String>,
    },
    /// `--steps` was reached.
    StepLimit,
}

#[derive(Serialize)]
struct RepairList {
    repairs: Vec<RepairedClue>,
    /// Whether every clue was judged.
    all_repairs: bool,
}

#[derive(Serialize)]
struct RepairedClue {
    clue: String,
    text: String,
    unique: bool,
}

impl From<Repairs> for RepairList {
    fn from(repairs: Repairs) -> RepairList {
        let of_clue = |repair: Repair| RepairedClue {
            clue: repair.clue.to_string(),
            text: repair.text,
            unique: repair.is_unique,
        };
        RepairList { repairs: repairs.found.into_iter().map(of_clue).collect(), all_repairs: repairs.is_complete }
    }
}

impl Display for RepairList {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        for RepairedClue { clue, text, .. } in &self.repairs {
            writeln!(f, "- {text} [{clue}]")?;
        }
        if !self.all_repairs {
            writeln!(f, "Some clues took too long to try.")
        } else if self.repairs.is_empty() {
            writeln!(f, "No change to a single clue gives an answer.")
        } else {
            Ok(())
        }
    }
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
    fn of_clash(puzzle: &dyn Puzzle, clash: Clash, job: &Job) -> Result<Conclusion, JobError> {
        let repairs = if clash.cells.is_empty() { Some(clash.repairs(puzzle, &job.limits())?.into()) } else { None };
        let mistakes = clash.cells.iter().map(|&pos| Cell::new(puzzle, pos)).collect();
        Ok(Conclusion::Clash {
            clash: strings(&clash.clues),
            minimal: clash.is_minimal,
            mistakes,
            repairs,
            text: clash.text,
        })
    }
}

impl Display for Conclusion {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Conclusion::Clash { clash, minimal, mistakes, repairs, text } => {
                let verdict = if mistakes.is_empty() { "There is no answer." } else { "The position has a mistake." };
                let caveat = if *minimal { "" } else { " Some of these may be spare." };
                writeln!(f, "{verdict} {text}{}{caveat}", bracketed(clash))?;
                repairs.iter().try_for_each(|repairs| repairs.fmt(f))
            }
            Conclusion::NoStepLeft { unique: false, rows, answers, difference, .. } => {
                writeln!(f, "The puzzle has more than one answer, and they part here:")?;
                write_lines(f, rows)?;
                if let (Some(difference), [first, second]) = (difference, &answers[..]) {
                    writeln!(f, "{difference}")?;
                    for (left, right) in first.iter().zip(second) {
                        writeln!(f, "{left}   {right}")?;
                    }
                }
                Ok(())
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
