//! `power`, on bounds where it is monotone.

use crate::{Atom, Conflict, Context, Error, Explanation, Int, Model, Propagator, Watches};

impl Model {
    /// `base ^ exponent = result`, with `0 ^ 0 = 1`. A negative exponent gives
    /// `1 / base ^ -exponent` rounded toward zero, and then the base is not zero.
    pub fn power(&mut self, base: Int, exponent: Int, result: Int) -> Result<(), Error> {
        // The same holds of the magnitudes, where bounds say more.
        if self.store.state.min(base) < 0 {
            let magnitudes = Power { base: self.magnitude(base)?, exponent, result: self.magnitude(result)? };
            self.post_cloneable(magnitudes);
        }
        self.post_cloneable(Power { base, exponent, result });
        Ok(())
    }
}

/// The power, or a value of its sign beyond every domain; `None` for a division by zero.
fn saturating_power(base: i64, exponent: i64) -> Option<i64> {
    let is_odd = exponent % 2 != 0;
    match base {
        _ if exponent == 0 => Some(1),
        0 if exponent < 0 => None,
        -1 if !is_odd => Some(1),
        -1..=1 => Some(base),
        _ if exponent < 0 => Some(0),
        _ => {
            // From here on every power saturates, and only its sign matters.
            let saturating = if is_odd { 65 } else { 64 };
            Some(base.saturating_pow(exponent.min(saturating) as u32))
        }
    }
}

/// The least value from `low` to `high` that passes a monotone test, or `high + 1`.
fn binary_search(mut low: i64, high: i64, passes: impl Fn(i64) -> bool) -> i64 {
    let mut end = high + 1;
    while low < end {
        let middle = low + (end - low) / 2;
        if passes(middle) {
            end = middle;
        } else {
            low = middle + 1;
        }
    }
    low
}

/// `base ^ exponent = result`. Every inference is explained by all six bounds, so notes are not used.
#[derive(Clone)]
struct Power {
    base: Int,
    exponent: Int,
    result: Int,
}

impl Power {
    /// Narrows the bounds where the power grows, or stays the same, with both the base and the exponent.
    fn propagate_monotone(&self, now: &mut Context) -> Result<(), Conflict> {
        let Power { base, exponent, result } = *self;
        let (min_base, max_base) = (now.min(base), now.max(base));
        let (min_exponent, max_exponent) = (now.min(exponent), now.max(exponent));
        let (min_result, max_result) = (now.min(result), now.max(result));
        let power = |base, exponent| saturating_power(base, exponent).expect("the exponent is not negative");
        let bounds = [
            result.at_least(power(min_base, min_exponent)),
            result.at_most(power(max_base, max_exponent)),
            base.at_least(binary_search(min_base, max_base, |base| power(base, max_exponent) >= min_result)),
            base.at_most(binary_search(min_base, max_base, |base| power(base, min_exponent) > max_result) - 1),
            exponent.at_least(binary_search(min_exponent, max_exponent, |e| power(max_base, e) >= min_result)),
            exponent.at_most(binary_search(min_exponent, max_exponent, |e| power(min_base, e) > max_result) - 1),
        ];
        for bound in bounds {
            now.infer(bound, 0)?;
        }
        Ok(())
    }

    fn bound_result(&self, now: &mut Context, min: i64, max: i64) -> Result<(), Conflict> {
        now.infer(self.result.at_least(min), 0)?;
        now.infer(self.result.at_most(max), 0)
    }
}

impl Propagator for Power {
    fn kind(&self) -> &'static str {
        "power"
    }

    fn watch(&self, wake: &mut Watches) {
        for x in [self.base, self.exponent, self.result] {
            wake.bounds(x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        if let (Some(base), Some(exponent)) = (now.fixed(self.base), now.fixed(self.exponent)) {
            let Some(value) = saturating_power(base, exponent) else { return now.fail(0) };
            return self.bound_result(now, value, value);
        }
        let least = [now.min(self.base), now.min(self.exponent)];
        // At 0 ^ 0 the power falls as the exponent grows.
        if least.iter().all(|&min| min >= 0) && least != [0, 0] {
            self.propagate_monotone(now)
        } else if now.max(self.exponent) <= 0 {
            self.bound_result(now, -1, 1)
        } else {
            Ok(())
        }
    }

    fn explain(&mut self, _: Atom, _: usize, because: &mut Explanation) {
        for x in [self.base, self.exponent, self.result] {
            because.cite_min(x);
            because.cite_max(x);
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::Model;
    use crate::constraints::tests::any_operation;
    use crate::testing::{Case, Scenario, check};

    pub fn any_power(case: &mut Case) {
        any_operation(case, Model::power, |base, exponent| {
            let whole = base.pow(exponent.unsigned_abs() as u32);
            if exponent < 0 { 1i64.checked_div(whole) } else { Some(whole) }
        });
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_power);
    }

    #[test]
    fn where_it_is_monotone_each_bound_is_narrowed() {
        Scenario::new([2..=9, 2..=9, 0..=100])
            .post(|model, [base, exponent, result]| model.power(base, exponent, result).unwrap())
            .narrows_to([2..=9, 2..=6, 4..=100])
            .given(["x1 >= 3"])
            .narrows_to([2..=4, 3..=6, 8..=100])
            .given(["x1 <= 4", "x2 >= 65"])
            .narrows_to([3..=3, 4..=4, 81..=81]);
    }

    #[test]
    fn a_negative_base_is_bounded_by_its_magnitude_and_a_negative_exponent_by_one() {
        Scenario::new([-9..=9, 3..=3, -30..=30])
            .post(|model, [base, exponent, result]| model.power(base, exponent, result).unwrap())
            .narrows_to([-3..=3, 3..=3, -27..=27]);
        Scenario::new([1..=9, -5..=0, -30..=30])
            .post(|model, [base, exponent, result]| model.power(base, exponent, result).unwrap())
            .narrows_to([1..=9, -5..=0, -1..=1]);
    }
}
