//! Conditions: comparisons and atoms, joined by and, or and not.

use crate::{Atom, Expr, Lit, Relation};
use std::ops::Not;

/// A comparison of [expressions](Expr), or comparisons, [`Atom`]s and [`Lit`]s joined with `|`, `&`,
/// `!` and `implies`. Give it to [`Model::require`](crate::Model::require) or [`Model::lit_of`](crate::Model::lit_of).
///
/// ```
/// use cpz_engine::{Model, Solver};
///
/// let mut model = Model::new();
/// let [wash, dry] = model.int_array(0..=4)?;
/// model.require((wash + 3).at_most(dry) | (dry + 2).at_most(wash))?;
/// model.require(wash.at_least(1).implies(dry.equals(0)))?;
/// assert_eq!(Solver::new(model).count([wash, dry])?, 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is given to a model"]
pub struct Condition(pub(super) Formula);

/// A condition in negation normal form. No `Any` has an `Any` as a part, nor an `All` an `All`, so a long chain
/// of one operator stays shallow.
#[derive(Clone, Debug)]
pub(super) enum Formula {
    Atom(Atom),
    /// The expression in this relation to zero.
    Linear(Expr, Relation),
    Any(Vec<Formula>),
    All(Vec<Formula>),
}

impl Condition {
    /// One or more of the conditions hold.
    pub fn any(conditions: impl IntoIterator<Item = impl Into<Condition>>) -> Condition {
        conditions.into_iter().fold(Condition(Formula::Any(Vec::new())), |any, next| any.or(next.into()))
    }

    /// All of the conditions hold.
    pub fn all(conditions: impl IntoIterator<Item = impl Into<Condition>>) -> Condition {
        conditions.into_iter().fold(Condition(Formula::All(Vec::new())), |all, next| all.and(next.into()))
    }

    pub(super) fn or(self, other: Condition) -> Condition {
        let mut parts = self.0.disjuncts();
        parts.extend(other.0.disjuncts());
        Condition(Formula::Any(parts))
    }

    pub(super) fn and(self, other: Condition) -> Condition {
        let mut parts = self.0.conjuncts();
        parts.extend(other.0.conjuncts());
        Condition(Formula::All(parts))
    }
}

impl Formula {
    fn disjuncts(self) -> Vec<Formula> {
        match self {
            Formula::Any(parts) => parts,
            single => vec![single],
        }
    }

    fn conjuncts(self) -> Vec<Formula> {
        match self {
            Formula::All(parts) => parts,
            single => vec![single],
        }
    }

    fn negated(self) -> Formula {
        let negate_each = |parts: Vec<Formula>| parts.into_iter().map(Formula::negated).collect();
        match self {
            Formula::Atom(atom) => Formula::Atom(!atom),
            Formula::Linear(expr, Relation::Eq) => Formula::Linear(expr, Relation::Ne),
            Formula::Linear(expr, Relation::Ne) => Formula::Linear(expr, Relation::Eq),
            Formula::Linear(expr, Relation::Le) => Formula::Linear(expr - 1, Relation::Ge),
            Formula::Linear(expr, Relation::Ge) => Formula::Linear(expr + 1, Relation::Le),
            Formula::Any(parts) => Formula::All(negate_each(parts)),
            Formula::All(parts) => Formula::Any(negate_each(parts)),
        }
    }
}

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        Condition(self.0.negated())
    }
}

impl From<Atom> for Condition {
    fn from(atom: Atom) -> Condition {
        Condition(Formula::Atom(atom))
    }
}

impl From<Lit> for Condition {
    fn from(lit: Lit) -> Condition {
        Atom::from(lit).into()
    }
}
