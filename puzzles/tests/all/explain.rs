//! Steps and clashes, proved again by brute force.

use super::*;
use cpz_puzzles::{Explainer, Step};
use std::collections::BTreeSet;

const FLEET: Clue = Clue::new("fleet", Place::Board);

/// Every grid that obeys the rules, with the clues that it breaks.
struct World(Vec<(Position, BTreeSet<Clue>)>);

impl World {
    fn new(kind: &Kind, text: &str) -> World {
        let clues = clues(&*kind.parse(text).unwrap());
        let with_only = |kept: Option<Clue>| {
            let mut puzzle = kind.parse(text).unwrap();
            clues.iter().filter(|&&clue| Some(clue) != kept).for_each(|&clue| puzzle.drop_clue(clue));
            puzzle
        };
        let (bare, each): (_, Vec<_>) = (with_only(None), clues.iter().map(|&clue| with_only(Some(clue))).collect());
        let breaks = |puzzle: &dyn Puzzle, grid: &Position| {
            puzzle.check(grid).unwrap().iter().any(|fault| !fault.contains("fleet"))
        };
        let lengths = text.lines().nth(4).unwrap_or_default();
        let obeys = |grid: &Position| {
            kind.name != "battleship" || ship_lengths(grid).all(|length| lengths.contains(&length.to_string()))
        };
        let broken = |grid: &Position| {
            let broken = clues.iter().zip(&each).filter(|clue| breaks(&**clue.1, grid)).map(|clue| *clue.0);
            broken.chain((!passes(&*bare, grid)).then_some(FLEET)).collect()
        };
        World(
            grids(&*bare, |grid| !breaks(&*bare, grid))
                .into_iter()
                .filter(obeys)
                .map(|grid| (grid.clone(), broken(&grid)))
                .collect(),
        )
    }

    fn under<'a>(&'a self, clues: &'a [Clue]) -> impl Iterator<Item = &'a Position> {
        self.0.iter().filter(|grid| clues.iter().all(|clue| !grid.1.contains(clue))).map(|grid| &grid.0)
    }
}

fn ship_lengths(grid: &Position) -> impl Iterator<Item = usize> {
    let is_ship = |pos| grid.get(pos) == Some(&Some(Symbol::Char('o')));
    let bows =
        grid.size().cells().filter(move |&pos| is_ship(pos) && !is_ship(pos.step(-1, 0)) && !is_ship(pos.step(0, -1)));
    bows.map(move |bow| (0..).take_while(|&far| is_ship(bow.step(far, 0)) || is_ship(bow.step(0, far))).count())
}

fn start<'a>(puzzle: &'a dyn Puzzle, position: &str) -> Result<Explainer<'a>, cpz_puzzles::Clash> {
    let position = Reader::new(position.as_bytes()).position(puzzle).unwrap_or(Grid::filled(puzzle.size(), None));
    Explainer::new(puzzle, &position, Limits::default()).unwrap()
}

fn steps(explainer: &mut Explainer) -> Vec<Step> {
    std::iter::from_fn(|| explainer.next_step().unwrap()).collect()
}

#[test]
fn each_step_follows_from_its_clues_and_the_steps_before() {
    let mut grades = BTreeSet::new();
    let [easy, medium, hard] = [Grade::Easy, Grade::Medium, Grade::Hard];
    let samples = [
        ("magnets", "4", &[easy, easy, medium, medium][..]),
        ("battleship", "4", &[easy, easy, medium, medium]),
        ("battleship", "5", &[hard]),
        ("sudoku", "4", &[easy, easy]),
    ];
    for (name, size, wanted) in samples {
        for (number, &grade) in (0..).zip(wanted) {
            let text = text_of(kind(name), &*generated(kind(name), size, grade, number));
            let (puzzle, mut world) = (kind(name).parse(&text).unwrap(), World::new(kind(name), &text));
            let mut explainer = start(&*puzzle, "").ok().unwrap();
            for step in steps(&mut explainer) {
                let agrees = |grid: &Position| {
                    step.changes.iter().all(|change| change.values.contains(&grid[change.pos].unwrap()))
                };
                assert!(world.under(&step.clues).all(agrees), "{} does not follow in\n{text}", step.text);
                world.0.retain(|grid| agrees(&grid.0));
                grades.insert(step.grade);
            }
            assert!(explainer.is_full() && passes(&*puzzle, &explainer.position()), "{text}");
        }
    }
    assert_eq!(grades.len(), 3);
}

#[test]
fn a_clash_cannot_hold_and_has_no_spare_clue() {
    let cases = [
        ("magnets", "4\n3\n2 0 2\n1 1 -1 0\n2 -1 1\n-1 2 1 -1\nAABB\nCDDE\nCFFE\n"),
        ("battleship", "4\n2 -1 2 0\n1 1 -1 2\n3\n2 2 1\n.o..\n....\n....\n....\n"),
        ("sudoku", "1 2 . .\n. . . 4\n. . 3 .\n4 . . .\n"),
    ];
    for (name, text) in cases {
        let (puzzle, world) = (kind(name).parse(text).unwrap(), World::new(kind(name), text));
        let clues = start(&*puzzle, "").err().unwrap().clues;
        assert_eq!(world.under(&clues).count(), 0, "{clues:?}");
        for spare in &clues {
            let rest: Vec<Clue> = clues.iter().copied().filter(|clue| clue != spare).collect();
            assert!(world.under(&rest).count() > 0, "{spare} is spare in {name}");
        }
    }
}

#[test]
fn steps_stop_where_the_answers_part() {
    let puzzle = kind("battleship").parse("4\n1 0 0 1\n1 0 0 1\n2\n1 1\n....\n....\n....\n....\n").unwrap();
    let mut explainer = start(&*puzzle, "").ok().unwrap();
    steps(&mut explainer);
    assert_eq!(explainer.position().lines(), ["?xx?", "xxxx", "xxxx", "?xx?"]);

    let mut explainer = start(&*puzzle, "o???\n????\n????\n????").ok().unwrap();
    steps(&mut explainer);
    assert_eq!(explainer.position().lines(), ["oxxx", "xxxx", "xxxx", "xxxo"]);

    let mistake = start(&*puzzle, "x???\n??o?\n????\n????").err().unwrap();
    assert_eq!((mistake.cells, mistake.clues.len()), (vec![Pos { x: 2, y: 1 }], 1));
}
