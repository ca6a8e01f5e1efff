//! Telling two builds of a model apart.

use crate::int::SignedVar;
use crate::state::Event;
use crate::{Lit, Model};
use std::hash::{DefaultHasher, Hash, Hasher};

impl Model {
    /// A hash of the domains, the clauses, the sums of literals, and what each propagator is and watches. It
    /// cannot see the constants inside a propagator.
    pub(super) fn fingerprint(&self) -> u64 {
        let state = &self.state;
        let mut hasher = DefaultHasher::new();
        (state.lit_count(), state.trail(), state.bounds.all_lower()).hash(&mut hasher);
        state.clauses.long_lits().for_each(|lit| lit.hash(&mut hasher));
        let lits = (0..state.lit_count()).map(Lit::from_index).flat_map(|lit| [lit, !lit]);
        lits.clone().for_each(|lit| state.clauses.implied_by(lit).hash(&mut hasher));
        for (terms, bound) in state.pseudo_boolean.iter() {
            terms.iter().for_each(|term| (term.lit, term.weight, bound).hash(&mut hasher));
        }
        for posted in &self.propagators {
            (posted.guard, posted.propagator.kind()).hash(&mut hasher);
        }
        let vars = (0..state.domain_owners.len()).map(SignedVar::positive).flat_map(|var| [var, -var]);
        for event in lits.map(Event::Lit).chain(vars.map(Event::Bound)) {
            state.subscriptions.of(event).iter().for_each(|subscriber| subscriber.propagator.0.hash(&mut hasher));
            hasher.write_u8(0);
        }
        hasher.finish()
    }
}
