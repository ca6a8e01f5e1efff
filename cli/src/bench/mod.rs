//! What `bench` is for puzzles and FlatZinc alike, and `cpz report`.

pub mod saved;
mod terms;

pub use terms::Terms;

use crate::args::View;
use crate::exit::{Exit, Outcome};
use crate::interrupt::Busy;
use crate::lab::{Instance, Race, Report, Results};
use crate::{files, output};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// After a signal, the runs so far are still reported.
pub fn run(race: &Race, instances: &[Instance], view: &View, inputs: &[PathBuf], is_json: bool) -> Outcome {
    claim_files(view, inputs)?;
    let _busy = Busy::new(Exit::Limit);
    let bar = output::progress((instances.len() * race.runs_per_instance()) as u64);
    let results = race.run(instances, || bar.inc(1));
    bar.finish_and_clear();
    show(&results.map_err(|error| error.to_string())?, view, is_json)
}

/// Makes each name differ from those before it, by a number: `a`, `a#2`. Shards must all be given every name.
pub fn distinct_names(names: impl Iterator<Item = String>) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let mut repeats = BTreeMap::new();
    let mut distinct = Vec::new();
    for name in names {
        let mut candidate = name.clone();
        while !taken.insert(candidate.clone()) {
            let number = repeats.entry(name.clone()).or_insert(1);
            *number += 1;
            candidate = format!("{name}#{number}");
        }
        distinct.push(candidate);
    }
    distinct
}

fn claim_files(view: &View, inputs: &[PathBuf]) -> Result<(), String> {
    let View { save, csv, plot, scatter, .. } = view;
    files::claim(inputs, &[("--save", save), ("--csv", csv), ("--plot", plot), ("--scatter", scatter)])
}

/// The files come first, as a closed pipe ends the program.
fn show(results: &Results, view: &View, is_json: bool) -> Outcome {
    if let Some(path) = &view.save {
        output::save(path, results.to_json_lines())?;
    }
    if let Some(path) = &view.csv {
        output::save(path, results.to_csv())?;
    }
    let report = Report::new(results, view.measure, view.baseline.as_deref()).map_err(|error| error.to_string())?;
    if let Some(path) = &view.plot {
        output::save(path, report.cactus())?;
    }
    let scatter = view
        .scatter
        .as_ref()
        .map(|path| output::save(path, report.scatter(view.rival.as_deref()).map_err(|error| error.to_string())?));
    output::print(if is_json { report.to_json_lines() } else { report.to_string() }.as_bytes());
    for caveat in report.caveats() {
        output::warn(&caveat);
    }
    scatter.transpose().map(|_| Exit::Done)
}
