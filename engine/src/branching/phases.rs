//! Phases: which value of a variable to try first.

use super::ValueOrder;
use super::target_phase::TargetPhase;
use crate::core::{Atom, Base, Int, Lit, Random, Shape, State, Variable};
use std::ops::Range;

pub(crate) struct Phases {
    pub target: TargetPhase,
    /// The phases that the model has fixed, by literal index. They go before the target.
    fixed: Vec<Option<bool>>,
    value_order: ValueOrder,
    random: Random,
    /// By domain: the value at which a wide integer was last fixed. It has too few literals to keep that as phases.
    wide_values: Vec<Option<i64>>,
}

impl Phases {
    pub fn new(value_order: ValueOrder, seed: u64) -> Phases {
        Phases {
            target: TargetPhase::default(),
            fixed: Vec::new(),
            value_order,
            random: Random::new(seed),
            wide_values: Vec::new(),
        }
    }

    /// Makes each literal the phase of its variable, for good.
    pub fn fix(&mut self, lits: Vec<Lit>, state: &State) {
        for lit in lits {
            self.fixed.resize(state.lit_count(), None);
            self.fixed[lit.index()] = Some(lit.is_positive());
        }
    }

    /// Takes note of the literals that are about to be open again.
    #[inline]
    pub fn save_wide_values(&mut self, lits: &[Lit], state: &State) {
        if !state.encoding.has_sparse_domain {
            return;
        }
        self.wide_values.resize(state.domain_owners.len(), None);
        for link in lits.iter().filter_map(|&lit| state.encoding.link_of(lit)) {
            if state.encoding.is_sparse(link.var) && state.bounds.is_fixed(link.var) {
                self.wide_values[link.var.domain()] = Some(state.bounds.lower(link.var.unsigned()));
            }
        }
    }

    /// The saved value of a wide integer as it was declared.
    fn wide_value(&self, x: Int) -> Option<i64> {
        let Base::Signed(var) = x.base else { return None };
        *self.wide_values.get(var.domain())?
    }

    /// The literal or its negation, as the value order says.
    pub fn with_phase(&mut self, lit: Lit, state: &State) -> Lit {
        let positive = Lit::from_index(lit.index());
        let phase = match self.value_order {
            ValueOrder::Saved => self.saved_phase(positive, state),
            ValueOrder::Lowest => false,
            ValueOrder::Highest => true,
            ValueOrder::Random => self.random.below(2) == 1,
        };
        positive.is(phase)
    }

    fn saved_phase(&self, positive: Lit, state: &State) -> bool {
        let fixed = self.fixed.get(positive.index()).copied().flatten();
        fixed.or_else(|| self.target.phase(positive, state)).unwrap_or(state.trail.phases[positive.index()])
    }

    /// The decision on a variable; `None` if it is fixed.
    pub fn branch_on(&mut self, variable: Variable, state: &mut State) -> Option<Atom> {
        match &state.shapes[variable.index()] {
            &Shape::Int(x) => self.split_domain(x, state),
            Shape::Choice(lits) => self.choose_value(lits, state).map(Atom::from),
        }
    }

    fn choose_value(&mut self, lits: &Range<u32>, state: &State) -> Option<Lit> {
        let mut open = state.open_lits(lits);
        match self.value_order {
            ValueOrder::Saved => open.clone().find(|&lit| self.saved_phase(lit, state)).or(open.next()),
            ValueOrder::Lowest => open.next(),
            ValueOrder::Highest => open.next_back(),
            ValueOrder::Random => open.nth(self.random.below(open.clone().count())),
        }
    }

    /// Moves a bound of `x` to the wanted value: first the lower, and at the next visit the upper.
    fn split_domain(&mut self, x: Int, state: &mut State) -> Option<Atom> {
        let (min, max) = (state.min(x), state.max(x));
        if min == max {
            return None;
        }
        if min + 1 == max {
            let upper = state.open_lit(x.at_least(max))?;
            return Some(self.with_phase(upper, state).into());
        }
        let wanted = match self.value_order {
            ValueOrder::Saved => self.target.value(x).or(self.wide_value(x)).unwrap_or(0).clamp(min, max),
            ValueOrder::Lowest => min,
            ValueOrder::Highest => max,
            ValueOrder::Random => min + (self.random.bits() % max.abs_diff(min)) as i64,
        };
        Some(if wanted > min { x.at_least(wanted) } else { x.at_most(min) })
    }
}
