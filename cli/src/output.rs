//! Writing to standard output and standard error.

use crate::exit::Exit;
use crate::{drafts, interrupt};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{ErrorKind, Write};

/// Writes results and flushes them. A closed pipe ends the program quietly.
pub fn print(bytes: &[u8]) {
    let mut out = std::io::stdout().lock();
    let Err(error) = interrupt::writing(|| out.write_all(bytes).and_then(|()| out.flush())) else { return };
    if error.kind() == ErrorKind::BrokenPipe {
        drafts::exit(Exit::Done);
    }
    warn(&format!("cannot write the output: {error}"));
    drafts::exit(Exit::BadInput);
}

/// Writes a message to standard error.
pub fn warn(message: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = interrupt::writing(|| std::io::stderr().write_all(format!("cpz: {message}\n").as_bytes()));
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
