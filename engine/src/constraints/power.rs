//! `power`.

use crate::{Atom, Conflict, Context, Error, Explanation, Int, Model, Propagator, Watches};

impl Model {
    /// `base ^ exponent = result`, with `0 ^ 0 = 1`. A negative exponent gives
    /// `1 / base ^ -exponent` rounded toward zero, and then the base is not zero.
    pub fn power(&mut self, base: Int, exponent: Int, result: Int) -> Result<(), Error> {
        if self.state.min(base) < 0 {
            let sizes = Power([self.magnitude(base)?, exponent, self.magnitude(result)?]);
            self.post(sizes);
        }
        self.post(Power([base, exponent, result]));
        Ok(())
    }
}

/// The power, or a value of its sign beyond every domain; `None` for a division by zero.
fn power(base: i64, exponent: i64) -> Option<i64> {
    match base {
        0 if exponent < 0 => None,
        -1..=1 if exponent != 0 => Some(base.pow(2 - exponent.rem_euclid(2) as u32)),
        _ if exponent < 0 => Some(0),
        _ => Some(base.saturating_pow(exponent.min(64 + exponent % 2) as u32)),
    }
}

/// The least value from `low` to `high` that passes a monotone test, or `high + 1`.
fn first(mut low: i64, high: i64, passes: impl Fn(i64) -> bool) -> i64 {
    let mut end = high + 1;
    while low < end {
        let middle = low + (end - low) / 2;
        if passes(middle) { end = middle } else { low = middle + 1 }
    }
    low
}

/// Base, exponent and result.
struct Power([Int; 3]);

impl Propagator for Power {
    fn watch(&self, wake: &mut Watches) {
        self.0.iter().for_each(|&x| wake.bounds(x));
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let [base, exponent, result] = self.0;
        let ([b0, e0, r0], [b1, e1, r1]) = (self.0.map(|x| now.min(x)), self.0.map(|x| now.max(x)));
        let at = |base, exponent| power(base, exponent).unwrap_or(0);
        let atoms: &[Atom] = if b0 == b1 && e0 == e1 {
            let Some(value) = power(b0, e0) else { return now.fail(0) };
            &[result.at_least(value), result.at_most(value)]
        } else if b0 >= 0 && e0 >= 0 && b0 + e0.min(1) > 0 {
            // Here the power grows with the base, and with the exponent unless the base is 0.
            &[
                result.at_least(at(b0, e0)),
                result.at_most(at(b1, e1)),
                base.at_least(first(b0, b1, |b| at(b, e1) >= r0)),
                base.at_most(first(b0, b1, |b| at(b, e0) > r1) - 1),
                exponent.at_least(first(e0, e1, |e| at(b1, e) >= r0)),
                exponent.at_most(first(e0, e1, |e| at(b0, e) > r1) - 1),
            ]
        } else if e1 <= 0 {
            &[result.at_least(-1), result.at_most(1)]
        } else {
            &[]
        };
        atoms.iter().try_for_each(|&atom| now.infer(atom, 0))
    }

    fn explain(&mut self, _: Atom, _: usize, because: &mut Explanation) {
        for x in self.0 {
            because.cite_min(x);
            because.cite_max(x);
        }
    }
}
