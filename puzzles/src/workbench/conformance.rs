//! The one test that every puzzle passes.

use crate::engine::heuristics::NAMED;
use crate::engine::{Config, Limits, Model};
use crate::prelude::*;
use crate::{Explainer, Grade, Request, Session};

/// Tests a kind of puzzle on its examples and on puzzles from its generator. Call it from a test.
///
/// # Panics
///
/// If the kind has no example, or its formats, model, checker, picture or generator disagree.
pub fn conformance(kind: &Kind) {
    assert!(!kind.examples.is_empty(), "{} needs an example", kind.name);
    for text in &kind.examples {
        let puzzle = kind.parse(text).unwrap_or_else(|error| panic!("{error} in the example\n{text}"));
        audit(kind, &*puzzle, text);
    }
    for &(_, grade) in Grade::NAMED.iter().filter(|_| kind.draw.is_some()) {
        match kind.generate(&Request::new(kind.size, grade), 0, &Limits::default()) {
            Ok(puzzle) => {
                let text = kind.formats.iter().find_map(|format| format.write(&*puzzle).ok());
                let text = text.expect("no format holds a generated puzzle");
                assert_eq!(
                    audit(kind, &*puzzle, &text),
                    grade,
                    "the hardest step should have the puzzle's grade\n{text}"
                );
            }
            // Some puzzles never get hard.
            Err(failure) => assert!(grade != Grade::Easy, "{failure}"),
        }
    }
}

fn answers(puzzle: &dyn Puzzle, config: Config) -> Vec<Position> {
    let mut session = Session::with(puzzle, config, Limits::default(), Model::new()).expect("the model is refused");
    let mut answers = session.answers();
    std::iter::from_fn(|| answers.next_answer().expect("there is no limit")).take(2).collect()
}

/// Checks a puzzle that should have one answer, and returns the grade of its hardest step.
fn audit(kind: &Kind, puzzle: &dyn Puzzle, text: &str) -> Grade {
    let found = answers(puzzle, Config::default());
    assert_eq!(found.len(), 1, "there should be exactly one answer to\n{text}");
    let (answer, blank) = (&found[0], Grid::filled(puzzle.size(), None));

    for (&(name, make), learning) in NAMED.iter().flat_map(|heuristic| [(heuristic, true), (heuristic, false)]) {
        let mut config = Config::default();
        (config.heuristic, config.learning) = (make(), learning);
        assert_eq!(answers(puzzle, config), found, "{name} with learning {learning} disagrees on\n{text}");
    }

    let written: Vec<_> = kind.formats.iter().filter_map(|format| Some((format, format.write(puzzle).ok()?))).collect();
    assert!(!written.is_empty(), "no format can write\n{text}");
    for (format, written) in written {
        let back = kind.parse(&written).unwrap_or_else(|error| panic!("{error} in\n{written}"));
        assert_eq!(format.write(&*back).as_ref(), Ok(&written), "{} does not read back what it wrote", format.name);
        assert_eq!(answers(&*back, Config::default()), found, "{} changes the answer of\n{text}", format.name);
    }

    if let Some(faults) = puzzle.check(answer) {
        assert!(faults.is_empty(), "the checker rejects the answer ({faults:?}) of\n{text}");
        assert_eq!(puzzle.check(&blank), Some(Vec::new()), "the checker rejects the empty grid of\n{text}");
        for (pos, right) in answer.known() {
            let mut changed = answer.clone();
            changed[pos] = None;
            assert_eq!(puzzle.check(&changed), Some(Vec::new()), "the checker minds that {pos} is open in\n{text}");
            for wrong in puzzle.symbols().into_iter().filter(|&symbol| symbol != right) {
                changed[pos] = Some(wrong);
                assert_ne!(
                    puzzle.check(&changed),
                    Some(Vec::new()),
                    "the checker lets {wrong} pass at {pos} in\n{text}"
                );
            }
        }
    }
    assert_ne!(puzzle.picture(&blank).terminal(), puzzle.picture(answer).terminal(), "the picture hides the answer");

    let mut explainer =
        Explainer::new(puzzle, &blank, Limits::default()).expect("there is no limit").expect("it has an answer");
    let hardest = std::iter::from_fn(|| explainer.next_step().expect("there is no limit")).map(|step| step.grade).max();
    assert_eq!(&explainer.position(), answer, "the steps do not reach the answer of\n{text}");
    hardest.unwrap_or(Grade::Easy)
}
