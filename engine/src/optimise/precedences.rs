//! The model's precedences as one graph: its short sums and maxima, each read as `guard -> from + gap <= to`.

use crate::constraints::{AtMost, Maximum, saturate};
use crate::core::{Base, Map};
use crate::{Int, Lit, Model, State, Term};
use std::collections::VecDeque;

/// A sum is read as a precedence if it has at most so many terms: two times and a duration.
const MOST_TERMS: usize = 3;

/// The most literals that are looked at for the consequences of one.
const MOST_CONSEQUENCES: usize = 64;

/// The search for longest paths visits each precedence at most this often, on average.
const MOST_PASSES: usize = 20;

/// `guard -> from + gap <= to`, between integers that are not negated.
#[derive(Clone, Copy)]
pub(super) struct Precedence {
    pub guard: Lit,
    pub from: Base,
    pub gap: i64,
    pub to: Base,
}

pub(super) struct Precedences {
    /// In the order of their guards. A guard that holds at the root is `Lit::TRUE`.
    pub all: Vec<Precedence>,
}

impl Precedence {
    /// The precedence between the widest term of each sign, with any other at its least.
    fn of(guard: Lit, terms: &[Term], total: i128, state: &State) -> Option<Precedence> {
        let widest = |is_negated: bool| {
            let is_time = |term: &&Term| {
                term.coefficient == 1 && matches!(term.x.base, Base::Signed(var) if var.is_negated() == is_negated)
            };
            terms.iter().filter(is_time).map(|term| term.x).max_by_key(|&x| state.max(x).abs_diff(state.min(x)))
        };
        let (from, to) = (widest(false)?, -widest(true)?);
        let least: i128 = terms.iter().map(|term| term.at(state.min(term.x))).sum();
        let ends = i128::from(state.min(from.base.int())) - i128::from(state.max(to.base.int()));
        let gap = i64::try_from(least - ends - total).ok()?;
        let guard = if state.holds(guard) { Lit::TRUE } else { guard };
        (!state.holds(!guard)).then_some(Precedence { guard, from: from.base, gap, to: to.base })
    }
}

impl Precedences {
    /// The model is at the root.
    pub fn of(model: &Model) -> Precedences {
        let state = model.state();
        let mut all = Vec::new();
        for posted in model.store.propagators.iter().flatten() {
            if let Some(sum) = posted.propagator.downcast::<AtMost>().filter(|sum| sum.terms.len() <= MOST_TERMS) {
                all.extend(Precedence::of(sum.guard, &sum.terms, sum.total, state));
            } else if let Some(Maximum { xs, result }) = posted.propagator.downcast() {
                let below_result = |&x: &Int| Precedence::of(posted.guard, &[x.into(), (-*result).into()], 0, state);
                all.extend(xs.iter().filter_map(below_result));
            }
        }
        all.sort_by_key(|precedence| precedence.guard);
        Precedences { all }
    }

    fn guarded_by(&self, guard: Lit) -> &[Precedence] {
        let first = self.all.partition_point(|precedence| precedence.guard < guard);
        &self.all[first..self.all.partition_point(|precedence| precedence.guard <= guard)]
    }

    /// The conditional precedences that hold where `lit` does, as far as binary clauses show.
    pub fn given(&self, lit: Lit, state: &State) -> Vec<Precedence> {
        let mut consequences = vec![lit];
        let mut next = 0;
        while let Some(&cause) = consequences.get(next) {
            for &implied in state.clauses.implied_by(cause) {
                if consequences.len() < MOST_CONSEQUENCES && !consequences.contains(&implied) {
                    consequences.push(implied);
                }
            }
            next += 1;
        }
        let guards = consequences.into_iter().filter(|&guard| guard != Lit::TRUE);
        guards.flat_map(|guard| self.guarded_by(guard)).copied().collect()
    }

    /// For each integer that always comes before `end`: a *tail*, such that `integer + tail <= end`.
    pub fn tails(&self, end: Int) -> Map<Base, i64> {
        let always = self.guarded_by(Lit::TRUE);
        let mut incoming: Map<Base, Vec<Precedence>> = Map::default();
        for &precedence in always {
            incoming.entry(precedence.to).or_default().push(precedence);
        }
        let mut tails = Map::from_iter([(end.base, end.offset)]);
        let mut queue = VecDeque::from([end.base]);
        // Any path gives a true tail, so the search may end early.
        let mut steps = 0;
        while let Some(to) = queue.pop_front().filter(|_| steps < MOST_PASSES * always.len()) {
            for precedence in incoming.get(&to).into_iter().flatten() {
                let tail = saturate(i128::from(tails[&to]) + i128::from(precedence.gap));
                if tails.get(&precedence.from).is_none_or(|&known| known < tail) {
                    tails.insert(precedence.from, tail);
                    queue.push_back(precedence.from);
                }
                steps += 1;
            }
        }
        tails
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tail_is_the_longest_path_with_each_duration_at_its_least() {
        let mut model = Model::new();
        let [a, b, c, apart, end] = model.int_array(0..=100).unwrap();
        let duration = model.int(4..=6).unwrap();
        let is_late = model.bool();
        model.require((a + duration).at_most(b)).unwrap();
        model.require((a + 1).at_most(c)).unwrap();
        model.when(is_late).require((c + 50).at_most(b)).unwrap();
        let ends = [model.offset(b, 3).unwrap(), model.offset(c, 2).unwrap()];
        model.maximum(ends, end);

        let precedences = Precedences::of(&model);
        let tails = precedences.tails(end);
        assert_eq!([a, b, c, apart].map(|x| tails.get(&x.base).copied()), [Some(7), Some(3), Some(2), None]);
        let [late] = precedences.given(is_late, model.state())[..] else { panic!() };
        assert_eq!((late.from, late.gap, late.to), (c.base, 50, b.base));
    }
}
