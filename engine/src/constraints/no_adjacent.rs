//! `no_adjacent`: an at-most-one for each edge or clique of a graph.

use crate::core::Weighted;
use crate::{Lit, Model};

impl Model {
    /// No two literals of a group hold together. A group of two is an edge; a larger one is a
    /// clique, and propagates as one at-most-one.
    #[doc(alias = "at_most_one")]
    #[inline(always)]
    pub fn no_adjacent<G: IntoIterator<Item = Lit>>(&mut self, groups: impl IntoIterator<Item = G>) {
        for group in groups {
            let mut lits = group.into_iter();
            // For arrays this is settled at compile time.
            let is_edge = lits.size_hint() == (2, Some(2));
            if is_edge {
                if let (Some(a), Some(b)) = (lits.next(), lits.next()) {
                    self.implies(a, !b);
                }
            } else {
                let mut terms = std::mem::take(&mut self.scratch.terms);
                terms.clear();
                terms.extend(lits.map(|lit| Weighted { lit, weight: 1 }));
                self.weighted_at_most(&mut terms, 1);
                self.scratch.terms = terms;
            }
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};

    pub fn any_no_adjacent(case: &mut Case) {
        let groups = case.list(2, |case| case.list(7, Case::lit));
        case.model().no_adjacent(groups.clone());
        case.means(move |point| groups.iter().all(|group| group.iter().filter(|&&lit| point.holds(lit)).count() <= 1));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_no_adjacent);
    }

    #[test]
    fn a_literal_falsifies_its_neighbours_alone() {
        Scenario::new([const { 0..=1 }; 7])
            .post(|model, xs| {
                let lits = xs.map(|x| model.lit(x.equals(1)));
                model.no_adjacent([lits[..6].to_vec(), lits[5..].to_vec()]);
            })
            .given(["x0 = 1"])
            .narrows_to([1..=1, 0..=0, 0..=0, 0..=0, 0..=0, 0..=0, 0..=1])
            .because("x5 <= 0", ["x0 >= 1"])
            .undo()
            .given(["x6 = 1"])
            .narrows_to([0..=1, 0..=1, 0..=1, 0..=1, 0..=1, 0..=0, 1..=1]);
    }
}
