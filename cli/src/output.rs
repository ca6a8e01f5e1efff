//! Writing to standard output, standard error and files.

use crate::exit::Exit;
use crate::interrupt;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{ErrorKind, Write};
use std::path::Path;

/// Writes results and flushes them. A closed pipe ends the program quietly.
pub fn print(bytes: &[u8]) {
    let mut out = std::io::stdout().lock();
    let Err(error) = interrupt::writing(|| out.write_all(bytes).and_then(|()| out.flush())) else { return };
    if error.kind() == ErrorKind::BrokenPipe {
        std::process::exit(Exit::Done as i32);
    }
    warn(&format!("cannot write the output: {error}"));
    std::process::exit(Exit::BadInput as i32);
}

/// Writes a message to standard error.
pub fn warn(message: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = interrupt::writing(|| std::io::stderr().write_all(format!("cpz: {message}\n").as_bytes()));
}

/// Writes a file.
pub fn save(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<(), String> {
    std::fs::write(&path, content).map_err(|error| cannot_write(path.as_ref(), error))
}

pub fn cannot_write(path: &Path, error: std::io::Error) -> String {
    format!("cannot write {}: {error}", path.display())
}

/// A line on standard error, if that is a terminal, which shows only while it has a message.
pub fn status_line() -> ProgressBar {
    let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
    ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)
}

/// A bar on standard error, if that is a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
