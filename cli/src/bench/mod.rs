//! What `bench` is for puzzles and FlatZinc alike, and `cpz report`.

mod log;
mod plan;
pub mod saved;

pub use plan::Plan;

use crate::args::View;
use crate::exit::{Exit, Outcome};
use crate::files::{self, Content, Output};
use crate::interrupt::Busy;
use crate::lab::{Comparison, Error, Instance, Race, Report, Results};
use crate::{drafts, output};
use log::Log;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// After a signal, the runs so far are still reported.
pub fn run(race: Race, instances: &[Instance], view: &View, files: &Files, is_json: bool) -> Outcome {
    let _busy = Busy::new(Exit::Limit);
    let log = files.save.as_ref().map(Log::new);
    let bar = output::progress(0);
    let race = race.with_log(|line| log.iter().for_each(|log| log.write(line))).with_progress(|runs| {
        bar.set_length(runs as u64);
        bar.inc(1);
    });
    let results = race.run(instances);
    bar.finish_and_clear();
    let shown = results.map_err(|error| error.to_string()).and_then(|results| show(&results, view, files, is_json));
    // After a signal the process ends with the guard, and the error would never reach the drafts.
    log.as_ref().map_or(Ok(()), Log::outcome).and(shown).inspect_err(|_| drafts::abandon())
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

/// The files that a [`View`] asks for.
pub struct Files {
    save: Option<Output>,
    csv: Option<Output>,
    plot: Option<Output>,
    scatter: Option<Output>,
}

impl Files {
    pub fn claim(view: &View, inputs: &[PathBuf], is_forced: bool) -> Result<Files, String> {
        let output =
            |flag, path: &Option<PathBuf>, content| Some(Output::new(flag, path.as_ref()?, content, is_forced));
        let save = output("--save", &view.save, Content::Runs);
        let csv = output("--csv", &view.csv, Content::Table);
        let plot = output("--plot", &view.plot, Content::Plot);
        let scatter = output("--scatter", &view.scatter, Content::Plot);
        files::claim(inputs, [&save, &csv, &plot, &scatter].into_iter().flatten())?;
        Ok(Files { save, csv, plot, scatter })
    }
}

/// The files come first, as a closed pipe ends the program. One that fails keeps no new file from being written.
fn show(results: &Results, view: &View, files: &Files, is_json: bool) -> Outcome {
    let save = |file: &Option<Output>, make: &dyn Fn() -> Result<String, Error>| match file {
        Some(file) => file.save(make().map_err(|error| error.to_string())?),
        None => Ok(()),
    };
    let csv = save(&files.csv, &|| Ok(results.to_csv()));
    let mut comparison = Comparison::default();
    comparison.measure = view.measure;
    comparison.baseline.clone_from(&view.baseline);
    let report = Report::new(results, &comparison).map_err(|error| error.to_string())?;
    let cactus = save(&files.plot, &|| Ok(report.cactus()));
    let scatter = save(&files.scatter, &|| report.scatter(view.rival.as_deref()));
    output::print(if is_json { report.to_json_lines() } else { report.to_string() }.as_bytes());
    for caveat in report.caveats() {
        output::warn(&caveat);
    }
    csv.and(cactus).and(scatter).map(|()| Exit::Done)
}
