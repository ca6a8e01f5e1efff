//! A setter's questions about a board: which clues are spare, and which to add or change.

use crate::engine::{Config, Limits, Model, ValueOrder};
use crate::genre::{Board, Content, Layer, Value};
use crate::prelude::*;
use crate::{Repair, Session};
use std::cmp::Reverse;

/// How many answers are tried as the one to keep, and how many others judge the worth of a new clue.
const KEPT_ANSWERS: u64 = 10;
const RIVAL_ANSWERS: usize = 20;

/// A clue that a board could have.
type Candidate = (Layer, Place, Value);

impl Board {
    /// The first answers, up to so many.
    pub fn first_answers(&self, most: usize, limits: &Limits) -> Result<Vec<Position>, Failure> {
        let mut session = Session::with(self, Config::default(), limits.clone(), Model::new())?;
        let mut answers = session.answers();
        Ok(std::iter::from_fn(|| answers.next_answer().transpose()).take(most).collect::<Result<_, _>>()?)
    }

    /// Whether this is the board's only answer. A board that is refused has none.
    fn has_only(&self, answer: &Position, limits: &Limits) -> Result<bool, Failure> {
        match self.first_answers(2, limits) {
            Ok(answers) => Ok(answers == std::slice::from_ref(answer)),
            Err(Failure::Refused(_)) => Ok(false),
            Err(failure) => Err(failure),
        }
    }

    /// The clues of which any one can go and leave the board's only answer. Each is really taken off the board, since
    /// its absence may say something too, as that of a Kropki dot does.
    pub fn spare_clues(&self, answer: &Position, limits: &Limits) -> Result<Vec<Clue>, Failure> {
        let mut spare = Vec::new();
        for (clue, without) in self.without_each_clue() {
            if without.has_only(answer, limits)? {
                spare.push(clue);
            }
        }
        Ok(spare)
    }

    /// The board with few more clues, none of them spare, so that it has one answer; `None` if none were found.
    pub fn completed(&self, limits: &Limits) -> Result<Option<Board>, Failure> {
        for seed in 0..KEPT_ANSWERS {
            // Answers that follow each other in one search are much alike.
            let config = Config::default().with_values(ValueOrder::Random).with_seed(seed);
            let Some(answer) = Session::with(self, config, limits.clone(), Model::new())?.solve()? else { break };
            let Some(mut added) = self.clues_to_single_out(&answer, limits)? else { continue };
            for index in (0..added.len()).rev() {
                let clue = added.remove(index);
                if !self.with(&added).has_only(&answer, limits)? {
                    added.insert(index, clue);
                }
            }
            return Ok(Some(self.with(&added)));
        }
        Ok(None)
    }

    /// Adds, one at a time, the clue that holds in this answer and in the fewest of some others.
    fn clues_to_single_out(&self, answer: &Position, limits: &Limits) -> Result<Option<Vec<Candidate>>, Failure> {
        let mut added = Vec::new();
        loop {
            let board = self.with(&added);
            let mut rivals = board.first_answers(RIVAL_ANSWERS, limits)?;
            rivals.retain(|rival| rival != answer);
            if rivals.is_empty() {
                return Ok(Some(added));
            }
            let of_rivals: Vec<Vec<Candidate>> = rivals.iter().map(|rival| board.missing_clues(rival)).collect();
            let is_same = |a: &Candidate, b: &Candidate| (a.0.name, a.1, &a.2) == (b.0.name, b.1, &b.2);
            let mut candidates = board.missing_clues(answer);
            candidates.sort_by_cached_key(|clue| {
                Reverse(of_rivals.iter().filter(|clues| !clues.iter().any(|other| is_same(clue, other))).count())
            });
            // The checker has the last word, as a new clue may change the board, as a wall does.
            let helps = |clue: &Candidate| {
                let next = board.with(std::slice::from_ref(clue));
                let allows = |position| next.faults(position).unwrap_or_default().is_empty();
                next.validate().is_ok() && allows(answer) && !rivals.iter().all(allows)
            };
            let Some(clue) = candidates.into_iter().find(helps) else { return Ok(None) };
            added.push(clue);
        }
    }

    /// The clues that an answer would have where the board has none, or a hidden one.
    fn missing_clues(&self, answer: &Position) -> Vec<Candidate> {
        let entries = self.entries(answer);
        let layers = self.layers().iter().filter(|layer| !matches!(layer.content, Content::Rooms | Content::Text));
        let implied = layers.flat_map(|&layer| {
            self.implied(layer, &entries).into_iter().map(move |(place, value)| (layer, place, value))
        });
        implied
            .filter(|(layer, place, value)| {
                self.get(*layer, *place).is_none_or(|old| *old == Value::Hidden && old != value)
            })
            .collect()
    }

    fn with(&self, clues: &[Candidate]) -> Board {
        let mut board = self.clone();
        clues.iter().for_each(|(layer, place, value)| board.put(*layer, *place, value.clone()));
        board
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
