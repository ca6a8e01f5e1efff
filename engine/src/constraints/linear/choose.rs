//! Choosing how a linear constraint in normal form is propagated.

use super::at_most::AtMost;
use super::not_equal::NotEqual;
use super::pseudo_boolean::MAX_TOTAL_WEIGHT;
use super::{Linear, Relation, Term};
use crate::core::{Base, Weighted};
use crate::{Int, Lit, Model};

impl Model {
    pub(super) fn post_linear(&mut self, mut linear: Linear) {
        if let Some(atom) = linear.as_atom() {
            self.require(atom);
            return;
        }
        if let Some(holds) = linear.divide_by_gcd() {
            self.require(Lit::from(holds));
            return;
        }
        let Linear { terms, relation, total } = linear;
        if relation == Relation::Ne {
            self.post_not_equal(terms, total);
            return;
        }
        if relation == Relation::Eq {
            self.record_equation(terms.iter().map(|term| (term.coefficient, term.x.base)), total);
        }
        if let Some(mut weighted) = as_weighted_lits(&terms) {
            self.post_pseudo_boolean(&mut weighted, relation, total);
            return;
        }
        if relation == Relation::Eq
            && let Some(pair) = self.small_pair(&terms, total)
        {
            // Bounds alone would not carry holes from one variable to the other.
            self.post_by_value(pair, Relation::Eq);
            self.post_by_value(Pair { x: pair.y, y: pair.x, ..pair }, Relation::Eq);
        }
        if matches!(relation, Relation::Eq | Relation::Ge) {
            let negated = terms.iter().map(|&term| Term { x: -term.x, ..term });
            self.post_at_most(negated.collect(), -total);
        }
        if matches!(relation, Relation::Eq | Relation::Le) {
            self.post_at_most(terms, total);
        }
    }

    /// Posts an [`AtMost`]. Like [`NotEqual`], it takes the guard as its own, so that it can also make it false.
    fn post_at_most(&mut self, terms: Vec<Term>, total: i128) {
        AtMost::new(self.guard, terms, total, &self.store.state).post(self);
    }

    fn post_not_equal(&mut self, terms: Vec<Term>, total: i128) {
        if let Some(pair) = self.small_pair(&terms, total) {
            self.post_by_value(pair, Relation::Ne);
        } else if terms.iter().filter(|term| is_wide(term.x, self)).count() >= 2 {
            // A search could rule out only one value at a time, where a side rules out all.
            let sides = [(Relation::Le, total - 1), (Relation::Ge, total + 1)].map(|(relation, total)| {
                let side = self.bool();
                self.always().when(side).post_linear(Linear { terms: terms.clone(), relation, total });
                side
            });
            self.clause(sides);
        } else {
            let guard = self.guard;
            let widest_with_holes = self.tuning.eager_values;
            self.always().post_cloneable(NotEqual { guard, terms, total, widest_with_holes });
        }
    }

    /// The sum as a pair, if it is one that is worth encoding value by value. That spends some of the budget.
    fn small_pair(&mut self, terms: &[Term], total: i128) -> Option<Pair> {
        let &[Term { coefficient: 1, x }, Term { coefficient: 1, x: y }] = terms else { return None };
        let total = i64::try_from(total).ok()?;
        let width = |x| self.store.state.max(x).abs_diff(self.store.state.min(x));
        let width = width(x).max(width(y));
        if width >= self.tuning.compared_values {
            return None;
        }
        self.spend_eager_budget(width).then_some(Pair { x, y, total })
    }

    /// For each value of `x`, a clause that says that `y` is, or is not, the rest of the total.
    fn post_by_value(&mut self, Pair { x, y, total }: Pair, relation: Relation) {
        for value in self.store.state.min(x)..=self.store.state.max(x) {
            let x_is_value = self.lit(x.equals(value));
            let y_is_rest = self.lit(y.equals(total.saturating_sub(value)));
            self.implies(x_is_value, y_is_rest.is(relation == Relation::Eq));
        }
    }
}

/// Whether an integer has so many values that a search would not get through them.
fn is_wide(x: Int, model: &Model) -> bool {
    model.state().max(x).abs_diff(model.state().min(x)) > model.tuning.eager_values.saturating_mul(100)
}

/// `x + y`, to be compared with `total`.
#[derive(Clone, Copy)]
struct Pair {
    x: Int,
    y: Int,
    total: i64,
}

/// The terms as weighted literals, if they all are and a pseudo-Boolean constraint can hold them.
fn as_weighted_lits(terms: &[Term]) -> Option<Vec<Weighted>> {
    let total_weight: i128 = terms.iter().map(|term| i128::from(term.coefficient)).sum();
    if total_weight > MAX_TOTAL_WEIGHT.into() {
        return None;
    }
    let weighted = |term: &Term| match term.x.base {
        Base::Lit(lit) => Some(Weighted { lit, weight: term.coefficient as i32 }),
        Base::Signed(_) => None,
    };
    terms.iter().map(weighted).collect()
}
