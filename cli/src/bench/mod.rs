//! What `bench` is for puzzles and FlatZinc alike, and `cpz report`.

mod log;
mod plan;
pub mod saved;

pub use plan::Plan;

use crate::args::View;
use crate::exit::{Exit, Outcome};
use crate::interrupt::Busy;
use crate::lab::{Comparison, Error, Instance, Race, Report, Results};
use crate::{files, output};
use log::Log;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// After a signal, the runs so far are still reported.
pub fn run(race: Race, instances: &[Instance], view: &View, inputs: &[PathBuf], is_json: bool) -> Outcome {
    claim_files(view, inputs)?;
    let _busy = Busy::new(Exit::Limit);
    let log = view.save.as_deref().map(Log::new);
    let bar = output::progress(0);
    let race = race.with_log(|line| log.iter().for_each(|log| log.write(line))).with_progress(|runs| {
        bar.set_length(runs as u64);
        bar.inc(1);
    });
    let results = race.run(instances);
    bar.finish_and_clear();
    let shown = show(&results.map_err(|error| error.to_string())?, view, is_json);
    log.as_ref().map_or(Ok(()), Log::outcome).and(shown)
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

/// The files come first, as a closed pipe ends the program. One that fails keeps nothing else from being written.
fn show(results: &Results, view: &View, is_json: bool) -> Outcome {
    let save = |path: &Option<PathBuf>, make: &dyn Fn() -> Result<String, Error>| match path {
        Some(path) => output::save(path, make().map_err(|error| error.to_string())?),
        None => Ok(()),
    };
    let csv = save(&view.csv, &|| Ok(results.to_csv()));
    let mut comparison = Comparison::default();
    comparison.measure = view.measure;
    comparison.baseline.clone_from(&view.baseline);
    let report = Report::new(results, &comparison).map_err(|error| error.to_string())?;
    let cactus = save(&view.plot, &|| Ok(report.cactus()));
    let scatter = save(&view.scatter, &|| report.scatter(view.rival.as_deref()));
    output::print(if is_json { report.to_json_lines() } else { report.to_string() }.as_bytes());
    for caveat in report.caveats() {
        output::warn(&caveat);
    }
    csv.and(cactus).and(scatter).map(|()| Exit::Done)
}
