//! `parity`: an exclusive or of many literals, as a chain of those of two.

use crate::{Lit, Model, Relation};

impl Model {
    /// A literal that holds exactly where an odd number of the literals do.
    #[doc(alias = "xor")]
    pub fn parity(&mut self, lits: impl IntoIterator<Item = Lit>) -> Lit {
        let mut is_odd = Lit::FALSE;
        for lit in lits {
            is_odd = self.reify([is_odd, lit], Relation::Eq, 1).expect("a sum of two literals cannot overflow");
        }
        is_odd
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};

    pub fn any_parity(case: &mut Case) {
        let lits = case.list(4, Case::lit);
        let is_odd = case.model().parity(lits.clone());
        case.model().require(is_odd);
        case.means(move |point| lits.iter().filter(|&&lit| point.holds(lit)).count() % 2 == 1);
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_parity);
    }

    #[test]
    fn the_last_literal_follows() {
        Scenario::new([0..=1, 0..=1, 0..=1])
            .post(|model, xs| {
                let lits = xs.map(|x| model.lit(x.equals(1)));
                let is_odd = model.parity(lits);
                model.require(is_odd);
            })
            .given(["x0 = 1", "x2 = 1"])
            .narrows_to([1..=1, 1..=1, 1..=1]);
    }
}
