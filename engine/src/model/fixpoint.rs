//! Running the constraints until nothing more follows.

use crate::core::{AtOnce, PropagatorId, Sink};
use crate::cycles::Stretch;
use crate::observer::Event;
use crate::{Conflict, Context, Limits, Model, Stopped};

/// Runs of propagators between two looks at the clock.
const RUNS_PER_CHECK: u32 = 64;

impl Model {
    /// Drops the limits for building, as whoever asks the questions has their own.
    pub(crate) fn begin_questions(&mut self) {
        self.limits = Limits::default();
        self.steps = 0;
    }

    /// Propagates to a fixpoint or a conflict. Unit propagation goes before any propagator.
    pub(crate) fn propagate(&mut self, limits: &Limits) -> Result<Result<(), Conflict>, Stopped> {
        let mut stretch = Stretch::open(self);
        loop {
            self.poll(limits)?;
            if let Err(conflict) = self.state.unit_propagate(&mut AtOnce) {
                return Ok(Err(conflict));
            }
            if stretch.is_due(&self.state) {
                if let Err(conflict) = stretch.cut_cycle_short(self) {
                    return Ok(Err(conflict));
                }
                continue;
            }
            let Some(id) = self.state.queue.pop() else { return Ok(Ok(())) };
            if let Err(conflict) = self.run_propagator(id, &mut AtOnce) {
                return Ok(Err(conflict));
            }
        }
    }

    /// Checks the limits now and then, and at the first call after [`begin_questions`](Model::begin_questions).
    pub(crate) fn poll(&mut self, limits: &Limits) -> Result<(), Stopped> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps % RUNS_PER_CHECK == 1 { self.check(limits) } else { Ok(()) }
    }

    pub(crate) fn run_propagator(&mut self, id: PropagatorId, sink: &mut dyn Sink) -> Result<(), Conflict> {
        let posted = &mut self.propagators[id.index()];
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
}
