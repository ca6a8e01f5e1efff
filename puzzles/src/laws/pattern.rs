//! The law that a few positions around a cell stand in some way, stated once as a predicate.

use crate::genre::*;
use std::sync::OnceLock;

/// The most positions that a pattern may have. Its clauses are worked out from all the ways to fill them.
const MOST_POSITIONS: usize = 12;

/// What a few positions around a cell may hold together. See [`pattern`].
pub struct Pattern<T, const N: usize> {
    thing: T,
    stencil: fn(Pos) -> [Pos; N],
    allows: Box<dyn Fn([bool; N]) -> bool + Send + Sync>,
    clue: Option<(Layer, Value)>,
    is_everywhere: bool,
    clauses: OnceLock<Vec<Clause>>,
}

/// The law that `allows` holds, of whether each position of a `stencil` has a thing. It holds at every cell whose stencil
/// lies on the board, unless it is [`under`](Pattern::under) a clue. A stencil has at most 12 positions.
///
/// ```
/// use cpz_puzzles::genre::*;
///
/// let block = |pos: Pos| [pos, pos.step(1, 0), pos.step(0, 1), pos.step(1, 1)];
/// let no_chequers = pattern(SHADED, block, |[a, b, c, d]| !(a == d && b == c && a != b));
/// ```
pub fn pattern<T: Counted, const N: usize>(
    thing: T,
    stencil: fn(Pos) -> [Pos; N],
    allows: impl Fn([bool; N]) -> bool + Send + Sync + 'static,
) -> Pattern<T, N> {
    const { assert!(N <= MOST_POSITIONS, "a pattern has at most 12 positions") };
    Pattern { thing, stencil, allows: Box::new(allows), clue: None, is_everywhere: false, clauses: OnceLock::new() }
}

/// Some position of `ones` has the thing, or some position of `zeros` lacks it. Each is a set of bits.
#[derive(Clone, Copy, Default)]
struct Clause {
    ones: usize,
    zeros: usize,
}

impl<T: Counted, const N: usize> Pattern<T, N> {
    /// It holds just at the cells where a layer has this clue. Off the board there is then no thing.
    pub fn under(self, layer: Layer, value: impl Into<Value>) -> Pattern<T, N> {
        Pattern { clue: Some((layer, value.into())), ..self }
    }

    /// It holds at every cell. Off the board there is then no thing.
    pub fn everywhere(self) -> Pattern<T, N> {
        Pattern { is_everywhere: true, ..self }
    }

    /// The cells at which it holds.
    fn anchors(&self, board: &Board) -> Vec<Pos> {
        match &self.clue {
            Some((layer, wanted)) => {
                board.cells(*layer).filter(|(_, value)| *value == wanted).map(|(pos, _)| pos).collect()
            }
            None => {
                board.size().cells().filter(|&pos| self.is_everywhere || self.places(board, pos).len() == N).collect()
            }
        }
    }

    fn places(&self, board: &Board, anchor: Pos) -> Vec<Place> {
        board.places((self.stencil)(anchor).into_iter().map(|pos| self.thing.spot(board, pos)))
    }

    /// Whether it allows a row, in which each bit says that a position has the thing.
    fn allows_row(&self, row: usize) -> bool {
        (self.allows)(std::array::from_fn(|at| row >> at & 1 == 1))
    }

    /// Whether the open positions around a cell can be filled in some way that it allows.
    fn can_hold(&self, entries: &Entries, anchor: Pos) -> bool {
        let mut rows = vec![0];
        for (at, pos) in (self.stencil)(anchor).into_iter().enumerate() {
            match self.thing.at(entries, pos) {
                Some(0) => {}
                Some(_) => rows.iter_mut().for_each(|row| *row |= 1 << at),
                None => rows = rows.iter().flat_map(|row| [*row, row | 1 << at]).collect(),
            }
        }
        rows.into_iter().any(|row| self.allows_row(row))
    }
}

/// The shortest clauses that all the rows meet: the prime implicates, by Berge's method for minimal transversals. Unit
/// propagation on them finds all that the rows imply.
fn prime_implicates(positions: usize, rows: impl Iterator<Item = usize>) -> Vec<Clause> {
    let mut clauses = vec![Clause::default()];
    for row in rows {
        let (met, unmet): (Vec<Clause>, Vec<Clause>) =
            clauses.into_iter().partition(|clause| clause.ones & row != 0 || clause.zeros & !row != 0);
        clauses = met.clone();
        for Clause { ones, zeros } in unmet {
            for bit in (0..positions).map(|at| 1 << at).filter(|bit| (ones | zeros) & bit == 0) {
                let longer = Clause { ones: ones | bit & row, zeros: zeros | bit & !row };
                if !met.iter().any(|clause| clause.ones & !longer.ones == 0 && clause.zeros & !longer.zeros == 0) {
                    clauses.push(longer);
                }
            }
        }
    }
    clauses
}

impl<T: Counted, const N: usize> Law for Pattern<T, N> {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for anchor in self.anchors(board) {
            let clauses =
                self.clauses.get_or_init(|| prime_implicates(N, (0..1 << N).filter(|&row| self.allows_row(row))));
            let lits = (self.stencil)(anchor).map(|pos| self.thing.lit(vars, pos));
            let mut model = match self.clue {
                Some((layer, _)) => rules.clue(board.clue(layer, anchor)),
                None => rules.rule(rule.at(anchor)),
            };
            for &Clause { ones, zeros } in clauses {
                model.clause(
                    (0..N).filter(|at| (ones | zeros) >> at & 1 == 1).map(|at| lits[at].is(ones >> at & 1 == 1)),
                );
            }
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |anchor: Pos| match self
            .clue
            .as_ref()
            .and_then(|&(layer, _)| board.statement(layer, board.clue(layer, anchor)))
        {
            Some(statement) => rule.fault(
                [anchor],
                format_args!("{statement}, and the entries around it break the rule that {}", rule.name),
            ),
            None => rule.fault(
                self.places(board, anchor),
                format_args!("the entries from {anchor} on break the rule that {}", rule.name),
            ),
        };
        self.anchors(board).into_iter().filter(|&anchor| !self.can_hold(entries, anchor)).map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        self.clue.as_ref().map(|&(layer, _)| layer)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let fitting = board.size().cells().filter(|&pos| self.can_hold(answer, pos));
        fitting.filter_map(|pos| Some((pos.into(), self.clue.as_ref()?.1.clone()))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let (layer, value) = self.clue.as_ref()?;
        board.statement(*layer, clue).filter(|_| board.get(*layer, clue.place) == Some(value))
    }

    fn breach(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue().filter(|&clue| self.describe(board, clue).is_some())?;
        Some(format!("{} breaks the rule that {}", board.name(clue.place), rule.name))
    }

    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue()?;
        let statement = self.describe(board, clue)?;
        Some(rule.forcing.map_or(statement, |words| words.replace("{place}", &board.name(clue.place))))
    }
}

#[test]
fn the_clauses_are_the_shortest_that_the_rows_meet() {
    let meets = |row: usize, ones: usize, zeros: usize| ones & row != 0 || zeros & !row != 0;
    for table in 0..1usize << 8 {
        let rows = || (0..8).filter(move |row| table >> row & 1 == 1);
        let is_implied = |ones, zeros| rows().all(|row| meets(row, ones, zeros));
        let is_prime = |&(ones, zeros): &(usize, usize)| {
            let has_spare =
                [1, 2, 4].iter().any(|bit| (ones | zeros) & bit != 0 && is_implied(ones & !bit, zeros & !bit));
            ones & zeros == 0 && is_implied(ones, zeros) && !has_spare
        };
        let expected: Vec<_> =
            (0..8).flat_map(|ones| (0..8).map(move |zeros| (ones, zeros))).filter(is_prime).collect();
        let mut found: Vec<_> = prime_implicates(3, rows()).iter().map(|clause| (clause.ones, clause.zeros)).collect();
        found.sort_unstable();
        assert_eq!(found, expected, "{table:08b}");
    }
}
