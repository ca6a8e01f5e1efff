//! Finding the typo: the single clues without which a puzzle has an answer.

use super::encoding::Encoding;
use super::reasoning::statement;
use crate::Clash;
use crate::engine::{Limits, Solver, Stopped};
use crate::genre::Board;
use crate::prelude::*;
use crate::text::list;
use std::collections::BTreeMap;

/// How many answers, and how many conflicts, may be spent on one clue.
const MOST_ANSWERS: usize = 1000;
const CONFLICTS: u64 = 20_000;

/// How many other values of one clue are told.
const MOST_VALUES: usize = 6;

/// A clue whose removal alone gives an answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repair {
    /// Which clue.
    pub clue: Clue,
    /// Whether some other value of it is known to give just one answer.
    pub is_unique: bool,
    /// What it could be instead, in words.
    pub text: String,
    /// Each value that the text offers, with an answer that has it.
    pub(super) choices: Vec<(Option<String>, Position)>,
}

/// The repairs of a puzzle, those that give just one answer first.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repairs {
    /// One for each clue that is known to be a repair.
    pub found: Vec<Repair>,
    /// False if some clues would have taken too much work to judge.
    pub is_complete: bool,
}

/// What the answers without one clue would make of it.
#[derive(Default)]
struct Values {
    /// Each with its number of answers. `None` is for a clue that has no value to tell.
    counts: Vec<(Option<String>, usize)>,
    /// The first answer for each value.
    answers: BTreeMap<Option<String>, Position>,
    /// How many of them are right with the clue left out.
    without: usize,
    /// Whether those are all the answers.
    is_complete: bool,
}

impl Clash {
    /// The repairs of the puzzle whose clues clash. A clue that is one lies in every clash, so only these are tried.
    pub fn repairs(&self, puzzle: &dyn Puzzle, limits: &Limits) -> Result<Repairs, Failure> {
        let (encoding, model) = Encoding::build(puzzle, limits)?;
        let mut solver = Solver::new(model);
        solver.limit(limits.clone().with_conflicts(CONFLICTS));
        let mut repairs = Repairs { found: Vec::new(), is_complete: true };
        for &clue in &self.clues {
            let mut values = Values::default();
            values.is_complete = match values.gather(puzzle, clue, &encoding, &mut solver) {
                Err(Stopped::Conflicts) => false,
                outcome => outcome?,
            };
            if values.counts.is_empty() {
                repairs.is_complete &= values.is_complete;
            } else {
                repairs.found.push(values.into_repair(puzzle, clue));
            }
        }
        repairs.found.sort_by_key(|repair| !repair.is_unique);
        Ok(repairs)
    }
}

impl Values {
    /// Returns whether it came to the end of the answers.
    fn gather(
        &mut self,
        puzzle: &dyn Puzzle,
        clue: Clue,
        encoding: &Encoding,
        solver: &mut Solver,
    ) -> Result<bool, Stopped> {
        solver.assume(encoding.all_selectors().filter(|&selector| selector != encoding.selectors[&clue]));
        // The absence of a path may say something, as that of a Kropki dot does.
        let board = Board::of(puzzle).filter(|_| matches!(clue.place, Place::Path(_)));
        let without = board.and_then(|board| board.without_each_clue().find(|&(other, _)| other == clue));
        let mut solutions = solver.solutions(encoding.cell_lits());
        for _ in 0..MOST_ANSWERS {
            let Some(solution) = solutions.next_solution()? else { return Ok(true) };
            let answer = encoding.cells.map(|cell| Some(solution.get(cell)));
            let value = match clue.place {
                Place::Cell(pos) if encoding.givens.contains(&clue) => answer[pos].map(|symbol| puzzle.name(symbol)),
                _ => puzzle.clue_in(clue, &answer),
            };
            if without.as_ref().is_none_or(|(_, board)| board.faults(&answer).unwrap_or_default().is_empty()) {
                self.without += 1;
            } else if value.is_none() {
                continue;
            }
            match self.counts.iter_mut().find(|(known, _)| *known == value) {
                Some((_, count)) => *count += 1,
                None => {
                    self.counts.push((value.clone(), 1));
                    self.answers.insert(value, answer);
                }
            }
        }
        Ok(false)
    }

    fn into_repair(mut self, puzzle: &dyn Puzzle, clue: Clue) -> Repair {
        if let Some((_, count)) = self.counts.iter_mut().find(|(value, _)| value.is_none()) {
            *count = self.without;
        }
        self.counts.sort_by(|(a, a_count), (b, b_count)| (a_count, a).cmp(&(b_count, b)));
        let is_unique = self.is_complete && self.counts[0].1 == 1;
        let mut options = Vec::new();
        for (value, count) in self.counts.iter().take(MOST_VALUES) {
            let value = value.as_deref().unwrap_or("left out");
            options.push(match count {
                1 if self.is_complete => format!("{value} (one answer)"),
                1 => value.into(),
                _ => format!("{value} (several answers)"),
            });
        }
        if !self.is_complete || self.counts.len() > MOST_VALUES {
            options.push("perhaps something else".into());
        }
        let text =
            format!("Where it says that {}, the clue could be {}.", statement(puzzle, clue), list(options, "or"));
        let told = self.counts.iter().take(MOST_VALUES);
        let choices = told.filter_map(|(value, _)| self.answers.remove_entry(value)).collect();
        Repair { clue, is_unique, text, choices }
    }
}
