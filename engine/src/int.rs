//! Integer views, and the atoms that speak about them.

use crate::Lit;
use std::ops::{Neg, Not};

/// An integer variable, or a view of one: negated, offset, a constant, or a literal as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub(crate) base: Base,
    pub(crate) offset: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Base {
    Lit(Lit),
    Side(Side),
}

/// A stored domain read as `x` (even) or as `-x` (odd), so that every bound is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Side(pub u32);

impl Side {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    pub fn domain(self) -> usize {
        self.index() / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn opposite(self) -> Side {
        Side(self.0 ^ 1)
    }
}

impl Int {
    /// No value, offset or coefficient lies further from zero than this.
    pub const LIMIT: i64 = 1 << 62;

    /// `self >= value`
    pub fn at_least(self, value: i64) -> Atom {
        Atom::AtLeast(self, value)
    }

    /// `self <= value`
    pub fn at_most(self, value: i64) -> Atom {
        Atom::AtMost(self, value)
    }

    /// `self = value`
    pub fn equals(self, value: i64) -> Atom {
        Atom::Equal(self, value)
    }

    /// `self != value`
    pub fn differs(self, value: i64) -> Atom {
        Atom::NotEqual(self, value)
    }

    pub(crate) fn constant(value: i64) -> Int {
        Int { base: Base::Lit(Lit::FALSE), offset: value }
    }

    /// The value of the base at which the view is `value`. Anything far outside every domain
    /// stays outside, with room to negate it and add one.
    pub(crate) fn unshift(self, value: i64) -> i64 {
        value.saturating_sub(self.offset).clamp(-Int::LIMIT - 2, Int::LIMIT + 2)
    }
}

impl Neg for Int {
    type Output = Int;

    fn neg(self) -> Int {
        match self.base {
            Base::Lit(lit) => Int { base: Base::Lit(!lit), offset: -self.offset - 1 },
            Base::Side(side) => Int { base: Base::Side(side.opposite()), offset: -self.offset },
        }
    }
}

impl From<Lit> for Int {
    fn from(lit: Lit) -> Int {
        Int { base: Base::Lit(lit), offset: 0 }
    }
}

impl From<i32> for Int {
    fn from(value: i32) -> Int {
        Int::constant(value.into())
    }
}

/// A fact about one variable: what propagators infer and cite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Atom {
    /// The literal is true.
    True(Lit),
    /// `x >= v`
    AtLeast(Int, i64),
    /// `x <= v`
    AtMost(Int, i64),
    /// `x = v`
    Equal(Int, i64),
    /// `x != v`
    NotEqual(Int, i64),
}

/// An atom with its view resolved: what the state stores.
#[derive(Clone, Copy)]
pub(crate) enum Fact {
    Lit(Lit),
    Bound(Side, i64),
    /// Whether the domain, read from its positive side, takes the value.
    Value(Side, i64, bool),
}

impl Atom {
    #[inline]
    pub(crate) fn resolve(self) -> Fact {
        let bound = |x: Int, value: i64| match (x.base, x.unshift(value)) {
            (Base::Side(side), value) => Fact::Bound(side, value),
            (Base::Lit(lit), 1) => Fact::Lit(lit),
            (Base::Lit(_), value) => Fact::Lit((value < 1).into()),
        };
        let exact = |x: Int, value: i64, equal: bool| match (x.base, x.unshift(value)) {
            (Base::Side(side), value) if side.is_negated() => Fact::Value(side.opposite(), -value, equal),
            (Base::Side(side), value) => Fact::Value(side, value, equal),
            (Base::Lit(lit), value @ (0 | 1)) => Fact::Lit(lit.is((value == 1) == equal)),
            (Base::Lit(_), _) => Fact::Lit((!equal).into()),
        };
        match self {
            Atom::True(lit) => Fact::Lit(lit),
            Atom::AtLeast(x, value) => bound(x, value),
            Atom::AtMost(x, value) => bound(-x, value.saturating_neg()),
            Atom::Equal(x, value) => exact(x, value, true),
            Atom::NotEqual(x, value) => exact(x, value, false),
        }
    }
}

impl Not for Atom {
    type Output = Atom;

    fn not(self) -> Atom {
        match self {
            Atom::True(lit) => Atom::True(!lit),
            Atom::AtLeast(x, value) => Atom::AtMost(x, value.saturating_sub(1)),
            Atom::AtMost(x, value) => Atom::AtLeast(x, value.saturating_add(1)),
            Atom::Equal(x, value) => Atom::NotEqual(x, value),
            Atom::NotEqual(x, value) => Atom::Equal(x, value),
        }
    }
}

impl From<Lit> for Atom {
    fn from(lit: Lit) -> Atom {
        Atom::True(lit)
    }
}
