//! When to give up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

/// Bounds on the work of a [`Solver`](crate::Solver), or of [building](crate::Model::limit) a model; by default none.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// Stop at this time, even inside a long propagation.
    pub deadline: Option<Instant>,
    /// Stop each question after this many conflicts, however many searches it takes.
    pub conflicts: Option<u64>,
    /// Stop once this is set, from any thread.
    pub interrupt: Option<Arc<AtomicBool>>,
    /// Stop once the model and what has been learnt take about this many bytes. The engine estimates
    /// that from its own counts, so a run stops at the same point on every machine.
    pub memory: Option<u64>,
}

impl Limits {
    /// Sets [`deadline`](Limits::deadline).
    #[must_use]
    pub fn with_deadline(self, deadline: impl Into<Option<Instant>>) -> Limits {
        Limits { deadline: deadline.into(), ..self }
    }

    /// Sets [`conflicts`](Limits::conflicts).
    #[must_use]
    pub fn with_conflicts(self, conflicts: impl Into<Option<u64>>) -> Limits {
        Limits { conflicts: conflicts.into(), ..self }
    }

    /// Sets [`interrupt`](Limits::interrupt).
    #[must_use]
    pub fn with_interrupt(self, flag: Arc<AtomicBool>) -> Limits {
        Limits { interrupt: Some(flag), ..self }
    }

    /// Sets [`memory`](Limits::memory).
    #[must_use]
    pub fn with_memory(self, bytes: impl Into<Option<u64>>) -> Limits {
        Limits { memory: bytes.into(), ..self }
    }

    /// Fails if the interrupt is set or the deadline has passed.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.interrupt.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            Err(Stopped::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::Time)
        } else {
            Ok(())
        }
    }
}

/// How long one search may go on.
#[derive(Clone, Copy)]
pub(crate) struct Budget<'a> {
    /// The caller's limits. To reach one is an error.
    pub limits: &'a Limits,
    /// The total of conflicts from which `limits` counts.
    pub conflicts_before: u64,
    pub pause: Pause,
}

/// A point at which a search returns with no answer, and no error: once the totals of conflicts and of
/// [work](super::State::work) have both reached these.
#[derive(Clone, Copy)]
pub(crate) struct Pause {
    pub conflicts: u64,
    pub work: u64,
}

impl Budget<'_> {
    pub fn check_conflicts(&self, total: u64) -> Result<(), Stopped> {
        match self.limits.conflicts {
            Some(limit) if total - self.conflicts_before >= limit.max(1) => Err(Stopped::Conflicts),
            _ => Ok(()),
        }
    }
}

impl Pause {
    pub const NEVER: Pause = Pause { conflicts: u64::MAX, work: u64::MAX };

    pub fn is_due(self, conflicts: u64, work: u64) -> bool {
        conflicts >= self.conflicts && work >= self.work
    }
}

/// The limit that ended a question before it was answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The deadline passed.
    #[error("stopped by the time limit")]
    Time,
    /// The conflicts were used up.
    #[error("stopped by the conflict limit")]
    Conflicts,
    /// The interrupt was set.
    #[error("interrupted")]
    Interrupted,
    /// The memory was used up.
    #[error("stopped by the memory limit")]
    Memory,
    /// The best solution came within the [gap](crate::Gap) of the bound.
    #[error("stopped by the gap limit")]
    Gap,
}
