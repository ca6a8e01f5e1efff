//! The propagation queue: the propagators that are waiting to run.

use crate::core::Priority;
use std::collections::VecDeque;

/// A propagator's place in the order of posting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PropagatorId(pub u32);

impl PropagatorId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
struct Entry {
    priority: Priority,
    is_queued: bool,
}

/// The waiting propagators, by priority and then first in, first out. Each is in the queue at most once.
#[derive(Clone, Default)]
pub(crate) struct Queue {
    waiting: [VecDeque<PropagatorId>; Priority::COUNT],
    len: usize,
    entries: Vec<Entry>,
}

impl Queue {
    /// Registers the next propagator, which starts out waiting.
    pub fn register(&mut self, priority: Priority) -> PropagatorId {
        let id = PropagatorId(self.entries.len() as u32);
        self.entries.push(Entry { priority, is_queued: false });
        self.push(id);
        id
    }

    #[inline]
    pub fn push(&mut self, id: PropagatorId) {
        let entry = &mut self.entries[id.index()];
        if !entry.is_queued {
            entry.is_queued = true;
            self.waiting[entry.priority as usize].push_back(id);
            self.len += 1;
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<PropagatorId> {
        if self.len == 0 {
            return None;
        }
        let id = self.waiting.iter_mut().find_map(VecDeque::pop_front)?;
        self.entries[id.index()].is_queued = false;
        self.len -= 1;
        Some(id)
    }

    pub fn propagator_count(&self) -> usize {
        self.entries.len()
    }

    pub fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Priority::*;

    fn drain(queue: &mut Queue) -> Vec<PropagatorId> {
        std::iter::from_fn(|| queue.pop()).collect()
    }

    #[test]
    fn higher_priorities_go_first_and_equals_keep_their_order() {
        let mut queue = Queue::default();
        let [lowest, first, low, high, second] = [Lowest, Normal, Low, High, Normal].map(|p| queue.register(p));
        assert_eq!(drain(&mut queue), [high, first, second, low, lowest]);
    }

    #[test]
    fn a_propagator_waits_once_and_can_wait_again() {
        let mut queue = Queue::default();
        let [a, b] = [Normal; 2].map(|priority| queue.register(priority));
        queue.clear();
        for id in [b, a, b] {
            queue.push(id);
        }
        assert_eq!(drain(&mut queue), [b, a]);
    }
}
