//! Adding clues to a board until it has one answer.

use crate::Session;
use crate::engine::{Config, Limits, Random};
use crate::genre::{Board, Content, Layer, Value};
use crate::prelude::*;
use std::cmp::Reverse;

/// How many answers are tried as the one to keep, and how many others judge the worth of a new clue.
const KEPT_ANSWERS: usize = 10;
const RIVAL_ANSWERS: usize = 20;
/// The largest number of a new arrow.
const LARGEST_ARROW: usize = 2;

/// A clue that a board could have.
#[derive(Clone)]
struct Candidate {
    layer: Layer,
    place: Place,
    value: Value,
}

impl PartialEq for Candidate {
    fn eq(&self, other: &Candidate) -> bool {
        (self.layer.name, self.place, &self.value) == (other.layer.name, other.place, &other.value)
    }
}

/// The clues that have been added to a board, and the answer that they are to leave.
struct Completion<'a> {
    original: &'a Board,
    added: Vec<Candidate>,
    answer: Position,
    limits: &'a Limits,
}

impl Board {
    /// The board with few more clues, none of them spare, so that it has one answer; `None` if none were found.
    /// [Permanent](Layer::permanent) clues, such as walls, are added only where the others do not suffice.
    pub fn completed(&self, seed: u64, limits: &Limits) -> Result<Option<Board>, Failure> {
        let random = &mut Random::new(seed);
        for may_add_permanent in [false, true] {
            for _ in 0..KEPT_ANSWERS {
                let Some(answer) = self.random_answer(random, limits)? else { return Ok(None) };
                let mut completion = Completion { original: self, added: Vec::new(), answer, limits };
                if completion.rule_out_rivals(may_add_permanent, random)? {
                    completion.drop_spare_clues()?;
                    return Ok(Some(completion.board()));
                }
            }
        }
        Ok(None)
    }

    /// A board that is refused has no answer.
    fn random_answer(&self, random: &mut Random, limits: &Limits) -> Result<Option<Position>, Failure> {
        match Session::at_random(self, random, limits.clone()) {
            Ok(mut session) => Ok(session.solve()?),
            Err(Failure::Refused(_)) => Ok(None),
            Err(failure) => Err(failure),
        }
    }

    /// The clue that holds in an answer and in the fewest of its rivals, if it rules out any.
    fn telling_clue(&self, answer: &Position, rivals: &[Position]) -> Option<Candidate> {
        let of_rivals: Vec<Vec<Candidate>> = rivals.iter().map(|rival| self.missing_clues(rival)).collect();
        let mut candidates = self.missing_clues(answer);
        candidates.sort_by_cached_key(|clue| Reverse(of_rivals.iter().filter(|clues| !clues.contains(clue)).count()));
        // The checker has the last word, as a new clue may change the board.
        candidates.into_iter().find(|clue| {
            let next = self.with([clue]);
            let allows = |position| next.faults(position).unwrap_or_default().is_empty();
            next.validate().is_ok() && allows(answer) && !rivals.iter().all(allows)
        })
    }

    /// The clues that an answer would have where the board has none, or a hidden one.
    fn missing_clues(&self, answer: &Position) -> Vec<Candidate> {
        let entries = self.entries(answer);
        let layers = self.layers().iter().filter(|layer| !matches!(layer.content, Content::Rooms | Content::Text));
        let implied = layers.flat_map(|&layer| {
            self.implied(layer, &entries).into_iter().map(move |(place, value)| Candidate { layer, place, value })
        });
        let is_missing = |clue: &Candidate| {
            self.get(clue.layer, clue.place).is_none_or(|old| *old == Value::Hidden && *old != clue.value)
        };
        implied.filter(is_missing).collect()
    }

    /// The permanent clues that the free cells could get where an answer differs from its rivals.
    fn permanent_clues(&self, answer: &Position, rivals: &[Position]) -> Vec<Candidate> {
        let Some(&layer) = self.layers().iter().find(|layer| layer.is_permanent) else { return Vec::new() };
        let mut is_in_doubt = Grid::filled(self.size(), false);
        for place in answer.size().cells().filter(|&place| rivals.iter().any(|rival| rival[place] != answer[place])) {
            is_in_doubt[self.cell_near(place)] = true;
        }
        let values = if matches!(layer.content, Content::Arrows) {
            let edges = [Edge::Left, Edge::Top, Edge::Right, Edge::Bottom];
            (0..=LARGEST_ARROW).flat_map(|number| edges.map(|edge| Value::Arrow(number, edge))).collect()
        } else {
            vec![Value::Hidden]
        };
        let cells = self.size().cells().filter(|&cell| is_in_doubt[cell] && !self.has(layer, cell));
        let at =
            |cell: Pos| values.iter().map(move |value| Candidate { layer, place: cell.into(), value: value.clone() });
        cells.flat_map(at).collect()
    }

    fn with<'c>(&self, clues: impl IntoIterator<Item = &'c Candidate>) -> Board {
        let mut board = self.clone();
        for clue in clues {
            board.put(clue.layer, clue.place, clue.value.clone());
        }
        board
    }
}

impl Completion<'_> {
    fn board(&self) -> Board {
        self.original.with(&self.added)
    }

    /// Adds clues one at a time, and says whether they have come to leave one answer.
    fn rule_out_rivals(&mut self, may_add_permanent: bool, random: &mut Random) -> Result<bool, Failure> {
        loop {
            let board = self.board();
            let mut rivals = board.first_answers(RIVAL_ANSWERS, &Config::default, self.limits)?;
            rivals.retain(|rival| *rival != self.answer);
            if rivals.is_empty() {
                return Ok(true);
            }
            if let Some(clue) = board.telling_clue(&self.answer, &rivals) {
                self.added.push(clue);
            } else if !(may_add_permanent && self.add_permanent_clue(&board, &rivals, random)?) {
                return Ok(false);
            }
        }
    }

    /// Adds a permanent clue that leaves some answer, and goes on with that answer. Returns false if there is none.
    fn add_permanent_clue(&mut self, board: &Board, rivals: &[Position], random: &mut Random) -> Result<bool, Failure> {
        let mut candidates = board.permanent_clues(&self.answer, rivals);
        random.shuffle(&mut candidates);
        for new in candidates {
            let next = board.with([&new]);
            let Some(answer) = next.random_answer(random, self.limits)? else { continue };
            // In a layer whose clues are all kept, a question mark would be out of place.
            let numbered = next.missing_clues(&answer).into_iter().find(|clue| clue.place == new.place);
            self.added.push(numbered.filter(|_| new.layer.is_kept).unwrap_or(new));
            self.answer = answer;
            return Ok(true);
        }
        Ok(false)
    }

    fn drop_spare_clues(&mut self) -> Result<(), Failure> {
        for index in (0..self.added.len()).rev() {
            let clue = self.added.remove(index);
            if !self.board().has_only(&self.answer, &Config::default, self.limits)? {
                self.added.insert(index, clue);
            }
        }
        Ok(())
    }
}
