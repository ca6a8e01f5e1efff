//! Each step and each link of a chain, proved again by search in a build of its own.

use super::{Change, Explainer, Grade, Step};
use crate::engine::{Limits, Solver};
use crate::prelude::*;
use crate::workbench::encoding::Encoding;
use crate::{Registry, Request};
use std::collections::BTreeSet;

/// A solver that knows the rules, and what the steps so far have shown.
struct Sceptic {
    encoding: Encoding,
    solver: Solver,
}

impl Sceptic {
    fn new(puzzle: &dyn Puzzle) -> Sceptic {
        let (encoding, model) = Encoding::build(puzzle, &Limits::default()).unwrap();
        Sceptic { encoding, solver: Solver::new(model) }
    }

    /// The literal of each value that the changes leave no room for.
    fn ruled_out(&self, changes: &[Change]) -> Vec<Lit> {
        let mut lits = Vec::new();
        for change in changes {
            let options = self.encoding.cells[change.pos].options().iter();
            lits.extend(options.filter(|(symbol, _)| !change.values.contains(symbol)).map(|&(_, lit)| lit));
        }
        lits
    }

    fn can_hold(&mut self, clues: &[Clue], lits: &[Lit]) -> bool {
        self.solver.assume(clues.iter().map(|clue| self.encoding.selectors[clue]).chain(lits.iter().copied()));
        self.solver.solve().unwrap().is_some()
    }

    fn follows(&mut self, changes: &[Change], clues: &[Clue], supposed: &[Lit]) -> bool {
        self.ruled_out(changes).into_iter().all(|lit| !self.can_hold(clues, &[supposed, &[lit]].concat()))
    }

    fn check_chain(&mut self, step: &Step) {
        let [supposition, links @ ..] = &step.chain[..] else { return };
        let mut supposed: Vec<Lit> = self.ruled_out(&supposition.changes).into_iter().map(|lit| !lit).collect();
        for link in links {
            let holds = match &link.changes[..] {
                [] => !self.can_hold(&link.clues, &supposed),
                changes => self.follows(changes, &link.clues, &supposed),
            };
            assert!(holds && words(&link.text) <= 25, "{} in: {step:#?}", link.text);
            supposed.extend(self.ruled_out(&link.changes).into_iter().map(|lit| !lit));
        }
        assert!(step.rule == "lemma" || links.last().unwrap().changes.is_empty(), "{}", step.text);
    }

    fn accept(&mut self, step: &Step) {
        assert!(self.follows(&step.changes, &step.clues, &[]), "{}", step.text);
        assert!(words(&step.text) <= 60 && step.chain.len() <= 12, "{step:#?}");
        assert_eq!(step.changes.is_empty(), step.rule == "lemma", "{}", step.text);
        self.check_chain(step);
        for lit in self.ruled_out(&step.changes) {
            self.solver.model().require(!lit);
        }
    }
}

fn words(text: &str) -> usize {
    text.split_whitespace().count()
}

fn puzzle_of(kind: &Kind, grade: Grade, number: u64) -> Box<dyn Puzzle> {
    kind.generate(&Request::new(kind.size, grade), number, &Limits::default()).unwrap()
}

fn steps(puzzle: &dyn Puzzle) -> Vec<Step> {
    let mut explainer = Explainer::new(puzzle, &Grid::filled(puzzle.size(), None), Limits::default()).unwrap().unwrap();
    let steps = std::iter::from_fn(|| explainer.next_step().unwrap()).collect();
    assert_eq!(explainer.shown(), &explainer.position(), "a cell was filled with no step");
    steps
}

/// The steps of a generated puzzle, each proved again.
fn proved_steps(kind: &Kind, grade: Grade, number: u64) -> Vec<Step> {
    let puzzle = puzzle_of(kind, grade, number);
    let (steps, mut sceptic) = (steps(&*puzzle), Sceptic::new(&*puzzle));
    steps.iter().for_each(|step| sceptic.accept(step));
    steps
}

#[test]
fn medium_and_hard_steps_name_their_rules_and_follow_from_what_they_cite() {
    for kind in Registry::builtin().kinds() {
        for step in [Grade::Medium, Grade::Hard].into_iter().flat_map(|grade| proved_steps(kind, grade, 1)) {
            let mut rules = step.chain.iter().map(|link| link.rule).chain([step.rule]);
            assert!(rules.all(|rule| !["the rules", "every clue holds", "search"].contains(&rule)), "{step:?}");
        }
    }
}

#[test]
fn an_extreme_chain_is_cut_into_lemmas_that_each_follow() {
    let registry = Registry::builtin();
    for name in ["sudoku", "slitherlink", "battleship"] {
        let steps: Vec<Step> =
            (0..12).flat_map(|number| proved_steps(registry.get(name).unwrap(), Grade::Extreme, number)).collect();
        assert!(steps.iter().any(|step| step.rule == "lemma"), "{name}");
    }
}

#[test]
fn each_technique_is_found_by_name_and_follows_from_what_it_cites() {
    let wanted: [(&str, &[&str]); 7] = [
        (
            "sudoku",
            &[
                "box-line",
                "naked pair",
                "hidden pair",
                "naked triple",
                "X-Wing",
                "Swordfish",
                "XY-Wing",
                "XYZ-Wing",
                "colouring",
            ],
        ),
        (
            "slitherlink",
            &["corner", "adjacent 3s", "diagonal 3s", "3 and 0", "on the frame", "inside and outside", "early loop"],
        ),
        (
            "masyu",
            &["three white pearls", "adjacent black pearls", "flanked black pearl", "black pearl facing two white"],
        ),
        ("starbattle", &["blocks", "counted regions"]),
        ("tents", &["blocks", "pairing"]),
        ("kakuro", &["combinations"]),
        ("nonogram", &["overlap", "edge", "finished line", "out of reach"]),
    ];
    for (name, techniques) in wanted {
        let (registry, mut unseen) = (Registry::builtin(), BTreeSet::from_iter(techniques.iter().copied()));
        for number in 0..200 {
            for step in proved_steps(registry.get(name).unwrap(), Grade::Hard, number) {
                unseen.remove(step.rule);
            }
            if unseen.is_empty() {
                break;
            }
        }
        assert!(unseen.is_empty(), "{name}: {unseen:?}");
    }
}

#[test]
fn a_step_does_not_follow_without_its_clue() {
    let puzzle = puzzle_of(Registry::builtin().get("nonogram").unwrap(), Grade::Easy, 0);
    let first = &steps(&*puzzle)[0];
    let mut sceptic = Sceptic::new(&*puzzle);
    assert!(sceptic.follows(&first.changes, &first.clues, &[]));
    assert!(!sceptic.follows(&first.changes, &[], &[]));
}
