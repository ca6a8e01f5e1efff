//! Integer variables, and views of them.

use crate::core::{Atom, Lit};
use std::ops::Neg;

/// An integer variable, or a view of one: negated, offset, a constant, or a literal as 0 or 1.
///
/// Compared with a constant it gives an [`Atom`], and with a variable or an [`Expr`](crate::Expr) a
/// [`Condition`](crate::Condition).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Int {
    pub(crate) base: Base,
    pub(crate) offset: i64,
}

/// What a view adds its offset to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Base {
    Lit(Lit),
    Signed(SignedVar),
}

/// A stored domain read as `x` (even) or as `-x` (odd), so that every bound is a lower bound.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SignedVar(u32);

impl SignedVar {
    pub fn positive(domain: usize) -> SignedVar {
        SignedVar(2 * domain as u32)
    }

    /// The variable that is stored: `x` for both `x` and `-x`.
    pub fn unsigned(self) -> SignedVar {
        SignedVar(self.0 & !1)
    }

    /// A table index that tells `x` from `-x`.
    pub fn code(self) -> usize {
        self.0 as usize
    }

    /// A table index that `x` and `-x` share.
    pub fn domain(self) -> usize {
        self.code() / 2
    }

    pub fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }
}

impl Neg for SignedVar {
    type Output = SignedVar;

    fn neg(self) -> SignedVar {
        SignedVar(self.0 ^ 1)
    }
}

impl Base {
    pub fn int(self) -> Int {
        Int { base: self, offset: 0 }
    }

    /// Whether the base is the negation of the literal or the variable that is stored.
    pub fn is_negated(self) -> bool {
        match self {
            Base::Lit(lit) => !lit.is_positive(),
            Base::Signed(var) => var.is_negated(),
        }
    }
}

impl Int {
    /// No value, offset or coefficient lies further from zero than this.
    pub const LIMIT: i64 = 1 << 62;

    /// `self >= other`
    #[inline]
    pub fn at_least<C: Comparand>(self, other: C) -> C::Comparison {
        C::compare(self, Relation::Ge, other)
    }

    /// `self <= other`
    #[inline]
    pub fn at_most<C: Comparand>(self, other: C) -> C::Comparison {
        C::compare(self, Relation::Le, other)
    }

    /// `self = other`
    #[inline]
    pub fn equals<C: Comparand>(self, other: C) -> C::Comparison {
        C::compare(self, Relation::Eq, other)
    }

    /// `self != other`
    #[inline]
    pub fn differs<C: Comparand>(self, other: C) -> C::Comparison {
        C::compare(self, Relation::Ne, other)
    }

    pub(crate) fn constant(value: i64) -> Int {
        Int { base: Base::Lit(Lit::FALSE), offset: value }
    }

    /// The view as `sign * base + constant`, with a base that is not negated.
    pub(crate) fn unfolded(self) -> (i64, Base, i64) {
        if self.base.is_negated() { (-1, (-self).base, -(-self).offset) } else { (1, self.base, self.offset) }
    }

    /// The value of the base at which the view is `value`. Anything far outside every domain
    /// stays outside, with room to negate it and add one.
    pub(crate) fn base_value(self, value: i64) -> i64 {
        value.saturating_sub(self.offset).clamp(-Int::LIMIT - 2, Int::LIMIT + 2)
    }
}

/// How one number compares with another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Relation {
    /// `=`
    Eq,
    /// `!=`
    Ne,
    /// `<=`
    Le,
    /// `>=`
    Ge,
}

/// What an [`Int`] can be compared with: an `i64`, a variable or an expression.
pub trait Comparand {
    /// An [`Atom`] for a constant, and otherwise a [`Condition`](crate::Condition).
    type Comparison;

    /// The statement that `x` stands in `relation` to `other`.
    fn compare(x: Int, relation: Relation, other: Self) -> Self::Comparison;
}

impl Comparand for i64 {
    type Comparison = Atom;

    #[inline]
    fn compare(x: Int, relation: Relation, value: i64) -> Atom {
        match relation {
            Relation::Eq => Atom::Equal(x, value),
            Relation::Ne => Atom::NotEqual(x, value),
            Relation::Le => Atom::AtMost(x, value),
            Relation::Ge => Atom::AtLeast(x, value),
        }
    }
}

impl Neg for Int {
    type Output = Int;

    fn neg(self) -> Int {
        match self.base {
            // As 0 or 1, `-lit` is `!lit - 1`.
            Base::Lit(lit) => Int { base: Base::Lit(!lit), offset: -self.offset - 1 },
            Base::Signed(var) => Int { base: Base::Signed(-var), offset: -self.offset },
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
