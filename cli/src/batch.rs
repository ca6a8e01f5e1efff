//! Spreading a stream of jobs over threads, with the output in order.

use crate::args::Inputs;
use crate::exit::{Exit, Outcome};
use crate::input::{Record, Records};
use crate::interrupt::{self, Busy};
use crate::job::Job;
use crate::puzzles::Puzzle;
use crate::report::{JobError, Report};
use crate::sequencer::{Sequencer, Slot};
use crate::setup::Setup;
use indicatif::ProgressBar;
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

/// Runs an action on each of this shard's puzzles, on all the threads, and prints what it returns.
pub fn each_puzzle<R: Report>(
    setup: &Setup,
    inputs: &Inputs,
    action: impl Fn(&dyn Puzzle, &mut Job) -> Result<R, JobError> + Sync,
) -> Outcome {
    let records = setup.shard().take(Records::new(setup, &inputs.names));
    Batch::new(setup, setup.threads()).each_record(records, action)
}

fn thread_pool(threads: usize) -> Result<ThreadPool, String> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| format!("cannot start {threads} threads: {error}"))
}

/// One run over a stream of jobs.
pub struct Batch<'a> {
    setup: &'a Setup<'a>,
    sequencer: Sequencer,
    threads: usize,
    has_idle_threads: AtomicBool,
}

impl<'a> Batch<'a> {
    pub fn new(setup: &'a Setup, threads: usize) -> Batch<'a> {
        Batch::with_progress(setup, threads, setup.watcher.line.clone())
    }

    /// A batch whose output keeps clear of a progress bar.
    pub fn with_progress(setup: &'a Setup, threads: usize, bar: ProgressBar) -> Batch<'a> {
        Batch { setup, sequencer: Sequencer::new(bar), threads, has_idle_threads: AtomicBool::new(false) }
    }

    /// Whether some thread has run out of jobs, and would take work from the pool.
    pub fn has_idle_threads(&self) -> bool {
        self.has_idle_threads.load(Relaxed)
    }

    /// Runs an action on the puzzle of each record, and prints what it returns.
    pub fn each_record<R: Report>(
        &self,
        records: impl Iterator<Item = Record<'a>> + Send,
        action: impl Fn(&dyn Puzzle, &mut Job) -> Result<R, JobError> + Sync,
    ) -> Outcome {
        self.each_item(records, |record, slot| {
            let parsed = record.parse();
            let mut job = Job::new(self.setup, slot, parsed.origin, parsed.began);
            let result = match parsed.puzzle {
                Ok(puzzle) => action(&*puzzle, &mut job),
                Err(message) => Err(JobError::BadInput(message)),
            };
            job.finish(result);
        })
    }

    /// Gives each item to `work` with its slot, which `work` must finish.
    /// A thread takes the next item when it is free, so memory does not grow with the stream.
    pub fn each_item<T>(&self, items: impl Iterator<Item = T> + Send, work: impl Fn(T, Slot) + Sync) -> Outcome {
        let items = Mutex::new(items.fuse().enumerate());
        let worker = || {
            while !interrupt::is_raised() {
                let mut unread = items.lock().unwrap_or_else(PoisonError::into_inner);
                let Some((number, item)) = unread.next() else { break };
                // Taken under the lock, so that a signal cannot end the process between two numbered items.
                let _busy = Busy::new(Exit::Limit);
                drop(unread);
                work(item, self.sequencer.slot(number));
            }
            self.has_idle_threads.store(true, Relaxed);
        };
        if self.threads == 1 {
            worker();
        } else {
            thread_pool(self.threads)?.broadcast(|_| worker());
        }
        Ok(self.sequencer.exit())
    }
}
