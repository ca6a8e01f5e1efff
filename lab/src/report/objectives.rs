//! How well and how soon a configuration optimises.

use super::statistics::{mean, median};
use crate::Run;
use crate::measure::Meter;
use crate::results::{best_run, grouped_by};
use serde::Serialize;
use std::collections::BTreeMap;

/// What the runs of one configuration came to on one instance.
#[derive(Serialize)]
pub struct Objective<'a> {
    pub instance: &'a str,
    /// Over the seeds.
    pub best: Option<i64>,
    /// How many runs reached it, of how many.
    pub reached: usize,
    pub runs: usize,
    /// The median effort until then, of those that did.
    pub to_best: Option<f64>,
    /// The mean over the seeds.
    pub primal_integral: f64,
}

/// By instance: the best objective that any run found.
pub struct References<'a>(BTreeMap<&'a str, i64>);

impl<'a> References<'a> {
    pub fn new(runs: &'a [Run]) -> References<'a> {
        let instances = grouped_by(runs, |run| &run.instance);
        let best_runs = instances.iter().filter_map(|runs| best_run(runs));
        References(best_runs.filter_map(|run| Some((&*run.instance, run.objective()?))).collect())
    }

    /// For the runs of one configuration on one instance.
    pub fn objective(&self, runs: &[&'a Run], meter: Meter) -> Option<Objective<'a>> {
        let instance = &*runs[0].instance;
        let &reference = self.0.get(instance)?;
        let best = best_run(runs).and_then(Run::objective);
        let last_solutions = runs.iter().filter_map(|run| run.improvements.last());
        let efforts: Vec<f64> =
            last_solutions.filter(|last| Some(last.objective) == best).map(|last| meter.effort_until(last)).collect();
        Some(Objective {
            instance,
            best,
            reached: efforts.len(),
            runs: runs.len(),
            to_best: best.map(|_| median(efforts)),
            primal_integral: mean(runs.iter().map(|run| primal_integral(run, reference, meter))),
        })
    }
}

/// The integral of the primal gap up to the limit (Berthold, 2013). With no solution yet, the gap is 1.
fn primal_integral(run: &Run, reference: i64, meter: Meter) -> f64 {
    let (mut integral, mut since, mut gap) = (0.0, 0.0, 1.0);
    for improvement in &run.improvements {
        let now = meter.effort_until(improvement).min(meter.limit);
        integral += gap * (now - since);
        (since, gap) = (now, primal_gap(improvement.objective, reference));
    }
    integral + gap * (meter.limit - since)
}

/// From 0 for the best objective, to 1 for one of the other sign.
fn primal_gap(objective: i64, best: i64) -> f64 {
    let larger = objective.unsigned_abs().max(best.unsigned_abs()).max(1);
    (objective.abs_diff(best) as f64 / larger as f64).min(1.0)
}
