//! Trailed integers: a propagator's own state, restored on backtracking.

use super::trail::Trail;

/// An integer that goes back to its earlier value when the search backtracks.
/// Made by [`Model::trailed`](crate::Model::trailed), and used through a [`Context`](crate::Context).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trailed(u32);

#[derive(Clone)]
struct Overwritten {
    integer: Trailed,
    old: i64,
}

#[derive(Clone, Default)]
pub(crate) struct TrailedInts {
    values: Vec<i64>,
    undo_log: Vec<Overwritten>,
}

impl TrailedInts {
    pub fn add(&mut self, value: i64) -> Trailed {
        self.values.push(value);
        Trailed(self.values.len() as u32 - 1)
    }

    #[inline]
    pub fn get(&self, integer: Trailed) -> i64 {
        self.values[integer.0 as usize]
    }

    #[inline]
    pub fn set(&mut self, integer: Trailed, value: i64, trail: &Trail) {
        let old = std::mem::replace(&mut self.values[integer.0 as usize], value);
        if old != value && trail.level > 0 {
            self.undo_log.push(Overwritten { integer, old });
        }
    }

    pub fn checkpoint(&self) -> usize {
        self.undo_log.len()
    }

    pub fn undo(&mut self, checkpoint: usize) {
        for Overwritten { integer, old } in self.undo_log.drain(checkpoint..).rev() {
            self.values[integer.0 as usize] = old;
        }
    }
}
