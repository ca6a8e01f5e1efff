//! `confine`: an integer lies in a union of ranges.

use crate::model::sorted_set;
use crate::{Int, Lit, Model, Var};
use std::ops::RangeInclusive;

impl Model {
    /// Confines an integer, however wide, to `values` for good, and gives it as a choice among them.
    pub fn among(&mut self, x: Int, values: impl IntoIterator<Item = i64>) -> Var<i64> {
        self.always().confine_to_values(x, values)
    }

    /// As [`among`](Model::among), but where the guard is false, the result may have no value.
    pub(crate) fn confine_to_values(&mut self, x: Int, values: impl IntoIterator<Item = i64>) -> Var<i64> {
        let values = sorted_set(values);
        self.confine(x, values.iter().map(|&value| value..=value));
        self.equalities(x, values)
    }

    /// `x` lies in one of the ranges. They may come in any order, overlap or be empty.
    pub fn confine(&mut self, x: Int, ranges: impl IntoIterator<Item = RangeInclusive<i64>>) {
        let ranges = disjoint(ranges);
        // What is past all the ranges so far must reach the next.
        let mut past_all = Lit::TRUE;
        for range in &ranges {
            let reaches = self.lit(x.at_least(*range.start()));
            self.implies(past_all, reaches);
            past_all = !self.lit(x.at_most(*range.end()));
        }
        self.require(!past_all);
        // Those clauses say nothing of a value in a gap until a bound comes to it.
        for (value, equal) in self.store.state.equality_lits(x) {
            let next = ranges.partition_point(|range| *range.end() < value);
            if ranges.get(next).is_some_and(|range| value < *range.start()) {
                self.require(!equal);
            }
        }
    }
}

/// The same values, as ranges in order that neither overlap nor are empty.
fn disjoint(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Vec<RangeInclusive<i64>> {
    let mut ranges: Vec<RangeInclusive<i64>> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
    ranges.sort_unstable_by_key(|range| *range.start());
    ranges.dedup_by(|next, kept| {
        let overlaps = next.start() <= kept.end();
        if overlaps {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        overlaps
    });
    ranges
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};

    pub fn any_confine(case: &mut Case) {
        let x = case.int();
        let ranges = case.list(4, |case| case.number(-3..=4)..=case.number(-3..=4));
        case.model().confine(x, ranges.clone());
        case.means(move |point| ranges.iter().any(|range| range.contains(&point.int(x))));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_confine);
    }

    #[test]
    fn ranges_may_be_out_of_order_and_a_bound_jumps_the_gaps() {
        Scenario::new([0..=1_000_000])
            .post(|model, [x]| model.confine(x, [900..=950, 10..=20, 12..=13, 500..=600]))
            .narrows_to([10..=950])
            .given(["x0 >= 21", "x0 <= 899"])
            .narrows_to([500..=600]);
    }
}
