//! Nonogram: shade cells to give each line its runs.

mod non;
mod puzzlink;
mod sketch;
mod tatham;

use crate::prelude::*;
use crate::text::{self, join};
use std::ops::Range;

const FILLED: Symbol = Symbol::Char('#');
const EMPTY: Symbol = Symbol::Char('.');

const RULES: &str = "\
    Shade some cells. The numbers beside a row or over a column are the lengths of its runs of shaded cells, in \
    order. At least one empty cell lies between two runs.";

pub fn kind() -> Kind {
    Kind::new("nonogram", "Shade cells so that each row and column has its runs, in order")
        .printed_as("Nonogram", RULES)
        .format(Format::new("non", non::begins, non::read, non::write))
        .format(text::tatham::format(tatham::read, tatham::write))
        .format(text::puzzlink::format(puzzlink::read, puzzlink::write))
        .linked_as("pattern")
        .climber(Size::square(10), sketch::draw)
        .picture_reader(sketch::read)
        .example("width 4\nheight 3\nrows\n2,1\n1\n4\ncolumns\n1,1\n3\n1\n1,1\n")
}

struct Nonogram {
    rows: Vec<Vec<usize>>,
    columns: Vec<Vec<usize>>,
}

impl Nonogram {
    fn clues(&self) -> impl Iterator<Item = (Line, &Vec<usize>)> {
        self.size().lines().zip(self.rows.iter().chain(&self.columns))
    }
}

impl Puzzle for Nonogram {
    fn size(&self) -> Size {
        Size { width: self.columns.len(), height: self.rows.len() }
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![EMPTY, FILLED]
    }

    fn background(&self) -> Option<Symbol> {
        Some(EMPTY)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let cells = Grid::from_fn(self.size(), |_| rules.var([EMPTY, FILLED]));
        let total = |name, line: fn(usize) -> Line, runs: &[Vec<usize>]| {
            Total::new(name, (0..runs.len()).map(line).map(Clue::line), runs.concat())
        };
        let totals = [total("the rows", Line::Row, &self.rows), total("the columns", Line::Column, &self.columns)];
        rules.agree("filled cells", totals);
        for (line, runs) in self.clues() {
            let automaton = Automaton::new(runs);
            let next = |state, symbol| automaton.next(state, symbol);
            rules.clue(Clue::line(line)).regular(cells.line(line), 0, next, |state| automaton.accepts(state));
        }
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let mut faults = Vec::new();
        for (line, runs) in self.clues() {
            let cells: Vec<_> = position.line(line).copied().collect();
            if !fits(&cells, runs) {
                faults.push(format!("{line} does not fit its clue, {}", non::spell(runs)));
            }
        }
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(position.map(|cell| match *cell {
            Some(FILLED) => Glyph::shape("███", "M0 0h10v10h-10z"),
            Some(_) => Glyph::shape(" ", ""),
            None => Glyph::default(),
        }));
        // A heavier line after every five cells helps with counting.
        picture.regions(|pos| pos.y / 5 * Size::LIMIT + pos.x / 5);
        for (edge, lines) in [(Edge::Left, &self.rows), (Edge::Top, &self.columns)] {
            picture.margin(edge, lines.iter().map(|runs| if runs.is_empty() { &[0] } else { &runs[..] }));
        }
        picture
    }

    fn name(&self, symbol: Symbol) -> String {
        if symbol == FILLED { "filled" } else { "empty" }.into()
    }

    fn lookahead(&self) -> usize {
        2
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a line has the runs of its clue, in order"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let Place::Line(line) = clue.place else { return None };
        Some(non::spell(&runs(answer.line(line).map(|&cell| cell == Some(FILLED)))))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        let (line, runs) = self.clues().find(|&(line, _)| clue.place == Place::Line(line))?;
        Some(match runs[..] {
            [] => format!("{line} has no runs"),
            [run] => format!("{line} has just a run of {run}"),
            _ => format!("{line} has runs of {}", join(runs, ", ")),
        })
    }
}

/// Accepts the lines that have some runs. A state is a place in the tightest such line, in which empty cells may repeat.
struct Automaton {
    /// The runs with one empty cell between them, and one at each end.
    tightest: Vec<Symbol>,
}

impl Automaton {
    fn new(runs: &[usize]) -> Automaton {
        let blocks = runs.iter().flat_map(|&run| std::iter::repeat_n(FILLED, run).chain([EMPTY]));
        // No line gets this far, so an absurd clue need not be spelt out.
        Automaton { tightest: [EMPTY].into_iter().chain(blocks).take(2 * Size::LIMIT).collect() }
    }

    fn next(&self, state: usize, symbol: Symbol) -> Option<usize> {
        if self.tightest.get(state + 1) == Some(&symbol) {
            Some(state + 1)
        } else if symbol == EMPTY && self.tightest[state] == EMPTY {
            Some(state)
        } else {
            None
        }
    }

    /// A line may end on the last cell of the last run, or after it.
    fn accepts(&self, state: usize) -> bool {
        state + 2 >= self.tightest.len()
    }
}

/// The lengths of the runs of filled cells in a line.
fn runs(is_filled: impl Iterator<Item = bool>) -> Vec<usize> {
    let is_filled: Vec<bool> = is_filled.collect();
    is_filled.split(|&filled| !filled).map(|run| run.len()).filter(|&run| run > 0).collect()
}

/// Whether the open cells can be filled in to give just these runs.
fn fits(cells: &[Option<Symbol>], runs: &[usize]) -> bool {
    // With one more empty cell, every run has a gap after it.
    let cells = [cells, &[Some(EMPTY)]].concat();
    let may_be = |symbol, range: Range<usize>| cells[range].iter().all(|cell| cell.is_none_or(|cell| cell == symbol));
    // Whether the first so many cells can hold just the runs so far, each with its gap.
    let mut can_hold: Vec<bool> = (0..=cells.len()).map(|end| may_be(EMPTY, 0..end)).collect();
    for &run in runs {
        let before = can_hold;
        can_hold = vec![false; cells.len() + 1];
        for gap in run..cells.len() {
            let follows_run = before[gap - run] && may_be(FILLED, gap - run..gap);
            can_hold[gap + 1] = may_be(EMPTY, gap..gap + 1) && (follows_run || can_hold[gap]);
        }
    }
    can_hold[cells.len()]
}
