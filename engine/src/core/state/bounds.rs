//! The bounds of integer variables, now and at each earlier point of the trail.
//!
//! A bound may lag behind its literals until unit propagation has reached them.

use super::trail::Trail;
use crate::core::SignedVar;

/// A bound that was raised above the root.
#[derive(Clone)]
struct Change {
    /// The trail's length when the bound was raised.
    position: u32,
    old: i64,
}

/// Lower bounds, by signed variable. The upper bound of `x` is the negated lower bound of `-x`.
#[derive(Clone, Default)]
pub(crate) struct Bounds {
    current: Vec<i64>,
    root: Vec<i64>,
    history: Vec<Vec<Change>>,
    /// The variable of each change.
    undo_log: Vec<SignedVar>,
}

impl Bounds {
    /// Adds the next domain.
    pub fn add(&mut self, min: i64, max: i64) -> SignedVar {
        let var = SignedVar::positive(self.current.len() / 2);
        self.current.extend([min, -max]);
        self.root.extend([min, -max]);
        self.history.extend([Vec::new(), Vec::new()]);
        var
    }

    #[inline]
    pub fn lower(&self, var: SignedVar) -> i64 {
        self.current[var.code()]
    }

    /// Every lower bound, by the code of its signed variable.
    pub fn all_lower(&self) -> &[i64] {
        &self.current
    }

    pub fn lower_at_root(&self, var: SignedVar) -> i64 {
        self.root[var.code()]
    }

    /// The bound when the trail was `position` long.
    #[inline]
    pub fn lower_at(&self, var: SignedVar, position: u32) -> i64 {
        let changes = &self.history[var.code()];
        if changes.last().is_none_or(|last| last.position <= position) {
            return self.lower(var);
        }
        let first_later = changes.partition_point(|change| change.position <= position);
        changes[first_later].old
    }

    #[inline]
    pub fn is_fixed(&self, var: SignedVar) -> bool {
        self.lower(var) == -self.lower(-var)
    }

    #[inline]
    pub fn raise(&mut self, var: SignedVar, value: i64, trail: &Trail) {
        let old = std::mem::replace(&mut self.current[var.code()], value);
        debug_assert!(value > old);
        if trail.level == 0 {
            self.root[var.code()] = value;
        } else {
            self.history[var.code()].push(Change { position: trail.lits.len() as u32, old });
            self.undo_log.push(var);
        }
    }

    pub fn checkpoint(&self) -> usize {
        self.undo_log.len()
    }

    pub fn undo(&mut self, checkpoint: usize) {
        for var in self.undo_log.drain(checkpoint..).rev() {
            let change = self.history[var.code()].pop().expect("each logged change is in the history");
            self.current[var.code()] = change.old;
        }
    }
}
