//! Long chains of sums. In the queue's order, a bound may cross only one link of a chain in each round, which takes
//! quadratic time. In topological order it crosses them all (Goldberg and Radzik, 1993).

use super::raisings;
use crate::Conflict;
use crate::constraints::AtMost;
use crate::core::{AtOnce, Base, Map, PropagatorId, SignedVar, Store};
use std::collections::BTreeSet;

/// The sweep is made once the bounds that have moved have each done so this many times, on average.
const MOVES_PER_BOUND: usize = 3;

enum Step {
    Visit(SignedVar),
    Run(PropagatorId),
}

/// Runs the sum that last raised each bound since `start`, after those that raised the bounds that it rests on.
pub(super) fn run_in_order(store: &mut Store, start: usize) -> Result<(), Conflict> {
    let moves = || raisings(&store.state, start);
    let mut raisers: Map<SignedVar, PropagatorId> = moves().map(|(raised, by)| (raised, by.propagator)).collect();
    if moves().count() < MOVES_PER_BOUND * raisers.len() {
        return Ok(());
    }
    let mut stack: Vec<Step> = moves().map(|(raised, _)| Step::Visit(raised)).collect();
    let mut visited = BTreeSet::new();
    while let Some(step) = stack.pop() {
        match step {
            Step::Visit(raised) => {
                let Some(id) = raisers.remove(&raised).filter(|id| visited.insert(id.index())) else { continue };
                let posted = store.propagators[id.index()].as_ref();
                let Some(sum) = posted.and_then(|posted| posted.propagator.downcast::<AtMost>()) else { continue };
                stack.push(Step::Run(id));
                stack.extend(sum.terms.iter().filter_map(|term| match term.x.base {
                    Base::Signed(source) => Some(Step::Visit(source)),
                    Base::Lit(_) => None,
                }));
            }
            Step::Run(id) => {
                store.run_propagator(id, &mut AtOnce)?;
                store.state.unit_propagate(&mut AtOnce)?;
            }
        }
    }
    Ok(())
}
