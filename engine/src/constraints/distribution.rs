//! How integers are spread over values: `global_cardinality`, and `bin_packing` for items with sizes.
//!
//! Both are sums of value literals, which the linear relaxation reads as they are.

use crate::{Error, Int, Model, Relation, Term};

impl Model {
    /// Each of the listed values is taken by as many of the integers as its count says. Others may be taken freely.
    #[doc(alias = "gcc", alias = "distribute")]
    pub fn global_cardinality(
        &mut self,
        xs: &[Int],
        counts: impl IntoIterator<Item = (i64, Int)>,
    ) -> Result<(), Error> {
        let items: Vec<(Int, i64)> = xs.iter().map(|&x| (x, 1)).collect();
        let mut counts: Vec<(i64, Int)> = counts.into_iter().collect();
        counts.iter().try_for_each(|&(value, count)| self.total_at(&items, value, count))?;
        counts.sort_by_key(|&(value, _)| value);
        counts.dedup_by_key(|&mut (value, _)| value);
        let is_listed = |value| counts.binary_search_by_key(&value, |&(listed, _)| listed).is_ok();
        let is_closed = xs.iter().all(|&x| self.store.state.values(x).all(is_listed));
        let relation = if is_closed { Relation::Eq } else { Relation::Le };
        self.sum(counts.into_iter().map(|(_, count)| count), relation, xs.len() as i64)
    }

    /// Each item is its bin, counting from 0, and its size. The load of a bin is the total size of its items.
    pub fn bin_packing(&mut self, items: &[(Int, i64)], loads: &[Int]) -> Result<(), Error> {
        for &(bin, _) in items {
            self.confine(bin, [0..=loads.len() as i64 - 1]);
        }
        (0..).zip(loads).try_for_each(|(bin, &load)| self.total_at(items, bin, load))?;
        let total = items.iter().try_fold(0, |total: i64, &(_, size)| total.checked_add(size));
        self.sum(loads.iter().copied(), Relation::Eq, total.ok_or(Error::Overflow)?)
    }

    /// `total` is the sum of the sizes of the items that take the value.
    fn total_at(&mut self, items: &[(Int, i64)], value: i64, total: Int) -> Result<(), Error> {
        let terms: Vec<Term> = items.iter().map(|&(x, size)| (size, self.lit(x.equals(value))).into()).collect();
        self.sum(terms.into_iter().chain([(-1, total).into()]), Relation::Eq, 0)
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};

    pub fn any_global_cardinality(case: &mut Case) {
        let xs = case.list(4, Case::int);
        let counts = case.list(4, |case| (case.number(-1..=3), case.int()));
        case.model().global_cardinality(&xs, counts.clone()).unwrap();
        case.means(move |point| {
            let takers = |value| xs.iter().filter(|&&x| point.int(x) == value).count() as i64;
            counts.iter().all(|&(value, count)| takers(value) == point.int(count))
        });
    }

    pub fn any_bin_packing(case: &mut Case) {
        let items = case.list(3, |case| (case.int(), case.number(-1..=2)));
        let loads = case.list(3, Case::int);
        case.model().bin_packing(&items, &loads).unwrap();
        case.means(move |point| {
            let load = |bin| items.iter().filter(|&&(x, _)| point.int(x) == bin).map(|(_, size)| size).sum::<i64>();
            items.iter().all(|&(bin, _)| (0..loads.len() as i64).contains(&point.int(bin)))
                && (0..).zip(&loads).all(|(bin, &x)| load(bin) == point.int(x))
        });
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_global_cardinality);
        check(any_bin_packing);
    }

    #[test]
    fn the_counts_of_all_the_values_add_up() {
        Scenario::new([0..=1, 0..=1, 0..=1, 0..=1, 0..=3])
            .post(|model, [a, b, c, zeros, ones]| {
                model.global_cardinality(&[a, b, c], [(0, zeros), (1, ones)]).unwrap()
            })
            .narrows_to([0..=1, 0..=1, 0..=1, 0..=1, 2..=3]);
    }

    #[test]
    fn an_item_leaves_a_bin_that_it_would_overfill() {
        Scenario::new([0..=5, 0..=5, 0..=6, 0..=9])
            .post(|model, [a, b, first, second]| model.bin_packing(&[(a, 4), (b, 3)], &[first, second]).unwrap())
            .given(["x0 = 0"])
            .narrows_to([0..=0, 1..=1, 4..=4, 3..=3]);
    }
}
