//! The hint for a position that leads to no answer: one wrong entry, and one short reason.

use crate::explanation::{Explanation, Frame, Outliner};
use crate::{doubling, limits, progress};
use anyhow::{Context, Result};
use cpz_puzzles::front_end::{Play, place_name};
use cpz_puzzles::{Clash, Explainer, Grid, Pos, Position, Puzzle, Step};

/// What all the answers share.
pub fn common(puzzle: &dyn Puzzle) -> Result<Position> {
    progress::session(puzzle)?.common()?.context("the puzzle has no answer")
}

/// The position without the single lines that the answers have as double.
pub fn without_unfinished_lines(puzzle: &dyn Puzzle, position: &Position, common: &Position) -> Position {
    let is_unfinished =
        |place| doubling::doubled(puzzle, position, place).is_some_and(|double| common[place] == Some(double));
    Grid::from_fn(position.size(), |place| position[place].filter(|_| !is_unfinished(place)))
}

/// Shows what is wrong, and offers to remove it.
pub fn explain(outliner: &Outliner, position: &Position, common: &Position, clash: &Clash) -> Result<Explanation> {
    let puzzle = outliner.puzzle;
    let is_wrong = |place: Pos| position[place].zip(common[place]).is_some_and(|(entry, right)| entry != right);
    let right = Grid::from_fn(position.size(), |place| position[place].filter(|_| !is_wrong(place)));
    let Some((place, why)) = first_refuted(outliner, position, &right)? else {
        return incompatible(outliner, position, clash);
    };

    // Places with one name are one entry, as the segments of a bridge are.
    let name = |place| place_name(puzzle, place, None);
    let entry: Vec<Pos> =
        position.size().cells().filter(|&other| is_wrong(other) && name(other) == name(place)).collect();
    let mistakes = outliner.around_places(entry.iter().copied());
    let which =
        Frame { mistakes: mistakes.clone(), ..Frame::saying(format!("Your entry at {} is wrong.", name(place))) };
    Ok(removing(outliner, entry, vec![which, Frame { mistakes, ..why }]))
}

fn removing(outliner: &Outliner, places: Vec<Pos>, frames: Vec<Frame>) -> Explanation {
    let writes = places.into_iter().map(|place| outliner.write(place, None)).collect();
    Explanation { frames, writes, ..Explanation::default() }
}

/// The wrong entry that is easiest to refute from the `right` ones, with the reason; `None` if none is wrong alone.
fn first_refuted(outliner: &Outliner, position: &Position, right: &Position) -> Result<Option<(Pos, Frame)>> {
    let puzzle = outliner.puzzle;
    let wrong: Vec<Pos> = position.size().cells().filter(|&place| position[place] != right[place]).collect();
    if wrong.is_empty() {
        return Ok(None);
    }
    let Ok(mut explainer) = Explainer::new(puzzle, right, limits())? else { return Ok(None) };
    let mut is_first = true;
    while let Some(step) = explainer.next_step()? {
        let refutes = |place: &Pos| {
            let mut changes = step.changes.iter().filter(|change| change.pos == *place);
            changes.any(|change| position[*place].is_some_and(|entry| !change.values.contains(&entry)))
        };
        if let Some(place) = wrong.iter().copied().find(refutes) {
            return Ok(Some((place, reason(outliner, position, place, &step, is_first))));
        }
        is_first = false;
    }
    Ok(None)
}

/// A rule that the entry breaks, as that is the easiest to see; or else the step that rules it out.
fn reason(outliner: &Outliner, position: &Position, place: Pos, step: &Step, is_first: bool) -> Frame {
    let faults = |position: &Position| outliner.puzzle.faults(position).unwrap_or_default();
    let mut without = position.clone();
    without[place] = None;
    let others = faults(&without);
    match faults(position).into_iter().find(|fault| others.iter().all(|other| other.text != fault.text)) {
        Some(fault) => {
            Frame { clues: outliner.around(&fault.places), ..Frame::saying(format!("A rule is broken: {fault}.")) }
        }
        None => {
            let text =
                if is_first { step.text.clone() } else { format!("A few more steps lead to this: {}", step.text) };
            Frame { rule: step.rule.into(), clues: outliner.around_clues(&step.clues), ..Frame::saying(text) }
        }
    }
}

/// For a puzzle with several answers, each of which lacks one of the entries.
fn incompatible(outliner: &Outliner, position: &Position, clash: &Clash) -> Result<Explanation> {
    let start = Play::new(outliner.puzzle, &limits())?.start;
    let entries: Vec<Pos> = clash.cells.iter().copied().filter(|&place| start[place].is_none()).collect();
    let marked =
        |text: String| Frame { mistakes: outliner.around_places(entries.iter().copied()), ..Frame::saying(text) };
    let why = match outliner.puzzle.faults(position).unwrap_or_default().first() {
        Some(fault) => format!("A rule is broken: {fault}."),
        None => "No answer has them all, given the marked clues.".into(),
    };
    let which = marked("The marked entries cannot all be right.".into());
    let frames = vec![which, Frame { clues: outliner.around_clues(&clash.clues), ..marked(why) }];
    Ok(removing(outliner, entries, frames))
}
