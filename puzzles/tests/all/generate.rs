//! What the generator promises.

use super::*;
use cpz_puzzles::Rating;
use cpz_puzzles::genre::Board;

fn made(name: &str, size: &str, grade: Grade, change: impl FnOnce(&mut Request)) -> Box<dyn Puzzle> {
    let mut request = Request::new(size.parse().unwrap(), grade);
    change(&mut request);
    let puzzle = kind(name).generate(&request, 1, &Limits::default()).unwrap();
    assert!(is_unique(&*puzzle), "{name}");
    puzzle
}

/// Whether each cell has a clue of the first layer.
fn clue_cells(puzzle: &dyn Puzzle) -> Grid<bool> {
    let board = Board::of(puzzle).unwrap();
    board.grid(board.layers()[0]).map(Option::is_some)
}

fn picture(rows: &str) -> Grid<bool> {
    Reader::new(rows.as_bytes()).picture().unwrap()
}

#[test]
fn puzzles_have_their_grade_and_no_spare_clue() {
    for (name, size) in [("magnets", "7x6"), ("battleship", "7"), ("sudoku", "9")] {
        for &(_, grade) in Grade::NAMED {
            let puzzle = made(name, size, grade, |request| request.spare = Some(0));
            let text = text_of(kind(name), &*puzzle);
            let puzzle = kind(name).parse(&text).unwrap();
            assert!(is_unique(&*puzzle) && Grade::of(&*puzzle) == Ok(grade), "{text}");

            for clue in clues(&*puzzle) {
                let mut fewer = kind(name).parse(&text).unwrap();
                fewer.drop_clue(clue);
                assert!(!is_unique(&*fewer) || Grade::of(&*fewer).unwrap() > grade, "{clue} is spare in\n{text}");
            }
        }
    }
}

/// The first draft of this puzzle is rejected, so it shows how many random numbers a draft uses up.
#[test]
fn a_seed_keeps_its_series() {
    let mut request = Request::new(Size { width: 7, height: 5 }, Grade::Easy);
    request.seed = 5;
    let puzzle = kind("magnets").generate(&request, 2, &Limits::default()).unwrap();
    let id = kind("magnets").format_named("tatham").unwrap().write(&*puzzle).unwrap();
    assert_eq!(id, "7x5:.....2.,.....,2.2.131,333.1,TLRLRTTB*TLRBBTTBLRLRBBTTLRTLRBBLRB\n");
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    let refusal = |name, size: &str, grade, fleet: Option<&str>| {
        let mut request = Request::new(size.parse().unwrap(), grade);
        if let Some(fleet) = fleet {
            request.options.push(("fleet", fleet.to_owned()));
        }
        match kind(name).generate(&request, 0, &Limits::default()) {
            Err(Failure::Refused(why)) => why,
            _ => panic!("{name} {size} was not refused"),
        }
    };
    assert!(refusal("magnets", "2", Grade::Hard, None).contains("no hard 2x2"));
    assert!(refusal("sudoku", "7", Grade::Easy, None).contains("not 7x7"));
    assert!(refusal("battleship", "4", Grade::Easy, Some("5")).contains("does not fit"));
    assert!(refusal("battleship", "4", Grade::Easy, Some("1,1,1,1,1")).contains("does not fit"));
    assert!(refusal("battleship", "4", Grade::Easy, Some("2,x")).contains("--fleet"));
}

#[test]
fn the_grades_of_one_seed_have_different_answers() {
    let answer = |grade| Session::new(&*generated(kind("sudoku"), "9", grade, 0)).unwrap().solve().unwrap();
    assert_ne!(answer(Grade::Easy), answer(Grade::Medium));
}

#[test]
fn symmetric_clues_stay_the_same_under_a_half_turn() {
    let mut request = Request::new(Size::square(9), Grade::Easy);
    request.symmetric = true;
    let puzzle = kind("sudoku").generate(&request, 0, &Limits::default()).unwrap();
    let has_clue: Vec<bool> = puzzle.given().values().iter().map(Option::is_some).collect();
    assert!(has_clue.contains(&false) && has_clue.iter().eq(has_clue.iter().rev()));
    assert!(is_unique(&*puzzle));
    assert!(matches!(kind("lits").generate(&request, 0, &Limits::default()), Err(Failure::Refused(_))));
}

#[test]
fn clues_that_shape_the_board_can_be_symmetric_too() {
    for name in ["hashi", "nurikabe", "tents", "shikaku", "kakuro"] {
        let has_clue = clue_cells(&*made(name, "6", Grade::Easy, |request| request.symmetric = true));
        assert!(
            has_clue.values().contains(&true) && has_clue.values().iter().eq(has_clue.values().iter().rev()),
            "{name}"
        );
    }
}

#[test]
fn clues_stand_in_just_the_cells_of_a_pattern() {
    let dense = picture("##..##\n#.##.#\n.#..#.\n.#..#.\n#.##.#\n##..##\n");
    let sparse = picture("#...#.\n......\n..#...\n#....#\n......\n.#..#.\n");
    for (name, pattern) in [("sudoku", &dense), ("slitherlink", &dense), ("akari", &sparse), ("tents", &sparse)] {
        let puzzle = made(name, "6", Grade::Easy, |request| request.pattern = Some(pattern.clone()));
        assert_eq!(&clue_cells(&*puzzle), pattern, "{name}");
    }
}

#[test]
fn spare_clues_keep_the_grade() {
    let givens = |grade, spare| {
        let puzzle = made("sudoku", "9", grade, |request| request.spare = spare);
        assert_eq!(Grade::of(&*puzzle), Ok(grade));
        puzzle.given().known().count()
    };
    assert_eq!(givens(Grade::Easy, None), 35);
    assert_eq!(givens(Grade::Easy, Some(3)), givens(Grade::Easy, Some(0)) + 3);
    assert!(givens(Grade::Hard, Some(20)) >= 35);
}

#[test]
fn a_range_of_ratings_chooses_the_grade() {
    let puzzle =
        made("sudoku", "9", Grade::Easy, |request| (request.rating, request.may_be_harder) = (Some(40.0..=70.0), true));
    let rating = Rating::of(&*puzzle, &Limits::default()).unwrap().unwrap();
    assert!((40.0..=70.0).contains(&rating.value) && rating.grade > Grade::Easy, "{rating:?}");
    assert!(puzzle.given().known().count() < 35, "only an easy Sudoku has spare givens");
    // No 4x4 Sudoku is medium.
    made("sudoku", "4", Grade::Easy, |request| (request.rating, request.may_be_harder) = (Some(3.1..=3.3), true));
}

#[test]
fn singles_are_easy_at_any_size() {
    assert_eq!(Grade::of(&*made("sudoku", "16", Grade::Easy, |_| {})), Ok(Grade::Easy));
    assert_eq!(Grade::of(&*made("starbattle", "10", Grade::Easy, |_| {})), Ok(Grade::Easy));
}

#[test]
fn few_islands_have_one_cell() {
    let puzzle = made("nurikabe", "10", Grade::Easy, |_| {});
    let board = Board::of(&*puzzle).unwrap();
    let sizes: Vec<usize> = board.numbers(board.layers()[0]).map(|(_, size)| size).collect();
    assert!(5 * sizes.iter().filter(|&&size| size == 1).count() <= sizes.len(), "{sizes:?}");
}

#[test]
fn a_picture_is_changed_only_as_far_as_one_answer_needs() {
    let nonogram = kind("nonogram");
    for (rows, changes) in [("##.\n.#.\n", 0), ("#.\n.#\n", 1), ("#....\n.#...\n.....\n...#.\n....#\n", 4)] {
        let original = picture(rows);
        let retouched = nonogram.retouched(&original, &Limits::default()).unwrap();
        assert!(is_unique(&nonogram.of_picture(&retouched).unwrap()), "{rows}");
        assert!(original.size().cells().filter(|&pos| original[pos] != retouched[pos]).count() <= changes, "{rows}");
    }
}

#[test]
fn clues_on_corners_and_margins_turn_with_the_board() {
    let places = |name| -> Vec<String> {
        let puzzle = made(name, "6", Grade::Medium, |request| request.symmetric = true);
        Board::of(&*puzzle).unwrap().without_each_clue().map(|(clue, _)| clue.to_string()).collect()
    };
    let corners = places("slant");
    let has_corner = |x: usize, y: usize| corners.iter().any(|clue| clue.ends_with(&format!(":{x},{y}")));
    assert!(
        !corners.is_empty() && Size::square(7).cells().all(|Pos { x, y }| has_corner(x, y) == has_corner(6 - x, 6 - y))
    );
    let margins = places("skyscrapers");
    let has = |margin: &str, index: usize| margins.contains(&format!("{margin}:{index}"));
    assert!((0..6).any(|at| has("top", at)) && (0..6).all(|at| has("top", at) == has("bottom", 5 - at)), "{margins:?}");
}

#[test]
fn a_small_kakuro_gets_blocks() {
    for size in ["4", "5x4", "5"] {
        assert!(clue_cells(&*made("kakuro", size, Grade::Easy, |_| {})).values().contains(&true), "{size}");
    }
}
