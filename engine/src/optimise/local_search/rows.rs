//! A model as local search reads it: linear rows over the values of its variables.

use crate::constraints::AtMost;
use crate::core::{Base, Shape};
use crate::optimise::linear_cost::LinearCost;
use crate::{Atom, Int, Lit, Model, State, Term};
use std::ops::RangeInclusive;

/// No row's sum lies further from zero than this.
const GREATEST_SUM: i128 = 1 << 60;

/// The most entries of a clause that ties a variable's literals together.
const ENCODING_ENTRIES: usize = 3;

/// What a row reads of a variable. A test counts as 1 where it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reading {
    Value,
    AtLeast(i64),
    Equal(i64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    pub variable: usize,
    pub reading: Reading,
    pub coefficient: i64,
}

/// `sum of entries <= total`
#[derive(Default)]
pub(super) struct Row {
    pub entries: Vec<Entry>,
    pub total: i64,
    /// The largest coefficient but the guard's, by which rows are compared.
    pub scale: i64,
}

impl Reading {
    pub fn of(self, value: i64) -> i64 {
        match self {
            Reading::Value => value,
            Reading::AtLeast(least) => (value >= least).into(),
            Reading::Equal(other) => (value == other).into(),
        }
    }
}

/// The value of an integer is that of its base, and the value of a choice is the index of its literal.
impl Shape {
    pub(super) fn range(&self, state: &State) -> RangeInclusive<i64> {
        match self {
            Shape::Int(x) => state.min(stored(*x))..=state.max(stored(*x)),
            Shape::Choice(lits) => lits.start.into()..=i64::from(lits.end) - 1,
        }
    }

    /// Atoms that together give the variable this value.
    pub(super) fn taking(&self, value: i64) -> [Atom; 2] {
        match self {
            Shape::Int(x) => [stored(*x).at_least(value), stored(*x).at_most(value)],
            Shape::Choice(_) => [Lit::from_index(value as usize).into(); 2],
        }
    }

    pub(super) fn allows(&self, value: i64, state: &State) -> bool {
        match self {
            Shape::Int(x) => !state.holds(stored(*x).differs(value)),
            Shape::Choice(_) => self.range(state).contains(&value) && !state.holds(!Lit::from_index(value as usize)),
        }
    }
}

pub(super) fn stored(x: Int) -> Int {
    x.unfolded().1.int()
}

impl Row {
    pub fn sum(&self, value_of: impl Fn(usize) -> i64) -> i64 {
        self.entries.iter().map(|entry| entry.coefficient * entry.reading.of(value_of(entry.variable))).sum()
    }

    /// Whether this is a row on the literals of one variable that every value satisfies.
    fn is_encoding(&self) -> bool {
        let holds_around = |entry: &Entry| match entry.reading {
            Reading::Value => false,
            Reading::AtLeast(at) | Reading::Equal(at) => {
                (at - 1..=at + 1).all(|value| self.sum(|_| value) <= self.total)
            }
        };
        self.entries.len() <= ENCODING_ENTRIES
            && self.entries.iter().all(|entry| entry.variable == self.entries[0].variable && holds_around(entry))
    }
}

/// Reads the constraints of a model that is at its root.
pub(super) struct Reader<'a> {
    model: &'a Model,
    /// By the index of an equality literal: its value.
    equalities: Vec<Option<i64>>,
}

impl<'a> Reader<'a> {
    pub fn new(model: &'a Model) -> Reader<'a> {
        let state = model.state();
        let mut equalities = vec![None; state.lit_count()];
        for shape in &state.shapes {
            match shape {
                Shape::Int(x) => {
                    for (value, lit) in state.equality_lits(stored(*x)) {
                        equalities[lit.index()] = Some(value);
                    }
                }
                Shape::Choice(lits) => lits.clone().for_each(|index| equalities[index as usize] = Some(index.into())),
            }
        }
        Reader { model, equalities }
    }

    /// The rows of the clauses, the sums and the assumptions. Gives `None` if the model has another kind of
    /// constraint, or numbers that are too large.
    pub fn constraints(&self, assumptions: &[Lit]) -> Option<Vec<Row>> {
        let state = self.model.state();
        let needed = self.model.store.propagators.iter().flatten().filter(|posted| posted.throttle.is_none());
        let sums: Vec<&AtMost> = needed.map(|posted| posted.propagator.downcast()).collect::<Option<_>>()?;
        let mut rows = Vec::new();
        let mut add = |row: Row| rows.extend((!row.is_encoding()).then_some(row));
        for sum in sums.into_iter().filter(|sum| !state.holds(!sum.guard)) {
            add(self.row(sum.guard, &sum.terms, sum.total)?);
        }
        for (terms, bound) in state.pseudo_boolean.iter() {
            let terms: Vec<Term> = terms.iter().map(|term| (term.weight.into(), term.lit).into()).collect();
            add(self.row(Lit::TRUE, &terms, bound.into())?);
        }
        let lits = (0..state.lit_count()).map(Lit::from_index).flat_map(|lit| [lit, !lit]);
        let pairs = lits.flat_map(|lit| state.clauses.implied_by(lit).iter().map(move |&implied| vec![!lit, implied]));
        let clauses = pairs.filter(|pair| pair[0] < pair[1]).chain(state.clauses.long_of_model().map(Vec::from_iter));
        for clause in clauses.chain(assumptions.iter().map(|&lit| vec![lit])) {
            if !clause.iter().any(|&lit| state.holds(lit)) {
                let terms: Vec<Term> = clause.iter().map(|&lit| (!lit).into()).collect();
                add(self.row(Lit::TRUE, &terms, terms.len() as i128 - 1)?);
            }
        }
        Some(rows)
    }

    /// The row that says that the cost is at most 0.
    pub fn cost(&self, cost: &LinearCost) -> Option<Row> {
        self.row(Lit::TRUE, &cost.terms, -cost.constant)
    }

    /// The row of `guard -> sum of terms <= total`. The guard weighs as much as the sum can be over.
    fn row(&self, guard: Lit, terms: &[Term], total: i128) -> Option<Row> {
        let state = self.model.state();
        let greatest: i128 = terms.iter().map(|term| term.at(state.max(term.x))).sum();
        let guard_weight = if state.holds(guard) { 0 } else { i64::try_from((greatest - total).max(0)).ok()? };
        let (mut entries, mut total, mut size) = (Vec::new(), total + i128::from(guard_weight), 0);
        for &term in terms.iter().chain(&[(guard_weight, guard).into()]) {
            if let Some(value) = state.fixed(term.x) {
                total -= term.at(value);
                continue;
            }
            let (variable, reading, sign, offset) = self.read(term.x)?;
            let x = stored(term.x);
            size += term.at(state.max(x).max(-state.min(x)));
            total -= term.at(offset);
            entries.push(Entry { variable, reading, coefficient: sign * term.coefficient });
        }
        let scale = terms.iter().map(|term| term.coefficient).max().unwrap_or(1);
        (size + total.abs() <= GREATEST_SUM).then_some(Row { entries, total: total as i64, scale })
    }

    /// An integer as a reading of a variable, times a sign, plus an offset.
    fn read(&self, x: Int) -> Option<(usize, Reading, i64, i64)> {
        let state = self.model.state();
        let variable = state.variable_of(x)?.index();
        let (sign, base, offset) = x.unfolded();
        let Base::Lit(lit) = base else { return Some((variable, Reading::Value, sign, offset)) };
        Some(match state.encoding.link_of(lit) {
            // `-x >= v` is the negation of `x >= 1 - v`.
            Some(link) if link.var.is_negated() => (variable, Reading::AtLeast(1 - link.value), -sign, offset + sign),
            Some(link) => (variable, Reading::AtLeast(link.value), sign, offset),
            None => (variable, self.equalities[lit.index()].map_or(Reading::Value, Reading::Equal), sign, offset),
        })
    }
}
