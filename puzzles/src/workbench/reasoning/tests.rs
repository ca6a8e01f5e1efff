//! Each step and each link of a chain, proved again by search in a build of its own.

use super::{Change, Explainer, Grade, Step};
use crate::engine::{Limits, Solver};
use crate::prelude::*;
use crate::workbench::encoding::Encoding;
use crate::{Registry, Request};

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
        let [supposition, links @ .., breach] = &step.chain[..] else { panic!("no chain in: {}", step.text) };
        let mut supposed: Vec<Lit> = self.ruled_out(&supposition.changes).into_iter().map(|lit| !lit).collect();
        for link in links {
            assert!(self.follows(&link.changes, &link.clues, &supposed), "{} in: {}", link.text, step.text);
            supposed.extend(self.ruled_out(&link.changes).into_iter().map(|lit| !lit));
        }
        assert!(breach.changes.is_empty() && !self.can_hold(&breach.clues, &supposed), "{}", step.text);
    }

    fn accept(&mut self, step: &Step) {
        assert!(self.follows(&step.changes, &step.clues, &[]), "{}", step.text);
        for lit in self.ruled_out(&step.changes) {
            self.solver.model().require(!lit);
        }
    }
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

#[test]
fn medium_steps_name_their_rules_and_follow_from_what_they_cite() {
    for kind in Registry::builtin().kinds() {
        // Sudoku's techniques do the work of short chains.
        let is_enough = |steps: &[Step]| kind.name == "sudoku" || steps.iter().any(|step| !step.chain.is_empty());
        for number in 1.. {
            let puzzle = puzzle_of(kind, Grade::Medium, number);
            let (steps, mut sceptic) = (steps(&*puzzle), Sceptic::new(&*puzzle));
            for step in &steps {
                let mut rules = step.chain.iter().map(|link| link.rule).chain([step.rule]);
                assert!(rules.all(|rule| !["the rules", "every clue holds"].contains(&rule)), "{step:?}");
                assert!(step.chain.len() <= 8 && !step.changes.is_empty(), "{}", step.text);
                if step.rule == "contradiction" {
                    sceptic.check_chain(step);
                }
                sceptic.accept(step);
            }
            if is_enough(&steps) {
                break;
            }
            assert!(number < 20, "no medium {} has a chain", kind.name);
        }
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
