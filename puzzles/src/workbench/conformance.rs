//! The one test that every puzzle passes.

use super::encoding::Encoding;
use crate::engine::heuristics::NAMED;
use crate::engine::{Config, Limits, Model};
use crate::prelude::*;
use crate::{Explainer, Grade, Request, Session};

/// How many parts to divide a search into, and how many answers are enough to spread over them.
const PARTS: usize = 8;
/// With more answers than this, a puzzle takes too long to count.
const MOST_ANSWERS: usize = 1000;

const NO_LIMIT: &str = "there is no limit";
const MODEL_REFUSED: &str = "the model is refused";

/// Tests a kind of puzzle on its examples and on puzzles from its generator. Call it from a test.
///
/// # Panics
///
/// If the kind has no example; if its formats, model, checker, picture or generator disagree; or if the
/// [parts](Session::parts) of a search do not add up to the whole.
pub fn conformance(kind: &Kind) {
    assert!(!kind.examples.is_empty(), "{} needs an example", kind.name);
    for text in &kind.examples {
        audit(kind, &*parse(kind, text), text);
    }
    if kind.draw.is_none() {
        return;
    }
    let mut failures = Vec::new();
    let grades = Grade::BOUNDED;
    for grade in grades {
        match kind.generate(&Request::new(kind.size, grade), 0, &Limits::default()) {
            Ok(puzzle) => {
                let text = kind.write(&*puzzle).expect("no format holds a generated puzzle");
                // The length of a chain depends on the steps before it, so only an easy grade is sure to be theirs too.
                let is_easy = audit(kind, &*puzzle, &text) == Grade::Easy;
                assert_eq!(is_easy, grade == Grade::Easy, "the steps should be easy just if the puzzle is\n{text}");
                assert_eq!(Grade::of(&*parse(kind, &text)), Ok(grade), "the puzzle should have its grade\n{text}");
            }
            Err(failure) => failures.push(failure),
        }
    }
    // Some genres are never easy, and some never hard.
    assert!(failures.len() < grades.len(), "{}", failures[0]);
}

/// Checks a puzzle that should have one answer, and returns the grade of its hardest step.
fn audit(kind: &Kind, puzzle: &dyn Puzzle, text: &str) -> Grade {
    let found = first_two_answers(puzzle, Config::default());
    let shown: Vec<Vec<String>> = found.iter().map(Position::lines).collect();
    assert!(found.len() == 1, "there should be exactly one answer, but there are {shown:?} to\n{text}");
    let answer = &found[0];

    check_heuristics(puzzle, &found, text);
    check_formats(kind, puzzle, &found, text);
    check_checker(puzzle, answer, text);
    check_parts(parse(kind, text), text);
    let blank_picture = puzzle.picture(&blank(puzzle)).terminal();
    assert_ne!(blank_picture, puzzle.picture(answer).terminal(), "the picture hides the answer");
    check_steps(puzzle, answer, text)
}

fn check_heuristics(puzzle: &dyn Puzzle, expected: &[Position], text: &str) {
    for &(name, make) in NAMED {
        for learning in [true, false] {
            let found = first_two_answers(puzzle, Config::default().with_heuristic(make()).with_learning(learning));
            assert_eq!(found, expected, "{name} with learning {learning} disagrees on\n{text}");
        }
    }
}

fn check_formats(kind: &Kind, puzzle: &dyn Puzzle, expected: &[Position], text: &str) {
    assert!(kind.write(puzzle).is_ok(), "no format can write\n{text}");
    for format in &kind.formats {
        let Ok(written) = format.write(puzzle) else { continue };
        let read_back = parse(kind, &written);
        assert_eq!(format.write(&*read_back), Ok(written), "{} does not read back what it wrote", format.name);
        let found = first_two_answers(&*read_back, Config::default());
        assert_eq!(found, expected, "{} changes the answer of\n{text}", format.name);
    }
}

/// The checker, if there is one, passes the answer with any cell open, and fails it with any cell changed.
fn check_checker(puzzle: &dyn Puzzle, answer: &Position, text: &str) {
    let Some(faults) = puzzle.check(answer) else { return };
    assert!(faults.is_empty(), "the checker rejects the answer ({faults:?}) of\n{text}");
    let no_faults = Some(Vec::new());
    assert_eq!(puzzle.check(&blank(puzzle)), no_faults, "the checker rejects the empty grid of\n{text}");
    for (pos, right) in answer.known() {
        let mut changed = answer.clone();
        changed[pos] = None;
        assert_eq!(puzzle.check(&changed), no_faults, "the checker minds that {pos} is open in\n{text}");
        for wrong in puzzle.symbols().into_iter().filter(|&symbol| symbol != right) {
            changed[pos] = Some(wrong);
            assert_ne!(puzzle.check(&changed), no_faults, "the checker lets {wrong} pass at {pos} in\n{text}");
        }
    }
}

/// The parts of the search hold each answer once. One answer leaves little to divide, so the puzzle then
/// loses clues, one at a time, until it has enough.
fn check_parts(mut puzzle: Box<dyn Puzzle>, text: &str) {
    let (encoding, _) = Encoding::build(&*puzzle, &Limits::default()).expect(MODEL_REFUSED);
    let mut droppable: Vec<Clue> = encoding.selectors.into_keys().filter(|&clue| puzzle.can_drop(clue)).collect();
    let mut dropped = Vec::new();
    loop {
        let whole = first_answers(&mut Session::new(&*puzzle).expect(MODEL_REFUSED), MOST_ANSWERS);
        if whole.len() == MOST_ANSWERS {
            return;
        }
        let is_same = sorted(&answers_by_parts(&*puzzle)) == sorted(&whole);
        assert!(is_same, "without the clues {dropped:?}, the parts do not add up to the answers of\n{text}");
        if whole.len() >= PARTS {
            return;
        }
        let Some(clue) = droppable.pop() else { return };
        puzzle.drop_clue(clue);
        dropped.push(clue.to_string());
    }
}

/// Each part is searched in a build of its own, as on another thread.
fn answers_by_parts(puzzle: &dyn Puzzle) -> Vec<Position> {
    let mut found = Vec::new();
    for part in Session::parts(puzzle, PARTS, Limits::default()).expect(MODEL_REFUSED) {
        let mut session = Session::new(puzzle).expect(MODEL_REFUSED);
        found.extend(first_answers(session.within_part(&part), MOST_ANSWERS));
    }
    found
}

/// The steps reach the answer. Returns the grade of the hardest.
fn check_steps(puzzle: &dyn Puzzle, answer: &Position, text: &str) -> Grade {
    let start = Explainer::new(puzzle, &blank(puzzle), Limits::default()).expect(NO_LIMIT);
    let mut explainer = start.expect("it has an answer");
    let mut hardest = Grade::Easy;
    while let Some(step) = explainer.next_step().expect(NO_LIMIT) {
        hardest = hardest.max(step.grade);
    }
    assert_eq!(&explainer.position(), answer, "the steps do not reach the answer of\n{text}");
    hardest
}

fn parse(kind: &Kind, text: &str) -> Box<dyn Puzzle> {
    kind.parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"))
}

fn blank(puzzle: &dyn Puzzle) -> Position {
    Grid::filled(puzzle.size(), None)
}

fn first_two_answers(puzzle: &dyn Puzzle, config: Config) -> Vec<Position> {
    let mut session = Session::with(puzzle, config, Limits::default(), Model::new()).expect(MODEL_REFUSED);
    first_answers(&mut session, 2)
}

fn first_answers(session: &mut Session, most: usize) -> Vec<Position> {
    let mut answers = session.answers();
    std::iter::from_fn(|| answers.next_answer().expect(NO_LIMIT)).take(most).collect()
}

fn sorted(answers: &[Position]) -> Vec<&[Option<Symbol>]> {
    let mut answers: Vec<_> = answers.iter().map(Grid::values).collect();
    answers.sort_unstable();
    answers
}
