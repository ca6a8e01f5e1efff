//! Atomic constraints: statements about one variable.

use crate::core::{Base, Int, Lit, SignedVar};
use std::ops::Not;

/// A statement about one variable: what propagators infer and cite.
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

/// An atom with its view resolved, so that it speaks of what the state stores.
/// In `Equal` and `NotEqual` the variable is positive.
#[derive(Clone, Copy)]
pub(crate) enum Resolved {
    Lit(Lit),
    AtLeast(SignedVar, i64),
    Equal(SignedVar, i64),
    NotEqual(SignedVar, i64),
}

impl Atom {
    #[inline]
    pub(crate) fn resolve(self) -> Resolved {
        match self {
            Atom::True(lit) => Resolved::Lit(lit),
            Atom::AtLeast(x, value) => at_least(x, value),
            Atom::AtMost(x, value) => at_least(-x, value.saturating_neg()),
            Atom::Equal(x, value) => equal(x, value),
            Atom::NotEqual(x, value) => !equal(x, value),
        }
    }
}

#[inline]
fn at_least(x: Int, value: i64) -> Resolved {
    match (x.base, x.base_value(value)) {
        (Base::Signed(var), value) => Resolved::AtLeast(var, value),
        (Base::Lit(_), ..=0) => Resolved::Lit(Lit::TRUE),
        (Base::Lit(lit), 1) => Resolved::Lit(lit),
        (Base::Lit(_), 2..) => Resolved::Lit(Lit::FALSE),
    }
}

#[inline]
fn equal(x: Int, value: i64) -> Resolved {
    match (x.base, x.base_value(value)) {
        (Base::Signed(var), value) if var.is_negated() => Resolved::Equal(-var, -value),
        (Base::Signed(var), value) => Resolved::Equal(var, value),
        (Base::Lit(lit), 0) => Resolved::Lit(!lit),
        (Base::Lit(lit), 1) => Resolved::Lit(lit),
        (Base::Lit(_), _) => Resolved::Lit(Lit::FALSE),
    }
}

impl Not for Resolved {
    type Output = Resolved;

    #[inline]
    fn not(self) -> Resolved {
        match self {
            Resolved::Lit(lit) => Resolved::Lit(!lit),
            Resolved::AtLeast(var, value) => Resolved::AtLeast(-var, 1 - value),
            Resolved::Equal(var, value) => Resolved::NotEqual(var, value),
            Resolved::NotEqual(var, value) => Resolved::Equal(var, value),
        }
    }
}

impl Not for Atom {
    type Output = Atom;

    #[inline]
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
    #[inline]
    fn from(lit: Lit) -> Atom {
        Atom::True(lit)
    }
}
