//! The constraint store: the state and the propagators, and their propagation to a fixpoint.

use super::event::Observers;
use super::{AtOnce, Conflict, Context, Event, Limits, Lit, Propagator, PropagatorId, Reason, Sink, State};
use super::{Stopped, Subscriber, Throttle, Watches};

/// Runs of propagators between two looks at the clock.
const RUNS_PER_CHECK: u32 = 64;

/// A run of a propagator counts as one unit of work for this many of its watches.
pub(crate) const WATCHES_PER_WORK: u32 = 16;

/// At the root, inferences are logged only for the [`Shortcut`], and are dropped at this many.
const LONGEST_ROOT_LOG: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Store {
    pub state: State,
    /// The propagators, by id. `None` while one is taken out, as the linear relaxation is between its searches.
    pub propagators: Vec<Option<Posted>>,
    /// Set once it is known that there is no solution. The domains then mean nothing.
    pub refuted: bool,
    /// Whether redundant propagators may miss a run. If not, what propagation finds does not depend on its past.
    pub is_throttled: bool,
    pub shortcut: Option<Shortcut>,
    pub observers: Observers,
    pub thresholds: Thresholds,
    /// The memory that constraints hold in tables of their own, beyond a few words for each subscription.
    pub table_bytes: u64,
    /// Steps of propagation, counted to know when to look at the limits.
    steps: u32,
}

/// A propagator that runs only while `guard`, its constraint's condition, holds. Each of its reasons has the guard.
pub(crate) struct Posted {
    pub guard: Lit,
    pub propagator: Box<dyn Propagator>,
    /// How often a redundant propagator may run.
    pub throttle: Option<Throttle>,
    cloner: Option<Cloner>,
    work_per_run: u32,
}

/// A function that copies the propagators of one type.
pub(crate) type Cloner = fn(&dyn Propagator) -> Option<Box<dyn Propagator>>;

/// A hook that ends a long propagation sooner, as when `x < y` and `y < x` move each other's bounds by one. It is
/// given the index of the propagation's first inference, and returns whether it inferred anything.
pub(crate) type Shortcut = fn(&mut Store, usize) -> Result<bool, Conflict>;

/// The core's thresholds. None can change an answer. Tests shrink them, so that small instances reach all the code.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Thresholds {
    /// After this many inferences in one propagation the shortcut is tried, and again at each doubling.
    pub shortcut_inferences: usize,
    /// Unused lazy literals are given back only after a backtrack that opens at least this many.
    pub reclaim_lits: usize,
    /// How many learnt clauses are kept before the first deletion.
    pub first_learnt_limit: usize,
    /// What each deletion adds to the limit on learnt clauses.
    pub learnt_limit_step: usize,
    /// How far clause minimisation follows reasons.
    pub minimisation_depth: u32,
}

impl Default for Thresholds {
    fn default() -> Thresholds {
        Thresholds {
            shortcut_inferences: 100,
            reclaim_lits: 32,
            first_learnt_limit: 2000,
            learnt_limit_step: 200,
            minimisation_depth: 30,
        }
    }
}

impl Store {
    /// An empty store in the buffers of an old state, which may be the default.
    pub fn recycling(state: State) -> Store {
        Store { state: state.recycled(), ..Store::default() }
    }

    /// A copy without the observers; `None` if a propagator cannot be cloned.
    pub fn duplicate(&self) -> Option<Store> {
        let mut propagators = Vec::new();
        for posted in &self.propagators {
            propagators.push(match posted {
                Some(posted) => Some(Posted { propagator: posted.cloner?(&*posted.propagator)?, ..*posted }),
                None => None,
            });
        }
        Some(Store { state: self.state.clone(), propagators, observers: Observers::default(), ..*self })
    }

    /// Adds a clause at the root. It leaves only the open literals in `lits`.
    pub fn add_clause(&mut self, lits: &mut Vec<Lit>) {
        let mut holds = false;
        lits.retain(|&lit| {
            holds |= self.state.trail.holds(lit);
            self.state.value(lit).is_none()
        });
        if holds {
            return;
        }
        lits.sort_unstable();
        lits.dedup();
        // Sorting puts a literal beside its negation.
        let is_tautology = lits.windows(2).any(|pair| pair[0] == !pair[1]);
        match lits[..] {
            [] => self.refuted = true,
            [lit] => self.fix(lit),
            _ if is_tautology => {}
            _ => self.state.clauses.add(lits),
        }
    }

    /// Makes a literal true at the root, and unit-propagates it.
    pub fn fix(&mut self, lit: Lit) {
        debug_assert_eq!(self.state.level(), 0);
        if !self.refuted {
            let assigned = self.state.trail.imply(lit, Reason::None, &mut AtOnce);
            self.refuted = assigned.and_then(|()| self.state.unit_propagate(&mut AtOnce)).is_err();
        }
    }

    /// Adds a propagator at the root, and queues its first run.
    pub fn add_propagator(
        &mut self,
        guard: Lit,
        propagator: Box<dyn Propagator>,
        cloner: Option<Cloner>,
        throttle: Option<Throttle>,
    ) {
        let id = self.state.queue.register(propagator.priority());
        let mut wake = Watches { state: &mut self.state, subscriber: Subscriber { propagator: id, tag: None } };
        wake.when(guard);
        let subscriptions_before = wake.state.subscriptions.len();
        propagator.watch(&mut wake);
        let work_per_run = 1 + (self.state.subscriptions.len() - subscriptions_before) as u32 / WATCHES_PER_WORK;
        self.propagators.push(Some(Posted { guard, propagator, throttle, cloner, work_per_run }));
    }

    /// Propagates to a fixpoint or a conflict (the inner error), unless a limit is reached (the outer). Unit
    /// propagation goes before any propagator.
    pub fn propagate(&mut self, limits: &Limits) -> Result<Result<(), Conflict>, Stopped> {
        let mut start = self.state.next_inference();
        let mut shortcut_due = self.thresholds.shortcut_inferences;
        loop {
            self.poll(limits)?;
            if let Err(conflict) = self.state.unit_propagate(&mut AtOnce) {
                return Ok(Err(conflict));
            }
            if let Some(shortcut) = self.shortcut
                && self.state.inferences.len() - start >= shortcut_due
            {
                shortcut_due *= 2;
                let has_inferred = match shortcut(self, start) {
                    Ok(has_inferred) => has_inferred,
                    Err(conflict) => return Ok(Err(conflict)),
                };
                if has_inferred || (self.state.level() == 0 && shortcut_due > LONGEST_ROOT_LOG) {
                    start = self.state.next_inference();
                    shortcut_due = self.thresholds.shortcut_inferences;
                }
                continue;
            }
            let Some(id) = self.state.queue.pop() else { return Ok(Ok(())) };
            if let Err(conflict) = self.run_propagator(id, &mut AtOnce) {
                return Ok(Err(conflict));
            }
        }
    }

    pub fn run_propagator(&mut self, id: PropagatorId, sink: &mut dyn Sink) -> Result<(), Conflict> {
        let Some(posted) = &mut self.propagators[id.index()] else { return Ok(()) };
        if !self.state.trail.holds(posted.guard) {
            return Ok(());
        }
        if let Some(throttle) = &mut posted.throttle
            && self.is_throttled
            && !throttle.admits_run()
        {
            return Ok(());
        }
        self.state.propagator_work += u64::from(posted.work_per_run);
        let inferred_before = self.state.inferences.len();
        let mut context = Context { state: &mut self.state, propagator: id, sink, has_failed: false };
        let outcome = posted.propagator.propagate(&mut context);
        debug_assert!(outcome.is_err() || !context.has_failed, "a propagator met a conflict, and did not return it");
        self.observers.notify(&self.state, || Event::Run {
            constraint: posted.propagator.kind(),
            inferences: self.state.inferences.len() - inferred_before - usize::from(outcome.is_err()),
        });
        outcome
    }

    #[inline]
    pub fn notify(&mut self, event: Event) {
        self.observers.notify(&self.state, || event);
    }

    /// Checks the limits at the first call, and then now and again.
    pub fn poll(&mut self, limits: &Limits) -> Result<(), Stopped> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps % RUNS_PER_CHECK == 1 { self.check(limits) } else { Ok(()) }
    }

    /// Checks every limit except the conflict limit.
    pub fn check(&self, limits: &Limits) -> Result<(), Stopped> {
        if limits.memory.is_some_and(|bytes| self.state.estimated_bytes() + self.table_bytes > bytes) {
            return Err(Stopped::Memory);
        }
        limits.check()
    }
}
