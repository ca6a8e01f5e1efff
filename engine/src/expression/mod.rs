//! Modelling with operators: linear expressions, and conditions made of their comparisons.
//!
//! Both are plain values that know no model. They become constraints in `post.rs`.

mod condition;
mod operators;
mod post;

pub use condition::Condition;

use crate::{Atom, Int, Lit, Relation};
use condition::Formula;

/// A linear expression, made with `+`, `-`, `*` by a constant, and [`Iterator::sum`], from [`Int`]s,
/// `i64`s, and [`Lit`]s and [`Atom`]s as 0 or 1.
///
/// Nothing wraps: an expression whose numbers grew too large is refused when it is posted.
///
/// ```
/// use cpz_engine::{Expr, Model, Solver};
///
/// let mut model = Model::new();
/// let dice = model.ints(3, 1..=6)?;
/// let sixes: Expr = dice.iter().map(|die| die.equals(6)).sum();
/// model.require(sixes.equals(1))?;
/// model.require((dice[0] + dice[1]).equals(3 * dice[2] - 1))?;
/// assert_eq!(Solver::new(model).count(dice)?, 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Expr {
    /// The operands, each with its coefficient.
    terms: Vec<(i64, Operand)>,
    constant: i64,
    has_overflowed: bool,
}

#[derive(Clone, Copy, Debug)]
enum Operand {
    Int(Int),
    /// An atom as 0 or 1. It gets its literal when the expression is posted.
    Atom(Atom),
}

impl Expr {
    /// `self = other`
    pub fn equals(self, other: impl Into<Expr>) -> Condition {
        (self - other).against_zero(Relation::Eq)
    }

    /// `self != other`
    pub fn differs(self, other: impl Into<Expr>) -> Condition {
        (self - other).against_zero(Relation::Ne)
    }

    /// `self <= other`
    pub fn at_most(self, other: impl Into<Expr>) -> Condition {
        (self - other).against_zero(Relation::Le)
    }

    /// `self >= other`
    pub fn at_least(self, other: impl Into<Expr>) -> Condition {
        (self - other).against_zero(Relation::Ge)
    }

    /// `self < other`
    pub fn less_than(self, other: impl Into<Expr>) -> Condition {
        (self + 1).at_most(other)
    }

    /// `self > other`
    pub fn greater_than(self, other: impl Into<Expr>) -> Condition {
        (self - 1).at_least(other)
    }

    fn against_zero(self, relation: Relation) -> Condition {
        Condition(Formula::Linear(self, relation))
    }

    fn of(operand: Operand) -> Expr {
        Expr { terms: vec![(1, operand)], ..Expr::default() }
    }

    fn plus(mut self, other: Expr) -> Expr {
        let (constant, overflows) = self.constant.overflowing_add(other.constant);
        self.constant = constant;
        self.has_overflowed |= overflows || other.has_overflowed;
        self.terms.extend(other.terms);
        self
    }

    fn times(mut self, factor: i64) -> Expr {
        let coefficients = self.terms.iter_mut().map(|(coefficient, _)| coefficient);
        for number in coefficients.chain([&mut self.constant]) {
            let (product, overflows) = number.overflowing_mul(factor);
            *number = product;
            self.has_overflowed |= overflows;
        }
        self
    }
}

impl Int {
    /// `self < other`
    pub fn less_than(self, other: impl Into<Expr>) -> Condition {
        Expr::from(self).less_than(other)
    }

    /// `self > other`
    pub fn greater_than(self, other: impl Into<Expr>) -> Condition {
        Expr::from(self).greater_than(other)
    }
}

impl From<i64> for Expr {
    fn from(constant: i64) -> Expr {
        Expr { constant, ..Expr::default() }
    }
}

impl From<Int> for Expr {
    fn from(x: Int) -> Expr {
        Expr::of(Operand::Int(x))
    }
}

impl From<Lit> for Expr {
    fn from(lit: Lit) -> Expr {
        Int::from(lit).into()
    }
}

impl From<Atom> for Expr {
    fn from(atom: Atom) -> Expr {
        Expr::of(Operand::Atom(atom))
    }
}

impl From<&Int> for Expr {
    fn from(x: &Int) -> Expr {
        Expr::from(*x)
    }
}

impl From<&Lit> for Expr {
    fn from(lit: &Lit) -> Expr {
        Expr::from(*lit)
    }
}

#[cfg(test)]
mod tests;
