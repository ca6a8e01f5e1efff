//! The core: a CDCL solver in the manner of MiniSat, whose propagators give reasons (lazy clause generation).
//! It imports nothing from the rest of the engine. The *root* is level 0, an *open* literal is unassigned, a *nogood*
//! is a negated clause, and a *domain* is a stored integer variable, or its index.
//!
//! Start at `search.rs`, which has the loop: how a decision, a conflict and a restart happen. It calls these:
//!
//! | place | job |
//! |---|---|
//! | `store.rs` | the constraints, and their propagation to a fixpoint |
//! | `reasons.rs`, `analysis.rs` | from a conflict to its nogood, and from that to a learnt clause |
//! | `state/` | the trail and backtracking; unit propagation through clauses, sums of literals and integer bounds |
//! | `propagator/`, `throttle.rs` | the interface to any other constraint; how often a redundant one runs |
//! | `event.rs` | what branchers and observers are told |
//! | `lit.rs`, `int.rs`, `atom.rs` | literals; integer variables; statements about one variable, such as `x >= 3` |
//!
//! What to decide and when to restart is left to a [`Brancher`], which in MiniSat is VSIDS, phase saving and the
//! Luby schedule. An [`Inprocessor`] may interrupt the search to strengthen the store.

mod analysis;
mod atom;
mod event;
mod int;
mod limits;
mod lit;
mod propagator;
mod random;
mod reasons;
mod search;
mod state;
mod stats;
mod store;
mod throttle;

pub use atom::Atom;
pub use event::{Event, Observer, Propagation};
pub use int::{Comparand, Int, Relation};
pub use limits::{Limits, Stopped};
pub use lit::Lit;
pub use propagator::{Context, Explanation, Priority, Propagator, Watches};
pub use random::Random;
pub use state::{Conflict, State, Trailed, Variable};
pub use stats::Stats;

pub(crate) use analysis::GLUE;
pub(crate) use atom::Resolved;
pub(crate) use int::{Base, SignedVar};
pub(crate) use limits::{Budget, Pause};
pub(crate) use search::{Brancher, Inprocessor, Outcome, Search};
pub(crate) use state::{AtOnce, NOW, Reason, Sink, Trail};
pub(crate) use state::{
    ClauseRef, Inference, InferenceReason, PropagatorId, Shape, Subscriber, Trigger, Vivification, Weighted,
};
#[cfg(any(test, feature = "testing"))]
pub(crate) use store::Thresholds;
pub(crate) use store::{Cloner, Posted, Store, WATCHES_PER_WORK};
pub(crate) use throttle::Throttle;

/// A map with integer keys. Nothing may depend on its order.
pub(crate) type Map<K, V> = fxhash::FxHashMap<K, V>;

/// The key for a value. A table indexes by the low bits of a hash, which in `fxhash` come from the key's low bits alone.
pub(crate) fn mixed(value: i64) -> i64 {
    value.wrapping_mul(0x2545_f491_4f6c_dd1d).swap_bytes()
}
