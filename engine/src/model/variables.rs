//! Making variables, and views of them.

use crate::core::{Base, Shape, SignedVar, Weighted};
use crate::{Atom, Error, Int, Lit, Model, State, Var};
use smallvec::SmallVec;
use std::ops::RangeInclusive;

/// Fewer values than this are encoded one by one even when the budget is spent.
const ALWAYS_EAGER: u64 = 8;

/// A search uses few of the bounds of a domain that is not narrow. So those are made up front only while a
/// model has encoded few values.
const NARROW: u64 = 128;
const SMALL_MODEL: u64 = 100_000;

/// The most values that [`Model::values`] will list.
const LISTED_VALUES: usize = 1 << 20;

impl State {
    /// The least value before any decision.
    pub(crate) fn root_min(&self, x: Int) -> i64 {
        match x.base {
            Base::Lit(lit) => x.offset + i64::from(self.trail.holds_at_root(lit)),
            Base::Signed(var) => x.offset + self.bounds.lower_at_root(var),
        }
    }

    /// The literal of an atom, unless it is known to hold or to fail.
    pub(crate) fn open_lit(&mut self, atom: Atom) -> Option<Lit> {
        self.is_open(atom).then(|| self.lit(atom.resolve()))
    }
}

impl Model {
    /// A new Boolean variable.
    pub fn bool(&mut self) -> Lit {
        let next = Lit::from_index(self.store.state.lit_count());
        let owner = self.store.state.declare(Shape::Int(next.into()));
        self.store.state.new_lit(owner)
    }

    /// A new variable that takes one of `values`. With none, it is a constraint that cannot hold.
    pub fn var<T: Copy + PartialEq>(&mut self, values: impl IntoIterator<Item = T>) -> Var<T> {
        let mut options = SmallVec::<[(T, Lit); 3]>::new();
        for value in values {
            if self.should_stop() {
                break;
            }
            if options.iter().all(|(known, _)| *known != value) {
                options.push((value, Lit::TRUE));
            }
        }
        let lits = self.one_of(options.len());
        for ((_, slot), lit) in options.iter_mut().zip(lits) {
            *slot = lit;
        }
        Var { options }
    }

    /// New literals, of which exactly one holds.
    pub(crate) fn one_of(&mut self, count: usize) -> SmallVec<[Lit; 16]> {
        match count {
            0 => {
                self.contradiction();
                SmallVec::new()
            }
            1 => smallvec::smallvec![Lit::TRUE],
            2 => {
                let second = self.bool();
                smallvec::smallvec![!second, second]
            }
            _ => {
                let first = self.store.state.lit_count();
                let owner = self.store.state.declare(Shape::Choice(first as u32..(first + count) as u32));
                let mut lits = SmallVec::from_elem(Lit::TRUE, count);
                lits.fill_with(|| self.store.state.new_lit(owner));
                self.store.state.clauses.add(&lits);
                self.add_at_most_one(&lits);
                // Taking a value settles more than refusing it.
                self.store.state.trail.phases[first..].fill(true);
                lits
            }
        }
    }

    /// At most one of these distinct, open literals holds, whatever the guard.
    pub(crate) fn add_at_most_one(&mut self, lits: &[Lit]) {
        if lits.len() > self.tuning.pairwise_lits {
            self.store.state.pseudo_boolean.add(lits.iter().map(|&lit| Weighted { lit, weight: 1 }), 1);
            return;
        }
        for (index, &a) in lits.iter().enumerate() {
            for &b in &lits[..index] {
                self.store.state.clauses.add_binary(!a, !b);
            }
        }
    }

    /// A new integer variable. With an empty range, it is a constraint that cannot hold.
    pub fn int(&mut self, range: RangeInclusive<i64>) -> Result<Int, Error> {
        let (min, max) = range.into_inner();
        if min > max {
            return Ok(self.empty_int());
        }
        check_range(min, max)?;
        let cuts = max.abs_diff(min);
        if cuts == 0 {
            return Ok(Int::constant(min));
        }
        if cuts == 1 {
            return Ok(Int { base: Base::Lit(self.bool()), offset: min });
        }
        let var = self.store.state.bounds.add(min, max);
        let is_worth_it = cuts < NARROW || self.records.eager_values < SMALL_MODEL;
        let is_eager =
            cuts < self.tuning.eager_values && is_worth_it && !self.should_stop() && self.spend_eager_budget(cuts);
        if is_eager {
            self.store.state.encoding.add_dense(min, max, &mut self.store.state.trail);
        } else {
            self.store.state.encoding.add_sparse();
        }
        Ok(self.declare_int(var))
    }

    /// `count` new integer variables, each with this range.
    pub fn ints(&mut self, count: usize, range: RangeInclusive<i64>) -> Result<Vec<Int>, Error> {
        (0..count).map(|_| self.int(range.clone())).collect()
    }

    /// As [`ints`](Model::ints), as an array: `let [x, y] = model.int_array(0..=9)?`.
    pub fn int_array<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Result<[Int; N], Error> {
        let ints = self.ints(N, range)?;
        Ok(std::array::from_fn(|index| ints[index]))
    }

    /// A new integer variable that takes one of `values`, however far apart they are.
    pub fn int_in(&mut self, values: impl IntoIterator<Item = i64>) -> Result<Int, Error> {
        let values = sorted_set(values);
        let (Some(&min), Some(&max)) = (values.first(), values.last()) else { return Ok(self.empty_int()) };
        let has_holes = max.abs_diff(min) >= values.len() as u64;
        if !has_holes {
            return self.int(min..=max);
        }
        check_range(min, max)?;
        let var = self.store.state.bounds.add(min, max);
        self.store.state.encoding.add_sparse();
        let is_eager = values.len() as u64 <= self.tuning.eager_values;
        for pair in values.windows(2) {
            let (low, high) = (pair[0], pair[1]);
            if self.should_stop() {
                break;
            }
            // A hole exists only as the cut across it.
            if is_eager || low + 1 < high {
                let cut = self.store.state.encoding.cut(var, low, high, &mut self.store.state.trail);
                self.store.state.encoding.pin(cut);
            }
        }
        Ok(self.declare_int(var))
    }

    fn empty_int(&mut self) -> Int {
        self.contradiction();
        Int::constant(0)
    }

    fn declare_int(&mut self, var: SignedVar) -> Int {
        let x = Int { base: Base::Signed(var), offset: 0 };
        let owner = self.store.state.declare(Shape::Int(x));
        self.store.state.domain_owners.push(owner);
        x
    }

    /// Asks to encode so many values one by one, and returns whether the budget allows it.
    pub(crate) fn spend_eager_budget(&mut self, values: u64) -> bool {
        self.records.eager_values += values;
        values < ALWAYS_EAGER || self.records.eager_values <= self.tuning.eager_budget
    }

    /// The view `x + amount`.
    pub fn offset(&self, x: Int, amount: i64) -> Result<Int, Error> {
        let shift = |value: i64| value.checked_add(amount).ok_or(Error::Overflow);
        check_range(shift(self.store.state.min(x))?, shift(self.store.state.max(x))?)?;
        let offset = shift(x.offset)?;
        check_range(offset, offset)?;
        Ok(Int { base: x.base, offset })
    }

    /// The literal that holds exactly where the atom does.
    #[inline(always)]
    pub fn lit(&mut self, atom: impl Into<Atom>) -> Lit {
        match atom.into() {
            Atom::True(lit) => lit,
            atom => self.integer_lit(atom),
        }
    }

    fn integer_lit(&mut self, atom: Atom) -> Lit {
        if self.should_stop() || self.store.refuted { Lit::FALSE } else { self.store.state.pinned_lit(atom) }
    }

    /// An integer seen as a choice among its values, for [`regular`](Model::regular) and the like.
    /// Refused if there are over 2^20.
    pub fn values(&mut self, x: Int) -> Result<Var<i64>, Error> {
        let values: Vec<i64> = self.store.state.values(x).take(LISTED_VALUES + 1).collect();
        if values.len() > LISTED_VALUES {
            return Err(Error::Invalid("a domain of over 2^20 values cannot be listed"));
        }
        Ok(self.equalities(x, values))
    }

    /// Each of `values` with the literal that says that `x` takes it.
    pub(crate) fn equalities(&mut self, x: Int, values: Vec<i64>) -> Var<i64> {
        Var { options: values.into_iter().map(|value| (value, self.lit(x.equals(value)))).collect() }
    }

    /// A literal that holds exactly where one or more of the literals or atoms do.
    pub fn any<A: Into<Atom>>(&mut self, atoms: impl IntoIterator<Item = A>) -> Lit {
        let mut lits: SmallVec<[Lit; 16]> = atoms.into_iter().map(|atom| self.lit(atom)).collect();
        lits.retain(|lit| self.store.state.value(*lit) != Some(false));
        match lits[..] {
            [] => Lit::FALSE,
            [lit] => lit,
            _ if lits.iter().any(|&lit| self.store.state.trail.holds(lit)) => Lit::TRUE,
            _ => {
                let any = self.bool();
                let mut model = self.always();
                for &lit in &lits {
                    model.implies(lit, any);
                }
                model.clause(lits.iter().copied().chain([!any]));
                any
            }
        }
    }

    /// A literal that holds exactly where all of the literals or atoms do.
    pub fn all<A: Into<Atom>>(&mut self, atoms: impl IntoIterator<Item = A>) -> Lit {
        !self.any(atoms.into_iter().map(|atom| !atom.into()))
    }
}

fn check_range(min: i64, max: i64) -> Result<(), Error> {
    if min < -Int::LIMIT || max > Int::LIMIT { Err(Error::Overflow) } else { Ok(()) }
}

pub(crate) fn sorted_set(values: impl IntoIterator<Item = i64>) -> Vec<i64> {
    let mut values: Vec<i64> = values.into_iter().collect();
    values.sort_unstable();
    values.dedup();
    values
}
