//! Limits while a model is built.

use crate::{Limits, Model, Stopped};

/// Steps of posting between two looks at the limits.
const STEPS_PER_CHECK: u32 = 1024;

impl Model {
    /// Sets the deadline, the interrupt and the memory for building, even inside one long post. They
    /// last until the model goes to a [`Solver`](crate::Solver) or a [`Reasoner`](crate::Reasoner).
    ///
    /// A model that reaches a limit is incomplete for good. Later posts are cut short too, and every
    /// question gets the error that [`stopped`](Model::stopped) gives.
    pub fn limit(&mut self, limits: Limits) -> &mut Model {
        self.limits = limits;
        self
    }

    /// The limit that cut a post short, if one did.
    pub fn stopped(&self) -> Option<Stopped> {
        self.stopped
    }

    /// Counts a step of posting, and returns whether the model has been stopped. Any loop that may
    /// run for longer than its arguments take to read calls it.
    #[inline]
    pub(crate) fn should_stop(&mut self) -> bool {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_PER_CHECK)
            && let Err(stopped) = self.store.check(&self.limits)
        {
            self.stopped.get_or_insert(stopped);
            // Posting to a refuted model is quick, and its domains need mean nothing.
            self.store.refuted = true;
        }
        self.stopped.is_some()
    }
}
