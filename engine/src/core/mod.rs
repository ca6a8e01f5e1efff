//! The core.

mod atom;
mod int;
mod limits;
mod lit;
mod propagator;
mod random;
mod state;

pub use atom::Atom;
pub use int::{Comparand, Int, Relation};
pub use limits::{Limits, Stopped};
pub use lit::Lit;
pub use propagator::{Context, Explanation, Priority, Propagator, Watches};
pub use random::Random;
pub use state::{Conflict, State, Trailed, Variable};

pub(crate) use atom::Resolved;
pub(crate) use int::{Base, SignedVar};
pub(crate) use state::{AtOnce, NOW, Reason, Sink, Trail};
pub(crate) use state::{
    ClauseRef, Inference, InferenceReason, PropagatorId, Shape, Subscriber, Trigger, Vivification, Weighted,
};
