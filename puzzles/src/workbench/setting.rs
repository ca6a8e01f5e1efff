//! A setter's questions about a board: which clues are spare, and what a repair makes of it.

use crate::engine::{Config, Limits, Model};
use crate::genre::Board;
use crate::prelude::*;
use crate::{Repair, Session};

impl Board {
    /// The first answers, up to so many.
    pub fn first_answers(
        &self,
        most: usize,
        config: &dyn Fn() -> Config,
        limits: &Limits,
    ) -> Result<Vec<Position>, Failure> {
        let mut session = Session::with(self, config(), limits.clone(), Model::new())?;
        let mut answers = session.answers();
        Ok(std::iter::from_fn(|| answers.next_answer().transpose()).take(most).collect::<Result<_, _>>()?)
    }

    /// Whether this is the board's only answer. A board that is refused has none.
    pub(super) fn has_only(
        &self,
        answer: &Position,
        config: &dyn Fn() -> Config,
        limits: &Limits,
    ) -> Result<bool, Failure> {
        match self.first_answers(2, config, limits) {
            Ok(answers) => Ok(answers == std::slice::from_ref(answer)),
            Err(Failure::Refused(_)) => Ok(false),
            Err(failure) => Err(failure),
        }
    }

    /// The clues of which any one can go and leave the board's only answer. Each is really taken off the board, since
    /// its absence may say something too, as that of a Kropki dot does.
    pub fn spare_clues(
        &self,
        answer: &Position,
        config: &dyn Fn() -> Config,
        limits: &Limits,
    ) -> Result<Vec<Clue>, Failure> {
        let mut spare = Vec::new();
        for (clue, without) in self.without_each_clue() {
            if without.has_only(answer, config, limits)? {
                spare.push(clue);
            }
        }
        Ok(spare)
    }

    /// The board after each choice that a repair offers, with the clue's new value in words.
    pub fn repaired(&self, repair: &Repair) -> Vec<(String, Board)> {
        let Some(layer) = self.layer_of(repair.clue) else { return Vec::new() };
        let after = |(words, answer): &(Option<String>, Position)| {
            let mut board = self.clone();
            let implied = self.implied(layer, &self.entries(answer));
            match (words, implied.into_iter().find(|&(place, _)| place == repair.clue.place)) {
                (Some(words), Some((place, value))) => {
                    board.put(layer, place, value);
                    (words.clone(), board)
                }
                _ => {
                    board.drop_clue(repair.clue);
                    ("left out".into(), board)
                }
            }
        };
        let mut boards: Vec<(String, Board)> = repair.choices.iter().map(after).collect();
        boards.dedup_by(|(a, _), (b, _)| a == b);
        boards
    }
}
