//! The tests of the built-in puzzles, through the public API.

mod catalogue;
mod counts;
mod everyday;
mod explain;
mod formats;
mod generate;
mod genres;
mod oracles;
mod play;
mod sheets;
mod unordered;
mod variants;

use cpz_puzzles::engine::Limits;
use cpz_puzzles::prelude::*;
use cpz_puzzles::{Grade, Registry, Request, Session, Step};
use std::sync::LazyLock;

static REGISTRY: LazyLock<Registry> = LazyLock::new(Registry::builtin);

fn kind(name: &str) -> &'static Kind {
    REGISTRY.get(name).unwrap()
}

fn generated(kind: &Kind, size: &str, grade: Grade, number: u64) -> Box<dyn Puzzle> {
    kind.generate(&Request::new(size.parse().unwrap(), grade), number, &Limits::default()).unwrap()
}

fn text_of(kind: &Kind, puzzle: &dyn Puzzle) -> String {
    kind.write(puzzle).unwrap()
}

fn blank(puzzle: &dyn Puzzle) -> Position {
    Grid::filled(puzzle.size(), None)
}

fn answers(session: &mut Session) -> Vec<Position> {
    let mut answers = session.answers();
    std::iter::from_fn(|| answers.next_answer().unwrap()).collect()
}

fn is_unique(puzzle: &dyn Puzzle) -> bool {
    let mut session = Session::new(puzzle).unwrap();
    let mut answers = session.answers();
    let has_one = answers.skip().unwrap();
    let has_another = answers.skip().unwrap();
    has_one && !has_another
}

/// Whether a full grid has values that the step leaves possible.
fn agrees(step: &Step, grid: &Position) -> bool {
    step.changes.iter().all(|change| change.values.contains(&grid[change.pos].unwrap()))
}

/// Every full grid that `allows` lets through, cell by cell.
fn grids(puzzle: &dyn Puzzle, allows: impl Fn(&Position) -> bool) -> Vec<Position> {
    let mut found = vec![blank(puzzle)];
    for pos in puzzle.size().cells() {
        for mut grid in std::mem::take(&mut found) {
            for symbol in puzzle.symbols() {
                grid[pos] = Some(symbol);
                if allows(&grid) {
                    found.push(grid.clone());
                }
            }
        }
    }
    found
}

/// The clues of lines and cells that a puzzle has.
fn clues(puzzle: &dyn Puzzle) -> Vec<Clue> {
    let names = ["left", "top", "right", "bottom", "row", "column"];
    let lines = puzzle.size().lines().flat_map(|line| names.map(|name| Clue::new(name, Place::Line(line))));
    let described = lines.chain(puzzle.size().cells().map(Clue::cell)).filter(|&clue| puzzle.describe(clue).is_some());
    let given = puzzle.given();
    // Given wood is part of a Magnets board, and no clue.
    let given_cells = given.known().filter(|&(_, symbol)| symbol != Symbol::Char('x'));
    described.chain(given_cells.map(|(pos, _)| Clue::cell(pos))).collect()
}

fn passes(puzzle: &dyn Puzzle, grid: &Position) -> bool {
    puzzle.check(grid).unwrap().is_empty()
}

#[test]
fn every_puzzle_conforms() {
    for kind in REGISTRY.kinds() {
        cpz_puzzles::conformance(kind);
    }
}

#[test]
fn a_title_stays_text_in_svg() {
    let puzzle = kind("tents").parse(kind("tents").examples[0]).unwrap();
    let picture = puzzle.picture(&blank(&*puzzle));
    let sheet = cpz_puzzles::svg_sheet(&[("<script>&\u{1}".into(), picture)], 2);
    assert!(sheet.contains("&lt;script&gt;&amp;") && !sheet.contains('\u{1}'), "{sheet}");
}
