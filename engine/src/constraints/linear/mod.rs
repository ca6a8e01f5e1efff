//! Linear constraints. A sum is first normalised (`normalise.rs`), and then given the cheapest form
//! that propagates it (`choose.rs`): clauses, a pseudo-Boolean constraint, or a propagator.

mod at_most;
mod cardinality;
mod choose;
mod normalise;
mod not_equal;
mod pseudo_boolean;
mod tally;

pub(crate) use at_most::AtMost;
pub use cardinality::Multiple;

use crate::core::{Base, Weighted};
use crate::{Atom, Error, Int, Lit, Model, Relation, State};
use pseudo_boolean::MAX_TOTAL_WEIGHT;

/// One term of a sum: a [`Lit`] as 0 or 1, an [`Int`], or either with a coefficient, as `(3, x)`.
#[derive(Clone, Copy, Debug)]
pub struct Term {
    pub(crate) coefficient: i64,
    pub(crate) x: Int,
}

impl Term {
    /// The most by which the term can rise.
    #[inline]
    fn width(self, state: &State) -> i128 {
        self.at(state.max(self.x)) - self.at(state.min(self.x))
    }

    /// The term's value where its variable is `value`.
    pub(crate) fn at(self, value: i64) -> i128 {
        i128::from(self.coefficient) * i128::from(value)
    }
}

impl From<Lit> for Term {
    fn from(lit: Lit) -> Term {
        Term { coefficient: 1, x: lit.into() }
    }
}

impl From<Int> for Term {
    fn from(x: Int) -> Term {
        Term { coefficient: 1, x }
    }
}

impl<X: Into<Int>> From<(i64, X)> for Term {
    fn from((coefficient, x): (i64, X)) -> Term {
        Term { coefficient, x: x.into() }
    }
}

/// `sum of terms`, in `relation` to `total`, in normal form: the coefficients are positive, and the
/// variables distinct, open and without offsets.
#[derive(Clone)]
pub(crate) struct Linear {
    pub terms: Vec<Term>,
    pub relation: Relation,
    pub total: i128,
}

impl Linear {
    fn negated(self) -> Linear {
        let (relation, total) = match self.relation {
            Relation::Eq => (Relation::Ne, self.total),
            Relation::Ne => (Relation::Eq, self.total),
            Relation::Le => (Relation::Ge, self.total + 1),
            Relation::Ge => (Relation::Le, self.total - 1),
        };
        Linear { terms: self.terms, relation, total }
    }
}

/// `sum of terms <= total`, with positive coefficients, wherever the conditions hold.
pub(crate) struct Inequality {
    pub conditions: Vec<Atom>,
    pub terms: Vec<Term>,
    pub total: i128,
}

impl Inequality {
    /// `x <= y`
    pub fn at_most(x: Int, y: Int, conditions: Vec<Atom>) -> Inequality {
        Inequality { conditions, terms: vec![x.into(), (-y).into()], total: 0 }
    }
}

impl Model {
    /// The sum of the terms stands in `relation` to `total`. A variable may occur more than once.
    ///
    /// An [`Expr`](crate::Expr) says the same with operators. This form builds no expression, and so
    /// is quicker where a model has very many sums.
    pub fn sum<T: Into<Term>>(
        &mut self,
        terms: impl IntoIterator<Item = T>,
        relation: Relation,
        total: i64,
    ) -> Result<(), Error> {
        // Most sums are of literals with small positive weights, and need no general normalising.
        let mut weighted = std::mem::take(&mut self.scratch.terms);
        weighted.clear();
        let mut others = Vec::new();
        let mut weight_left = i64::from(MAX_TOTAL_WEIGHT);
        // Callers pass chains and flat maps, on which `for_each` is faster than a loop.
        terms.into_iter().map(Into::into).for_each(|term: Term| match term.x.base {
            Base::Lit(lit) if term.x.offset == 0 && (1..=weight_left).contains(&term.coefficient) => {
                weight_left -= term.coefficient;
                weighted.push(Weighted { lit, weight: term.coefficient as i32 });
            }
            _ => others.push(term),
        });
        let outcome = self.post_sum(&mut weighted, others, relation, total);
        self.scratch.terms = weighted;
        outcome
    }

    fn post_sum(
        &mut self,
        weighted: &mut Vec<Weighted>,
        mut others: Vec<Term>,
        relation: Relation,
        total: i64,
    ) -> Result<(), Error> {
        if others.is_empty() && relation != Relation::Ne {
            if relation == Relation::Eq {
                let terms = weighted.iter().map(|term| (term.weight.into(), Base::Lit(term.lit)));
                self.record_equation(terms, total.into());
            }
            self.post_pseudo_boolean(weighted, relation, total.into());
        } else {
            others.extend(weighted.iter().map(|term| Term { coefficient: term.weight.into(), x: term.lit.into() }));
            let linear = Linear::new(&others, relation, total, &self.store.state)?;
            self.post_linear(linear);
        }
        Ok(())
    }

    /// A literal that holds exactly where the sum stands in `relation` to `total`.
    pub fn reify<T: Into<Term>>(
        &mut self,
        terms: impl IntoIterator<Item = T>,
        relation: Relation,
        total: i64,
    ) -> Result<Lit, Error> {
        let terms: Vec<Term> = terms.into_iter().map(Into::into).collect();
        let linear = Linear::new(&terms, relation, total, &self.store.state)?;
        if let Some(atom) = linear.as_atom() {
            return Ok(self.lit(atom));
        }
        let holds = self.bool();
        let mut model = self.always();
        model.when(holds).post_linear(linear.clone());
        model.when(!holds).post_linear(linear.negated());
        Ok(holds)
    }
}

#[cfg(test)]
pub(super) mod tests;
