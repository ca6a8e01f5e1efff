//! Constraints on the set of the values that some variables take.
//!
//! They are posted as clauses over a literal for each set, and one for each value that says that it is taken. The
//! search can then learn about the sets, whichever variable takes which value.

use crate::{Error, Int, Lit, Model, Relation, Term, Var};
use std::collections::BTreeMap;

/// A sum with more sets than this is a plain sum.
const MOST_SETS: usize = 600;

impl Model {
    /// The values that the variables take are just those of one of the sets, each at least once. Returns each value
    /// that they can take, with the literal that says that some variable does.
    pub fn value_set<T: Copy + Ord>(&mut self, vars: &[Var<T>], sets: &[Vec<T>]) -> Vec<(T, Lit)> {
        self.post_value_set(vars, self.takers(vars), sets).0
    }

    /// The variables all differ, and add up to `total`. Returns what [`value_set`](Model::value_set) does.
    ///
    /// Unless there are very many, it rules out each value that is in no set with such a sum, and each set of which a
    /// variable can take no value.
    #[doc(alias = "killer_cage", alias = "distinct_sum")]
    pub fn sum_of_different(&mut self, vars: &[Var<i64>], total: Int) -> Result<Vec<(i64, Lit)>, Error> {
        let takers = self.takers(vars);
        self.no_adjacent(takers.values().map(|lits| lits.iter().copied()));
        let values: Vec<i64> = takers.keys().copied().collect();
        let sums = i128::from(self.state().min(total))..=i128::from(self.state().max(total));
        let mut sets = Vec::new();
        if !gather_sets(&values, vars.len(), &sums, &mut Vec::new(), &mut sets, &mut 0) {
            let terms = vars.iter().flat_map(Var::options).map(|&(value, lit)| Term::from((value, lit)));
            self.sum(terms.chain([(-1, total).into()]), Relation::Eq, 0)?;
            return Ok(takers.into_iter().map(|(value, lits)| (value, self.any(lits))).collect());
        }
        let (is_taken, is_chosen) = self.post_value_set(vars, takers, &sets);
        let mut by_sum: BTreeMap<i64, Vec<Lit>> = BTreeMap::new();
        for (set, lit) in sets.iter().zip(is_chosen) {
            by_sum.entry(set.iter().map(|&value| i128::from(value)).sum::<i128>() as i64).or_default().push(lit);
        }
        self.confine(total, by_sum.keys().map(|&sum| sum..=sum));
        for (sum, lits) in by_sum {
            let has_sum = self.lit(total.equals(sum));
            lits.iter().for_each(|&lit| self.implies(lit, has_sum));
            self.clause(lits.into_iter().chain([!has_sum]));
        }
        Ok(is_taken)
    }

    /// For each value, the literals that are not false and say that a variable takes it.
    fn takers<T: Copy + Ord>(&self, vars: &[Var<T>]) -> BTreeMap<T, Vec<Lit>> {
        let mut takers: BTreeMap<T, Vec<Lit>> = BTreeMap::new();
        for &(value, lit) in vars.iter().flat_map(Var::options).filter(|&&(_, lit)| !self.state().holds(!lit)) {
            takers.entry(value).or_default().push(lit);
        }
        takers
    }

    /// Returns the literal of each value, and that of each set.
    fn post_value_set<T: Copy + Ord>(
        &mut self,
        vars: &[Var<T>],
        takers: BTreeMap<T, Vec<Lit>>,
        sets: &[Vec<T>],
    ) -> (Vec<(T, Lit)>, Vec<Lit>) {
        let is_taken: Vec<(T, Lit)> = takers.into_iter().map(|(value, lits)| (value, self.any(lits))).collect();
        let is_possible = |set: &[T]| set.iter().all(|value| is_taken.iter().any(|(known, _)| known == value));
        let is_chosen: Vec<Lit> =
            sets.iter().map(|set| if is_possible(set) { self.bool() } else { Lit::FALSE }).collect();
        for &(value, lit) in &is_taken {
            for has_value in [true, false] {
                let agreeing = sets.iter().zip(&is_chosen).filter(|(set, _)| set.contains(&value) == has_value);
                agreeing.clone().for_each(|(_, &chosen)| self.implies(chosen, lit.is(has_value)));
                self.clause(agreeing.map(|(_, &chosen)| chosen).chain([lit.is(!has_value)]));
            }
        }
        self.clause(is_chosen.iter().copied());
        // Where the constraint is off no set is chosen, so that the search has nothing to decide.
        let guard = self.guard;
        is_chosen.iter().for_each(|&chosen| self.always().implies(chosen, guard));
        for (set, &chosen) in sets.iter().zip(&is_chosen) {
            for var in vars {
                self.clause(set.iter().map(|&value| var.is(value)).chain([!chosen]));
            }
        }
        (is_taken, is_chosen)
    }
}

/// Adds to `sets` each way to bring a `set` to its `size` with some of the rising `values`, and its sum into a range.
/// Returns false if there are too many, or if looking for them takes too many `steps`.
fn gather_sets(
    values: &[i64],
    size: usize,
    sums: &std::ops::RangeInclusive<i128>,
    set: &mut Vec<i64>,
    sets: &mut Vec<Vec<i64>>,
    steps: &mut usize,
) -> bool {
    let missing = size - set.len();
    let sum_with = |others: &[i64]| set.iter().chain(others).map(|&value| i128::from(value)).sum::<i128>();
    if missing > values.len()
        || sum_with(&values[..missing]) > *sums.end()
        || sum_with(&values[values.len() - missing..]) < *sums.start()
    {
        return true;
    }
    *steps += 1;
    if missing == 0 {
        sets.push(set.clone());
        return sets.len() <= MOST_SETS;
    }
    (0..values.len()).all(|at| {
        set.push(values[at]);
        let is_few = *steps <= MOST_SETS * size && gather_sets(&values[at + 1..], size, sums, set, sets, steps);
        set.pop();
        is_few
    })
}

#[cfg(test)]
pub(super) mod tests {
    use crate::testing::{Case, Scenario, check};
    use crate::{Int, Model, Solver};
    use std::collections::BTreeSet;

    pub fn any_value_set(case: &mut Case) {
        let (vars, xs): (Vec<_>, Vec<_>) = case.list(4, Case::var).into_iter().unzip();
        let sets = case.list(6, |case| case.list(3, |case| case.number(-1..=3)));
        case.model().value_set(&vars, &sets);
        case.means(move |point| {
            let taken = BTreeSet::from_iter(xs.iter().map(|&x| point.int(x)));
            sets.iter().any(|set| taken == set.iter().copied().collect())
        });
    }

    pub fn any_sum_of_different(case: &mut Case) {
        let (vars, xs): (Vec<_>, Vec<_>) = case.list(4, Case::var).into_iter().unzip();
        let total = case.int();
        case.model().sum_of_different(&vars, total).unwrap();
        case.means(move |point| {
            let taken = BTreeSet::from_iter(xs.iter().map(|&x| point.int(x)));
            taken.len() == xs.len() && taken.iter().sum::<i64>() == point.int(total)
        });
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_value_set);
        check(any_sum_of_different);
    }

    #[test]
    fn a_value_needs_a_set_that_every_variable_can_take_a_value_of() {
        Scenario::new([const { 1..=9 }; 3])
            .post(|model, xs| {
                let vars = xs.map(|x| model.values(x).unwrap());
                model.sum_of_different(&vars, Int::constant(8)).unwrap();
            })
            .leaves("x0", [1, 2, 3, 4, 5])
            .given(["x1 >= 3", "x1 <= 4"])
            .leaves("x0", [1, 3, 4]);
    }

    #[test]
    fn a_sum_with_very_many_sets_has_the_same_solutions() {
        let mut model = Model::new();
        let vars = [(); 3].map(|()| model.var(1..=18));
        let total = model.int(0..=53).unwrap();
        model.sum_of_different(&vars, total).unwrap();
        assert_eq!(Solver::new(model).count(vars.iter().flat_map(|var| var.lits())), Ok(18 * 17 * 16));
    }
}
