//! The reference to a description that a model shares with its variables, and what a clone shares with its original.

use crate::description::{Description, Extent};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

/// Models are told apart by serial numbers, since an address would make hashes differ from run to run.
static MODELS_MADE: AtomicU64 = AtomicU64::new(0);

#[derive(Clone)]
pub struct Owner(Arc<Shared>);

struct Shared {
    serial: u64,
    /// A search keeps a snapshot, so a change during one makes a copy.
    description: Mutex<Arc<Description>>,
    /// For a clone: each model that it descends from, the oldest first, with how much of that one it has.
    ancestors: OnceLock<Vec<(u64, Extent)>>,
}

impl Owner {
    pub fn new() -> Owner {
        let serial = MODELS_MADE.fetch_add(1, Relaxed);
        Owner(Arc::new(Shared { serial, description: Mutex::default(), ancestors: OnceLock::new() }))
    }

    pub fn is(&self, other: &Owner) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The serial number of the model that first had so many of this one's variables and constraints.
    pub fn origin(&self, needed: Extent) -> u64 {
        let ancestors = self.0.ancestors.get().map_or(&[][..], Vec::as_slice);
        let lacks = |(_, has): &(u64, Extent)| has.variables < needed.variables || has.constraints < needed.constraints;
        ancestors.get(ancestors.partition_point(lacks)).map_or(self.0.serial, |&(serial, _)| serial)
    }

    /// Whether so many of the first variables and constraints of `other` are this model's too.
    pub fn shares(&self, other: &Owner, needed: Extent) -> bool {
        let has_enough = |has: Extent| needed.variables <= has.variables && needed.constraints <= has.constraints;
        self.is(other) || (self.origin(needed) == other.origin(needed) && has_enough(self.snapshot().extent()))
    }

    pub fn snapshot(&self) -> Arc<Description> {
        lock(&self.0.description).clone()
    }

    /// Changes the description. The change must not call Python, which could come back for the lock.
    pub fn edit<T>(&self, change: impl FnOnce(&mut Description) -> T) -> T {
        change(Arc::make_mut(&mut lock(&self.0.description)))
    }

    /// Makes this model, which is new, a clone of another.
    pub fn copy(&self, original: &Owner) {
        let description = original.snapshot();
        let earlier = original.0.ancestors.get().into_iter().flatten().copied();
        self.0.ancestors.get_or_init(|| earlier.chain([(original.0.serial, description.extent())]).collect());
        *lock(&self.0.description) = description;
    }
}

/// Takes a lock even after a panic, as no lock in this crate guards an invariant that one could break.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
