//! The texts of steps and links, within their limits on words.

use super::words::{self, Deduction, IS, MUST, effect};
use super::{Change, Link, Step};
use crate::prelude::*;
use crate::text::{capitalised, join};

const STEP_WORDS: usize = 60;
const LINK_WORDS: usize = 25;

/// The most words for the reason of a direct step, which leaves room for its conclusion.
const REASON_WORDS: usize = 42;

/// The most words for the cells of a lemma, which leaves room in a link for the words around them.
const ABRIDGED_WORDS: usize = 19;

/// How the text of a step begins.
pub enum Opening {
    /// The words up to the conclusion.
    Direct(String),
    /// The links, after the name of their technique if they have one.
    Chain(Option<&'static str>),
    Search,
}

fn fits(text: &str, most_words: usize) -> bool {
    text.split_whitespace().count() <= most_words
}

/// "X-Wing: the reason", or "The reason".
fn under_name(name: Option<&str>, text: &str) -> String {
    name.map_or_else(|| capitalised(text), |name| format!("{}: {text}", capitalised(name)))
}

/// The changes in as few runs as are each told within a limit. A run has at least one.
fn runs(mut changes: &[Change], most_words: usize, tell: impl Fn(&[Change]) -> String) -> Vec<&[Change]> {
    let mut runs = Vec::new();
    while !fits(&tell(changes), most_words) && changes.len() > 1 {
        let length = (2..changes.len()).take_while(|&length| fits(&tell(&changes[..length]), most_words)).last();
        let (run, rest) = changes.split_at(length.unwrap_or(1));
        runs.push(run);
        changes = rest;
    }
    runs.push(changes);
    runs
}

pub fn direct(puzzle: &dyn Puzzle, deduction: &Deduction) -> Opening {
    let full = Some(words::reason(puzzle, deduction, deduction.causes)).filter(|reason| fits(reason, REASON_WORDS));
    let reason = full.unwrap_or_else(|| words::brief_reason(puzzle, deduction));
    Opening::Direct(format!("{}, so", under_name(deduction.technique(puzzle), &reason)))
}

/// A step with its text, or several steps if it has too much to say.
pub fn steps(puzzle: &dyn Puzzle, step: Step, opening: &Opening) -> Vec<Step> {
    // After a chain, the place keeps the name that the supposition gave it.
    let clues = if step.chain.is_empty() { &step.clues[..] } else { &[] };
    let conclusion = |changes: &[Change]| effect(puzzle, changes, clues, MUST);
    let start = match opening {
        Opening::Direct(start) => start,
        Opening::Search => "No chain gets further here. Only a search through the cases shows that",
        &Opening::Chain(name) => return vec![with_chain(Step { conclusion: conclusion(&step.changes), ..step }, name)],
    };
    let text = |changes: &[Change]| format!("{start} {}.", conclusion(changes));
    let part = |changes: &[Change]| Step {
        changes: changes.to_vec(),
        text: text(changes),
        conclusion: conclusion(changes),
        ..step.clone()
    };
    runs(&step.changes, STEP_WORDS, text).into_iter().map(part).collect()
}

/// Gives a step that has its chain and its conclusion a text.
fn with_chain(step: Step, name: Option<&str>) -> Step {
    let Step { chain, conclusion, .. } = &step;
    let name = name.map_or(String::new(), |name| format!("{}. ", capitalised(name)));
    let text = format!("{name}{} So {conclusion}.", join(chain.iter().map(|link| &link.text), " "));
    if fits(&text, STEP_WORDS) {
        return Step { text, ..step };
    }
    let text = format!("{name}A chain of {} links shows that {conclusion}.", chain.len());
    Step { text, is_abridged: true, ..step }
}

/// What some changes say, or as much of it as fits in a link.
fn abridged(puzzle: &dyn Puzzle, changes: &[Change]) -> String {
    let tell = |changes: &[Change]| effect(puzzle, changes, &[], IS);
    match runs(changes, ABRIDGED_WORDS, tell)[..] {
        [first, _, ..] => format!("{}, among other things", tell(first)),
        _ => tell(changes),
    }
}

/// Gives a lemma its words: under the `conditions`, the `conclusions` hold.
pub fn lemma(puzzle: &dyn Puzzle, step: Step, conditions: &[Change], conclusions: &[Change]) -> Step {
    let effects = abridged(puzzle, conclusions);
    let conclusion = format!("if {}, then {effects}", effect(puzzle, conditions, &[], IS));
    with_chain(Step { conclusion, ..step }, Some("lemma"))
}

pub fn supposition(puzzle: &dyn Puzzle, changes: Vec<Change>) -> Link {
    let text = format!("Suppose {}.", effect(puzzle, &changes, &[], IS));
    Link { changes, clues: Vec::new(), rule: "supposition", text, broken: Vec::new() }
}

/// The link that takes over what lemmas have shown from these clues.
pub fn recall(puzzle: &dyn Puzzle, changes: Vec<Change>, clues: Vec<Clue>) -> Link {
    let text = format!("By the lemmas, {}.", abridged(puzzle, &changes));
    Link { changes, clues, rule: "lemma", text, broken: Vec::new() }
}

/// A deduction as one link, or as several if it has too much to say.
pub fn links(puzzle: &dyn Puzzle, deduction: &Deduction) -> Vec<Link> {
    let Deduction { changes, clues, .. } = *deduction;
    let text = |changes: &[Change], reason: &str| format!("Then {}, as {reason}.", effect(puzzle, changes, clues, IS));
    let leaves_room = |reason: &String| changes.chunks(1).all(|change| fits(&text(change, reason), LINK_WORDS));
    let reasons = [words::reason(puzzle, deduction, &[]), words::brief_reason(puzzle, deduction)];
    let reason = reasons.into_iter().find(leaves_room).unwrap_or_else(|| "the rules demand it".into());
    let link = |changes: &[Change]| Link {
        changes: changes.to_vec(),
        clues: clues.to_vec(),
        rule: deduction.rule_name(puzzle),
        text: text(changes, &reason),
        broken: Vec::new(),
    };
    runs(changes, LINK_WORDS, |changes| text(changes, &reason)).into_iter().map(link).collect()
}

/// The contradiction, once a chain has led to `position`. The checker's words are the most exact.
pub fn breach(puzzle: &dyn Puzzle, deduction: &Deduction, position: &Position) -> Link {
    let rule = deduction.rule_name(puzzle);
    let place = Vec::from_iter(words::source_place(deduction));
    let seen = words::fault_seen(puzzle, deduction, rule, position)
        .map(|fault| (format!("But then {}.", fault.text.replace(", but ", ", though ")), fault.places));
    let mut ways = seen.into_iter().chain([(words::unseen_breach(puzzle, deduction), place.clone())]);
    let (text, broken) = ways
        .find(|(text, _)| fits(text, LINK_WORDS))
        .unwrap_or_else(|| (format!("But that breaks the rule that {rule}."), place));
    Link { changes: Vec::new(), clues: deduction.clues.to_vec(), rule, text, broken }
}
