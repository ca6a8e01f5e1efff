//! Observers for each search of a command: the line of progress, and those that the options ask for.

use crate::args::Watch;
use crate::engine::observer::Profile;
use crate::engine::{Int, Model};
use crate::exit::{Exit, Outcome};
use crate::lab::{Recording, Trace, columns};
use crate::progress::Progress;
use crate::{files, output};
use indicatif::ProgressBar;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

type TraceFile = Trace<BufWriter<Arc<File>>>;

pub struct Watcher {
    watch: Watch,
    /// Made for the first search, so that a faulty input leaves an old one alone.
    trace: OnceLock<Option<Arc<File>>>,
    failure: OnceLock<String>,
    has_recorded: AtomicBool,
    /// Output must keep clear of it.
    pub line: ProgressBar,
}

impl Watcher {
    /// One that watches nothing.
    pub fn idle() -> Watcher {
        Watcher {
            watch: Watch::default(),
            trace: OnceLock::new(),
            failure: OnceLock::new(),
            has_recorded: false.into(),
            line: ProgressBar::hidden(),
        }
    }

    pub fn open(watch: &Watch, inputs: &[PathBuf]) -> Result<Watcher, String> {
        files::claim(inputs, &[("--trace", &watch.trace), ("--search-plot", &watch.search_plot)])?;
        Ok(Watcher { watch: watch.clone(), line: output::status_line(), ..Watcher::idle() })
    }

    /// A file that cannot be written spoils no answer, and fails the command only now.
    pub fn finish(&self, exit: Exit) -> Outcome {
        self.failure.get().cloned().map_or(Ok(exit), Err)
    }

    fn note<T>(&self, path: &Path, outcome: io::Result<T>) -> Option<T> {
        outcome.map_err(|error| self.failure.get_or_init(|| output::cannot_write(path, error))).ok()
    }

    pub fn is_idle(&self) -> bool {
        !self.watch.is_wanted() && self.line.is_hidden()
    }

    /// Whether variables should have names.
    pub fn needs_names(&self) -> bool {
        self.watch.trace.is_some()
    }

    pub fn attach(&self, model: &mut Model, name: &dyn Display, objective: Option<Int>) {
        if !self.line.is_hidden() {
            let (line, name) = (self.line.clone(), name.to_string());
            model.observe(Progress::new(Instant::now(), objective, move |text| {
                line.set_message(format!("{name}: {text}"))
            }));
        }
        if let Some(path) = &self.watch.trace
            && let Some(file) = self.trace.get_or_init(|| self.note(path, File::create(path)).map(Arc::new))
        {
            model.observe(TraceFile::new(BufWriter::new(file.clone()), &name.to_string(), objective));
        }
        if self.watch.search_plot.is_some() && !self.has_recorded.swap(true, Relaxed) {
            model.observe(Recording::default());
        }
        if self.watch.profile {
            model.observe(Profile::default());
        }
    }

    /// Writes what the observers have seen. If the search is to be [drawn](Watcher::draw), it returns the recording.
    pub fn detach(&self, model: &mut Model, name: &dyn Display) -> Option<Recording> {
        if model.take_observer().as_ref().is_some_and(Progress::has_told) {
            self.line.set_message("");
        }
        if let Some(profile) = model.take_observer() {
            self.line.suspend(|| output::warn(&format!("{name}:\n{}", table(&profile).trim_end())));
        }
        if let (Some(path), Some(trace)) = (&self.watch.trace, model.take_observer::<TraceFile>()) {
            self.note(path, trace.finish());
        }
        model.take_observer()
    }

    pub fn draw(&self, recording: &Recording, inset: Option<&str>) {
        if let Some(path) = &self.watch.search_plot {
            self.note(path, std::fs::write(path, recording.picture(inset)));
        }
    }
}

fn table(profile: &Profile) -> String {
    let mut lines = vec![["constraint", "runs", "inferences", "conflicts"].map(String::from).to_vec()];
    for (kind, counts) in profile.counts() {
        let runs = if counts.runs == 0 { "-".into() } else { counts.runs.to_string() };
        lines.push(vec![kind.into(), runs, counts.inferences.to_string(), counts.conflicts.to_string()]);
    }
    columns(&lines, 1)
}
