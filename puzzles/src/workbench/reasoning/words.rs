//! Steps and clashes in English.

use super::proof::Method;
use crate::Change;
use crate::board::Disagreement;
use crate::prelude::*;
use crate::text::join;

/// A direct deduction, for [`Puzzle::reason`] to put into words.
#[non_exhaustive]
pub struct Deduction<'a> {
    /// The clues that it needs; none if the rules are enough.
    pub clues: &'a [Clue],
    /// The named rule that it applies, if any.
    pub rule: Option<Rule>,
    /// What it concludes.
    pub changes: &'a [Change],
    /// The cells, filled by earlier steps, that it rests on.
    pub causes: &'a [(Pos, Symbol)],
    pub(super) was_possible: &'a dyn Fn(Pos, Symbol) -> bool,
}

impl Deduction<'_> {
    /// Whether a cell could still hold a symbol just before this deduction.
    pub fn could_be(&self, pos: Pos, symbol: Symbol) -> bool {
        (self.was_possible)(pos, symbol)
    }
}

/// "a", "a and b", "a, b and c"
fn list(items: impl IntoIterator<Item = impl ToString>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// A clue as a statement, in the puzzle's own words if it has any.
fn statement(puzzle: &dyn Puzzle, clue: Clue) -> String {
    if let Some(description) = puzzle.describe(clue) {
        return description;
    }
    if let Place::Cell(pos) = clue.place
        && let Some(&Some(symbol)) = puzzle.given().get(pos)
    {
        return format!("{pos} is {}", puzzle.name(symbol));
    }
    format!("clue {clue} holds")
}

/// A place of the answer grid in words. A segment is told as a side of the `favoured` cell, if it is one.
fn place(puzzle: &dyn Puzzle, pos: Pos, favoured: Option<Pos>) -> String {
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

/// "(0,0) and (1,0) are water", with the verb for one place and for several: a phrase for each predicate, in the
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

/// "(0,0) is a star", "(1,0) and (2,0) are empty"
fn filled(puzzle: &dyn Puzzle, cells: &[(Pos, Symbol)], favoured: Option<Pos>) -> Vec<String> {
    predicates(cells.iter().map(|&(pos, symbol)| {
        let name = puzzle.name(symbol);
        (place(puzzle, pos, favoured), [format!("is {name}"), format!("are each {name}")])
    }))
}

/// What a step says about a cell. Settled cells are told first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Verdict<'a> {
    MustBe(&'a [Symbol]),
    CannotBe(&'a [Symbol]),
}

/// "(0,0) and (1,0) must be water, and (2,0) cannot be ship"
fn effect(puzzle: &dyn Puzzle, changes: &[Change], favoured: Option<Pos>) -> String {
    let mut verdicts: Vec<(Verdict, Pos)> = Vec::new();
    for change in changes {
        let is_open = change.values.len() > 1;
        let verdict = if is_open { Verdict::CannotBe(&change.lost) } else { Verdict::MustBe(&change.values) };
        verdicts.push((verdict, change.pos));
    }
    verdicts.sort();
    let phrases = predicates(verdicts.into_iter().map(|(verdict, pos)| {
        let (verb, symbols) = match verdict {
            Verdict::MustBe(symbols) => ("must be", symbols),
            Verdict::CannotBe(symbols) => ("cannot be", symbols),
        };
        let predicate = format!("{verb} {}", list(symbols.iter().map(|&symbol| puzzle.name(symbol)), "or"));
        (place(puzzle, pos, favoured), [predicate.clone(), predicate])
    }));
    join(phrases, ", and ")
}

/// The text with a capital letter and a full stop.
fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let capital: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    format!("{capital}{}.", letters.as_str())
}

/// Why a deduction holds, where the puzzle has no words of its own for it.
fn reason(puzzle: &dyn Puzzle, deduction: &Deduction) -> String {
    let clues = deduction.clues.iter().map(|&clue| statement(puzzle, clue));
    let Some(rule) = deduction.rule else {
        return if deduction.clues.is_empty() { "the rules allow nothing else".into() } else { list(clues, "and") };
    };
    rule.why().unwrap_or_else(|| {
        let causes = filled(puzzle, deduction.causes, clue_cell(deduction.clues));
        let grounds = list(clues.chain(causes), "and");
        if grounds.is_empty() { rule.name.into() } else { format!("{grounds}, and {}", rule.name) }
    })
}

/// `tried` is the value that an indirect proof supposes, if it supposes a single one.
pub(super) fn step(puzzle: &dyn Puzzle, deduction: &Deduction, method: Method, tried: Option<(Pos, Symbol)>) -> String {
    let clues = list(deduction.clues.iter().map(|&clue| statement(puzzle, clue)), "and");
    let against = if clues.is_empty() { "the rules".into() } else { format!("the rules, given that {clues}") };
    let tried = match tried {
        Some((pos, symbol)) => format!("making {} {}", place(puzzle, pos, None), puzzle.name(symbol)),
        None => "anything else".into(),
    };
    let why = match method {
        Method::Direct => puzzle.reason(deduction).unwrap_or_else(|| reason(puzzle, deduction)),
        Method::Probe(_) => format!("{tried} leads to a clash with {against}"),
        Method::Search => format!("after {tried}, every way to go on breaks {against}"),
    };
    sentence(&format!("{why}, so {}", effect(puzzle, deduction.changes, clue_cell(deduction.clues))))
}

/// Totals that differ are told first, and alone if the clash has all their clues.
pub(super) fn clash(
    puzzle: &dyn Puzzle,
    clues: &[Clue],
    cells: &[Pos],
    position: &Position,
    disagreements: &[Disagreement],
) -> String {
    let statements = impossibility(puzzle, clues, cells, position);
    // A puzzle may compare the totals of its `Tallies` once more, together with one of its own.
    let Some(fullest) = disagreements.iter().max_by_key(|disagreement| disagreement.totals.len()) else {
        return statements;
    };
    let is_in_clash = |total: &&Total| total.clues.iter().all(|clue| clues.contains(clue));
    if fullest.pairs().any(|pair| pair.iter().all(is_in_clash)) {
        totals(fullest)
    } else {
        format!("{} {statements}", totals(fullest))
    }
}

/// "Counting tents, the rows total 5 and the trees 5, but the columns 6."
fn totals(Disagreement { things, totals }: &Disagreement) -> String {
    let (first, rest) = totals.split_first().expect("a disagreement has totals");
    let (same, different): (Vec<&Total>, Vec<&Total>) = rest.iter().partition(|total| total.amount == first.amount);
    let phrase = |total: &Total| format!("{} {}", total.name, total.amount);
    let opening = format!("{} total {}", first.name, first.amount);
    let same = list([opening].into_iter().chain(same.into_iter().map(phrase)), "and");
    format!("Counting {things}, {same}, but {}.", list(different.into_iter().map(phrase), "and"))
}

fn impossibility(puzzle: &dyn Puzzle, clues: &[Clue], cells: &[Pos], position: &Position) -> String {
    let of_clues = clues.iter().map(|&clue| statement(puzzle, clue));
    let of_cells = cells
        .iter()
        .filter_map(|&pos| Some(format!("{} is {}", place(puzzle, pos, None), puzzle.name(position[pos]?))));
    let statements = list(of_clues.chain(of_cells), "and");
    if statements.is_empty() {
        "The rules cannot be met on this board, whatever the clues.".into()
    } else {
        format!("It cannot be that {statements}.")
    }
}
