//! Which events wake which propagators.

use super::lists::Lists;
use super::queue::PropagatorId;
use super::{State, Trailed};
use crate::core::{Lit, SignedVar};

/// A change that a propagator can subscribe to.
#[derive(Clone, Copy)]
pub(crate) enum Trigger {
    /// The literal became true.
    Lit(Lit),
    /// The lower bound rose.
    Bound(SignedVar),
    /// The bounds of this domain met.
    Fixed(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct Subscriber {
    pub propagator: PropagatorId,
    /// What to put in the propagator's change log, if anything.
    pub tag: Option<u32>,
}

/// The tags of a propagator's events on the current branch. Both ends are trailed, so after
/// backtracking it has just the unread tags that it had at that level.
#[derive(Clone)]
struct ChangeLog {
    tags: Vec<u32>,
    written: Trailed,
    read: Trailed,
}

#[derive(Clone, Default)]
pub(crate) struct Subscriptions {
    /// The subscribers to each literal, by its code.
    on_lit: Lists<Subscriber>,
    /// The subscribers to each lower bound, by the code of its signed variable.
    on_bound: Lists<Subscriber>,
    /// The subscribers to the fixing of each domain.
    on_fixed: Lists<Subscriber>,
    /// By domain: the subscribers to the negation of each of its equality literals.
    on_hole: Lists<Subscriber>,
    /// The change log of each propagator, up to the last that uses tags.
    logs: Vec<Option<ChangeLog>>,
}

impl Subscriptions {
    #[inline(always)]
    pub fn of(&self, event: Trigger) -> &[Subscriber] {
        match event {
            Trigger::Lit(lit) => self.on_lit.get(lit.code()),
            Trigger::Bound(var) => self.on_bound.get(var.code()),
            Trigger::Fixed(domain) => self.on_fixed.get(domain),
        }
    }

    pub fn add(&mut self, event: Trigger, subscriber: Subscriber) {
        match event {
            Trigger::Lit(lit) => self.on_lit.push(lit.code(), subscriber),
            Trigger::Bound(var) => self.on_bound.push(var.code(), subscriber),
            Trigger::Fixed(domain) => self.on_fixed.push(domain, subscriber),
        }
    }

    /// The room that the subscriptions take, counted in subscribers.
    pub fn len(&self) -> usize {
        self.on_lit.items.len() + self.on_bound.items.len() + self.on_fixed.items.len()
    }

    /// Takes note of a new equality literal of a domain.
    pub fn add_equality(&mut self, domain: usize, equal: Lit) {
        for &subscriber in self.on_hole.get(domain) {
            self.on_lit.push((!equal).code(), subscriber);
        }
    }
}

impl State {
    /// Subscribes to the removal of any value from the inside of a domain.
    pub(crate) fn subscribe_to_holes(&mut self, var: SignedVar, subscriber: Subscriber) {
        self.subscriptions.on_hole.push(var.domain(), subscriber);
        for (_, equal) in self.equalities.of(var) {
            self.subscriptions.add(Trigger::Lit(!equal), subscriber);
        }
    }

    /// Queues the event's subscribers, and logs their tags.
    #[inline(always)]
    pub(super) fn notify(&mut self, event: Trigger) {
        for index in 0..self.subscriptions.of(event).len() {
            let Subscriber { propagator, tag } = self.subscriptions.of(event)[index];
            self.queue.push(propagator);
            if let Some(tag) = tag {
                self.log_change(propagator, tag);
            }
        }
    }

    pub(crate) fn log_change(&mut self, propagator: PropagatorId, tag: u32) {
        let logs = &mut self.subscriptions.logs;
        if logs.len() <= propagator.index() {
            logs.resize_with(propagator.index() + 1, || None);
        }
        // The first tag comes while the propagator is posted, so the trailed integers are made at the root.
        let log = logs[propagator.index()].get_or_insert_with(|| ChangeLog {
            tags: Vec::new(),
            written: self.trailed.add(0),
            read: self.trailed.add(0),
        });
        log.tags.truncate(self.trailed.get(log.written) as usize);
        log.tags.push(tag);
        self.trailed.set(log.written, log.tags.len() as i64, &self.trail);
    }

    /// Logs every tag again, as if each of its events had happened.
    #[cfg(any(test, feature = "testing"))]
    pub(crate) fn log_every_tag(&mut self) {
        let Subscriptions { on_lit, on_bound, on_fixed, .. } = &self.subscriptions;
        let subscribers = [on_lit, on_bound, on_fixed].into_iter().flat_map(|lists| &lists.items);
        let tags: std::collections::BTreeSet<(u32, u32)> =
            subscribers.filter_map(|subscriber| Some((subscriber.propagator.0, subscriber.tag?))).collect();
        for (propagator, tag) in tags {
            self.log_change(PropagatorId(propagator), tag);
        }
    }

    pub(crate) fn next_change(&mut self, propagator: PropagatorId) -> Option<u32> {
        let log = self.subscriptions.logs.get(propagator.index())?.as_ref()?;
        let read = self.trailed.get(log.read);
        if read < self.trailed.get(log.written) {
            self.trailed.set(log.read, read + 1, &self.trail);
            return Some(log.tags[read as usize]);
        }
        // Nothing goes back before the root, so there the log can start again.
        if self.trail.level == 0 {
            self.trailed.set(log.written, 0, &self.trail);
            self.trailed.set(log.read, 0, &self.trail);
        }
        None
    }
}
