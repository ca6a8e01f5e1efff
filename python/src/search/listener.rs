//! `CpSolver.solve`, on the caller's thread: it hands the search's news to Python.

use super::loaded::Job;
use super::solve::News;
use crate::response::{Response, Status};
use pyo3::prelude::*;
use std::sync::atomic::Ordering::Relaxed;

/// The search runs ahead of the listener. For a run to repeat, one that a callback stops ends as the callback saw it.
pub struct Listener<'a, 'py> {
    job: &'a Job,
    on_solution: Option<&'a Bound<'py, PyAny>>,
    on_bound: Option<&'a Bound<'py, PyAny>>,
    /// The last solution that was handed on.
    last: Option<Bound<'py, Response>>,
    /// Whether later news is passed over.
    pub has_stopped: bool,
}

impl<'a, 'py> Listener<'a, 'py> {
    pub fn new(
        job: &'a Job,
        on_solution: Option<&'a Bound<'py, PyAny>>,
        on_bound: Option<&'a Bound<'py, PyAny>>,
    ) -> Self {
        Listener { job, on_solution, on_bound, last: None, has_stopped: false }
    }

    pub fn hear(&mut self, py: Python<'py>, news: News) -> PyResult<()> {
        if self.has_stopped {
            return Ok(());
        }
        let was_interrupted = self.job.interrupt.load(Relaxed);
        match news {
            News::Bound(bound) => self.on_bound.map(|callback| callback.call1((bound,))).transpose()?,
            News::Solution(response) => {
                let response = self.last.insert(Bound::new(py, self.timed(response))?);
                self.on_solution.map(|callback| callback.call1((&*response,))).transpose()?
            }
        };
        let is_stopped_by_callback = !was_interrupted && self.job.interrupt.load(Relaxed);
        self.has_stopped = is_stopped_by_callback || (self.job.is_enumeration() && self.job.limits.check().is_err());
        Ok(())
    }

    /// The response for the caller, given the search's own.
    pub fn conclude(&self, response: Response) -> Response {
        self.timed(match &self.last {
            _ if !self.has_stopped => response,
            Some(last) => last.get().clone(),
            None => Response {
                status: Status::Unknown,
                values: None,
                objective: None,
                bound: None,
                core: Vec::new(),
                ..response
            },
        })
    }

    /// The time is taken here, so that it includes the callbacks.
    fn timed(&self, response: Response) -> Response {
        Response { seconds: self.job.began.elapsed().as_secs_f64(), ..response }
    }
}
