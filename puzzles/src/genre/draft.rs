//! The generator that every genre has: lay out a board, draw an answer, and derive the clues.

use super::{Board, Content, Entries, Law, Layer, Mark, Sites, Value};
use crate::Session;
use crate::engine::{Config, Limits, Model, Random, Reasoner};
use crate::prelude::*;
use crate::workbench::play::Play;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Of the cells of a board that nothing else lays out, about twice one in so many get a permanent clue.
const SCATTER_ODDS: usize = 8;

/// The cells in a room of such a board, on average.
const ROOM_AREA: usize = 5;

/// The most cells along one side of a random rectangle.
const LONGEST_SIDE: isize = 5;
/// How often rooms are grown anew around one answer, to find some that can be joined.
const TRIES_TO_JOIN: usize = 200;
/// How many random changes are tried, to find one after which the answer is still right.
const TRIES_PER_NUDGE: usize = 3;
/// The conflicts allowed for finding another answer after a change.
const CONFLICTS_PER_NUDGE: u64 = 200;

/// Puts on a blank board what no law derives, such as walls and rooms, and returns a random answer to that.
pub type Layout = fn(&mut Draft, &mut Board) -> Result<Position, DraftError>;

/// A small random change to a draft. It counts only if the answer is still right, with the clues derived again.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Nudge {
    /// Changes one entry of the answer.
    Entry,
    /// Swaps the clues and the entries of two touching cells. The walls stay.
    Swap,
    /// Gives a cell the clue or the room of another in its row or column, in the first layer on cells.
    Copy,
    /// As `Copy`, and takes any answer of the new board if the old one no longer fits. It is for a genre that derives
    /// no clues.
    CopyAndSolve,
    /// Moves the lines of the answer to the other sides of one square.
    Flip,
    /// A genre's own change to a board and its answer, at or beside a cell. It returns `None` if it cannot be made.
    Own(fn(&mut Board, &mut Position, Pos, &mut Random) -> Option<()>),
}

impl Draft<'_> {
    /// The [`Layout`] of a genre that has none of its own: random rooms, and permanent clues here and there.
    pub fn lay_out(&mut self, board: &mut Board) -> Result<Position, DraftError> {
        for layer in board.layers().to_vec() {
            if layer.is_of_rooms() {
                let seeds = Grid::from_fn(self.size, |pos| (self.random.below(ROOM_AREA) == 0).then_some(pos));
                board.set_rooms(layer, &self.rooms_around(seeds));
            } else if layer.is_permanent {
                self.scatter(board, layer, SCATTER_ODDS);
            }
        }
        self.answer(board)
    }

    /// Puts a hidden clue, or else the first sign, in one of so many cells and in those opposite. Later drafts get more.
    pub fn scatter(&mut self, board: &mut Board, layer: Layer, one_in: usize) {
        let one_in = if self.is_late { one_in * 2 / 3 } else { one_in };
        let value = layer.marks().first().map_or(Value::Hidden, |&mark| mark.into());
        for pos in self.size.cells().filter(|_| self.random.below(one_in.max(1)) == 0) {
            board.put(layer, pos, value.clone());
            board.put(layer, board.size().opposite(pos), value.clone());
        }
    }

    /// A random room around the cells that have each label.
    pub fn rooms_around<T: Copy + PartialEq>(&mut self, mut owners: Grid<Option<T>>) -> Regions {
        let size = owners.size();
        let mut growing: Vec<Pos> = owners.known().map(|(pos, _)| pos).collect();
        while !growing.is_empty() {
            let at = self.random.below(growing.len());
            let free: Vec<Pos> = size.sides(growing[at]).filter(|&side| owners[side].is_none()).collect();
            match self.random.pick(&free) {
                Some(side) => {
                    owners[side] = owners[growing[at]];
                    growing.push(side);
                }
                None => _ = growing.swap_remove(at),
            }
        }
        Regions::of(&owners)
    }

    /// Random rooms, each with so many of the cells that have a mark in an answer.
    pub fn rooms_with(&mut self, count: usize, mark: Mark, answer: &Position) -> Result<Regions, DraftError> {
        let seeds = Grid::from_fn(answer.size(), |pos| (answer[pos] == Some(mark.symbol)).then_some(pos));
        (0..TRIES_TO_JOIN).find_map(|_| self.rooms_around(seeds.clone()).joined(count)).ok_or(DraftError::Again)
    }

    /// A random division of the board into rectangles, with at most so many cells in each.
    pub fn rectangles(&mut self, largest: usize) -> Regions {
        let size = self.size;
        let mut owners = Grid::filled(size, None);
        for first in size.cells() {
            let is_free = |pos| owners.get(pos) == Some(&None);
            let fits = |&last: &Pos| first.up_to(last).count() <= largest && first.up_to(last).all(is_free);
            let lasts: Vec<Pos> = first.up_to(first.step(LONGEST_SIDE - 1, LONGEST_SIDE - 1)).filter(fits).collect();
            // The larger of two draws, as what is left between the rectangles is small anyway.
            let drawn = [self.random.pick(&lasts), self.random.pick(&lasts)].into_iter().flatten();
            if let Some(last) = drawn.max_by_key(|&last| first.up_to(last).count()) {
                first.up_to(last).for_each(|pos| owners[pos] = Some(first));
            }
        }
        Regions::of(&owners)
    }

    /// As [`fill`](Draft::fill), and puts the whole answer on the board as givens, of which the spare ones go first.
    pub fn fill_and_reveal(&mut self, board: &mut Board) -> Result<Position, DraftError> {
        let answer = self.fill(board)?;
        board.derive(&answer, true);
        Ok(answer)
    }

    /// The items in a random order.
    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        self.random.shuffle(&mut items);
        items
    }

    /// A random answer with this mark wherever the laws still allow it, and the first mark in the other cells.
    pub fn crowded(&mut self, board: &Board, mark: Mark) -> Result<Position, DraftError> {
        let (model, cells) = Session::build(board, self.limits.clone())?;
        let mut reasoner = Reasoner::new(model);
        reasoner.limit(self.limits.clone());
        for pos in self.shuffled(board.size().cells()) {
            let depth = reasoner.depth();
            if !reasoner.assume(cells[pos].is(mark.symbol))? {
                reasoner.retract(depth);
            }
        }
        let first = board.marks()[0];
        let answer =
            cells.map(|cell| Some(if reasoner.state().holds(cell.is(mark.symbol)) { mark } else { first }.symbol));
        if board.passes(&answer) { Ok(answer) } else { Err(DraftError::Again) }
    }

    /// A random answer to a board. Where any loop will do it is a winding one, which a search seldom finds.
    pub fn answer(&mut self, board: &Board) -> Result<Position, DraftError> {
        if let Some(lattice) = board.lattice().filter(|_| board.genre.most_lines == 1 && board.marks().len() == 1) {
            let answer = self.random_loop(lattice)?.position();
            if board.passes(&answer) {
                return Ok(answer);
            }
        }
        self.fill(board)
    }
}

impl Board {
    /// Whether a well-written answer is right. It stops at the first law that fails.
    fn passes(&self, answer: &Position) -> bool {
        let mut entries = self.entries(answer);
        let is_as_printed = self.misprints(&entries.cells).is_empty();
        let laws = &self.genre.laws;
        laws.iter().for_each(|(_, law)| law.settle(self, &mut entries));
        is_as_printed && laws.iter().all(|(rule, law)| law.check(*rule, self, &entries).is_empty())
    }

    /// The clues of a layer that an answer implies, and that it could have. Of the laws, the first to speak counts.
    pub(crate) fn implied(&self, layer: Layer, answer: &Entries) -> BTreeMap<Place, Value> {
        let mut clues = BTreeMap::new();
        for law in self.laws_for(layer) {
            for (place, value) in law.implied(self, answer) {
                clues.entry(place).or_insert(value);
            }
        }
        if layer.is_given {
            let value = |symbol: Symbol| match layer.content {
                Content::Numbers => symbol.value().map(Value::Number),
                _ => Some(Value::Sign(symbol)),
            };
            clues.extend(answer.cells.known().filter_map(|(pos, symbol)| Some((pos.into(), value(symbol)?))));
        }
        clues.retain(|&place, value| {
            let is_held = match (place, layer.holds) {
                (Place::Cell(pos), Some(mark)) => answer.is(mark, pos) == Some(true),
                _ => true,
            };
            is_held && layer.admits(value) && (!layer.is_permanent || self.has(layer, place))
        });
        clues
    }

    fn laws_for(&self, layer: Layer) -> impl Iterator<Item = &dyn Law> {
        let laws = self.genre.laws.iter().map(|(_, law)| &**law);
        laws.filter(move |law| law.layer().is_some_and(|own| own.name == layer.name))
    }

    fn has_law_for(&self, layer: Layer) -> bool {
        self.laws_for(layer).next().is_some()
    }

    /// Sets every clue that an answer implies. Givens come only if they are wanted, or the genre has nothing else.
    pub(crate) fn derive(&mut self, answer: &Position, wants_givens: bool) {
        let (layers, answer) = (self.layers().to_vec(), self.entries(answer));
        let has_other_clues = layers.iter().any(|&layer| self.has_law_for(layer) && layer.sites != Sites::Whole);
        for layer in layers {
            if self.has_law_for(layer) || (layer.is_given && !layer.is_kept && (wants_givens || !has_other_clues)) {
                for (place, value) in self.implied(layer, &answer) {
                    self.put(layer, place, value);
                }
            }
        }
    }
}

/// A board with one of its answers, as the generator climbs.
#[derive(Clone)]
pub(super) struct Sample {
    board: Board,
    answer: Position,
    nudges: &'static [Nudge],
    /// The ways to change an entry, each with all the places that it fills.
    moves: Arc<[Vec<(Pos, Symbol)>]>,
}

impl Sample {
    pub fn new(board: Board, answer: Position, nudges: &'static [Nudge], draft: &Draft) -> Result<Sample, DraftError> {
        let moves = if nudges.iter().any(|nudge| matches!(nudge, Nudge::Entry)) {
            Play::new(&board, draft.limits)?.moves
        } else {
            Vec::new()
        };
        Ok(Sample { board, answer, nudges, moves: moves.into() })
    }

    /// Makes a change at or beside a cell. It is `None` if that changes nothing.
    fn change(&mut self, nudge: Nudge, near: Pos, random: &mut Random) -> Option<()> {
        let board = &mut self.board;
        let size = board.size();
        let pos = if random.below(2) == 0 { near } else { random.pick(&size.around(near))? };
        match nudge {
            Nudge::Entry => {
                let is_new = |&(place, symbol): &(Pos, Symbol)| {
                    board.cell_near(place) == pos && self.answer[place] != Some(symbol)
                };
                let moves: Vec<_> = self.moves.iter().filter(|fills| fills.iter().any(is_new)).collect();
                random.pick(&moves)?.iter().for_each(|&(place, symbol)| self.answer[place] = Some(symbol));
            }
            Nudge::Swap => {
                let other = random.pick(&size.around(pos))?;
                let [here, there] = [pos, other].map(|cell| board.middle(cell));
                let mut differs = self.answer[here] != self.answer[there];
                (self.answer[here], self.answer[there]) = (self.answer[there], self.answer[here]);
                let is_in_cells = |layer: &Layer| layer.sites == Sites::Cells && !layer.is_of_rooms();
                for layer in board.layers().to_vec().into_iter().filter(is_in_cells) {
                    let [mine, theirs] = [pos, other].map(|cell| board.get(layer, cell).cloned());
                    differs |= mine != theirs;
                    board.put(layer, pos, theirs);
                    board.put(layer, other, mine);
                }
                differs.then_some(())?;
            }
            Nudge::Flip => board.lattice()?.flip(&mut self.answer, pos)?,
            Nudge::Own(change) => change(board, &mut self.answer, pos, random)?,
            Nudge::CopyAndSolve => {
                self.change(Nudge::Copy, near, random)?;
                if !self.board.passes(&self.answer) {
                    let limits = Limits::default().with_conflicts(CONFLICTS_PER_NUDGE);
                    self.answer =
                        Session::with(&self.board, Config::default(), limits, Model::new()).ok()?.solve().ok()??;
                }
            }
            Nudge::Copy => {
                let layer = *board.layers().iter().find(|layer| layer.sites == Sites::Cells)?;
                let in_lines = size.line(Line::Row(pos.y)).chain(size.line(Line::Column(pos.x)));
                let others: Vec<Pos> = if layer.is_of_rooms() { size.sides(pos).collect() } else { in_lines.collect() };
                let value =
                    board.get(layer, random.pick(&others)?).filter(|&value| Some(value) != board.get(layer, pos));
                board.set(layer, pos, value?.clone()).ok()?;
            }
        }
        Some(())
    }
}

impl Sketch for Sample {
    fn puzzle(&self) -> Box<dyn Puzzle> {
        Box::new(self.board.clone())
    }

    fn nudge(&mut self, near: Pos, random: &mut Random) -> bool {
        for _ in 0..TRIES_PER_NUDGE {
            let mut changed = self.clone();
            if random.pick(self.nudges).and_then(|nudge| changed.change(nudge, near, random)).is_some() {
                changed.board.derive(&changed.answer, false);
                if changed.board.passes(&changed.answer) {
                    *self = changed;
                    return true;
                }
            }
        }
        false
    }
}
