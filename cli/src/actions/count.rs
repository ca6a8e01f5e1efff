//! `count`, on one thread, on several, or on a shard of the search.

use crate::args::{Count, Shard};
use crate::batch::Batch;
use crate::engine::{Limits, Stats, Stopped};
use crate::exit::{Exit, Outcome};
use crate::input::{Origin, Records};
use crate::job::Job;
use crate::puzzles::{Failure, Part, Puzzle, Session};
use crate::report::{Report, Status};
use crate::session::in_session;
use crate::setup::Setup;
use rayon::prelude::*;
use serde::Serialize;
use std::fmt::{self, Display, Formatter};
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// Parts are uneven, so each shard or thread gets many.
const PARTS_PER_SHARE: usize = 32;

const MAX_SEARCH_SHARDS: usize = 4096;

/// A count that takes less than this is not worth dividing among threads.
const TRIAL_TIME: Duration = Duration::from_millis(20);

pub fn run(setup: &Setup, args: &Count) -> Outcome {
    let record_shard = if args.split { Shard::WHOLE } else { setup.shard() };
    let search_shard = if args.split { setup.shard() } else { Shard::WHOLE };
    if search_shard.of > MAX_SEARCH_SHARDS {
        return Err(format!("--split takes at most {MAX_SEARCH_SHARDS} shards"));
    }
    let threads = setup.threads();
    let batch = Batch::new(setup, threads);
    batch.each_record(record_shard.take(Records::new(setup, &args.inputs.names)), |puzzle, job| {
        // In the middle of a batch every thread has a puzzle of its own.
        let may_get_help = job.number() + 1 < threads || batch.has_idle_threads();
        // Where a limit on conflicts ends a count must not depend on how it was divided.
        let threads = if may_get_help && setup.options.search.conflict_limit.is_none() { threads } else { 1 };

        let counter = Counter::new(setup, puzzle, job.printer.origin.clone(), args.limit);
        let result = if search_shard.of > 1 {
            counter.count_shard(search_shard, threads, job.limits())
        } else if threads > 1 {
            counter.count_with_help(&batch, threads, job.limits())
        } else {
            counter.count_whole(job.limits())
        };
        match result {
            Err(refusal @ Failure::Refused(_)) => Err(refusal.into()),
            _ => Ok(counter.into_total(result, job)),
        }
    })
}

#[derive(Serialize)]
struct Total {
    count: u64,
    /// False where any limit stopped the count, `--limit` included.
    complete: bool,
    #[serde(skip)]
    status: Status,
}

impl Display for Total {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "{}", self.count)
    }
}

impl Report for Total {
    fn status(&self) -> Status {
        self.status.clone()
    }

    fn is_paragraph(&self) -> bool {
        false
    }
}

/// Counts the answers of one puzzle. Several threads may add to it.
struct Counter<'a> {
    setup: &'a Setup<'a>,
    puzzle: &'a dyn Puzzle,
    origin: Origin<'a>,
    max_count: u64,
    /// Threads that race may take it past `max_count`.
    found: AtomicU64,
    stats: Mutex<Stats>,
}

impl<'a> Counter<'a> {
    fn new(setup: &'a Setup, puzzle: &'a dyn Puzzle, origin: Origin<'a>, max_count: Option<u64>) -> Counter<'a> {
        let max_count = max_count.unwrap_or(u64::MAX);
        Counter { setup, puzzle, origin, max_count, found: AtomicU64::new(0), stats: Mutex::default() }
    }

    fn count_whole(&self, limits: Limits) -> Result<(), Failure> {
        self.count_parts(&[Part::default()], 1, limits)
    }

    /// Counts alone for a short trial. If that is not enough, starts again with the threads that are idle by then.
    fn count_with_help(&self, batch: &Batch, threads: usize, limits: Limits) -> Result<(), Failure> {
        let trial_end = Instant::now() + TRIAL_TIME;
        let trial_end = limits.deadline.map_or(trial_end, |deadline| deadline.min(trial_end));
        let trial = self.count_whole(limits.clone().with_deadline(trial_end));
        if trial != Err(Failure::Stopped(Stopped::Time)) {
            return trial;
        }
        // The deadline that stopped the trial may have been the user's own.
        limits.check()?;

        self.found.store(0, Relaxed);
        if !batch.has_idle_threads() {
            return self.count_whole(limits);
        }
        let parts = Session::parts(self.puzzle, threads * PARTS_PER_SHARE, limits.clone())?;
        self.count_parts(&parts, threads, limits)
    }

    fn count_shard(&self, shard: Shard, threads: usize, limits: Limits) -> Result<(), Failure> {
        let all_parts = Session::parts(self.puzzle, shard.of * PARTS_PER_SHARE, limits.clone())?;
        let own_parts: Vec<Part> = shard.take(all_parts.into_iter()).collect();
        self.count_parts(&own_parts, threads, limits)
    }

    fn count_parts(&self, parts: &[Part], threads: usize, limits: Limits) -> Result<(), Failure> {
        let queue = PartQueue { parts, taken: AtomicUsize::new(0) };
        let workers = threads.min(parts.len());
        if workers <= 1 {
            return self.work(&queue, limits);
        }
        (0..workers).into_par_iter().try_for_each(|_| self.work(&queue, limits.clone()))
    }

    /// One thread's work, all in one session, which keeps what it learns from one part to the next.
    fn work(&self, queue: &PartQueue, limits: Limits) -> Result<(), Failure> {
        in_session(self.setup, self.puzzle, &self.origin, limits, |session| {
            let result = self.drain(queue, session);
            *self.stats.lock().unwrap_or_else(PoisonError::into_inner) += session.stats();
            result
        })?
    }

    fn drain(&self, queue: &PartQueue, session: &mut Session) -> Result<(), Failure> {
        while let Some(part) = queue.take() {
            let mut answers = session.within_part(part).answers();
            while self.found.load(Relaxed) < self.max_count {
                let has_answer = answers.skip()?;
                if !has_answer {
                    break;
                }
                self.found.fetch_add(1, Relaxed);
            }
        }
        Ok(())
    }

    /// The report of a count that ended with `result`. One that was stopped still gives what it found.
    fn into_total(self, result: Result<(), Failure>, job: &mut Job) -> Total {
        job.stats += self.stats.into_inner().unwrap_or_else(PoisonError::into_inner);
        let count = self.found.into_inner().min(self.max_count);
        if count == self.max_count {
            return Total { count, complete: false, status: Status::Solved };
        }
        match result {
            Ok(()) if count == 0 => Total { count, complete: true, status: Status::Unsatisfiable(Exit::Done) },
            Ok(()) => Total { count, complete: true, status: Status::Solved },
            Err(failure) => {
                job.printer.warn("the count is incomplete");
                Total { count, complete: false, status: Status::Failed(failure.into()) }
            }
        }
    }
}

/// Hands each part to the first thread that asks.
struct PartQueue<'a> {
    parts: &'a [Part],
    taken: AtomicUsize,
}

impl PartQueue<'_> {
    fn take(&self) -> Option<&Part> {
        self.parts.get(self.taken.fetch_add(1, Relaxed))
    }
}
