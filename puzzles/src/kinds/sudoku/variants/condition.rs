//! The few sorts of condition that every variant is made of. Each can be posted, and checked with no engine code.

use super::sums::{self, Equation, Peers};
use crate::engine::{Error, Model};
use crate::genre::*;

/// Something that the numbers in some cells must meet.
pub enum Condition {
    /// They all differ.
    Differ(Vec<Pos>),
    /// They are just those of one of the sets.
    Set(Vec<Pos>, Vec<Vec<usize>>),
    /// They differ, and add up to a total.
    Cage(Vec<Pos>, usize),
    Sum(Equation),
    /// The second is at least so much larger than the first.
    Rises(Pos, Pos, usize),
    /// The two fit a predicate. They may be one cell.
    Pair(Pos, Pos, Box<dyn Fn(usize, usize) -> bool>),
    /// A number stands at least so many times among them.
    Includes(Vec<Pos>, usize, usize),
    /// They lead an automaton from state 0 to one that it accepts.
    Word(Vec<Pos>, Box<dyn Fn(usize, usize) -> Option<usize>>, Box<dyn Fn(usize) -> bool>),
}

impl Condition {
    pub fn one(pos: Pos, holds: impl Fn(usize) -> bool + 'static) -> Condition {
        Condition::pair(pos, pos, move |number, _| holds(number))
    }

    pub fn pair(a: Pos, b: Pos, holds: impl Fn(usize, usize) -> bool + 'static) -> Condition {
        Condition::Pair(a, b, Box::new(holds))
    }

    pub fn word(
        cells: impl Into<Vec<Pos>>,
        next: impl Fn(usize, usize) -> Option<usize> + 'static,
        accepts: impl Fn(usize) -> bool + 'static,
    ) -> Condition {
        Condition::Word(cells.into(), Box::new(next), Box::new(accepts))
    }

    /// The sum of some cells is that of others.
    pub fn equal_sums(some: &[Pos], others: &[Pos]) -> Condition {
        Condition::Sum(Equation::new(some.iter().map(|&pos| (pos, 1)).chain(others.iter().map(|&pos| (pos, -1))), 0))
    }

    /// Whether it is posted on the cells as integers.
    pub fn needs_integers(&self) -> bool {
        matches!(self, Condition::Cage(..) | Condition::Sum(_) | Condition::Rises(..))
    }

    /// The sum that it states, if any.
    pub fn equation(&self) -> Option<Equation> {
        match self {
            Condition::Cage(cells, total) => Some(Equation::of_total(cells, *total)),
            Condition::Sum(equation) => Some(equation.clone()),
            _ => None,
        }
    }

    pub fn cells(&self) -> Vec<Pos> {
        match self {
            Condition::Differ(cells)
            | Condition::Set(cells, _)
            | Condition::Cage(cells, _)
            | Condition::Includes(cells, ..)
            | Condition::Word(cells, ..) => cells.clone(),
            Condition::Sum(equation) => equation.cells().collect(),
            &Condition::Rises(a, b, _) | &Condition::Pair(a, b, _) => vec![a, b],
        }
    }

    pub fn post(&self, peers: &Peers, vars: &Vars, model: &mut Model) -> Result<(), Error> {
        let side = vars.cells.size().width;
        let is = |pos: Pos, number: usize| vars.cells[pos].is(Symbol::Number(number as u32));
        match self {
            Condition::Differ(cells) => model.all_different::<Symbol>(cells.iter().map(|&pos| &vars.cells[pos])),
            Condition::Set(cells, sets) => {
                let sets: Vec<Vec<i64>> =
                    sets.iter().map(|set| set.iter().map(|&number| number as i64).collect()).collect();
                let taken = model.value_set(&cells.iter().map(|&pos| vars.values(pos)).collect::<Vec<_>>(), &sets);
                peers.exclude_around(cells, &taken, vars, model);
            }
            Condition::Cage(cells, total) => sums::post_cage(cells, *total as i64, peers, vars, model)?,
            Condition::Sum(equation) => equation.post(peers, vars, model)?,
            &Condition::Rises(a, b, gap) => {
                for least in 1..=side as i64 {
                    model.implies(vars.number(a).at_least(least), vars.number(b).at_least(least + gap as i64));
                }
            }
            &Condition::Pair(a, b, ref holds) => {
                let may_differ = a != b;
                let may_be_equal = !peers.sees(a, b);
                let fits =
                    |first, second| holds(first, second) && if first == second { may_be_equal } else { may_differ };
                for (number, (here, there, is_first)) in
                    (1..=side).flat_map(|number| [(a, b, true), (b, a, false)].map(|way| (number, way)))
                {
                    let (fitting, others): (Vec<usize>, Vec<usize>) =
                        (1..=side).partition(|&other| if is_first { fits(number, other) } else { fits(other, number) });
                    if !others.is_empty() {
                        model.clause(fitting.into_iter().map(|other| is(there, other)).chain([!is(here, number)]));
                    }
                }
            }
            Condition::Includes(cells, number, times) => {
                model.cardinality(cells.iter().map(|&pos| is(pos, *number)), *times..=cells.len())?
            }
            Condition::Word(cells, next, accepts) => {
                let next = |state, symbol: Symbol| next(state, symbol.value()?);
                model.regular(cells.iter().map(|&pos| &vars.cells[pos]), 0, next, accepts);
            }
        }
        Ok(())
    }

    /// Whether the entries so far break it. With all its cells filled, it is exact.
    pub fn is_broken(&self, entries: &Position) -> bool {
        let side = entries.size().width;
        let options = |pos: Pos| entries[pos].and_then(Symbol::value).map_or(1..=side, |number| number..=number);
        let filled = |cells: &[Pos]| cells.iter().filter_map(|&pos| entries[pos]?.value()).collect::<Vec<usize>>();
        let repeats = |numbers: &[usize]| (0..numbers.len()).any(|at| numbers[..at].contains(&numbers[at]));
        match self {
            Condition::Differ(cells) => repeats(&filled(cells)),
            Condition::Set(cells, sets) => {
                let (numbers, open) = (filled(cells), cells.len() - filled(cells).len());
                let fits = |set: &Vec<usize>| {
                    numbers.iter().all(|number| set.contains(number))
                        && set.iter().filter(|number| !numbers.contains(number)).count() <= open
                };
                !sets.iter().any(fits)
            }
            Condition::Cage(cells, total) => {
                repeats(&filled(cells)) || !Equation::of_total(cells, *total).can_hold(options)
            }
            Condition::Sum(equation) => !equation.can_hold(options),
            &Condition::Rises(a, b, gap) => options(a).start() + gap > *options(b).end(),
            &Condition::Pair(a, b, ref holds) => {
                !options(a).any(|first| options(b).any(|second| holds(first, second) && (a != b || first == second)))
            }
            Condition::Includes(cells, number, times) => {
                cells.iter().filter(|&&pos| options(pos).contains(number)).count() < *times
            }
            Condition::Word(cells, next, accepts) => {
                let mut states = vec![0];
                for &pos in cells {
                    states = states
                        .iter()
                        .flat_map(|&state| options(pos).filter_map(move |number| next(state, number)))
                        .collect();
                    states.sort_unstable();
                    states.dedup();
                }
                !states.into_iter().any(accepts)
            }
        }
    }
}
