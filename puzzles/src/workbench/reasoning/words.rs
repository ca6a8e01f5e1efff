//! The phrases of steps: places, statements, effects and reasons.

use super::Change;
use super::trace::Source;
use crate::genre::{Board, read_cell};
use crate::prelude::*;
use crate::text::{join, list};

/// A cell that loses more values than this is told by those that it keeps, if they are fewer.
const MOST_VALUES_LISTED: usize = 4;

/// So many cells in a row or a column are told as a range.
const SHORTEST_RANGE: usize = 4;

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
    /// The words of the technique that found it, if one did.
    pub(super) why: Option<&'a str>,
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

    pub(super) fn rule_name(&self, puzzle: &dyn Puzzle) -> &'static str {
        match self.source {
            Some(Source::Rule(rule)) => rule.name,
            Some(Source::Clue(clue)) => puzzle.clue_rule(clue),
            Some(Source::Cell(_)) => "a cell holds just one value",
            None => "the rules",
        }
    }

    /// What solvers call it, if it has a name.
    pub(super) fn technique(&self, puzzle: &dyn Puzzle) -> Option<&'static str> {
        self.rule.and_then(|rule| rule.known_as).or_else(|| puzzle.technique(self))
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
        format!("{} {predicate}", list(with_ranges(&places), "and"))
    };
    groups.into_iter().map(phrase).collect()
}

/// The names of some places, with "r1c1 to r1c4" for each long stretch of cells.
fn with_ranges(names: &[String]) -> Vec<String> {
    let mut phrases = Vec::new();
    let mut rest = names;
    while let Some(first) = rest.first() {
        let stretch = |(dx, dy): (isize, isize)| {
            let cell = |far: isize| read_cell(first).map(|pos| pos.step(far * dx, far * dy).to_string());
            (0..).zip(rest).take_while(|&(far, name)| cell(far).as_ref() == Some(name)).count()
        };
        let length = Some(stretch((1, 0)).max(stretch((0, 1)))).filter(|&length| length >= SHORTEST_RANGE).unwrap_or(1);
        phrases.push(if length == 1 { first.clone() } else { format!("{first} to {}", rest[length - 1]) });
        rest = &rest[length..];
    }
    phrases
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
pub type Verbs = [[&'static str; 2]; 2];
pub const MUST: Verbs = [["must be"; 2], ["cannot be"; 2]];
pub const IS: Verbs = [["is", "are"], ["is not", "are not"]];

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
pub fn effect(puzzle: &dyn Puzzle, changes: &[Change], clues: &[Clue], [is, is_not]: Verbs) -> String {
    let mut verdicts: Vec<(Verdict, Pos)> = Vec::new();
    for change in changes {
        let is_shorter = change.lost.len() > MOST_VALUES_LISTED && change.values.len() < change.lost.len();
        let verdict =
            if change.fills() || is_shorter { Verdict::Is(&change.values) } else { Verdict::IsNot(&change.lost) };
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
pub fn reason(puzzle: &dyn Puzzle, deduction: &Deduction, causes: &[(Pos, Symbol)]) -> String {
    if let Some(reason) = deduction.why.map(String::from).or_else(|| puzzle.reason(deduction)) {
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

/// The same in a few words.
pub fn brief_reason(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    match (deduction.source, deduction.technique(puzzle)) {
        (Some(Source::Clue(Clue { place, .. })), _) => format!("the clue of {} demands it", rule_place(puzzle, place)),
        (_, Some(name)) => format!("{name} shows it"),
        _ => deduction.rule_name(puzzle).into(),
    }
}

/// The place of the rule or the clue that a deduction applies.
pub fn source_place(deduction: &Deduction) -> Option<Place> {
    Some(match deduction.source? {
        Source::Rule(Rule { place, .. }) | Source::Clue(Clue { place, .. }) => place,
        Source::Cell(pos) => Place::Cell(pos),
    })
}

/// The checker's fault for the contradiction. It may see others as well, so it must be of the same law or place.
pub fn fault_seen(puzzle: &dyn Puzzle, deduction: &Deduction, law: &str, position: &Position) -> Option<Fault> {
    let place = source_place(deduction)?;
    let has_cause = |fault: &Fault| deduction.causes.iter().any(|&(pos, _)| fault.places.contains(&pos.into()));
    let is_there = |fault: &Fault| match place {
        Place::Board => fault.law == law,
        _ => fault.places.contains(&place) || (deduction.clues.is_empty() && fault.law == law && has_cause(fault)),
    };
    let faults = puzzle.faults(position)?.into_iter().filter(is_there);
    faults.min_by_key(|fault| (fault.law != law, !has_cause(fault)))
}

/// How a rule breaks, where the checker cannot see it because values are only excluded.
pub fn unseen_breach(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    if let Some(words) = puzzle.breach(deduction) {
        return format!("But then {words}.");
    }
    let clues = list(deduction.clues.iter().map(|&clue| statement(puzzle, clue)), "and");
    match deduction.source {
        Some(Source::Cell(pos)) => format!("But then nothing is left for {}.", place(puzzle, pos, None)),
        Some(Source::Clue(_)) => format!("But then it cannot be that {clues}."),
        Some(Source::Rule(Rule { name, place: Place::Board, .. })) => format!("But that breaks the rule that {name}."),
        Some(Source::Rule(Rule { name, place, .. })) => {
            format!("But for {} that breaks the rule that {name}.", rule_place(puzzle, place))
        }
        None => "But that breaks the rules.".into(),
    }
}
