//! A setter's questions: an answer, whether it is the only one, its grade, and what to repair.

use crate::explanation::{Explanation, Frame, Outliner};
use crate::source::{Source, blank};
use crate::{limits, progress};
use anyhow::{Context, Result};
use cpz_puzzles::{Clash, Explainer, Position, Puzzle, Rating, Repairs};

pub fn solve(source: &Source) -> Result<Explanation> {
    let puzzle = &*source.puzzle()?;
    let outliner = Outliner::new(puzzle);
    let mut session = progress::session(puzzle)?;
    let mut answers = session.answers();
    let Some(answer) = answers.next_answer()? else { return find_clash(&outliner) };
    let mut frames = Vec::new();
    if answers.next_answer()?.is_some() {
        frames.push(Frame::saying("This is one of several answers. Check the puzzle to see where they differ."));
    }
    Ok(Explanation { frames, writes: outliner.write_all(&answer), ..Explanation::default() })
}

pub fn check(source: &Source) -> Result<Explanation> {
    let puzzle = &*source.puzzle()?;
    let outliner = Outliner::new(puzzle);
    let mut session = progress::session(puzzle)?;
    let Some(common) = session.common()? else { return find_clash(&outliner) };
    if !common.values().contains(&None) {
        return Ok(Explanation {
            frames: vec![Frame::saying(format!("It has one answer. {}", grade(puzzle)?))],
            ..Explanation::default()
        });
    }

    let text = "It has several answers. They agree on what is filled in, and differ in the shaded places.";
    let in_doubt = |text: &str, position: &Position| Frame {
        writes: outliner.write_all(position),
        doubts: outliner.around_open(&common),
        ..Frame::saying(text)
    };
    let mut frames = vec![in_doubt(text, &common)];
    let mut answers = session.answers();
    for text in ["Show an answer.", "Show another."] {
        frames.extend(answers.next_answer()?.map(|answer| in_doubt(text, &answer)));
    }
    Ok(Explanation { frames, ..Explanation::default() })
}

/// How hard a puzzle is, as a sentence.
pub fn grade(puzzle: &dyn Puzzle) -> Result<String> {
    progress::report("one answer; grading it");
    let rating = Rating::of(puzzle, &limits())?.context("the puzzle has no answer")?;
    Ok(format!("It is {}, with a rating of {:.2}.", rating.grade.name(), rating.value))
}

/// What there is to say of a list of repairs that is short or empty.
pub fn caveat(repairs: &Repairs) -> Option<&'static str> {
    if !repairs.is_complete {
        Some("Some clues took too long to try.")
    } else {
        repairs.found.is_empty().then_some("No change to a single clue gives an answer.")
    }
}

/// For a puzzle that is known to have no answer.
fn find_clash(outliner: &Outliner) -> Result<Explanation> {
    progress::report("no answer; looking for the clues that clash");
    let start = Explainer::new(outliner.puzzle, &blank(outliner.puzzle), limits())?;
    no_answer(outliner, &start.err().context("the puzzle has an answer")?)
}

/// The clues that clash, and then each repair.
pub fn no_answer(outliner: &Outliner, clash: &Clash) -> Result<Explanation> {
    progress::report("no answer; looking for repairs");
    let repairs = clash.repairs(outliner.puzzle, &limits())?;
    let doubt = if clash.is_minimal { "" } else { " Some of these may be spare." };
    let text = format!("There is no answer. {}{doubt}", clash.text);
    let mut frames = vec![Frame { mistakes: outliner.around_clues(&clash.clues), ..Frame::saying(text) }];
    for repair in &repairs.found {
        frames.push(Frame { clues: outliner.around_clues(&[repair.clue]), ..Frame::saying(&repair.text) });
    }
    frames.extend(caveat(&repairs).map(Frame::saying));
    Ok(Explanation { frames, ..Explanation::default() })
}
