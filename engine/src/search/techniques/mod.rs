//! What makes the search quicker, and changes no answer. A first reader can skip it.

mod reinforce;
mod sweep;
mod target_phase;
mod vivify;
mod wide;

pub(super) use reinforce::Reinforcements;
pub(super) use sweep::Sweep;
pub(super) use target_phase::TargetPhase;
pub(super) use vivify::LastVivification;
pub(super) use wide::WideInts;
