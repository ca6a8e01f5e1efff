//! Spreading a stream of jobs over threads, with the replies in order.

use crate::input::Record;
use crate::interrupt::{self, Busy};
use crate::output::Sequencer;
use crate::puzzles::Puzzle;
use crate::reply::{Reply, Shortfall};
use crate::setup::Setup;
use crate::{Exit, Outcome};
use indicatif::ProgressBar;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

pub struct Batch<'a> {
    setup: &'a Setup<'a>,
    pub sequencer: Sequencer,
    threads: usize,
    drained: AtomicBool,
}

pub fn pool(threads: usize) -> Result<rayon::ThreadPool, String> {
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build()
        .map_err(|error| format!("cannot start {threads} threads: {error}"))
}

impl<'a> Batch<'a> {
    pub fn new(setup: &'a Setup, threads: usize) -> Batch<'a> {
        Batch { setup, sequencer: Sequencer::new(ProgressBar::hidden()), threads, drained: false.into() }
    }

    /// Whether some thread has run out of jobs, and would take work from the pool.
    pub fn has_idle_threads(&self) -> bool {
        self.drained.load(Relaxed)
    }

    /// Each thread takes the next job when it is free, so memory does not grow with the stream.
    pub fn run<T>(
        &'a self,
        jobs: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Reply<'a>) -> Result<(), Shortfall> + Sync,
    ) -> Outcome {
        let jobs = Mutex::new(jobs.fuse().enumerate());
        let take =
            || jobs.lock().unwrap_or_else(PoisonError::into_inner).next().map(|job| (job, Busy::new(Exit::Limit)));
        let worker = || {
            while !interrupt::is_raised()
                && let Some(((number, job), _busy)) = take()
            {
                let mut reply = Reply::new(self.setup, &self.sequencer, number);
                let outcome = work(job, &mut reply);
                reply.close(outcome);
            }
            self.drained.store(true, Relaxed);
        };
        if self.threads == 1 {
            worker();
        } else {
            pool(self.threads)?.broadcast(|_| worker());
        }
        Ok(self.sequencer.exit())
    }

    /// As [`run`](Batch::run), for records that hold puzzles.
    pub fn puzzles(
        &'a self,
        records: impl Iterator<Item = Record<'a>> + Send,
        work: impl Fn(Box<dyn Puzzle>, &mut Reply) -> Result<(), Shortfall> + Sync,
    ) -> Outcome {
        self.run(records, |record, reply| work(record.unpack(self.setup, reply)?, reply))
    }
}
