//! Observers for each search of a command: the line of progress, and those that the options ask for.

use crate::args::Watch;
use crate::engine::observer::Profile;
use crate::engine::{Int, Model};
use crate::exit::{Exit, Outcome};
use crate::files::{self, Content, Output};
use crate::lab::{Recording, Trace, columns};
use crate::output;
use crate::progress::Progress;
use indicatif::ProgressBar;
use std::fmt::Display;
use std::fs::File;
use std::io::BufWriter;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

type TraceFile = Trace<BufWriter<Arc<File>>>;

pub struct Watcher {
    watch: Watch,
    trace: Option<Output>,
    plot: Option<Output>,
    /// Made for the first search, so that a faulty input leaves no empty one.
    trace_file: OnceLock<Option<Arc<File>>>,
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
            trace: None,
            plot: None,
            trace_file: OnceLock::new(),
            failure: OnceLock::new(),
            has_recorded: false.into(),
            line: ProgressBar::hidden(),
        }
    }

    pub fn open(watch: &Watch, inputs: &[PathBuf], is_forced: bool) -> Result<Watcher, String> {
        let trace = watch.trace.as_ref().map(|path| Output::new("--trace", path, Content::Trace, is_forced));
        let plot = watch.search_plot.as_ref().map(|path| Output::new("--search-plot", path, Content::Plot, is_forced));
        files::claim(inputs, trace.iter().chain(&plot))?;
        Ok(Watcher { watch: watch.clone(), trace, plot, line: output::status_line(), ..Watcher::idle() })
    }

    /// A file that cannot be written spoils no answer, and fails the command only now.
    pub fn finish(&self, exit: Exit) -> Outcome {
        self.failure.get().cloned().map_or(Ok(exit), Err)
    }

    fn note<T>(&self, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|message| self.failure.set(message)).ok()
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
        if let Some(trace) = &self.trace
            && let Some(file) = self.trace_file.get_or_init(|| self.note(trace.create()).map(Arc::new))
        {
            model.observe(TraceFile::new(BufWriter::new(file.clone()), &name.to_string(), objective));
        }
        if self.plot.is_some() && !self.has_recorded.swap(true, Relaxed) {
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
        if let (Some(file), Some(trace)) = (&self.trace, model.take_observer::<TraceFile>()) {
            self.note(trace.finish().map_err(|error| file.failure(error)));
        }
        model.take_observer()
    }

    pub fn draw(&self, recording: &Recording, inset: Option<&str>) {
        if let Some(plot) = &self.plot {
            self.note(plot.save(recording.picture(inset)));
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
