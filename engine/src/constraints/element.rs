//! `element`: a result that an index picks from an array.

use super::lookup::Lookup;
use super::note::Rule;
use crate::constraints::Inequality;
use crate::model::WeightedChoice;
use crate::{Atom, Conflict, Context, Explanation, Int, Lit, Model, Propagator, State, Watches};

/// An entry as clauses takes the memory of about this many bound literals.
const BUDGET_PER_ENTRY: u64 = 4;

impl Model {
    /// `result = array[index]`, counting from 0. The index must lie within the array.
    pub fn element(&mut self, index: Int, array: &[Int], result: Int) {
        self.require(index.at_least(0));
        self.require(index.at_most(array.len() as i64 - 1));
        if let Some(values) = self.long_constants(index, array) {
            self.store.table_bytes += 2 * size_of_val(&values[..]) as u64;
            self.post_cloneable(Lookup::new(index, values.clone(), result));
            self.keep_in_reserve(move |model| {
                if model.spend_eager_budget(BUDGET_PER_ENTRY * values.len() as u64) {
                    let array: Vec<Int> = values.iter().copied().map(Int::constant).collect();
                    model.element_by_entry(index, &array, result);
                }
            });
        } else {
            self.element_by_entry(index, array, result);
        }
    }

    /// Posts `element` with a literal for each entry.
    fn element_by_entry(&mut self, index: Int, array: &[Int], result: Int) {
        let mut entries = Vec::new();
        for (position, &x) in (0..).zip(array) {
            if self.should_stop() {
                return;
            }
            let picked = self.lit(index.equals(position));
            if self.store.state.value(picked) != Some(false) {
                entries.push(Entry { picked, x });
            }
        }
        let constants = entries.iter().map(|entry| Some((self.store.state.fixed(entry.x)?, entry.picked))).collect();
        match (constants, self.store.state.fixed(result)) {
            (Some(constants), _) => self.constant_element(constants, result),
            (None, Some(value)) => entries.iter().for_each(|entry| self.implies(entry.picked, entry.x.equals(value))),
            (None, None) => self.post_cloneable(Element { entries, result }),
        }
    }

    /// The array's values, if it is constant and the index has too many to give each a literal.
    fn long_constants(&mut self, index: Int, array: &[Int]) -> Option<Vec<i64>> {
        let values: Vec<i64> = array.iter().map(|&x| self.store.state.fixed(x)).collect::<Option<_>>()?;
        let most = self.tuning.listed_entries;
        let count = self.store.state.values(index).take(most + 1).count().min(array.len());
        let is_long =
            count > most || (count as u64 > self.tuning.eager_values && !self.spend_eager_budget(count as u64));
        is_long.then_some(values)
    }

    /// Posts `element` over constants as domain-consistent clauses: a value stays while an entry has it.
    fn constant_element(&mut self, mut entries: Vec<(i64, Lit)>, result: Int) {
        entries.sort_unstable();
        if self.guard == Lit::TRUE {
            self.records.weighted_choices.push(WeightedChoice { result, options: entries.clone() });
        }
        self.confine(result, entries.iter().map(|&(value, _)| value..=value));
        for same in entries.chunk_by(|(a, _), (b, _)| a == b) {
            let (value, _) = same[0];
            let takes_value = self.lit(result.equals(value));
            self.clause(same.iter().map(|&(_, picked)| picked).chain([!takes_value]));
            for &(_, picked) in same {
                self.implies(picked, takes_value);
            }
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub picked: Lit,
    pub x: Int,
}

/// `element` on bounds. Each rule is written for lower bounds, and runs again with every integer negated.
#[derive(Clone)]
pub(crate) struct Element {
    pub entries: Vec<Entry>,
    pub result: Int,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
}

impl Sign {
    fn of(self, x: Int) -> Int {
        match self {
            Sign::Plus => x,
            Sign::Minus => -x,
        }
    }
}

/// The index in a note is an entry's.
#[derive(Clone, Copy, PartialEq)]
enum ElementRule {
    /// An entry that exceeds the result is not picked.
    TooLarge(Sign),
    /// The picked entry reaches the result.
    PickedReaches(Sign),
    /// The result reaches the least entry that may be picked.
    ResultReaches(Sign),
}

use ElementRule::{PickedReaches, ResultReaches, TooLarge};

impl Rule for ElementRule {
    const ALL: &[Self] = &[
        TooLarge(Sign::Plus),
        TooLarge(Sign::Minus),
        PickedReaches(Sign::Plus),
        PickedReaches(Sign::Minus),
        ResultReaches(Sign::Plus),
        ResultReaches(Sign::Minus),
    ];
}

impl Element {
    #[inline(always)]
    fn raise_lower_bounds(&self, now: &mut Context, sign: Sign) -> Result<(), Conflict> {
        let result = sign.of(self.result);
        let mut least = i64::MAX;
        for (index, entry) in self.entries.iter().enumerate() {
            if now.holds(!entry.picked) {
                continue;
            }
            let x = sign.of(entry.x);
            if now.min(x) > now.max(result) {
                now.infer(!entry.picked, TooLarge(sign).note(index))?;
                continue;
            }
            if now.holds(entry.picked) {
                now.infer(x.at_least(now.min(result)), PickedReaches(sign).note(index))?;
            }
            least = least.min(now.min(x));
        }
        now.infer(result.at_least(least.min(now.max(result) + 1)), ResultReaches(sign).note(0))
    }
}

impl Element {
    /// The inequality behind a bound that was inferred with this `note` in the current propagation.
    pub fn inequality(&self, note: usize, now: &State) -> Option<Inequality> {
        let entry = self.entries.iter().find(|entry| now.holds(entry.picked))?;
        let (lesser, greater) = match ElementRule::from_note(note) {
            (TooLarge(_), _) => return None,
            (PickedReaches(sign), _) => (sign.of(self.result), sign.of(entry.x)),
            (ResultReaches(sign), _) => (sign.of(entry.x), sign.of(self.result)),
        };
        Some(Inequality::at_most(lesser, greater, vec![entry.picked.into()]))
    }
}

impl Propagator for Element {
    fn kind(&self) -> &'static str {
        "element"
    }

    fn watch(&self, wake: &mut Watches) {
        wake.bounds(self.result);
        for entry in &self.entries {
            wake.fixed(entry.picked.into());
            wake.bounds(entry.x);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.raise_lower_bounds(now, Sign::Plus)?;
        self.raise_lower_bounds(now, Sign::Minus)
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (rule, index) = ElementRule::from_note(note);
        let entry = self.entries[index];
        match (rule, atom) {
            (TooLarge(sign), _) => {
                let result = sign.of(self.result);
                because.cite_max(result);
                because.cite(sign.of(entry.x).at_least(because.max(result) + 1));
            }
            (PickedReaches(sign), Atom::AtLeast(_, value)) => {
                because.cite(entry.picked);
                because.cite(sign.of(self.result).at_least(value));
            }
            (ResultReaches(sign), Atom::AtLeast(_, value)) => {
                for entry in &self.entries {
                    if because.held(!entry.picked) {
                        because.cite(!entry.picked);
                    } else {
                        because.cite(sign.of(entry.x).at_least(value));
                    }
                }
            }
            _ => unreachable!("no rule infers {atom:?}"),
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::Int;
    use crate::constraints::tests::assert_domain_consistent;
    use crate::testing::{Case, Scenario, check};

    pub fn any_element(case: &mut Case) {
        let is_constant = case.one_of(&[false, false, true]);
        let array =
            case.list(
                if is_constant { 10 } else { 5 },
                |case| if is_constant { case.constant(-2..=4) } else { case.int() },
            );
        let (index, result) = (case.int(), case.int());
        case.model().element(index, &array, result);
        case.means(move |point| point.ints(&array).get(point.int(index) as usize) == Some(&point.int(result)));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_element);
    }

    #[test]
    fn the_result_lies_within_the_entries_that_may_be_picked() {
        Scenario::new([-5..=5, 1..=3, 4..=6, 7..=9, 0..=20])
            .post(|model, [index, a, b, c, result]| model.element(index, &[a, b, c], result))
            .narrows_to([0..=2, 1..=3, 4..=6, 7..=9, 1..=9])
            .given(["x4 >= 4"])
            .because("x0 >= 1", ["x4 >= 4"])
            .given(["x3 >= 8", "x4 <= 5"])
            .narrows_to([1..=1, 1..=3, 4..=5, 8..=9, 4..=5])
            .because("x2 <= 5", ["x0 = 1", "x4 <= 5"])
            .given(["x2 >= 5"])
            .because("x4 >= 5", ["x0 >= 1", "x0 <= 1", "x2 >= 5"]);
    }

    #[test]
    fn over_constants_it_is_domain_consistent() {
        assert_domain_consistent(2, |model, xs, random| {
            let array = [(); 4].map(|()| Int::from(random.below(4) as i32));
            model.element(xs[0], &array, xs[1]);
        });
    }
}
