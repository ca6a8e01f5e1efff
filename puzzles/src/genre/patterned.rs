//! Drafts whose clues stand in given cells. The cells stay, and the answer changes around them.

use super::{Board, Content, Genre, Layer, Sites, Value};
use crate::engine::{Limits, Random};
use crate::prelude::*;
use crate::{Part, Session};

/// A change frees so many givens, or else the cells up to so far from one.
const WIDEST_CHANGE: usize = 3;
/// The conflicts allowed for finding another answer.
const CONFLICTS_PER_CHANGE: u64 = 200;

impl Genre {
    /// The layer whose cells a setter can choose: the first of clues in cells, unless every cell must have one, or they
    /// have directions to choose too.
    pub(crate) fn placed_layer(&self) -> Option<Layer> {
        let layer = *self.layers.iter().find(|layer| layer.sites == Sites::Cells && !layer.is_of_rooms())?;
        ((!layer.is_kept || layer.is_part_of_board()) && !matches!(layer.content, Content::Arrows)).then_some(layer)
    }
}

impl Layer {
    /// Whether its cells shape the board, as walls, islands and trees do.
    fn is_part_of_board(self) -> bool {
        self.is_permanent || (self.is_given && self.is_kept)
    }
}

/// A board with none of the clues that an answer implies, and one of its answers.
#[derive(Clone)]
pub(super) struct Patterned {
    bare: Board,
    layer: Layer,
    pattern: Grid<bool>,
    answer: Position,
}

impl Patterned {
    /// Starts from a board as it was laid out, with its answer. Its clues will stand in the request's pattern, or else
    /// where they do now in the upper half, and opposite.
    pub fn new(mut bare: Board, mut answer: Position, draft: &mut Draft) -> Result<Patterned, DraftError> {
        let (size, layer) = (bare.size(), bare.genre.placed_layer().expect("the request was admitted"));
        let mirrored = || Grid::from_fn(size, |pos| bare.has(layer, pos.min(size.opposite(pos))));
        let pattern = draft.request.pattern.clone().unwrap_or_else(mirrored);
        let unnumbered = layer.marks().first().map_or(Value::Hidden, |&mark| mark.into());
        for (pos, &has_clue) in pattern.iter() {
            bare.put(layer, pos, (has_clue && layer.is_part_of_board()).then(|| unnumbered.clone()));
        }
        if layer.is_part_of_board() {
            answer = draft.fill(&bare)?;
        }
        Ok(Patterned { bare, layer, pattern, answer })
    }

    /// The board with the clues of the answer, of which those in cells stand only in the pattern.
    pub fn board(&self) -> Board {
        let mut board = self.bare.clone();
        board.derive(&self.answer, self.layer.is_given);
        for (pos, _) in self.pattern.iter().filter(|&(_, &has_clue)| !has_clue) {
            board.clear(self.layer, pos);
        }
        board
    }

    /// Another answer that agrees with this one but for some places.
    fn other_answer(&self, near: Pos, random: &mut Random) -> Option<Position> {
        let kept = if self.layer.is_given && !self.layer.is_kept {
            self.most_givens(random)
        } else {
            self.far_from(near, random)
        };
        let mut session =
            Session::at_random(&self.bare, random, Limits::default().with_conflicts(CONFLICTS_PER_CHANGE)).ok()?;
        session.within_part(&Part::agreeing_with(&kept)).solve().ok()?.filter(|answer| *answer != self.answer)
    }

    /// The answer in the pattern, less a few cells.
    fn most_givens(&self, random: &mut Random) -> Position {
        let mut cells: Vec<Pos> = self.pattern.size().cells().filter(|&pos| self.pattern[pos]).collect();
        random.shuffle(&mut cells);
        let mut kept = Grid::filled(self.answer.size(), None);
        for place in cells.into_iter().skip(1 + random.below(WIDEST_CHANGE)).map(|pos| self.bare.middle(pos)) {
            kept[place] = self.answer[place];
        }
        kept
    }

    /// The answer, less the places around a cell.
    fn far_from(&self, near: Pos, random: &mut Random) -> Position {
        let width = 1 + random.below(WIDEST_CHANGE);
        let is_far = |place| self.bare.cell_near(place).distance(near) > width;
        Grid::from_fn(self.answer.size(), |place| self.answer[place].filter(|_| is_far(place)))
    }
}

impl Sketch for Patterned {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.board())
    }

    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        self.other_answer(near, random).map(|answer| self.answer = answer).is_some()
    }
}
