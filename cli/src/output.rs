//! Standard output and standard error, and keeping a batch's output in order.

use crate::Exit;
use indicatif::{ProgressBar, ProgressStyle};
use std::collections::BTreeMap;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How far a thread may run ahead of what is printed, in replies and in bytes.
const WINDOW: usize = 1024;
const HELD_BYTES: usize = 1 << 16;

/// Writes results and flushes them. A closed pipe ends the program quietly.
pub fn print(bytes: &[u8]) {
    let mut out = std::io::stdout().lock();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => {}
        Err(error) if error.kind() == ErrorKind::BrokenPipe => std::process::exit(Exit::Done as i32),
        Err(error) => {
            warn(&format!("cannot write the output: {error}"));
            std::process::exit(Exit::BadInput as i32)
        }
    }
}

pub fn warn(message: &str) {
    // With standard error gone there is nobody left to tell.
    let _ = std::io::stderr().write_all(format!("cpz: {message}\n").as_bytes());
}

pub fn save(path: impl AsRef<Path>, content: impl AsRef<[u8]>) -> Result<(), String> {
    std::fs::write(&path, content).map_err(|error| format!("cannot write {}: {error}", path.as_ref().display()))
}

/// A bar on standard error, if that is a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {elapsed}").expect("the template is valid");
    ProgressBar::new(length).with_style(style).with_finish(indicatif::ProgressFinish::AndClear)
}

/// A part of one reply.
#[derive(Default)]
pub struct Chunk {
    pub out: Vec<u8>,
    /// Whether a blank line sets it off from earlier output.
    pub stands_apart: bool,
    pub warnings: Vec<String>,
    /// Whether nothing after it is printed.
    pub is_last: bool,
}

/// Prints numbered replies in order, each as soon as those before it are printed.
pub struct Sequencer {
    queue: Mutex<Queue>,
    advanced: Condvar,
    pub bar: ProgressBar,
}

#[derive(Default)]
struct Queue {
    next: usize,
    ready: BTreeMap<usize, Chunk>,
    has_printed: bool,
    has_ended: bool,
    sleepers: usize,
    exit: Exit,
}

impl Sequencer {
    pub fn new(bar: ProgressBar) -> Sequencer {
        Sequencer { queue: Mutex::default(), advanced: Condvar::new(), bar }
    }

    /// Locks the queue once the reply is close enough to the front for its size.
    fn approach(&self, number: usize, chunk: &Chunk) -> MutexGuard<'_, Queue> {
        let mut queue = self.queue.lock().unwrap_or_else(PoisonError::into_inner);
        while number > queue.next + if chunk.out.len() > HELD_BYTES { 0 } else { WINDOW } {
            queue.sleepers += 1;
            queue = self.advanced.wait(queue).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        queue
    }

    /// Prints what a reply has so far, if it is at the front.
    pub fn offer(&self, number: usize, chunk: &mut Chunk) {
        let mut queue = self.approach(number, chunk);
        if queue.next == number {
            self.emit(&mut queue, std::mem::take(chunk));
        }
    }

    pub fn finish(&self, number: usize, chunk: Chunk, exit: Exit) {
        let mut queue = self.approach(number, &chunk);
        queue.exit = queue.exit.max(exit);
        queue.ready.insert(number, chunk);
        while let Some(chunk) = {
            let next = queue.next;
            queue.ready.remove(&next)
        } {
            self.emit(&mut queue, chunk);
            queue.next += 1;
        }
        if queue.sleepers > 0 {
            self.advanced.notify_all();
        }
    }

    fn emit(&self, queue: &mut Queue, mut chunk: Chunk) {
        if queue.has_ended {
            return;
        }
        queue.has_ended = chunk.is_last;
        if chunk.stands_apart && queue.has_printed {
            chunk.out.insert(0, b'\n');
        }
        queue.has_printed |= !chunk.out.is_empty();
        self.bar.suspend(|| {
            print(&chunk.out);
            chunk.warnings.iter().for_each(|warning| warn(warning));
        });
    }

    /// The highest exit status so far.
    pub fn exit(&self) -> Exit {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner).exit
    }
}
