//! The figures of one configuration.

use super::Measure;
use super::objectives::Objective;
use super::statistics::{bootstrap_interval, mean, mean_of_means, median, pooled_deviation};
use crate::Run;
use crate::measure::Meter;
use crate::results::grouped_by;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct Row<'a> {
    #[serde(rename = "heuristic")]
    pub name: &'a str,
    #[serde(flatten)]
    pub figures: Figures,
    pub measure: Measure,
    pub baseline: &'a str,
    /// It stands in each row, so that every row of JSON is a configuration.
    pub virtual_best: Figures,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<Objective<'a>>,
    #[serde(skip)]
    pub runs: Vec<&'a Run>,
}

/// Of at least one run, and in the report's measure unless they say otherwise.
#[derive(Clone, Copy, Serialize)]
pub struct Figures {
    pub runs: usize,
    pub solved: usize,
    pub median: f64,
    pub geometric_mean: f64,
    pub worst: f64,
    /// The mean, with a run that was cut short counted twice.
    pub par2: f64,
    /// A mean.
    pub decisions: u64,
    /// A mean.
    pub conflicts: u64,
    /// The geometric standard deviation from seed to seed.
    pub spread: Option<f64>,
    /// The geometric mean of the ratios to the baseline, over the instances and seeds that both have.
    pub ratio: Option<f64>,
    /// Of the ratio.
    pub interval: Option<[f64; 2]>,
}

impl Figures {
    pub fn new(runs: &[&Run], baseline: &[&Run], meter: Meter) -> Figures {
        let efforts = || runs.iter().map(|run| meter.effort(run));
        let penalised = |run: &Run| meter.effort(run) * if run.is_finished() { 1.0 } else { 2.0 };
        let mean_count = |count: fn(&Run) -> u64| mean(runs.iter().map(|run| count(run) as f64)).round() as u64;
        let log_efforts = sample(runs, |run| Some(meter.log_effort(run)));
        let counterparts = Counterparts::new(baseline);
        let log_ratios = sample(runs, |run| Some(meter.log_effort(run) - meter.log_effort(counterparts.of(run)?)));
        Figures {
            runs: runs.len(),
            solved: runs.iter().filter(|run| run.is_finished()).count(),
            median: median(efforts()),
            geometric_mean: mean(runs.iter().map(|run| meter.log_effort(run))).exp(),
            worst: efforts().fold(0.0, f64::max),
            par2: mean(runs.iter().map(|run| penalised(run))),
            decisions: mean_count(|run| run.decisions),
            conflicts: mean_count(|run| run.conflicts),
            spread: pooled_deviation(&log_efforts).map(f64::exp),
            ratio: (!log_ratios.is_empty()).then(|| mean_of_means(&log_ratios).exp()),
            interval: bootstrap_interval(&log_ratios).map(|ends| ends.map(f64::exp)),
        }
    }
}

/// The values by instance, leaving out those that have none.
fn sample(runs: &[&Run], value: impl Fn(&Run) -> Option<f64>) -> Vec<Vec<f64>> {
    let groups = grouped_by(runs.iter().copied(), |run| &run.instance);
    let mut sample: Vec<Vec<f64>> =
        groups.into_iter().map(|runs| runs.into_iter().filter_map(&value).collect()).collect();
    sample.retain(|values| !values.is_empty());
    sample
}

/// The runs of one configuration, by instance and seed.
pub struct Counterparts<'a>(BTreeMap<(&'a str, u64), &'a Run>);

impl<'a> Counterparts<'a> {
    pub fn new(runs: &[&'a Run]) -> Counterparts<'a> {
        Counterparts(runs.iter().map(|&run| ((&*run.instance, run.seed), run)).collect())
    }

    pub fn of(&self, run: &Run) -> Option<&'a Run> {
        self.0.get(&(&*run.instance, run.seed)).copied()
    }
}
