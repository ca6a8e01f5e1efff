//! `maximum`, on bounds, and the constraints that are made of it.

use super::note::Rule;
use crate::constraints::Inequality;
use crate::{Atom, Conflict, Context, Error, Explanation, Int, Model, Propagator, State, Watches};

impl Model {
    /// `result` is the greatest of `xs`. With none, there is no solution.
    pub fn maximum(&mut self, xs: impl IntoIterator<Item = Int>, result: Int) {
        let xs: Vec<Int> = xs.into_iter().collect();
        if xs.is_empty() {
            self.contradiction();
        } else {
            self.post_cloneable(Maximum { xs, result });
        }
    }

    /// `result` is the least of `xs`. With none, there is no solution.
    pub fn minimum(&mut self, xs: impl IntoIterator<Item = Int>, result: Int) {
        self.maximum(xs.into_iter().map(|x| -x), -result);
    }

    /// `result = |x|`
    pub fn abs(&mut self, x: Int, result: Int) {
        self.require(result.at_least(0));
        self.maximum([x, -x], result);
    }

    /// `|x|`, as a view where the sign is known.
    pub(super) fn magnitude(&mut self, x: Int) -> Result<Int, Error> {
        let (min, max) = (self.store.state.min(x), self.store.state.max(x));
        if min >= 0 {
            return Ok(x);
        }
        if max <= 0 {
            return Ok(-x);
        }
        let magnitude = self.int(0..=max.max(-min))?;
        self.always().abs(x, magnitude);
        Ok(magnitude)
    }
}

/// `result` is the greatest of `xs`, which is not empty.
#[derive(Clone)]
pub(crate) struct Maximum {
    pub xs: Vec<Int>,
    pub result: Int,
}

/// The index in a note is into `xs`.
#[derive(Clone, Copy, PartialEq)]
enum MaximumRule {
    ResultReachesEach,
    EachWithinResult,
    ResultWithinAll,
    /// If only one of `xs` can reach the result, it must.
    OnlyOneReaches,
}

use MaximumRule::{EachWithinResult, OnlyOneReaches, ResultReachesEach, ResultWithinAll};

impl Rule for MaximumRule {
    const ALL: &[Self] = &[ResultReachesEach, EachWithinResult, ResultWithinAll, OnlyOneReaches];
}

impl Maximum {
    /// The inequality behind a bound that was inferred with this `note` in the current propagation.
    pub fn inequality(&self, note: usize, now: &State) -> Option<Inequality> {
        if let (ResultReachesEach | EachWithinResult, index) = MaximumRule::from_note(note) {
            return Some(Inequality::at_most(self.xs[index], self.result, Vec::new()));
        }
        // The other two rules are linear where the result is above all the variables but one.
        let highest = (0..self.xs.len()).max_by_key(|&index| now.max(self.xs[index]))?;
        let others = || self.xs[..highest].iter().chain(&self.xs[highest + 1..]);
        let gap = others().map(|&other| now.max(other)).max().unwrap_or(i64::MIN);
        let conditions = others().map(|other| other.at_most(gap)).chain([self.result.at_least(gap + 1)]);
        Some(Inequality::at_most(self.result, self.xs[highest], conditions.collect()))
    }
}

impl Propagator for Maximum {
    fn kind(&self) -> &'static str {
        "maximum"
    }

    fn watch(&self, wake: &mut Watches) {
        for &x in &self.xs {
            wake.bounds(x);
        }
        wake.bounds(self.result);
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let highest = (0..self.xs.len()).max_by_key(|&index| now.min(self.xs[index])).unwrap_or(0);
        now.infer(self.result.at_least(now.min(self.xs[highest])), ResultReachesEach.note(highest))?;

        let least_result = now.min(self.result);
        let mut greatest = i64::MIN;
        let mut reaching_count = 0;
        let mut last_reaching = 0;
        for (index, &x) in self.xs.iter().enumerate() {
            now.infer(x.at_most(now.max(self.result)), EachWithinResult.note(index))?;
            greatest = greatest.max(now.max(x));
            if now.max(x) >= least_result {
                reaching_count += 1;
                last_reaching = index;
            }
        }
        now.infer(self.result.at_most(greatest), ResultWithinAll.note(0))?;
        if reaching_count == 1 {
            now.infer(self.xs[last_reaching].at_least(least_result), OnlyOneReaches.note(last_reaching))?;
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (Atom::AtLeast(_, value) | Atom::AtMost(_, value)) = atom else { unreachable!("only bounds are inferred") };
        let (rule, index) = MaximumRule::from_note(note);
        match rule {
            ResultReachesEach => because.cite(self.xs[index].at_least(value)),
            EachWithinResult => because.cite(self.result.at_most(value)),
            ResultWithinAll => {
                for x in &self.xs {
                    because.cite(x.at_most(value));
                }
            }
            OnlyOneReaches => {
                because.cite(self.result.at_least(value));
                for (other, x) in self.xs.iter().enumerate() {
                    if other != index {
                        because.cite(x.at_most(value - 1));
                    }
                }
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};

    pub fn any_extreme(case: &mut Case) {
        let (xs, result) = (case.list(4, Case::int), case.int());
        if case.one_of(&[false, true]) {
            case.model().maximum(xs.clone(), result);
            case.means(move |point| point.ints(&xs).into_iter().max() == Some(point.int(result)));
        } else {
            case.model().minimum(xs.clone(), result);
            case.means(move |point| point.ints(&xs).into_iter().min() == Some(point.int(result)));
        }
    }

    pub fn any_abs(case: &mut Case) {
        let (x, result) = (case.int(), case.int());
        case.model().abs(x, result);
        case.means(move |point| point.int(x).abs() == point.int(result));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_extreme);
        check(any_abs);
    }

    #[test]
    fn each_rule_narrows_a_bound() {
        Scenario::new([1..=6, 2..=8, 0..=9])
            .post(|model, [x, y, result]| model.maximum([x, y], result))
            .narrows_to([1..=6, 2..=8, 2..=8])
            .given(["x2 >= 5", "x2 <= 7", "x0 <= 3"])
            .narrows_to([1..=3, 5..=7, 5..=7])
            .because("x1 <= 7", ["x2 <= 7"])
            .because("x1 >= 5", ["x0 <= 4", "x2 >= 5"])
            .undo()
            .given(["x0 >= 3", "x0 <= 4", "x1 <= 5"])
            .because("x2 >= 3", ["x0 >= 3"])
            .because("x2 <= 5", ["x0 <= 5", "x1 <= 5"]);
    }

    #[test]
    fn a_magnitude_rules_out_the_side_that_cannot_reach_it() {
        Scenario::new([-9..=2, -9..=7])
            .post(|model, [x, result]| model.abs(x, result))
            .narrows_to([-7..=2, 0..=7])
            .given(["x1 >= 3"])
            .narrows_to([-7..=-3, 3..=7]);
    }
}
