//! Steps in English.

use super::trace::Source;
use super::{Change, Link, Step};
use crate::genre::Board;
use crate::prelude::*;
use crate::text::{capitalised, join, list};

/// A direct deduction, for [`Puzzle::reason`] to put into words.
#[non_exhaustive]
pub struct Deduction<'a> {
    /// The clues that it needs; none if the rules are enough.
    pub clues: &'a [Clue],
    /// The named rule that it applies, if any.
    pub rule: Option<Rule>,
    /// What it concludes.
    pub changes: &'a [Change],
    /// The cells, filled by earlier steps or links, that it rests on.
    pub causes: &'a [(Pos, Symbol)],
    pub(super) source: Option<Source>,
    pub(super) was_possible: &'a dyn Fn(Pos, Symbol) -> bool,
}

impl Deduction<'_> {
    /// The clue that it applies, if it is not a rule that it applies. Its other clues only prepare the ground.
    pub fn applied_clue(&self) -> Option<Clue> {
        if let Some(Source::Clue(clue)) = self.source { Some(clue) } else { None }
    }

    /// Whether a cell could still hold a symbol just before this deduction.
    pub fn could_be(&self, pos: Pos, symbol: Symbol) -> bool {
        (self.was_possible)(pos, symbol)
    }
}

/// The places in which two answers differ: "r1c1 and r1c2".
pub fn differences(puzzle: &dyn Puzzle, [first, second]: &[Position; 2]) -> String {
    let differing = first.size().cells().filter(|&pos| first[pos] != second[pos]);
    let mut names = Vec::new();
    for name in differing.map(|pos| place(puzzle, pos, None)) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    list(names, "and")
}

/// How an answer is written: "`.` grass, `A` a tent, `T` a tree", "numbers", or "a lattice of the corners".
pub fn legend(puzzle: &dyn Puzzle) -> String {
    let lattice = puzzle
        .lattice()
        .map(|lattice| format!("a lattice of the {}", if lattice.is_of_corners() { "corners" } else { "cells" }));
    let of_lattice = if lattice.is_some() { Lattice::symbols(2) } else { Vec::new() };
    let mut entries = Vec::from_iter(lattice);
    for symbol in puzzle.symbols().into_iter().filter(|symbol| !of_lattice.contains(symbol)) {
        entries.push(match (symbol, puzzle.name(symbol)) {
            (Symbol::Number(_), _) => "numbers".into(),
            (_, name) if name != symbol.to_string() => format!("`{symbol}` {name}"),
            _ if symbol.value().is_some() => "digits".into(),
            _ => format!("`{symbol}`"),
        });
    }
    entries.dedup();
    join(entries, ", ")
}

/// "r1c1 is a tent"
pub fn cell_statement(puzzle: &dyn Puzzle, pos: Pos, symbol: Symbol) -> String {
    format!("{} is {}", place(puzzle, pos, None), puzzle.name(symbol))
}

/// A clue as a statement, in the puzzle's own words if it has any.
pub fn statement(puzzle: &dyn Puzzle, clue: Clue) -> String {
    if let Some(description) = puzzle.describe(clue) {
        return description;
    }
    if let Place::Cell(pos) = clue.place
        && let Some(&Some(symbol)) = puzzle.given().get(pos)
    {
        return cell_statement(puzzle, pos, symbol);
    }
    format!("clue {clue} holds")
}

/// A place of the answer grid in words. A segment is told as a side of the `favoured` cell, if it is one.
pub fn place(puzzle: &dyn Puzzle, pos: Pos, favoured: Option<Pos>) -> String {
    if let Some(name) = puzzle.place_name(pos) {
        return name;
    }
    match puzzle.lattice() {
        Some(lattice) => lattice.place_name(pos, favoured),
        None => pos.to_string(),
    }
}

/// The cell of the only clue, if there is just one and it lies in a cell.
fn clue_cell(clues: &[Clue]) -> Option<Pos> {
    match clues {
        [Clue { place: Place::Cell(pos), .. }] => Some(*pos),
        _ => None,
    }
}

/// "r1c1 and r1c2 are water", with the verb for one place and for several: a phrase for each predicate, in the
/// order of their first use. No place is told twice.
fn predicates(items: impl IntoIterator<Item = (String, [String; 2])>) -> Vec<String> {
    let mut groups: Vec<([String; 2], Vec<String>)> = Vec::new();
    for (place, predicate) in items {
        match groups.iter_mut().find(|(known, _)| *known == predicate) {
            Some((_, places)) if places.contains(&place) => {}
            Some((_, places)) => places.push(place),
            None => groups.push((predicate, vec![place])),
        }
    }
    let phrase = |([one, several], places): ([String; 2], Vec<String>)| {
        let predicate = if places.len() == 1 { one } else { several };
        format!("{} {predicate}", list(places, "and"))
    };
    groups.into_iter().map(phrase).collect()
}

/// "r1c1 is a star", "r1c2 and r1c3 are empty"
fn filled(puzzle: &dyn Puzzle, cells: &[(Pos, Symbol)]) -> Vec<String> {
    predicates(cells.iter().map(|&(pos, symbol)| (place(puzzle, pos, None), conjugate(IS[0], &puzzle.name(symbol)))))
}

/// What is said about a cell. Settled cells are told first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Verdict<'a> {
    Is(&'a [Symbol]),
    IsNot(&'a [Symbol]),
}

/// The verbs for one place and for several: where a cell is filled, and where values are excluded.
type Verbs = [[&'static str; 2]; 2];
const MUST: Verbs = [["must be"; 2], ["cannot be"; 2]];
const IS: Verbs = [["is", "are"], ["is not", "are not"]];

/// A predicate for one place and for several: "is a tent" and "are each a tent".
fn conjugate([one, several]: [&str; 2], name: &str) -> [String; 2] {
    let several = match several {
        "are" if name.starts_with("a ") => "are each",
        "must be" if name.starts_with("a ") => "must each be",
        _ => several,
    };
    [format!("{one} {name}"), format!("{several} {name}")]
}

/// "r1c1 and r1c2 must be water, and r1c3 cannot be ship"
fn effect(puzzle: &dyn Puzzle, changes: &[Change], clues: &[Clue], [is, is_not]: Verbs) -> String {
    let mut verdicts: Vec<(Verdict, Pos)> = Vec::new();
    for change in changes {
        let verdict = if change.fills() { Verdict::Is(&change.values) } else { Verdict::IsNot(&change.lost) };
        verdicts.push((verdict, change.pos));
    }
    verdicts.sort();
    let phrases = predicates(verdicts.into_iter().map(|(verdict, pos)| {
        let (verbs, symbols) = match verdict {
            Verdict::Is(symbols) => (is, symbols),
            Verdict::IsNot(symbols) => (is_not, symbols),
        };
        let names = list(symbols.iter().map(|&symbol| puzzle.name(symbol)), "or");
        (place(puzzle, pos, clue_cell(clues)), conjugate(verbs, &names))
    }));
    join(phrases, ", and ")
}

/// What a rule is about, in words.
fn rule_place(puzzle: &dyn Puzzle, place: Place) -> String {
    match (place, puzzle.lattice()) {
        (Place::Corner(node), Some(lattice)) => lattice.node_name(node),
        _ => Board::of(puzzle).map_or_else(|| place.to_string(), |board| board.name(place)),
    }
}

/// Why a deduction holds. A rule with no words of its own is told after these `causes`.
fn reason(puzzle: &dyn Puzzle, deduction: &Deduction, causes: &[(Pos, Symbol)]) -> String {
    if let Some(reason) = puzzle.reason(deduction) {
        return reason;
    }
    let clues = deduction.clues.iter().map(|&clue| statement(puzzle, clue));
    match deduction.source {
        Some(Source::Rule(Rule { forcing: Some(words), place, .. })) => {
            words.replace("{place}", &rule_place(puzzle, place))
        }
        Some(Source::Rule(rule)) => {
            let clues = list(clues, "and");
            let grounds = if clues.is_empty() { list(filled(puzzle, causes), "and") } else { clues };
            if grounds.is_empty() { rule.name.into() } else { format!("{grounds}, and {}", rule.name) }
        }
        Some(Source::Clue(_)) => list(clues, "and"),
        Some(Source::Cell(_)) => "nothing else is left there".into(),
        None => "the rules allow nothing else".into(),
    }
}

/// The text of a direct step, up to its conclusion.
pub fn why_it_holds(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    format!("{}, so", capitalised(&reason(puzzle, deduction, deduction.causes)))
}

/// The same for a step with a chain.
pub fn by_chain(chain: &[Link]) -> String {
    format!("{} So", join(chain.iter().map(|link| &link.text), " "))
}

pub const BY_SEARCH: &str =
    "No chain of direct inferences gets further here. Only a search through the cases shows that";

/// What a step shows.
pub fn conclusion(puzzle: &dyn Puzzle, step: &Step) -> String {
    // After a chain, the place keeps the name that the supposition gave it.
    let clues = if step.chain.is_empty() { &step.clues[..] } else { &[] };
    effect(puzzle, &step.changes, clues, MUST)
}

pub fn supposition(puzzle: &dyn Puzzle, changes: &[Change]) -> String {
    format!("Suppose {}.", effect(puzzle, changes, &[], IS))
}

pub fn link(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    format!("Then {}, as {}.", effect(puzzle, deduction.changes, deduction.clues, IS), reason(puzzle, deduction, &[]))
}

/// The place of the rule or the clue that a deduction applies.
fn source_place(deduction: &Deduction) -> Option<Place> {
    Some(match deduction.source? {
        Source::Rule(Rule { place, .. }) | Source::Clue(Clue { place, .. }) => place,
        Source::Cell(pos) => Place::Cell(pos),
    })
}

/// The checker's fault for the contradiction. It may see others as well, so it must be of the same law or place.
fn fault_seen(puzzle: &dyn Puzzle, deduction: &Deduction, law: &str, position: &Position) -> Option<Fault> {
    let place = source_place(deduction)?;
    let has_cause = |fault: &Fault| deduction.causes.iter().any(|&(pos, _)| fault.places.contains(&pos.into()));
    let is_there = |fault: &Fault| match place {
        Place::Board => fault.law == law,
        _ => fault.places.contains(&place) || (deduction.clues.is_empty() && fault.law == law && has_cause(fault)),
    };
    let faults = puzzle.faults(position)?.into_iter().filter(is_there);
    faults.min_by_key(|fault| (fault.law != law, !has_cause(fault)))
}

/// How a `law` breaks and where, once a chain has led to `position`. The checker's words are the most exact, but it
/// cannot see values that are only excluded.
pub fn breach(puzzle: &dyn Puzzle, deduction: &Deduction, law: &str, position: &Position) -> (String, Vec<Place>) {
    match fault_seen(puzzle, deduction, law, position) {
        Some(fault) => (format!("But then {fault}."), fault.places),
        None => (unseen_breach(puzzle, deduction), Vec::from_iter(source_place(deduction))),
    }
}

fn unseen_breach(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    if let Some(words) = puzzle.breach(deduction) {
        return format!("But then {words}.");
    }
    let clues = list(deduction.clues.iter().map(|&clue| statement(puzzle, clue)), "and");
    match deduction.source {
        Some(Source::Cell(pos)) => format!("But then nothing is left for {}.", place(puzzle, pos, None)),
        Some(Source::Clue(_)) => format!("But then it cannot be that {clues}."),
        Some(Source::Rule(Rule { name, place: Place::Board, .. })) => format!("But that breaks the rule that {name}."),
        Some(Source::Rule(Rule { name, place, .. })) => {
            format!("But then the rule that {name} cannot be met for {}.", rule_place(puzzle, place))
        }
        None => "But that breaks the rules.".into(),
    }
}
