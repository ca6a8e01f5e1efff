//! Puzzles from pictures, and the few changes that make a picture the only answer to its clues.

use crate::Session;
use crate::engine::{Config, Limits, Model, Random};
use crate::genre::Board;
use crate::prelude::*;

/// The most cells that are tried for one change. Where no more are in doubt, the best of them is found.
const MOST_TRIED: usize = 48;

impl Kind {
    /// Says that its puzzles can be made from pictures: a dark cell holds the genre's second mark, and a light one its
    /// first.
    pub fn from_pictures(self) -> Kind {
        Kind { has_pictures: true, ..self }
    }

    /// The puzzle of a picture, which may have other answers too.
    pub fn of_picture(&self, picture: &Grid<bool>) -> Result<Board, Failure> {
        let blank = self.blank(picture.size()).filter(|_| self.has_pictures);
        let mut board = blank.ok_or_else(|| Failure::Refused(format!("{} is not made from a picture", self.name)))?;
        let marks = board.marks();
        board.derive(&picture.map(|&is_dark| Some(marks[usize::from(is_dark)].symbol)), false);
        Ok(board)
    }

    /// The cells in which the answers to the puzzle of a picture differ.
    pub fn doubts(&self, picture: &Grid<bool>, limits: &Limits) -> Result<Vec<Pos>, Failure> {
        let mut session = Session::with(&self.of_picture(picture)?, Config::default(), limits.clone(), Model::new())?;
        let common = session.common()?.expect("the picture is an answer");
        Ok(picture.size().cells().filter(|&pos| common[pos].is_none()).collect())
    }

    /// A picture like this one that is the only answer to its puzzle. Each change is the one that leaves the fewest
    /// cells in doubt, and none that is left can be undone.
    pub fn retouched(&self, original: &Grid<bool>, limits: &Limits) -> Result<Grid<bool>, Failure> {
        let (mut picture, mut random) = (original.clone(), Random::new(0));
        let mut doubts = self.doubts(&picture, limits)?;
        let mut changed: Vec<Pos> = Vec::new();
        while !doubts.is_empty() {
            random.shuffle(&mut doubts);
            let mut best: Option<(Pos, Vec<Pos>)> = None;
            // A cell that was darkened stays so. So the changes come to an end, at worst with a picture that is all dark.
            for &pos in doubts.iter().filter(|&&pos| !picture[pos] || !changed.contains(&pos)).take(MOST_TRIED) {
                let left = self.doubts(&flipped(&picture, pos), limits)?;
                if best.as_ref().is_none_or(|(_, fewest)| left.len() < fewest.len()) {
                    best = Some((pos, left));
                }
            }
            let (pos, left) = best.expect("another answer has a dark cell where the picture has none");
            (picture, doubts) = (flipped(&picture, pos), left);
            changed.push(pos);
        }
        while let Some(needless) = self.needless_change(&picture, original, limits)? {
            picture[needless] = original[needless];
        }
        Ok(picture)
    }

    fn needless_change(
        &self,
        picture: &Grid<bool>,
        original: &Grid<bool>,
        limits: &Limits,
    ) -> Result<Option<Pos>, Failure> {
        for pos in picture.size().cells().filter(|&pos| picture[pos] != original[pos]) {
            if self.doubts(&flipped(picture, pos), limits)?.is_empty() {
                return Ok(Some(pos));
            }
        }
        Ok(None)
    }
}

fn flipped(picture: &Grid<bool>, pos: Pos) -> Grid<bool> {
    let mut flipped = picture.clone();
    flipped[pos] = !picture[pos];
    flipped
}
