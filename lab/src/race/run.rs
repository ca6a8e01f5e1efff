//! Making one run.

use super::instance::{Check, Goal, Task};
use super::{Configuration, Instance};
use crate::{Error, Improvement, Run, Status};
use cpz_engine::Objective::{Maximize, Minimize};
use cpz_engine::{Best, Limits, Portfolio, Solver, Stats, Stopped};
use std::time::Instant;

impl Run {
    /// Makes a run; `None` if it was interrupted. It has `limits` from the time that it `began`.
    pub(super) fn make(
        configuration: &Configuration,
        instance: &Instance,
        seed: u64,
        began: Instant,
        limits: Limits,
    ) -> Result<Option<Run>, Error> {
        let mut run = Run {
            configuration: configuration.name.clone(),
            instance: instance.name.clone(),
            fingerprint: instance.fingerprint.clone(),
            seed,
            status: Status::Limit,
            seconds: 0.0,
            decisions: 0,
            conflicts: 0,
            propagations: 0,
            restarts: 0,
            maximizes: false,
            improvements: Vec::new(),
        };
        let ending = match instance.task(&limits)? {
            Ok(task) => {
                let config = (configuration.apply)(task.config.with_seed(seed));
                run.search(Task { config, ..task }, limits.clone(), began)
            }
            Err(stopped) => Err(Abort::Stopped(stopped)),
        };
        match ending {
            Ok(status) => run.status = status,
            Err(Abort::Stopped(Stopped::Interrupted)) => return Ok(None),
            Err(Abort::Stopped(_)) => run.seconds = began.elapsed().as_secs_f64(),
            Err(Abort::Refused(error)) => return Err(Error(format!("{}: {error}", run.instance))),
            Err(Abort::WrongAnswer(fault)) => {
                return Err(Error(format!("{}: {} gave a wrong answer: {fault}", run.instance, run.configuration)));
            }
        }
        if let Some(deadline) = limits.deadline {
            run.seconds = run.seconds.min((deadline - began).as_secs_f64());
        }
        Ok(Some(run))
    }

    fn search(&mut self, task: Task, limits: Limits, began: Instant) -> Result<Status, Abort> {
        let Task { model, goal, config, check } = task;
        let objective = match goal {
            Goal::Satisfy => return self.satisfy(Solver::with_config(model, config).limit(limits), &*check, began),
            Goal::Minimize(cost) => Minimize(cost.into()),
            Goal::Maximize(gain) => Maximize(gain.into()),
        };
        self.maximizes = matches!(goal, Goal::Maximize(_));
        let mut fault = None;
        let on_better = |best: &Best| {
            fault = fault.take().or_else(|| check(best.solution()).err());
            let (seconds, conflicts) = (began.elapsed().as_secs_f64(), best.stats().conflicts);
            self.improvements.push(Improvement { objective: best.objective(), seconds, conflicts });
        };
        let finish = Portfolio::new(model, config, 1)?.with_limits(limits).best(objective, on_better)?;
        self.seconds = began.elapsed().as_secs_f64();
        self.count(finish.stats);
        match (fault, finish.stopped, finish.best) {
            (Some(fault), ..) => Err(Abort::WrongAnswer(fault)),
            (None, Some(stopped), _) => Err(stopped.into()),
            (None, None, Some(_)) => Ok(Status::Solved),
            (None, None, None) => Ok(Status::Unsatisfiable),
        }
    }

    fn satisfy(&mut self, solver: &mut Solver, check: &Check, began: Instant) -> Result<Status, Abort> {
        let outcome = solver.solve();
        self.seconds = began.elapsed().as_secs_f64();
        let verdict = outcome.map(|solution| solution.map(check));
        self.count(solver.stats());
        match verdict? {
            Some(Ok(())) => Ok(Status::Solved),
            Some(Err(fault)) => Err(Abort::WrongAnswer(fault)),
            None => Ok(Status::Unsatisfiable),
        }
    }

    fn count(&mut self, stats: Stats) {
        self.decisions = stats.decisions;
        self.conflicts = stats.conflicts;
        self.propagations = stats.propagations;
        self.restarts = stats.restarts;
    }
}

/// What ends a run before it has its answer.
enum Abort {
    Stopped(Stopped),
    Refused(cpz_engine::Error),
    WrongAnswer(String),
}

impl From<cpz_engine::Error> for Abort {
    fn from(error: cpz_engine::Error) -> Abort {
        Abort::Refused(error)
    }
}

impl From<Stopped> for Abort {
    fn from(stopped: Stopped) -> Abort {
        Abort::Stopped(stopped)
    }
}
