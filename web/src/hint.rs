//! A hint: where to look, and then the step that fills a place. What leads up to that is there if it is asked for.

use crate::explanation::{Explanation, Frame, Outliner, Write};
use crate::source::{Source, position};
use crate::{limits, mistake, verdict};
use anyhow::Result;
use cpz_puzzles::front_end::place_name;
use cpz_puzzles::{Change, Explainer, Place, Pos, Position, Step, Symbol};
use std::collections::{BTreeMap, BTreeSet};

/// A step with more clues than this is pointed out by its place.
const MOST_CLUES_NAMED: usize = 2;

/// The symbols that are left in the places that have lost some.
type Candidates = BTreeMap<Pos, Vec<Symbol>>;

pub fn hint(source: &Source, played: &[String]) -> Result<Explanation> {
    let puzzle = &*source.puzzle()?;
    hint_from(&Outliner::new(puzzle), position(puzzle, played)?)
}

fn hint_from(outliner: &Outliner, position: Position) -> Result<Explanation> {
    let mut explainer = match Explainer::new(outliner.puzzle, &position, limits())? {
        Ok(explainer) => explainer,
        Err(clash) if clash.cells.is_empty() => return verdict::no_answer(outliner, &clash),
        Err(clash) => {
            let common = mistake::common(outliner.puzzle)?;
            let mended = mistake::without_unfinished_lines(outliner.puzzle, &position, &common);
            let is_mistaken = mended == position;
            return if is_mistaken {
                mistake::explain(outliner, &position, &common, &clash)
            } else {
                hint_from(outliner, mended)
            };
        }
    };

    let (mut working, mut candidates) = (Vec::new(), Candidates::new());
    // The next hint starts from the entries alone, so this one must go on until it has some to add.
    loop {
        let Some(step) = explainer.next_step()? else { return Ok(no_step(outliner, &explainer)) };
        let is_first = working.is_empty();
        let told = if is_first { step.text.clone() } else { format!("With some options ruled out: {}", step.text) };
        let last = step_frame(outliner, &step, &candidates, told);
        working.extend(step_frames(outliner, &step, &candidates));
        narrow(&mut candidates, &step.changes);
        let writes = entries(outliner, &candidates);
        if !writes.is_empty() {
            if working.len() == 1 {
                working.clear();
            }
            return Ok(Explanation { frames: vec![nudge(outliner, &step), last], working, writes });
        }
    }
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

/// Where to look, and the rule or the technique to think of.
fn nudge(outliner: &Outliner, step: &Step) -> Frame {
    let frame = where_to_look(outliner, step);
    Frame { text: format!("{} The idea: {}.", frame.text, step.rule), ..frame }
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

/// The step with its clues and places lit. What it fills is left for the player to apply.
fn step_frame(outliner: &Outliner, step: &Step, before: &Candidates, text: String) -> Frame {
    let mut after = before.clone();
    narrow(&mut after, &step.changes);
    after.retain(|_, symbols| symbols.len() > 1);
    let (changes, clues) = (outliner.around_places(places(&step.changes)), outliner.around_clues(&step.clues));
    with_candidates(outliner, &after, Frame { rule: step.rule.into(), changes, clues, ..Frame::saying(text) })
}

/// The step, and then its chain if it has one. What is only supposed stays shaded, apart from the player's entries.
fn step_frames(outliner: &Outliner, step: &Step, before: &Candidates) -> Vec<Frame> {
    let lit_step = |text| step_frame(outliner, step, before, text);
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
    Explanation { frames: vec![frame], ..Explanation::default() }
}
