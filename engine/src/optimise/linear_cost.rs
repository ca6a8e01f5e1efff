//! An objective as a sum, read off the equations that define it.

use crate::core::{Base, Map};
use crate::{Int, Model, State, Term};
use std::collections::{BTreeMap, VecDeque};

/// No coefficient grows beyond this, so that sums of terms stay far inside `i128`.
const GREATEST_WEIGHT: i128 = 1 << 40;

/// In every solution, the cost is `constant + sum of terms`. The coefficients are positive.
pub(crate) struct LinearCost {
    pub terms: Vec<Term>,
    pub constant: i128,
}

/// `constant + sum of weight * base`, over bases that are not negated.
#[derive(Default)]
struct Sum {
    weights: BTreeMap<Base, i128>,
    constant: i128,
}

impl Sum {
    fn add(&mut self, weight: i128, x: Int, state: &State) {
        if let Some(value) = state.fixed(x) {
            self.constant += weight * i128::from(value);
            return;
        }
        let (sign, base, offset) = x.unfolded();
        *self.weights.entry(base).or_default() += weight * i128::from(sign);
        self.constant += weight * i128::from(offset);
    }
}

impl LinearCost {
    /// The cost as a sum: its definition is put in its place, and so on for each integer in that. The
    /// model is at the root.
    pub fn of(cost: Int, model: &Model) -> LinearCost {
        let state = &model.store.state;
        let mut equations: Vec<_> = model.records.equations.unconditional(state).map(Some).collect();
        let mut occurrences: Map<Base, Vec<usize>> = Map::default();
        for (index, (terms, _)) in equations.iter().flatten().enumerate() {
            for &(_, base) in
                terms.iter().filter(|(coefficient, base)| *coefficient == 1 && matches!(base, Base::Signed(_)))
            {
                occurrences.entry(base.int().unfolded().1).or_default().push(index);
            }
        }

        let mut sum = Sum::default();
        sum.add(1, cost, state);
        let mut queue: VecDeque<Base> = sum.weights.keys().copied().collect();
        while let Some(base) = queue.pop_front() {
            let Some(&weight) = sum.weights.get(&base) else { continue };
            let is_cost = base == cost.unfolded().1;
            let defines = |&index: &usize| {
                equations[index].is_some_and(|(terms, _)| defines(terms, base, weight, is_cost, state))
            };
            let Some(index) = occurrences.remove(&base).into_iter().flatten().find(defines) else { continue };
            let Some((terms, total)) = equations[index].take() else { continue };
            // Taking off a multiple of `sum of terms - total`, which is 0, cancels the base.
            let is_positive = terms.iter().any(|&(_, other)| other == base);
            let multiple = if is_positive { -weight } else { weight };
            sum.constant -= multiple * total;
            for &(coefficient, other) in terms {
                sum.add(multiple * i128::from(coefficient), other.int(), state);
                queue.push_back(other.int().unfolded().1);
            }
            sum.weights.remove(&base);
        }

        let terms = sum.weights.into_iter().filter(|&(_, weight)| weight != 0);
        let term = |(base, weight): (Base, i128)| Term {
            coefficient: weight.abs() as i64,
            x: if weight > 0 { base.int() } else { -base.int() },
        };
        LinearCost { terms: terms.map(term).collect(), constant: sum.constant }
    }
}

/// Whether an equation reads as the definition of `base`: unless that is the cost itself, it is the widest term.
fn defines(terms: &[(i64, Base)], base: Base, weight: i128, is_cost: bool, state: &State) -> bool {
    let width = |base: Base| i128::from(state.max(base.int())) - i128::from(state.min(base.int()));
    terms.iter().all(|&(coefficient, other)| {
        let coefficient = i128::from(coefficient);
        (coefficient * weight).abs() <= GREATEST_WEIGHT && (is_cost || coefficient * width(other) <= width(base))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn definitions_are_followed_and_other_equations_are_not() {
        let mut model = Model::new();
        let [x, y, z] = model.int_array(0..=9).unwrap();
        let late = model.bool();
        model.require((x + 2 * y + 3 * z).equals(20)).unwrap();
        let part = model.define(x - 4 * late + 1).unwrap();
        let gain = model.define(3 * part - 2 * y + x).unwrap();
        let cost = LinearCost::of(-gain, &model);
        let terms: Vec<(i64, Int)> = cost.terms.iter().map(|term| (term.coefficient, term.x)).collect();
        assert_eq!((terms, cost.constant), (vec![(12, late.into()), (4, -x), (2, y)], -3));
    }
}
