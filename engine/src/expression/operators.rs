//! The operators that make expressions and conditions.

use crate::{Atom, Comparand, Condition, Expr, Int, Lit, Relation};
use std::iter::Sum;
use std::ops::{Add, AddAssign, BitAnd, BitOr, Mul, Neg, Sub, SubAssign};

macro_rules! arithmetic {
    ($($operand:ty),*) => {$(
        impl<R: Into<Expr>> Add<R> for $operand {
            type Output = Expr;

            fn add(self, other: R) -> Expr {
                Expr::from(self).plus(other.into())
            }
        }

        impl<R: Into<Expr>> Sub<R> for $operand {
            type Output = Expr;

            fn sub(self, other: R) -> Expr {
                Expr::from(self).plus(other.into().times(-1))
            }
        }

        impl Comparand for $operand {
            type Comparison = Condition;

            fn compare(x: Int, relation: Relation, other: $operand) -> Condition {
                (x - other).against_zero(relation)
            }
        }

        impl Mul<i64> for $operand {
            type Output = Expr;

            fn mul(self, factor: i64) -> Expr {
                Expr::from(self).times(factor)
            }
        }

        impl Add<$operand> for i64 {
            type Output = Expr;

            fn add(self, other: $operand) -> Expr {
                Expr::from(self) + other
            }
        }

        impl Sub<$operand> for i64 {
            type Output = Expr;

            fn sub(self, other: $operand) -> Expr {
                Expr::from(self) - other
            }
        }

        impl Mul<$operand> for i64 {
            type Output = Expr;

            fn mul(self, other: $operand) -> Expr {
                other * self
            }
        }

        impl Mul<&i64> for $operand {
            type Output = Expr;

            fn mul(self, factor: &i64) -> Expr {
                self * *factor
            }
        }

        impl Mul<$operand> for &i64 {
            type Output = Expr;

            fn mul(self, other: $operand) -> Expr {
                other * *self
            }
        }
    )*};
}

arithmetic!(Expr, Int, &Int, Lit, &Lit, Atom);

impl Neg for Expr {
    type Output = Expr;

    fn neg(self) -> Expr {
        self.times(-1)
    }
}

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        -*self
    }
}

impl<R: Into<Expr>> AddAssign<R> for Expr {
    fn add_assign(&mut self, other: R) {
        *self = std::mem::take(self) + other;
    }
}

impl<R: Into<Expr>> SubAssign<R> for Expr {
    fn sub_assign(&mut self, other: R) {
        *self = std::mem::take(self) - other;
    }
}

impl<R: Into<Expr>> Sum<R> for Expr {
    fn sum<I: Iterator<Item = R>>(terms: I) -> Expr {
        terms.fold(Expr::default(), Add::add)
    }
}

macro_rules! logic {
    ($($operand:ty),*) => {$(
        impl $operand {
            /// The condition that `consequence` holds wherever this does.
            pub fn implies(self, consequence: impl Into<Condition>) -> Condition {
                !self | consequence
            }
        }

        impl<R: Into<Condition>> BitOr<R> for $operand {
            type Output = Condition;

            fn bitor(self, other: R) -> Condition {
                Condition::from(self).or(other.into())
            }
        }

        impl<R: Into<Condition>> BitAnd<R> for $operand {
            type Output = Condition;

            fn bitand(self, other: R) -> Condition {
                Condition::from(self).and(other.into())
            }
        }
    )*};
}

logic!(Condition, Atom, Lit);
