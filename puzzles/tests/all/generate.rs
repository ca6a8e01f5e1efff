//! What the generator promises.

use super::*;

#[test]
fn puzzles_have_their_grade_and_no_spare_clue() {
    for (name, size) in [("magnets", "7x6"), ("battleship", "7"), ("sudoku", "9")] {
        for &(_, grade) in Grade::NAMED {
            let text = text_of(kind(name), &*generated(kind(name), size, grade, 1));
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
    assert!(matches!(kind("tents").generate(&request, 0, &Limits::default()), Err(Failure::Refused(_))));
}
