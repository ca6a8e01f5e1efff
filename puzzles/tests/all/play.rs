//! The moves that a person may make, and the board on a screen.

use super::*;
use cpz_puzzles::front_end::{Play, Screen};
use std::collections::BTreeSet;

fn play(name: &str, text: &str) -> Play {
    Play::new(&*kind(name).parse(text).unwrap(), &Limits::default()).unwrap()
}

/// Each move as `r1c1+ r1c2-`.
fn moves(play: &Play) -> Vec<String> {
    let spell = |fills: &Vec<(Pos, Symbol)>| fills.iter().map(|(pos, symbol)| format!("{pos}{symbol}")).collect();
    play.moves.iter().map(spell).map(|words: Vec<String>| words.join(" ")).collect()
}

#[test]
fn a_move_fills_both_halves_of_a_magnet_whatever_the_clues() {
    assert_eq!(moves(&play("magnets", "2x1:0.,0,..,.,LR")), ["r1c1+ r1c2-", "r1c1- r1c2+", "r1c1x r1c2x"]);
}

#[test]
fn a_move_draws_a_whole_bridge_even_one_too_many() {
    assert_eq!(moves(&play("hashi", "3x1\n1 . 1")), ["r1c2- r1c4-", "r1c2. r1c4.", "r1c2= r1c4="]);
}

#[test]
fn the_start_has_what_is_printed_and_nothing_that_follows() {
    assert_eq!(play("battleship", "3\n-1 -1 -1\n-1 -1 -1\n1\n2\n<..\n...\n..x").start.lines(), ["o??", "???", "??x"]);
    assert_eq!(play("akari", "3x1\n. 2 .").start.lines(), ["?#?"]);
    assert_eq!(play("hitori", "3x1\n1 2 1").start.lines(), ["???"]);
}

#[test]
fn the_moves_of_every_kind_reach_its_answer_and_only_the_last_finishes() {
    for kind in REGISTRY.kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        let answer = Session::new(&*puzzle).unwrap().solve().unwrap().unwrap();
        let play = Play::new(&*puzzle, &Limits::default()).unwrap();
        let is_node = |symbol| puzzle.lattice().is_some() && symbol == Symbol::Char('+');
        let is_background = |symbol| Some(symbol) == puzzle.background() || is_node(symbol);
        let is_needed = |&(pos, symbol): &(Pos, Symbol)| answer[pos] == Some(symbol) && !is_background(symbol);

        let mut position = play.start;
        for fills in play.moves.iter().filter(|fills| fills.iter().all(is_needed)) {
            assert_eq!(Play::finished(&*puzzle, &position), Ok(None), "{}", kind.name);
            fills.iter().for_each(|&(pos, symbol)| position[pos] = Some(symbol));
        }
        assert_eq!(Play::finished(&*puzzle, &position), Ok(Some(answer)), "{}", kind.name);
    }
}

/// Two cells that differ, with no checker.
struct Unchecked;

impl Puzzle for Unchecked {
    fn size(&self) -> Size {
        Size { width: 2, height: 1 }
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![Symbol::Number(0), Symbol::Number(1)]
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let cells = Grid::from_fn(self.size(), |_| rules.var(self.symbols()));
        rules.all_different::<Symbol>(cells.values());
        Ok(cells)
    }
}

#[test]
fn with_no_checker_the_model_says_what_is_finished() {
    let is_finished = |numbers: [u32; 2]| {
        let position = Grid::from_fn(Unchecked.size(), |pos| Some(Symbol::Number(numbers[pos.x])));
        Play::finished(&Unchecked, &position).unwrap().is_some()
    };
    assert!(is_finished([1, 0]));
    assert!(!is_finished([1, 1]));
}

#[test]
fn every_move_of_every_kind_shows_on_the_screen() {
    for kind in REGISTRY.kinds() {
        let puzzle = kind.parse(kind.examples[0]).unwrap();
        let play = Play::new(&*puzzle, &Limits::default()).unwrap();
        let mut seen = BTreeSet::from([Screen::new(&*puzzle, &play.start).board()]);
        for fills in &play.moves {
            let mut position = play.start.clone();
            fills.iter().for_each(|&(pos, symbol)| position[pos] = Some(symbol));
            assert!(seen.insert(Screen::new(&*puzzle, &position).board()), "{} hides {fills:?}", kind.name);
        }
    }
}

#[test]
fn a_revealed_piece_keeps_its_shape_in_a_position() {
    let puzzle = kind("battleship").parse("2\n-1 -1\n-1 -1\n1\n2\n<.\n..").unwrap();
    for rows in ["o?\n??", "ox\nxx", "ox\nox"] {
        let position = Reader::new(rows.as_bytes()).position(&*puzzle).unwrap();
        assert!(puzzle.picture(&position).terminal().lines().take(2).any(|line| line.contains('◀')), "{rows}");
    }
}

#[test]
fn places_lie_where_the_picture_has_them() {
    let centre = |name: &str, x, y| {
        let puzzle = kind(name).parse(kind(name).examples[0]).unwrap();
        Screen::new(&*puzzle, &blank(&*puzzle)).centre(Pos { x, y })
    };
    assert_eq!(centre("sudoku", 1, 0), [15.0, 5.0]);
    assert_eq!(centre("kakuro", 1, 0), [25.0, 15.0]);
    assert_eq!(centre("slitherlink", 1, 0), [5.0, 0.0]);
    assert_eq!(centre("masyu", 1, 0), [10.0, 5.0]);
}

#[test]
fn a_place_is_outlined_where_the_picture_has_it() {
    let puzzle = kind("kakuro").parse(kind("kakuro").examples[0]).unwrap();
    let screen = Screen::new(&*puzzle, &blank(&*puzzle));
    assert_eq!(screen.around(&[Place::Cell(Pos { x: 1, y: 0 })]), screen.around_place(Pos { x: 1, y: 0 }));
    assert_eq!(screen.around(&[Place::Board]), "");
}

/// Any lines on a lattice, with no picture of its own.
struct Doodle(Lattice);

impl Puzzle for Doodle {
    fn size(&self) -> Size {
        self.0.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        Lattice::symbols(1)
    }

    fn lattice(&self) -> Option<Lattice> {
        Some(self.0)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        Ok(rules.edges(self.0).cells())
    }
}

#[test]
fn the_default_picture_of_a_lattice_has_its_board_and_its_lines() {
    for lattice in [Size::square(3).corners(), Size::square(3).centres()] {
        let puzzle = Doodle(lattice);
        let play = Play::new(&puzzle, &Limits::default()).unwrap();
        let screen = Screen::new(&puzzle, &play.start);
        assert!(screen.view_box()[2] < 45.0, "three cells and their indices");
        for &(place, symbol) in play.moves.iter().flatten() {
            let mut position = play.start.clone();
            position[place] = Some(symbol);
            assert_ne!(Screen::new(&puzzle, &position).icon(place), screen.icon(place));
        }
    }
}

#[test]
fn a_symbol_on_the_screen_stays_text() {
    let position = Grid::from_fn(Unchecked.size(), |pos| Some(Symbol::Char(['<', '&'][pos.x])));
    let board = Screen::new(&Unchecked, &position).board();
    assert!(board.contains("&lt;") && board.contains("&amp;"), "{board}");
}

/// The faults of a position, given as its symbols row by row.
fn faults(name: &str, text: &str, entries: &str) -> Vec<String> {
    let puzzle = kind(name).parse(text).unwrap();
    let entries: Vec<_> = entries.chars().map(|entry| (entry != '?').then_some(Symbol::Char(entry))).collect();
    puzzle.check(&Grid::from_fn(puzzle.size(), |pos| entries[puzzle.size().index(pos)])).unwrap()
}

#[test]
fn a_hitori_cell_is_cut_off_before_it_is_marked() {
    let faults = faults("hitori", "3x3\n1 1 3\n1 3 2\n3 2 1", "?#?#?????");
    assert_eq!(faults, ["the unshaded cell r1c1 is cut off from r1c3"]);
}

#[test]
fn a_kakuro_fault_names_its_cells_or_the_total_that_is_left() {
    let faults = |entries| faults("kakuro", "3x2\n# # #\n\\15 . .", entries);
    assert_eq!(
        faults("2?"),
        ["the run across at r1c1 has 2 so far, and no different numbers bring it to its clue, 15"]
    );
    assert_eq!(faults("99"), ["the run across at r1c1 has 9 twice, at r1c1 and r1c2"]);
}
