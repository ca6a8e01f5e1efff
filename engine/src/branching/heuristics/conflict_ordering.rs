//! Conflict ordering search (Gay, Hartert, Lecoutre and Schaus, 2015).

use super::{Branch, ConflictInfo, Heuristic, SmallestDomain};
use crate::{State, Variable};

/// The variable whose decision last ended in a conflict; with none of those open, the smallest domain.
#[derive(Default)]
pub struct ConflictOrdering {
    /// The variables whose decisions ended in conflicts, the latest last.
    culprits: Vec<Variable>,
}

impl Heuristic for ConflictOrdering {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        match self.culprits.iter().rfind(|&&variable| state.size(variable) > 1) {
            Some(&culprit) => Some(Branch::Variable(culprit)),
            None => SmallestDomain.choose(state),
        }
    }

    fn conflict(&mut self, state: &State, _: ConflictInfo) {
        if let Some(culprit) = state.last_decision().and_then(|lit| state.owner(lit)) {
            self.culprits.retain(|&variable| variable != culprit);
            self.culprits.push(culprit);
        }
    }
}
