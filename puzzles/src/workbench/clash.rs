//! Why a puzzle or a position has no answer.

use super::encoding::Encoding;
use super::reasoning::{cell_statement, statement};
use crate::board::Census;
use crate::engine::{Limits, Solver};
use crate::prelude::*;
use crate::text::list;

/// The conflicts that may be spent on dropping spare clues from a clash.
const SHRINKING_CONFLICTS: u64 = 10_000;

/// Clues and filled cells that cannot all hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Clash {
    /// The puzzle's clues.
    pub clues: Vec<Clue>,
    /// Cells of the starting position; none if the puzzle itself has no answer.
    pub cells: Vec<Pos>,
    /// Whether none of them is spare. If not, showing that would have taken too much work.
    pub is_minimal: bool,
    /// The clash in words.
    pub text: String,
}

impl Clash {
    /// A small unsatisfiable core of the clues and the filled cells, which must have no answer together.
    pub(super) fn find(puzzle: &dyn Puzzle, position: &Position, limits: Limits) -> Result<Clash, Failure> {
        let (encoding, mut model) = Encoding::build(puzzle, &limits)?;
        // Cells may share literals, so each filled cell gets a selector of its own.
        let selectors = position.map(|cell| cell.map(|_| model.bool()));
        for ((pos, symbol), (_, selector)) in position.known().zip(selectors.known()) {
            model.when(selector).require(encoding.cells[pos].is(symbol));
        }
        let assumptions = selectors.known().map(|(_, selector)| selector).chain(encoding.all_selectors());
        let core = Solver::new(model).limit(limits).shrink_core(assumptions.collect(), SHRINKING_CONFLICTS);

        let clues = encoding.clues_among(&core.lits);
        let in_core = selectors.known().filter(|(_, selector)| core.lits.contains(selector));
        let cells: Vec<Pos> = in_core.map(|(pos, _)| pos).collect();
        let text = in_words(puzzle, &clues, &cells, position, &encoding.censuses);
        Ok(Clash { clues, cells, is_minimal: core.is_minimal, text })
    }
}

/// Totals that differ are told first, and alone if the clash has all their clues.
fn in_words(puzzle: &dyn Puzzle, clues: &[Clue], cells: &[Pos], position: &Position, censuses: &[Census]) -> String {
    let statements = impossibility(puzzle, clues, cells, position);
    let Some(census) = censuses.iter().find(|census| census.disagreements().next().is_some()) else {
        return statements;
    };
    let is_in_clash = |total: &&Total| total.clues.iter().all(|clue| clues.contains(clue));
    if census.disagreements().any(|pair| pair.iter().all(is_in_clash)) {
        totals(census)
    } else {
        format!("{} {statements}", totals(census))
    }
}

/// "Counting tents, the rows total 5 and the trees 5, but the columns 6."
fn totals(Census { things, totals }: &Census) -> String {
    let (first, rest) = totals.split_first().expect("a census that disagrees has totals");
    let (same, different): (Vec<&Total>, Vec<&Total>) = rest.iter().partition(|total| total.amount == first.amount);
    let phrase = |total: &Total| format!("{} {}", total.name, total.amount);
    let opening = format!("{} total {}", first.name, first.amount);
    let same = list([opening].into_iter().chain(same.into_iter().map(phrase)), "and");
    format!("Counting {things}, {same}, but {}.", list(different.into_iter().map(phrase), "and"))
}

fn impossibility(puzzle: &dyn Puzzle, clues: &[Clue], cells: &[Pos], position: &Position) -> String {
    let of_clues = clues.iter().map(|&clue| statement(puzzle, clue));
    let of_cells = cells.iter().filter_map(|&pos| Some(cell_statement(puzzle, pos, position[pos]?)));
    let statements = list(of_clues.chain(of_cells), "and");
    if statements.is_empty() {
        "The rules cannot be met on this board, whatever the clues.".into()
    } else {
        format!("It cannot be that {statements}.")
    }
}
