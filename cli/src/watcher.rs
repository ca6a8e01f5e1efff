//! Observers for each search of a command: the line of progress, and those that the options ask for.

use crate::args::Watch;
use crate::engine::observer::Profile;
use crate::engine::{Int, Model};
use crate::lab::{Recording, Trace, columns};
use crate::progress::Progress;
use crate::{files, output};
use indicatif::ProgressBar;
use std::fmt::Display;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

type TraceFile = Trace<BufWriter<Arc<File>>>;

pub struct Watcher {
    watch: Watch,
    trace: Option<Arc<File>>,
    has_recorded: AtomicBool,
    /// Output must keep clear of it.
    pub line: ProgressBar,
}

impl Watcher {
    /// One that watches nothing.
    pub fn idle() -> Watcher {
        Watcher { watch: Watch::default(), trace: None, has_recorded: false.into(), line: ProgressBar::hidden() }
    }

    pub fn open(watch: &Watch, inputs: &[PathBuf]) -> Result<Watcher, String> {
        files::claim(inputs, &[("--trace", &watch.trace), ("--search-plot", &watch.search_plot)])?;
        let trace =
            watch.trace.as_ref().map(|path| File::create(path).map_err(|error| output::cannot_write(path, error)));
        let trace = trace.transpose()?.map(Arc::new);
        Ok(Watcher { watch: watch.clone(), trace, has_recorded: false.into(), line: output::status_line() })
    }

    pub fn is_idle(&self) -> bool {
        !self.watch.is_wanted() && self.line.is_hidden()
    }

    /// Whether variables should have names.
    pub fn needs_names(&self) -> bool {
        self.trace.is_some()
    }

    pub fn attach(&self, model: &mut Model, name: &dyn Display, objective: Option<Int>) {
        if !self.line.is_hidden() {
            let (line, name) = (self.line.clone(), name.to_string());
            model.observe(Progress::new(Instant::now(), objective, move |text| {
                line.set_message(format!("{name}: {text}"))
            }));
        }
        if let Some(file) = &self.trace {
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
    pub fn detach(&self, model: &mut Model, name: &dyn Display) -> Result<Option<Recording>, String> {
        if model.take_observer().as_ref().is_some_and(Progress::has_told) {
            self.line.set_message("");
        }
        if let Some(profile) = model.take_observer() {
            self.line.suspend(|| output::warn(&format!("{name}:\n{}", table(&profile).trim_end())));
        }
        if let (Some(path), Some(trace)) = (&self.watch.trace, model.take_observer::<TraceFile>()) {
            trace.finish().map_err(|error| output::cannot_write(path, error))?;
        }
        Ok(model.take_observer())
    }

    pub fn draw(&self, recording: &Recording, inset: Option<&str>) -> Result<(), String> {
        self.watch.search_plot.iter().try_for_each(|path| output::save(path, recording.picture(inset)))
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
