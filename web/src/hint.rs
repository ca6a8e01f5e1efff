//! A hint: where to look, then each step up to one that fills a place, with its chain link by link.

use crate::explanation::{Explanation, Frame, Outliner, Write};
use crate::source::{Source, position};
use crate::{limits, progress, verdict};
use anyhow::{Context, Result};
use cpz_puzzles::front_end::{Play, place_name};
use cpz_puzzles::{Change, Clash, Explainer, Place, Pos, Position, Step, Symbol};
use std::collections::{BTreeMap, BTreeSet};

/// A step with more clues than this is pointed out by its place.
const MOST_CLUES_NAMED: usize = 2;

/// The symbols that are left in the places that have lost some.
type Candidates = BTreeMap<Pos, Vec<Symbol>>;

pub fn hint(source: &Source, played: &[String]) -> Result<Explanation> {
    let puzzle = &*source.puzzle()?;
    let position = position(puzzle, played)?;
    let outliner = Outliner::new(puzzle);
    let mut explainer = match Explainer::new(puzzle, &position, limits())? {
        Ok(explainer) => explainer,
        Err(clash) if clash.cells.is_empty() => return verdict::no_answer(&outliner, &clash),
        Err(clash) => return mistake(&outliner, &position, &clash),
    };

    let mut explanation = Explanation::default();
    let mut candidates = Candidates::new();
    // The next hint starts from the entries alone, so this one must go on until it has some to add.
    while explanation.writes.is_empty() {
        let Some(step) = explainer.next_step()? else { return Ok(no_step(&outliner, &explainer)) };
        if explanation.frames.is_empty() {
            explanation.frames.push(where_to_look(&outliner, &step));
        }
        explanation.frames.extend(step_frames(&outliner, &step, &candidates));
        narrow(&mut candidates, &step.changes);
        explanation.writes = entries(&outliner, &candidates);
    }
    Ok(explanation)
}

fn narrow(candidates: &mut Candidates, changes: &[Change]) {
    candidates.extend(changes.iter().map(|change| (change.pos, change.values.clone())));
}

fn places(changes: &[Change]) -> impl Iterator<Item = Pos> {
    changes.iter().map(|change| change.pos)
}

/// An entry for each place that has one symbol left.
fn entries(outliner: &Outliner, candidates: &Candidates) -> Vec<Write> {
    let filled = candidates.iter().filter(|(_, symbols)| symbols.len() == 1);
    filled.map(|(&place, symbols)| outliner.write(place, Some(symbols[0]))).collect()
}

/// Shows one symbol that is left as an entry, and several as pencil marks.
fn with_candidates(outliner: &Outliner, candidates: &Candidates, frame: Frame) -> Frame {
    let size = outliner.puzzle.size();
    let open = candidates.iter().filter(|(_, symbols)| symbols.len() > 1);
    let notes = open.map(|(&place, symbols)| (size.index(place), symbols.iter().map(Symbol::to_string).collect()));
    Frame { writes: entries(outliner, candidates), notes: notes.collect(), ..frame }
}

fn where_to_look(outliner: &Outliner, step: &Step) -> Frame {
    let mut clue_places: Vec<Place> =
        step.clues.iter().map(|clue| clue.place).filter(|&at| at != Place::Board).collect();
    clue_places.sort();
    clue_places.dedup();
    if step.chain.is_empty() && (1..=MOST_CLUES_NAMED).contains(&clue_places.len()) {
        let names: Vec<String> = clue_places.iter().map(Place::to_string).collect();
        return Frame {
            clues: outliner.around_clues(&step.clues),
            ..Frame::saying(format!("Look at {}.", names.join(" and ")))
        };
    }
    let place = step.chain.first().map_or(&step.changes, |supposition| &supposition.changes)[0].pos;
    let verb = if step.chain.is_empty() { "Look at" } else { "Try each way to fill" };
    Frame {
        changes: outliner.around_places([place]),
        ..Frame::saying(format!("{verb} {}.", place_name(outliner.puzzle, place, None)))
    }
}

/// The step, and then its chain if it has one. What is only supposed stays shaded, apart from the player's entries.
fn step_frames(outliner: &Outliner, step: &Step, before: &Candidates) -> Vec<Frame> {
    // What it fills is left for the player to apply.
    let mut after = before.clone();
    narrow(&mut after, &step.changes);
    after.retain(|_, symbols| symbols.len() > 1);
    let lit_step = |text: String| {
        let (changes, clues) = (outliner.around_places(places(&step.changes)), outliner.around_clues(&step.clues));
        with_candidates(outliner, &after, Frame { rule: step.rule.into(), changes, clues, ..Frame::saying(text) })
    };
    if step.chain.is_empty() {
        return vec![lit_step(step.text.clone())];
    }

    let proof = if step.changes.is_empty() { "A lemma" } else { "A contradiction" };
    let mut frames = vec![lit_step(format!("{proof} shows that {}.", step.conclusion))];
    let mut supposed = before.clone();
    let mut in_earlier_links = BTreeSet::new();
    for link in &step.chain {
        narrow(&mut supposed, &link.changes);
        let (changes, clues) = (outliner.around_places(places(&link.changes)), outliner.around_clues(&link.clues));
        let mut frame = Frame { rule: link.rule.into(), changes, clues, ..Frame::saying(&link.text) };
        frame.doubts = outliner.around_places(in_earlier_links.iter().copied());
        in_earlier_links.extend(places(&link.changes));
        frame.mistakes = outliner.around(&link.broken);
        frames.push(with_candidates(outliner, &supposed, frame));
    }
    frames.push(lit_step(format!("So {}.", step.conclusion)));
    frames
}

fn no_step(outliner: &Outliner, explainer: &Explainer) -> Explanation {
    let frame = if explainer.is_full() {
        Frame::saying("The grid is full, and correct.")
    } else {
        let text = "Nothing more is forced: the puzzle has several answers, and they differ in the shaded places.";
        Frame { doubts: outliner.around_open(&explainer.position()), ..Frame::saying(text) }
    };
    Explanation { frames: vec![frame], writes: Vec::new() }
}

/// Shows the entries that no answer has, and offers to remove them.
fn mistake(outliner: &Outliner, position: &Position, clash: &Clash) -> Result<Explanation> {
    let common = progress::session(outliner.puzzle)?.common()?.context("the puzzle has no answer")?;
    let differs = |&pos: &Pos| matches!((position[pos], common[pos]), (Some(entry), Some(right)) if entry != right);
    let mut wrong: Vec<Pos> = position.size().cells().filter(differs).collect();
    let start = Play::new(outliner.puzzle, &limits())?.start;
    let in_clash: Vec<Pos> = clash.cells.iter().copied().filter(|&pos| start[pos].is_none()).collect();
    let text = match wrong[..] {
        // With several answers, each entry may be in one of them.
        [] => {
            wrong.clone_from(&in_clash);
            "The marked entries cannot all be right.".into()
        }
        [place] => format!("Your entry at {} is wrong.", place_name(outliner.puzzle, place, None)),
        _ => "The marked entries are wrong.".into(),
    };
    let which = Frame { mistakes: outliner.around_places(wrong.iter().copied()), ..Frame::saying(text) };
    // A broken rule is easier to see than a clash.
    let why = match outliner.puzzle.faults(position).unwrap_or_default().first() {
        Some(fault) => {
            Frame { mistakes: outliner.around(&fault.places), ..Frame::saying(format!("A rule is broken: {fault}.")) }
        }
        None => {
            let (mistakes, clues) = (outliner.around_places(in_clash), outliner.around_clues(&clash.clues));
            Frame { mistakes, clues, ..Frame::saying(&clash.text) }
        }
    };
    Ok(Explanation {
        frames: vec![which, why],
        writes: wrong.into_iter().map(|place| outliner.write(place, None)).collect(),
    })
}
