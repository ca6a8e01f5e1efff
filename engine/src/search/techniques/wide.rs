//! Branching on wide integers, whose literals are too few to keep a phase for each value.

use crate::core::Resolved;
use crate::core::{Base, SignedVar};
use crate::{Atom, Int, Lit, Map, State};

#[derive(Default)]
pub(crate) struct WideInts {
    /// By domain: the value at which it was last fixed.
    saved: Vec<Option<i64>>,
    /// By domain: how often since the last solution a conflict has removed just one value from an end.
    failed_steps: Map<usize, u32>,
    /// The integer that is being halved towards its greatest value, until it is fixed or a conflict comes.
    halving: Option<Int>,
}

impl WideInts {
    /// Takes note of the literals that are about to be open again.
    #[inline]
    pub fn undo(&mut self, lits: &[Lit], state: &State) {
        if !state.encoding.has_sparse_domain() {
            return;
        }
        self.halving = None;
        self.saved.resize(state.domain_owners.len(), None);
        for link in lits.iter().filter_map(|&lit| state.encoding.link_of(lit)) {
            if state.encoding.is_sparse(link.var) && state.bounds.is_fixed(link.var) {
                let domain = link.var.domain();
                self.saved[domain] = Some(state.bounds.lower(SignedVar::positive(domain)));
            }
        }
    }

    /// The saved value of a variable as it was declared.
    pub fn saved_value(&self, x: Int) -> Option<i64> {
        let Base::Signed(var) = x.base else { return None };
        *self.saved.get(var.domain())?
    }

    /// Takes note of the literal that a learnt clause is about to assert.
    pub fn on_asserted(&mut self, lit: Lit, state: &State) {
        if let Some(link) = state.encoding.link_of(lit)
            && state.encoding.is_sparse(link.var)
            && link.value == state.bounds.lower(link.var) + 1
        {
            *self.failed_steps.entry(link.var.domain()).or_default() += 1;
        }
    }

    pub fn on_solution(&mut self) {
        self.failed_steps.clear();
    }

    /// In place of a step to an end of a domain where `patience` steps have failed, the half at that end.
    /// It leads to the same value, but a conflict on the way refutes many at once.
    pub fn halve_in_place_of(&mut self, decision: Atom, patience: u32, state: &State) -> Atom {
        if let Resolved::AtLeast(var, value) = decision.resolve()
            && value == -state.bounds.lower(-var)
            && self.failed_steps.get(&var.domain()).is_some_and(|&failed| failed >= patience)
        {
            self.halving = Some(Int { base: Base::Signed(var), offset: 0 });
        }
        self.next_half(state).unwrap_or(decision)
    }

    /// The next decision of the halving that is under way.
    pub fn next_half(&mut self, state: &State) -> Option<Atom> {
        self.halving.take_if(|x| state.fixed(*x).is_some());
        let x = self.halving?;
        let (min, max) = (state.min(x), state.max(x));
        Some(x.at_least(min + (max.abs_diff(min) / 2) as i64 + 1))
    }
}
