//! The exact sum of the inequalities behind a bound. Any number of bounds may move, and terms that cancel drop out.

use super::{Conclusion, Link, raisings, solve_for};
use crate::constraints::Inequality;
use crate::core::{Base, SignedVar, Store};
use std::collections::{BTreeMap, BTreeSet};

/// A longer sum is given up, as each step takes time for each term.
const MOST_TERMS: usize = 32;

/// No weight grows beyond this, so that a sum of terms stays inside `i128`.
const GREATEST_WEIGHT: i128 = 1 << 56;

/// `sum of weight * base <= total`, over bases that are not negated.
#[derive(Default)]
struct Sum {
    weights: BTreeMap<Base, i128>,
    total: i128,
}

/// What follows for `x` once each bound behind its latest is replaced by its own inequality, back to `start`.
pub(super) fn of_inferences(x: SignedVar, store: &Store, start: usize) -> Option<Conclusion> {
    let state = &store.state;
    let mut earlier = raisings(state, start).rev().skip_while(|&(raised, _)| raised != x);
    let Link { inequality, .. } = Link::of(earlier.next()?.1, x, store)?;
    let mut sum = Sum::of(&inequality)?;
    let mut reason = inequality.conditions;
    let mut replaced = BTreeSet::from([x]);
    for (raised, inference) in earlier {
        if sum.weight(raised) > 0
            && replaced.insert(raised)
            && let Some(Link { inequality, .. }) = Link::of(inference, raised, store)
        {
            sum = sum.cancel(raised, &Sum::of(&inequality)?)?;
            reason.extend(inequality.conditions);
        }
    }

    let mut least = sum.total.checked_neg()?;
    for (&base, &weight) in sum.weights.iter().filter(|&(&base, _)| base != Base::Signed(x.unsigned())) {
        let other = if weight > 0 { base.int() } else { -base.int() };
        least = least.checked_add(weight.abs() * i128::from(state.min(other)))?;
        reason.push(other.at_least(state.min(other)));
    }
    (least > i128::MIN).then(|| Conclusion { atom: solve_for(x, -sum.weight(x), least), reason })
}

impl Sum {
    fn of(inequality: &Inequality) -> Option<Sum> {
        let mut sum = Sum { total: inequality.total, ..Sum::default() };
        for term in &inequality.terms {
            let (sign, base, offset) = term.x.unfolded();
            sum.add(base, term.at(sign))?;
            sum.total = sum.total.checked_sub(term.at(offset))?;
        }
        Some(sum)
    }

    fn weight(&self, x: SignedVar) -> i128 {
        let (sign, base, _) = Base::Signed(x).int().unfolded();
        self.weights.get(&base).map_or(0, |weight| weight * i128::from(sign))
    }

    fn add(&mut self, base: Base, amount: i128) -> Option<()> {
        let weight = self.weights.remove(&base).unwrap_or(0) + amount;
        if weight != 0 {
            self.weights.insert(base, weight);
        }
        (weight.abs() <= GREATEST_WEIGHT && self.weights.len() <= MOST_TERMS).then_some(())
    }

    /// The sum of multiples of both, in which `x` has no weight. Its weight here is positive.
    fn cancel(&self, x: SignedVar, other: &Sum) -> Option<Sum> {
        let mut sum = Sum::default();
        let own_factor = Some(-other.weight(x)).filter(|&factor| factor > 0)?;
        for (part, factor) in [(self, own_factor), (other, self.weight(x))] {
            for (&base, &weight) in &part.weights {
                sum.add(base, factor * weight)?;
            }
            sum.total = sum.total.checked_add(factor.checked_mul(part.total)?)?;
        }
        Some(sum)
    }
}
