//! Making variables, and views of them.

use crate::int::{Base, Side};
use crate::state::Shape;
use crate::{Atom, Error, Int, Lit, Model, Var};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// A domain with more values than this makes its literals on demand.
const EAGER_VALUES: u64 = 1000;

/// The most values that a model treats one by one by choice, so that it stays in step with its source.
const BUDGET: u64 = 3_000_000;

/// The most values that [`Model::values`] will list.
const LISTED_VALUES: usize = 1 << 20;

impl Model {
    /// A new Boolean variable.
    pub fn bool(&mut self) -> Lit {
        let next = Lit::from_index(self.state.lit_count());
        let owner = self.state.declare(Shape::Int(next.into()));
        self.state.new_lit(owner)
    }

    /// A new variable that takes one of `values`. With none, the model has no solution.
    pub fn var<T: Copy + PartialEq>(&mut self, values: impl IntoIterator<Item = T>) -> Var<T> {
        let mut options = SmallVec::<[(T, Lit); 3]>::new();
        for value in values {
            if options.iter().all(|option| option.0 != value) {
                options.push((value, Lit::TRUE));
            }
        }
        let lits = self.one_of(options.len());
        options.iter_mut().zip(lits).for_each(|(option, lit)| option.1 = lit);
        Var { options }
    }

    /// New literals, of which exactly one holds.
    pub(crate) fn one_of(&mut self, count: usize) -> SmallVec<[Lit; 16]> {
        match count {
            1 => smallvec::smallvec![Lit::TRUE],
            2 => {
                let second = self.bool();
                smallvec::smallvec![!second, second]
            }
            _ => {
                let first = self.state.lit_count() as u32;
                let owner = self.state.declare(Shape::Choice(first..first + count as u32));
                let mut lits = SmallVec::from_elem(Lit::TRUE, count);
                lits.fill_with(|| self.state.new_lit(owner));
                if count == 0 {
                    self.refuted = true;
                } else {
                    self.state.clauses.add(&lits, 0, 0);
                    self.exclude(&lits);
                    // Taking a value settles more than refusing it.
                    self.state.trail.phases[first as usize..].fill(true);
                }
                lits
            }
        }
    }

    /// A new integer variable. With an empty range, the model has no solution.
    pub fn int(&mut self, range: RangeInclusive<i64>) -> Result<Int, Error> {
        let (min, max) = range.into_inner();
        if min > max {
            self.refuted = true;
            return Ok(0.into());
        }
        if min < -Int::LIMIT || max > Int::LIMIT {
            return Err(Error::Overflow);
        }
        let side = match max.abs_diff(min) {
            0 => return Ok(Int::constant(min)),
            1 => return Ok(Int { base: Base::Lit(self.bool()), offset: min }),
            gaps @ ..EAGER_VALUES if self.can_afford(gaps) => {
                self.state.bounds.new_dense(min, max, &mut self.state.trail)
            }
            _ => self.state.bounds.new_sparse(min, max),
        };
        Ok(self.declare_int(side))
    }

    /// A new integer variable that takes one of `values`, however far apart they are.
    pub fn int_in(&mut self, values: impl IntoIterator<Item = i64>) -> Result<Int, Error> {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        let (min, max) = (*values.first().unwrap_or(&1), *values.last().unwrap_or(&0));
        if values.is_empty() || max.abs_diff(min) < values.len() as u64 {
            return self.int(min..=max);
        }
        if min < -Int::LIMIT || max > Int::LIMIT {
            return Err(Error::Overflow);
        }
        let side = self.state.bounds.new_sparse(min, max);
        let eager = values.len() as u64 <= EAGER_VALUES;
        for pair in values.windows(2).filter(|pair| eager || pair[0] + 1 < pair[1]) {
            self.state.bounds.cut(side, pair[0], pair[1], &mut self.state.trail);
        }
        Ok(self.declare_int(side))
    }

    pub(crate) fn can_afford(&mut self, values: u64) -> bool {
        self.spent += values;
        values < 8 || self.spent <= BUDGET
    }

    fn declare_int(&mut self, side: Side) -> Int {
        let x = Int { base: Base::Side(side), offset: 0 };
        let owner = self.state.declare(Shape::Int(x));
        self.state.domain_owners.push(owner);
        x
    }

    /// The view `x + amount`.
    pub fn offset(&self, x: Int, amount: i64) -> Result<Int, Error> {
        let shift = |value: i64| value.checked_add(amount).filter(|sum| sum.unsigned_abs() <= Int::LIMIT as u64);
        match (shift(self.state.min(x)), shift(self.state.max(x)), shift(x.offset)) {
            (Some(_), Some(_), Some(offset)) => Ok(Int { base: x.base, offset }),
            _ => Err(Error::Overflow),
        }
    }

    /// The literal that holds exactly where the atom does.
    pub fn lit(&mut self, atom: impl Into<Atom>) -> Lit {
        match atom.into() {
            Atom::True(lit) => lit,
            _ if self.refuted => Lit::FALSE,
            atom => self.state.lit(atom.resolve()),
        }
    }

    /// An integer seen as a choice among its values, for [`table`](Model::table) and the like.
    /// Refused if there are over 2^20.
    pub fn values(&mut self, x: Int) -> Result<Var<i64>, Error> {
        let values: Vec<i64> = self.state.values(x).take(LISTED_VALUES + 1).collect();
        if values.len() > LISTED_VALUES {
            return Err(Error::Invalid("a domain of over 2^20 values cannot be listed"));
        }
        Ok(Var { options: values.into_iter().map(|value| (value, self.lit(x.equals(value)))).collect() })
    }

    /// Confines an integer, however wide, to `values` for good, and gives it as a choice among them.
    pub fn among(&mut self, x: Int, values: impl IntoIterator<Item = i64>) -> Var<i64> {
        let mut values: Vec<i64> = values.into_iter().collect();
        values.sort_unstable();
        values.dedup();
        self.always().confine(x, values.iter().map(|&value| value..=value));
        Var { options: values.into_iter().map(|value| (value, self.lit(x.equals(value)))).collect() }
    }

    /// `x` lies in one of the ranges, which come in rising order.
    pub fn confine(&mut self, x: Int, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) {
        let mut beyond = Lit::TRUE;
        for range in ranges {
            let reached = self.lit(x.at_least(*range.start()));
            self.implies(beyond, reached);
            beyond = !self.lit(x.at_most(*range.end()));
        }
        self.require(!beyond);
    }

    /// A literal that holds exactly where one or more of `lits` do.
    pub fn any(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let lits: SmallVec<[Lit; 16]> = lits.into_iter().filter(|&lit| self.state.value(lit) != Some(false)).collect();
        match lits[..] {
            [] => Lit::FALSE,
            [lit] => lit,
            _ if lits.iter().any(|&lit| self.state.trail.holds(lit)) => Lit::TRUE,
            _ => {
                let (any, mut model) = (self.bool(), self.always());
                lits.iter().for_each(|&lit| model.implies(lit, any));
                model.clause(lits.into_iter().chain([!any]));
                any
            }
        }
    }

    /// A literal that holds exactly where all of `lits` do.
    pub fn all(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        !self.any(lits.into_iter().map(|lit| !lit))
    }
}
