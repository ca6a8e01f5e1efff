//! From a stored reason to the literals that it stands for.

use crate::core::{Conflict, Explanation, InferenceReason, Lit, NOW, Reason, State, Store};

const STAYS: &str = "a propagator is taken out only at the root";

impl Store {
    /// Adds to `out` earlier literals that imply `lit`, which holds above the root.
    #[inline]
    pub fn reason(&mut self, lit: Lit, out: &mut Vec<Lit>) {
        let origin = *self.state.trail.origin(lit);
        self.expand_reason(lit, origin.reason, origin.position, out);
    }

    /// Fills `out` with the conflict's nogood: true literals that cannot all hold.
    pub fn nogood(&mut self, conflict: &Conflict, out: &mut Vec<Lit>) {
        out.clear();
        self.expand_reason(conflict.lit, conflict.reason, NOW, out);
        match conflict.reason {
            // A propagator inferred an atom that was already false.
            Reason::Inference(index) if conflict.lit == Lit::FALSE => {
                let atom = self.state.inferences[index as usize].atom;
                self.state.cite((!atom).resolve(), NOW, out);
            }
            _ => out.push(!conflict.lit),
        }
    }

    /// Adds to `out` the literals, from before `position`, through which `reason` implies `lit`.
    #[inline]
    fn expand_reason(&mut self, lit: Lit, reason: Reason, position: u32, out: &mut Vec<Lit>) {
        let state = &self.state;
        match reason {
            Reason::None => {}
            Reason::Decisions => out.extend(state.decisions().take(state.level_of(lit)).flatten()),
            Reason::Lit(antecedent) => out.push(antecedent),
            Reason::Clause(clause) => out.extend(state.clauses.antecedents(clause)),
            Reason::PseudoBoolean(constraint) => {
                state.pseudo_boolean.explain(constraint, lit, position, &state.trail, out);
            }
            Reason::Inference(index) => self.explain_inference(index, position, out),
        }
    }

    fn explain_inference(&mut self, index: u32, position: u32, out: &mut Vec<Lit>) {
        let state = &self.state;
        let inference = &state.inferences[index as usize];
        let posted = self.propagators[inference.propagator.index()].as_mut().expect(STAYS);
        if posted.guard != Lit::TRUE {
            out.push(posted.guard);
        }
        let start = out.len();
        match &inference.reason {
            InferenceReason::Lazy(note) => {
                posted.propagator.explain(inference.atom, *note, &mut Explanation { state, position, out });
            }
            InferenceReason::Eager(range) => {
                out.extend_from_slice(&state.eager_reasons[range.start as usize..range.end as usize]);
            }
        }
        if let Some(throttle) = &mut posted.throttle {
            throttle.on_reason_used(out.len() - start);
        }
    }

    /// The kind of the constraint that has just failed.
    pub fn failed_kind(&self, conflict: &Conflict) -> &'static str {
        // A propagator's conflict follows from its latest inference.
        let latest = || self.propagators[self.state.inferences.last()?.propagator.index()].as_ref();
        let kind = self.state.kind_of(conflict.reason).or_else(|| latest().map(|posted| posted.propagator.kind()));
        kind.expect("something has failed")
    }
}

impl State {
    /// The kind of constraint behind a reason, if it is one that unit propagation handles.
    pub(crate) fn kind_of(&self, reason: Reason) -> Option<&'static str> {
        match reason {
            Reason::Lit(_) => Some("implication"),
            Reason::Clause(clause) if self.clauses.is_learnt(clause) => Some("learnt clause"),
            Reason::Clause(_) => Some("clause"),
            Reason::PseudoBoolean(_) => Some("sum of literals"),
            Reason::None | Reason::Decisions | Reason::Inference(_) => None,
        }
    }
}
