//! Steps and clashes, proved again by brute force.

use super::*;
use cpz_puzzles::Grade::{Easy, Hard, Medium};
use cpz_puzzles::{Clash, Explainer, Rating};
use std::collections::BTreeSet;

const FLEET: Clue = Clue::new("fleet", Place::Board);

/// Every grid that obeys the rules of a puzzle, whatever its clues.
struct World {
    candidates: Vec<Candidate>,
}

struct Candidate {
    grid: Position,
    broken: BTreeSet<Clue>,
}

impl World {
    fn new(kind: &Kind, text: &str) -> World {
        let clues = clues(&*kind.parse(text).unwrap());
        let with_only = |kept: &[Clue]| {
            let mut puzzle = kind.parse(text).unwrap();
            for &clue in clues.iter().filter(|clue| !kept.contains(clue)) {
                puzzle.drop_clue(clue);
            }
            puzzle
        };
        let bare = with_only(&[]);
        let with_one_clue: Vec<_> = clues.iter().map(|&clue| (clue, with_only(&[clue]))).collect();

        let mut candidates = Vec::new();
        for grid in grids(&*bare, |grid| passes_but_for_fleet(&*bare, grid)) {
            if kind.name == "battleship" && !has_only_lengths_of_fleet(&grid, text) {
                continue;
            }
            let mut broken = BTreeSet::new();
            for (clue, puzzle) in &with_one_clue {
                if !passes_but_for_fleet(&**puzzle, &grid) {
                    broken.insert(*clue);
                }
            }
            if !passes(&*bare, &grid) {
                broken.insert(FLEET);
            }
            candidates.push(Candidate { grid, broken });
        }
        World { candidates }
    }

    /// The grids that meet these clues.
    fn under<'a>(&'a self, clues: &'a [Clue]) -> impl Iterator<Item = &'a Position> {
        let meets_clues = |candidate: &&Candidate| clues.iter().all(|clue| !candidate.broken.contains(clue));
        self.candidates.iter().filter(meets_clues).map(|candidate| &candidate.grid)
    }
}

/// The fleet is a clue that cannot be dropped, so its faults are passed over instead.
fn passes_but_for_fleet(puzzle: &dyn Puzzle, grid: &Position) -> bool {
    puzzle.check(grid).unwrap().iter().all(|fault| fault.contains("fleet"))
}

/// Which lengths there are is a rule. They are on the fifth line of CodinGame text.
fn has_only_lengths_of_fleet(grid: &Position, text: &str) -> bool {
    let lengths = text.lines().nth(4).unwrap();
    let is_ship = |pos| grid.get(pos) == Some(&Some(Symbol::Char('o')));
    let is_bow = |&pos: &Pos| is_ship(pos) && !is_ship(pos.step(-1, 0)) && !is_ship(pos.step(0, -1));
    let run =
        |bow: Pos, dx: isize, dy: isize| (0_isize..).take_while(|&far| is_ship(bow.step(far * dx, far * dy))).count();
    let length = |bow: Pos| run(bow, 1, 0).max(run(bow, 0, 1));
    grid.size().cells().filter(is_bow).all(|bow| lengths.contains(&length(bow).to_string()))
}

fn start<'a>(puzzle: &'a dyn Puzzle, position: &str) -> Result<Explainer<'a>, Clash> {
    let position = Reader::new(position.as_bytes()).position(puzzle).unwrap_or(blank(puzzle));
    Explainer::new(puzzle, &position, Limits::default()).unwrap()
}

fn steps(explainer: &mut Explainer) -> Vec<Step> {
    std::iter::from_fn(|| explainer.next_step().unwrap()).collect()
}

#[test]
fn each_step_follows_from_its_clues_and_the_steps_before() {
    let mut grades = BTreeSet::new();
    let samples = [
        ("magnets", "4", &[Easy, Easy, Medium, Medium][..]),
        ("battleship", "4", &[Easy, Easy, Medium, Medium]),
        ("battleship", "5", &[Hard]),
        ("sudoku", "4", &[Easy, Easy]),
    ];
    for (name, size, wanted) in samples {
        for (number, &grade) in (0..).zip(wanted) {
            let text = text_of(kind(name), &*generated(kind(name), size, grade, number));
            let puzzle = kind(name).parse(&text).unwrap();
            let mut world = World::new(kind(name), &text);
            let mut explainer = start(&*puzzle, "").unwrap();
            for step in steps(&mut explainer) {
                let follows = world.under(&step.clues).all(|grid| agrees(&step, grid));
                assert!(follows, "{} does not follow in\n{text}", step.text);
                world.candidates.retain(|candidate| agrees(&step, &candidate.grid));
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
        let puzzle = kind(name).parse(text).unwrap();
        let world = World::new(kind(name), text);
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
    let mut explainer = start(&*puzzle, "").unwrap();
    steps(&mut explainer);
    assert_eq!(explainer.position().lines(), ["?xx?", "xxxx", "xxxx", "?xx?"]);

    let mut explainer = start(&*puzzle, "o???\n????\n????\n????").unwrap();
    steps(&mut explainer);
    assert_eq!(explainer.position().lines(), ["oxxx", "xxxx", "xxxx", "xxxo"]);

    let mistake = start(&*puzzle, "x???\n??o?\n????\n????").err().unwrap();
    assert_eq!(mistake.cells, [Pos { x: 2, y: 1 }]);
    assert_eq!(mistake.clues.len(), 1);
}

#[test]
fn totals_that_differ_are_told_as_totals() {
    let rooks = format!("width 12\nheight 12\nrows\n{}columns\n{}0\n", "1\n".repeat(12), "1\n".repeat(11));
    let sea = ".....\n".repeat(5);
    let cases = [
        ("nonogram", rooks, "Counting filled cells, the rows total 12, but the columns 11."),
        (
            "battleship",
            format!("5\n1 1 1 1 1\n1 1 1 1 1\n3\n2 1 1\n{sea}"),
            "Counting ship cells, the rows total 5 and the columns 5, but the fleet 4.",
        ),
        (
            "tents",
            "5x4:fbf_a_,1,1,1,0,2,2,1,2,1".into(),
            "Counting tents, the rows total 6, but the columns 5 and the trees 5.",
        ),
    ];
    for (name, text, words) in cases {
        let clash = start(&*kind(name).parse(&text).unwrap(), "").err().unwrap();
        assert!(clash.text.starts_with(words), "{}", clash.text);
    }
}

#[test]
fn hints_name_rules_and_speak_of_edges() {
    let cases = [
        ("akari", "3x1\n.#.\n", "", "No other lamp can light r1c1, so r1c1 must be a lamp."),
        ("akari", "2x1\n..\n", "*?", "r1c1 is a lamp, and no lamp lights another, so r1c2 must be empty."),
        ("hashi", "3x1\n2.2\n", "", "so the bridge r1c1-r1c3 must be double."),
        ("slitherlink", "1x1\n4\n", "", "the top of r1c1"),
        ("masyu", "3x2\n.W.\n...\n", "", "r1c1-r1c2"),
    ];
    for (name, text, position, words) in cases {
        let puzzle = kind(name).parse(text).unwrap();
        let steps = steps(&mut start(&*puzzle, position).unwrap());
        assert!(steps.iter().any(|step| step.text.contains(words)), "{steps:?}");
    }
}

#[test]
fn the_repairs_are_the_clues_without_which_there_is_an_answer() {
    let cases = [
        ("magnets", "4\n3\n2 0 2\n1 1 -1 0\n2 -1 1\n-1 2 1 -1\nAABB\nCDDE\nCFFE\n"),
        ("battleship", "4\n2 -1 2 0\n1 1 -1 2\n3\n2 2 1\n.o..\n....\n....\n....\n"),
        ("sudoku", "1 2 . .\n. . . 4\n. . 3 .\n4 . . .\n"),
        ("sudoku", "1 . . 1\n. . . 4\n. 1 . .\n. . . .\n"),
    ];
    let mut repairs_seen = 0;
    for (name, text) in cases {
        let puzzle = kind(name).parse(text).unwrap();
        let sole_faults = World::new(kind(name), text).candidates.into_iter().filter(|grid| grid.broken.len() == 1);
        let expected: BTreeSet<Clue> = sole_faults.flat_map(|grid| grid.broken).collect();
        let repairs = start(&*puzzle, "").err().unwrap().repairs(&*puzzle, &Limits::default()).unwrap();
        assert_eq!(BTreeSet::from_iter(repairs.found.iter().map(|repair| repair.clue)), expected, "{name}");
        assert!(repairs.is_complete && repairs.found.is_sorted_by_key(|repair| !repair.is_unique));
        repairs_seen += expected.len();
    }
    assert!(repairs_seen > 3, "{repairs_seen}");
}

#[test]
fn a_repair_says_what_the_clue_could_be() {
    let puzzle = kind("slitherlink").parse("2x1\n32\n").unwrap();
    let repairs = start(&*puzzle, "").err().unwrap().repairs(&*puzzle, &Limits::default()).unwrap();
    assert_eq!(repairs.found.len(), 1);
    assert_eq!((repairs.found[0].clue, repairs.found[0].is_unique), (Clue::cell(Pos { x: 1, y: 0 }), true));
    assert!(repairs.found[0].text.ends_with("could be 3 (one answer)."), "{}", repairs.found[0].text);
}

#[test]
fn two_answers_are_shown_with_where_they_differ() {
    let puzzle = kind("battleship").parse("4\n1 0 0 1\n1 0 0 1\n2\n1 1\n....\n....\n....\n....\n").unwrap();
    let ambiguity = start(&*puzzle, "").unwrap().ambiguity().unwrap().unwrap();
    assert!(ambiguity.answers.iter().all(|answer| passes(&*puzzle, answer)));
    assert_eq!(ambiguity.text, "Two of them differ in r1c1, r1c4, r4c1 and r4c4.");
    assert!(start(&*puzzle, "o???\n????\n????\n????").unwrap().ambiguity().unwrap().is_none());
}

#[test]
fn a_harder_grade_has_a_higher_rating() {
    for name in ["magnets", "sudoku"] {
        let ratings = [Easy, Medium, Hard].map(|grade| {
            let puzzle = generated(kind(name), &kind(name).size.to_string(), grade, 0);
            let rating = Rating::of(&*puzzle, &Limits::default()).unwrap().unwrap();
            assert_eq!((rating.grade, rating.is_unique), (grade, true));
            rating.value
        });
        assert!(ratings.is_sorted_by(|easier, harder| easier < harder), "{name}: {ratings:?}");
    }
}

#[test]
fn a_clue_left_out_allows_every_answer() {
    let puzzle = kind("masyu").parse("4x4\n.B..\nW...\nWW..\n....\n").unwrap();
    let repairs = start(&*puzzle, "").err().unwrap().repairs(&*puzzle, &Limits::default()).unwrap();
    let repair = repairs.found.iter().find(|repair| repair.clue == Clue::cell(Pos { x: 1, y: 0 })).unwrap();
    assert!(!repair.is_unique && repair.text.contains("left out (several answers)"), "{}", repair.text);
}

#[test]
fn a_step_that_was_held_back_and_overtaken_is_left_out() {
    let url = "https://puzz.link/p?hashi/9/9/2h5j3p1i2h51o3g4h2h2t4g5g1i3g2g3h3j1";
    let puzzle = kind("hashi").parse(url).unwrap();
    assert!(steps(&mut start(&*puzzle, "").unwrap()).iter().all(|step| !step.changes.is_empty()));
}

#[test]
fn a_walk_charges_each_step_one_over_the_number_that_are_open() {
    let rating = |name, text| Rating::of(&*kind(name).parse(text).unwrap(), &Limits::default()).unwrap();
    // Three cells are open at once, and none helps with another: 1/3 + 1/2 + 1.
    let three_open = rating("sudoku", ". 2 3 4\n3 4 . 2\n2 . 4 3\n4 3 2 1\n").unwrap();
    assert_eq!((three_open.grade, three_open.value), (Easy, 1.83));
    let ambiguous = rating("battleship", "4\n1 0 0 1\n1 0 0 1\n2\n1 1\n....\n....\n....\n....\n").unwrap();
    assert_eq!((ambiguous.grade, ambiguous.is_unique), (Easy, false));
    assert_eq!(rating("sudoku", "1 1 . .\n. . . .\n. . . .\n. . . .\n"), None);
}

#[test]
fn two_adjacent_threes_are_one_step() {
    let puzzle = kind("slitherlink").parse("6x5\n......\n......\n.33...\n......\n.....2\n").unwrap();
    let steps = steps(&mut start(&*puzzle, "").unwrap());
    let step = steps.iter().find(|step| step.rule == "adjacent 3s").unwrap();
    assert_eq!(step.changes.iter().filter(|change| change.values == [Symbol::Char('|')]).count(), 3);
}

#[test]
fn a_kakuro_hint_lists_the_combinations() {
    let puzzle = kind("kakuro").parse("3x3\n# 4\\ 6\\\n\\3 . .\n\\7 . .\n").unwrap();
    let steps = steps(&mut start(&*puzzle, "").unwrap());
    assert!(steps.iter().any(|step| step.text.contains("can make 3 only as 1+2")), "{steps:?}");
}
