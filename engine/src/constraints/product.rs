//! `product`, on bounds, and division as a product with a remainder.

use super::note::Rule;
use super::{Inequality, div_ceil, saturate};
use crate::Relation::{Eq, Le};
use crate::core::Base;
use crate::{Atom, Conflict, Context, Error, Explanation, Int, Model, Propagator, State, Term, Watches};

impl Model {
    /// `x * y = result`
    pub fn product(&mut self, x: Int, y: Int, result: Int) -> Result<(), Error> {
        for (factor, other) in [(x, y), (y, x)] {
            if let Some(constant) = self.store.state.fixed(factor) {
                return self.sum([(constant, other), (-1, result)], Eq, 0);
            }
        }
        // Factors that are never negative propagate and explain best.
        let mut factors = if x == y { [self.magnitude(x)?; 2] } else { [x, y] };
        let mut result = result;
        for factor in &mut factors {
            if self.store.state.max(*factor) <= 0 {
                *factor = -*factor;
                result = -result;
            }
        }
        let is_monotone = factors.iter().all(|&factor| self.store.state.min(factor) >= 0);
        self.post_cloneable(Product { factors, result, is_monotone });
        Ok(())
    }

    /// `x / y = result`, rounded toward zero. `y` is not zero.
    pub fn quotient(&mut self, x: Int, y: Int, result: Int) -> Result<(), Error> {
        if let Some(&[quotient, _]) = self.records.divisions.get(&(self.guard, x, y)) {
            return self.sum([quotient, -result], Eq, 0);
        }
        let remainder = self.between_zero_and(x)?;
        self.divide(x, y, result, remainder)
    }

    /// `x % y = result`, which has the sign of `x`. `y` is not zero.
    pub fn remainder(&mut self, x: Int, y: Int, result: Int) -> Result<(), Error> {
        if let Some(&[_, remainder]) = self.records.divisions.get(&(self.guard, x, y)) {
            return self.sum([remainder, -result], Eq, 0);
        }
        let extent = self.store.state.max(x).max(-self.store.state.min(x));
        let quotient =
            if self.store.state.min(y) >= 0 { self.between_zero_and(x)? } else { self.int(-extent..=extent)? };
        self.divide(x, y, quotient, result)
    }

    fn between_zero_and(&mut self, x: Int) -> Result<Int, Error> {
        self.int(self.store.state.min(x).min(0)..=self.store.state.max(x).max(0))
    }

    /// `x = quotient * y + remainder`, where the remainder is nearer zero than `y` and on the same side as `x`.
    fn divide(&mut self, x: Int, y: Int, quotient: Int, remainder: Int) -> Result<(), Error> {
        if let Some(y) = self.store.state.fixed(y) {
            self.sum([(y, quotient), (1, remainder), (-1, x)], Eq, 0)?;
        } else {
            let multiple = self.between_zero_and(x)?;
            self.product(quotient, y, multiple)?;
            self.sum([multiple, remainder, -x], Eq, 0)?;
        }
        // Bounds alone would take very long to tie two divisions of one pair together.
        self.records.divisions.insert((self.guard, x, y), [quotient, remainder]);
        self.require(y.differs(0));
        let divisor = self.magnitude(y)?;
        for (x, remainder) in [(x, remainder), (-x, -remainder)] {
            self.sum([remainder, -divisor], Le, -1)?;
            let same_side = [x.at_least(1), remainder.at_most(0)].map(|atom| self.lit(atom));
            self.clause(same_side);
        }
        Ok(())
    }
}

#[derive(Clone)]
pub(crate) struct Product {
    factors: [Int; 2],
    result: Int,
    /// Whether neither factor is ever negative, so that two bounds explain each inference.
    is_monotone: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum ProductRule {
    /// The result lies between the products of the factors' bounds.
    Multiply,
    /// The factor of the note's index lies between the quotients of the other bounds.
    Divide,
}

impl Rule for ProductRule {
    const ALL: &[Self] = &[Self::Multiply, Self::Divide];
}

/// Each bound of `x` with each bound of `y`.
fn corners(now: &Context, x: Int, y: Int) -> [(i128, i128); 4] {
    let [min_x, max_x, min_y, max_y] = [now.min(x), now.max(x), now.min(y), now.max(y)].map(i128::from);
    [(min_x, min_y), (min_x, max_y), (max_x, min_y), (max_x, max_y)]
}

fn least(values: [i128; 4]) -> i64 {
    saturate(values.into_iter().fold(i128::MAX, i128::min))
}

fn greatest(values: [i128; 4]) -> i64 {
    saturate(values.into_iter().fold(i128::MIN, i128::max))
}

impl Product {
    /// An inequality behind the bound of `raised` that was inferred with this `note`: one factor is at a bound.
    pub fn inequality(&self, note: usize, raised: Base, now: &State) -> Option<Inequality> {
        let width = |index: &usize| now.max(self.factors[*index]).abs_diff(now.min(self.factors[*index]));
        let (moving, is_result_above) = match ProductRule::from_note(note) {
            (ProductRule::Multiply, _) => ((0..2).max_by_key(width)?, raised == self.result.base),
            (ProductRule::Divide, index) => (index, raised != self.factors[index].base),
        };
        let (x, other) = (self.factors[moving], self.factors[1 - moving]);
        let (min, max) = (now.min(other), now.max(other));
        let (condition, terms) = if is_result_above {
            (other.at_least(min), [(min, x), (1, -self.result)])
        } else {
            (other.at_most(max), [(max, -x), (1, self.result)])
        };
        let inequality = Inequality { conditions: vec![condition], terms: terms.map(Term::from).to_vec(), total: 0 };
        (self.is_monotone && terms[0].0 > 0).then_some(inequality)
    }

    fn multiply(&self, now: &mut Context) -> Result<(), Conflict> {
        let products = corners(now, self.factors[0], self.factors[1]).map(|(x, y)| x * y);
        let note = ProductRule::Multiply.note(0);
        now.infer(self.result.at_least(least(products)), note)?;
        now.infer(self.result.at_most(greatest(products)), note)
    }

    fn divide(&self, now: &mut Context, index: usize) -> Result<(), Conflict> {
        let factor = self.factors[index];
        let divisor = self.factors[1 - index];
        let note = ProductRule::Divide.note(index);
        if now.min(divisor) > 0 || now.max(divisor) < 0 {
            let fractions =
                corners(now, self.result, divisor).map(|(top, bottom)| (top * bottom.signum(), bottom.abs()));
            now.infer(factor.at_least(least(fractions.map(|(top, bottom)| div_ceil(top, bottom)))), note)?;
            now.infer(factor.at_most(greatest(fractions.map(|(top, bottom)| top.div_euclid(bottom)))), note)?;
        } else if self.is_monotone && now.min(self.result) > 0 && now.max(divisor) > 0 {
            // The divisor may still be zero, which leaves only the lower bound.
            let min = div_ceil(now.min(self.result).into(), now.max(divisor).into());
            now.infer(factor.at_least(saturate(min)), note)?;
        }
        Ok(())
    }
}

impl Propagator for Product {
    fn kind(&self) -> &'static str {
        "product"
    }

    fn watch(&self, wake: &mut Watches) {
        for x in [self.factors[0], self.factors[1], self.result] {
            wake.bounds(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.multiply(now)?;
        self.divide(now, 0)?;
        self.divide(now, 1)
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        // In the monotone case, the narrowed variable rises as these two rise.
        let sources = match ProductRule::from_note(note) {
            (ProductRule::Multiply, _) => self.factors,
            (ProductRule::Divide, index) if self.is_monotone => [-self.factors[1 - index], self.result],
            (ProductRule::Divide, index) => [self.factors[1 - index], self.result],
        };
        for x in sources {
            if !self.is_monotone {
                because.cite_min(x);
                because.cite_max(x);
            } else if let Atom::AtLeast(..) = atom {
                because.cite_min(x);
            } else {
                because.cite_max(x);
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::Model;
    use crate::constraints::tests::any_operation;
    use crate::testing::{Case, Scenario, check};

    pub fn any_product(case: &mut Case) {
        any_operation(case, Model::product, i64::checked_mul);
    }

    pub fn any_quotient(case: &mut Case) {
        any_operation(case, Model::quotient, i64::checked_div);
    }

    pub fn any_remainder(case: &mut Case) {
        any_operation(case, Model::remainder, i64::checked_rem);
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_product);
        check(any_quotient);
        check(any_remainder);
    }

    #[test]
    fn with_factors_that_are_never_negative_two_bounds_give_a_third() {
        Scenario::new([0..=9, 0..=9, -99..=99])
            .post(|model, [x, y, result]| model.product(x, y, result).unwrap())
            .narrows_to([0..=9, 0..=9, 0..=81])
            .given(["x2 >= 20", "x1 <= 6"])
            .narrows_to([4..=9, 3..=6, 20..=54])
            .because("x0 >= 4", ["x1 <= 6", "x2 >= 20"])
            .given(["x2 <= 25"])
            .narrows_to([4..=8, 3..=6, 20..=25])
            .because("x0 <= 8", ["x1 >= 3", "x2 <= 25"]);
    }

    #[test]
    fn a_divisor_that_may_be_zero_still_gives_a_lower_bound() {
        Scenario::new([0..=9, 0..=9, 10..=10])
            .post(|model, [x, y, result]| model.product(x, y, result).unwrap())
            .narrows_to([2..=5, 2..=5, 10..=10]);
    }

    #[test]
    fn signs_follow_from_each_other_and_a_square_is_not_negative() {
        Scenario::new([-4..=4, -3..=3, -99..=99])
            .post(|model, [x, y, result]| model.product(x, y, result).unwrap())
            .narrows_to([-4..=4, -3..=3, -12..=12])
            .given(["x1 <= -1", "x2 >= 7"])
            .narrows_to([-4..=-3, -3..=-2, 7..=12]);
        Scenario::new([-4..=3, -99..=99])
            .post(|model, [x, square]| model.product(x, x, square).unwrap())
            .narrows_to([-4..=3, 0..=16]);
    }

    #[test]
    fn division_narrows_all_three() {
        Scenario::new([17..=30, 4..=4, 0..=6])
            .post(|model, [x, y, result]| model.quotient(x, y, result).unwrap())
            .narrows_to([17..=27, 4..=4, 4..=6]);
        Scenario::new([-30..=-1, 0..=5, -9..=9])
            .post(|model, [x, y, result]| model.remainder(x, y, result).unwrap())
            .narrows_to([-30..=-1, 1..=5, -4..=0]);
    }
}
