//! The runs of a race, or of several joined.

mod conditions;
mod files;
mod run;

pub(crate) use conditions::{Conditions, Plan, Terms};
pub(crate) use files::Line;

pub use run::{Improvement, Run, Status};

use crate::Error;
use std::collections::{BTreeMap, BTreeSet};

/// Runs that were made on the same terms, and that do not contradict each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// One for each race that they come from; at least one.
    conditions: Vec<Conditions>,
    runs: Vec<Run>,
    /// The place, as `file:line`, of each last line that was cut short and left out.
    pub(crate) cut_lines: Vec<String>,
}

impl Results {
    pub(crate) fn new(conditions: Vec<Conditions>, runs: Vec<Run>) -> Result<Results, Error> {
        let first = &conditions.first().ok_or(Error("there are no saved runs".into()))?.terms;
        if let Some(Conditions { terms, .. }) = conditions.iter().find(|other| other.terms != *first) {
            return Err(Error(format!("the races differ in their limits or options: {first} against {terms}")));
        }
        let mut seen = BTreeSet::new();
        if let Some(run) = runs.iter().find(|run| !seen.insert((&run.configuration, &run.instance, run.seed))) {
            let Run { configuration, instance, seed, .. } = run;
            return Err(Error(format!("{instance}: {configuration} was run twice with seed {seed}")));
        }
        grouped_by(&runs, |run| &run.instance).iter().try_for_each(|runs| check_agreement(runs))?;
        Ok(Results { conditions, runs, cut_lines: Vec::new() })
    }

    /// Those of several races as one, such as the shards of a set of instances. It fails unless they had the
    /// same limits and options, and no run in common.
    pub fn join(parts: impl IntoIterator<Item = Results>) -> Result<Results, Error> {
        let (mut conditions, mut runs, mut cut_lines) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            conditions.extend(part.conditions);
            runs.extend(part.runs);
            cut_lines.extend(part.cut_lines);
        }
        Ok(Results { cut_lines, ..Results::new(conditions, runs)? })
    }

    /// Every run.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn terms(&self) -> &Terms {
        &self.conditions[0].terms
    }

    /// The place of a configuration in the races' plans.
    pub(crate) fn place_of(&self, name: &str) -> Option<usize> {
        self.conditions.iter().flat_map(|race| &race.plan.configurations).position(|planned| planned == name)
    }

    /// What was planned and is not here, in words.
    pub(crate) fn missing(&self) -> Option<String> {
        let shards: BTreeSet<[usize; 2]> = self.conditions.iter().map(|race| race.plan.shard).collect();
        let mut wanted = shards.iter().flat_map(|&[_, of]| (1..=of).map(move |number| [number, of]));
        let planned = self.conditions.iter().map(|race| race.plan.runs).fold(0, usize::saturating_add);
        if self.runs.len() < planned {
            return Some(format!("only {} of {planned} runs are here", self.runs.len()));
        }
        wanted.find(|shard| !shards.contains(shard)).map(|[number, of]| format!("shard {number}/{of} is not here"))
    }

    /// The different values that the races had for one of their conditions.
    pub(crate) fn distinct(&self, condition: impl Fn(&Conditions) -> &str) -> Vec<&str> {
        BTreeSet::from_iter(self.conditions.iter().map(condition)).into_iter().collect()
    }
}

/// The runs that share a key, in the order in which the keys first come.
pub(crate) fn grouped_by<'a, K: Ord>(
    runs: impl IntoIterator<Item = &'a Run>,
    key: impl Fn(&'a Run) -> K,
) -> Vec<Vec<&'a Run>> {
    let mut places = BTreeMap::new();
    let mut groups = Vec::new();
    for run in runs {
        let place = *places.entry(key(run)).or_insert(groups.len());
        if place == groups.len() {
            groups.push(Vec::new());
        }
        groups[place].push(run);
    }
    groups
}

/// What one run of an instance has proved, no other may have disproved.
fn check_agreement(runs: &[&Run]) -> Result<(), Error> {
    if runs.iter().any(|run| run.fingerprint != runs[0].fingerprint) {
        return Err(Error(format!("{}: the runs are of different inputs with this name", runs[0].instance)));
    }
    let contradiction = |finder: &Run, found: &str, prover: &Run, proved: &str| {
        let [who, other] = [finder, prover].map(|run| format!("{} with seed {}", run.configuration, run.seed));
        Err(Error(format!("{}: {who} found {found}, but {other} {proved}", finder.instance)))
    };
    let finder = runs.iter().find(|run| run.status == Status::Solved || run.objective().is_some());
    let refuter = runs.iter().find(|run| run.status == Status::Unsatisfiable);
    if let (Some(finder), Some(refuter)) = (finder, refuter) {
        return contradiction(finder, "an answer", refuter, "found none");
    }
    let Some(best) = best_run(runs) else { return Ok(()) };
    match runs.iter().find(|run| run.status == Status::Solved && run.cost() != best.cost()) {
        Some(prover) => contradiction(best, "a better objective", prover, "called its own the best"),
        None => Ok(()),
    }
}

/// The first of those with the best objective, if any has one.
pub(crate) fn best_run<'a>(runs: &[&'a Run]) -> Option<&'a Run> {
    runs.iter().copied().filter(|run| run.objective().is_some()).min_by_key(|run| run.cost())
}
