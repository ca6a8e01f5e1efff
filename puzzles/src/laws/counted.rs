//! The things that laws count: a mark, lines, visits of a line, and bridges.

use crate::engine::{Error, Model};
use crate::genre::*;
use std::ops::RangeInclusive;

/// Something that an answer has or lacks at each position. A [`Mark`] and [`Visits`] stand at cells, and [`Lines`] and
/// [`Bridges`] at the [places of segments](Segment::place).
pub trait Counted: Copy + Send + Sync + 'static {
    /// The most that one position can have.
    const MOST: usize = 1;

    /// The word for one of them.
    fn noun(self) -> String;

    /// The literal that says that a position has any. Off the board it is false.
    fn lit(self, vars: &Vars, pos: Pos) -> Lit;

    /// How many a position has; `None` if that is open.
    fn at(self, entries: &Entries, pos: Pos) -> Option<usize>;

    /// The size of the grid of its positions.
    fn extent(self, board: &Board) -> Size {
        Puzzle::size(board)
    }

    /// How many a position has, if its place in the answer grid holds this symbol.
    fn weight(self, _pos: Pos, symbol: Symbol) -> usize {
        symbol.lines()
    }

    /// The place of a position in the answer grid.
    fn spot(self, _board: &Board, pos: Pos) -> Pos {
        pos
    }

    /// Posts that some positions, whose [literals](Counted::lit) are given, have a number of them in this range.
    fn post(
        self,
        _vars: &Vars,
        _positions: &[Pos],
        lits: impl Iterator<Item = Lit> + Clone,
        range: RangeInclusive<usize>,
        model: &mut Model,
    ) -> Result<(), Error> {
        match range.into_inner() {
            (0, 1) => model.no_adjacent([lits]),
            (1, usize::MAX) => {
                // To leave positions empty first can starve another group, which is slow to refute.
                lits.clone().filter(|&lit| lit != Lit::FALSE).for_each(|lit| model.prefer(lit));
                model.clause(lits);
            }
            (least, most) => model.cardinality(lits, least..=most)?,
        }
        Ok(())
    }
}

/// The lines on segments.
#[derive(Clone, Copy, Debug)]
pub struct Lines;

/// The nodes that a line reaches.
#[derive(Clone, Copy, Debug)]
pub struct Visits;

/// The lines on segments, in a genre with [bridges](Genre::bridges).
#[derive(Clone, Copy, Debug)]
pub struct Bridges;

impl Counted for Mark {
    fn noun(self) -> String {
        Mark::noun(self)
    }

    fn lit(self, vars: &Vars, pos: Pos) -> Lit {
        vars.is(self, pos)
    }

    fn at(self, entries: &Entries, pos: Pos) -> Option<usize> {
        entries.is(self, pos).map(usize::from)
    }

    fn weight(self, _: Pos, symbol: Symbol) -> usize {
        usize::from(symbol == self.symbol)
    }

    fn spot(self, board: &Board, pos: Pos) -> Pos {
        if board.size().contains(pos) { board.middle(pos) } else { Pos { x: usize::MAX, ..pos } }
    }
}

impl Counted for Lines {
    fn noun(self) -> String {
        "line".into()
    }

    fn lit(self, vars: &Vars, place: Pos) -> Lit {
        *vars.lines().at_place(place)
    }

    fn at(self, entries: &Entries, place: Pos) -> Option<usize> {
        *entries.lines().at_place(place)
    }
}

impl Counted for Visits {
    fn noun(self) -> String {
        "visited cell".into()
    }

    fn lit(self, vars: &Vars, node: Pos) -> Lit {
        vars.line_vars().visits.get(node).copied().unwrap_or(Lit::FALSE)
    }

    fn at(self, entries: &Entries, node: Pos) -> Option<usize> {
        let lines = entries.lines();
        if lines.lattice().nodes().contains(node) { lines.count_at(node) } else { Some(0) }
    }

    fn spot(self, _: &Board, node: Pos) -> Pos {
        Pos { x: node.x.wrapping_mul(2), y: node.y.wrapping_mul(2) }
    }
}

impl Counted for Bridges {
    const MOST: usize = 2;

    fn noun(self) -> String {
        "bridge".into()
    }

    fn lit(self, vars: &Vars, place: Pos) -> Lit {
        Lines.lit(vars, place)
    }

    fn at(self, entries: &Entries, place: Pos) -> Option<usize> {
        Lines.at(entries, place)
    }

    fn post(
        self,
        vars: &Vars,
        places: &[Pos],
        _: impl Iterator<Item = Lit> + Clone,
        range: RangeInclusive<usize>,
        model: &mut Model,
    ) -> Result<(), Error> {
        let counts =
            vars.line_vars().counts.iter().flat_map(|counts| places.iter().map(|&place| counts.at_place(place).0));
        let [least, most] = [range.start(), range.end()].map(|&bound| i64::try_from(bound).unwrap_or(i64::MAX));
        if least == most {
            return model.sum(counts, Eq, least);
        }
        model.sum(counts.clone(), Ge, least)?;
        model.sum(counts, Le, most)
    }
}
