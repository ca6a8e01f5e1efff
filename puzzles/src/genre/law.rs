//! One rule of a genre, in all its forms.

use super::{Board, Entries, Layer, Value, Vars};
use crate::prelude::*;

/// One rule of a genre: its constraints, its check, the clues that an answer implies, and its words.
/// The first two methods are enough for a rule with no clues of its own, and the first four for any other.
///
/// Each method that takes a `rule` gets the one that [`Genre::law`](super::Genre::law) was given.
#[allow(unused_variables)]
pub trait Law: Send + Sync + 'static {
    /// Posts its constraints: through `rules.clue(board.clue(..))` where they rest on a clue, and else through
    /// `rules.rule(rule)`.
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure>;

    /// How a position breaks it, with no engine code. It passes a position that can still be finished, and
    /// fails every full one that is wrong.
    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault>;

    /// The layer of the clues that it gives a meaning to.
    fn layer(&self) -> Option<Layer> {
        None
    }

    /// The clue that a finished answer would have at each place of that layer: for the generator, and for repairs.
    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        Vec::new()
    }

    /// A clue as a statement, such as "row 3 has two tents", if it is one of this law's.
    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        board.statement(self.layer()?, clue)
    }

    /// As [`Puzzle::reason`], if the deduction is this law's.
    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        None
    }

    /// As [`Puzzle::technique`], if the deduction is this law's.
    fn technique(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<&'static str> {
        None
    }

    /// As [`Puzzle::breach`], if the deduction is this law's.
    fn breach(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        None
    }

    /// As [`Puzzle::place_name`], where it ties several places together.
    fn place_name(&self, board: &Board, place: Pos) -> Option<String> {
        None
    }

    /// Makes some of the answer's variables itself, so that they obey it with no further constraint.
    /// It comes before any law is posted.
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        Ok(())
    }

    /// Fills in what a player takes for granted, before any law checks the position.
    fn settle(&self, board: &Board, entries: &mut Entries) {}

    /// Adds to the picture that the layers and the marks make.
    fn draw(&self, board: &Board, entries: &Entries, picture: &mut Picture) {}
}

impl Board {
    /// A clue as a statement, if it is one of this layer's: "the number at r3c2 is 3", "r1c1 shows a white pearl".
    pub fn statement(&self, layer: Layer, clue: Clue) -> Option<String> {
        let value = self.value_of(layer, clue)?;
        Some(match layer.mark(value) {
            Some(mark) => format!("{} shows {}", self.name(clue.place), mark.name()),
            None => format!("{} is {}", self.subject(layer, clue.place), layer.spell(value)),
        })
    }

    /// The filled cells that a deduction rests on: givens, and those of earlier steps.
    pub fn premises(&self, deduction: &Deduction) -> Vec<(Pos, Symbol)> {
        let given = self.given();
        let givens = given.known().filter(|&(pos, _)| deduction.clues.contains(&Clue::cell(pos)));
        givens.chain(deduction.causes.iter().copied()).collect()
    }

    /// A clue in words, without its value: "the number at r3c2", "the number of row 3".
    pub fn subject(&self, layer: Layer, place: Place) -> String {
        let noun = layer.called.unwrap_or("number");
        match place {
            Place::Line(_) | Place::Region(_) | Place::Board => format!("the {noun} of {}", self.name(place)),
            Place::Path(number) => format!("{} {}", layer.name, number + 1),
            _ => format!("the {noun} at {}", self.name(place)),
        }
    }
}
