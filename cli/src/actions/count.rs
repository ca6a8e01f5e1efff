//! `count`, on one thread, on several, or on a shard of the search.

use crate::args::{Count, Shard};
use crate::batch::Batch;
use crate::engine::{Limits, Lit, Stats, Stopped};
use crate::input::Records;
use crate::puzzles::{Failure, Puzzle, Session};
use crate::reply::Shortfall;
use crate::setup::{Setup, in_session};
use crate::{Exit, Outcome};
use rayon::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Parts are uneven, so each shard or thread gets many.
const PARTS_PER_SHARE: usize = 32;
const MOST_SPLIT_SHARDS: usize = 4096;

/// A count that takes less than this is not worth dividing among threads.
const TRIAL: Duration = Duration::from_millis(20);

pub fn run(setup: &Setup, args: &Count) -> Outcome {
    let (of_records, of_search) =
        if args.split { (Shard::WHOLE, setup.shard()) } else { (setup.shard(), Shard::WHOLE) };
    if of_search.of > MOST_SPLIT_SHARDS {
        return Err(format!("--split takes at most {MOST_SPLIT_SHARDS} shards"));
    }
    let threads = setup.threads();
    let batch = Batch::new(setup, threads);
    batch.puzzles(of_records.take(Records::new(setup, &args.inputs.names)), |puzzle, reply| {
        let (found, stats, most) = (AtomicU64::new(0), Mutex::default(), args.limit.unwrap_or(u64::MAX));
        let tally = Tally { setup, puzzle: &*puzzle, found, most, stats };
        // In the middle of a batch every thread has a puzzle of its own.
        let may_get_help = threads > 1 && (reply.number() + 1 < threads || batch.has_idle_threads());
        let outcome = tally.share(of_search, setup.limits(reply.began), if may_get_help { threads } else { 1 }, &batch);
        let count = tally.found.into_inner().min(most);
        reply.stats += tally.stats.into_inner().unwrap_or_default();
        reply.line(count.to_string());
        reply.field("count", &count);
        reply.field("complete", &(outcome.is_ok() && count < most));
        match outcome {
            _ if count == most => Ok(()),
            Ok(()) if count == 0 => Err(Shortfall::Negative(Exit::Done)),
            Ok(()) => Ok(()),
            Err(failure) => {
                reply.warn("the count is incomplete");
                Err(failure.into())
            }
        }
    })
}

/// One puzzle's count, which threads add to.
struct Tally<'a> {
    setup: &'a Setup<'a>,
    puzzle: &'a dyn Puzzle,
    found: AtomicU64,
    most: u64,
    stats: Mutex<Stats>,
}

impl Tally<'_> {
    fn share(&self, shard: Shard, limits: Limits, threads: usize, batch: &Batch) -> Result<(), Failure> {
        let split = |shares: usize| Session::split(self.puzzle, shares * PARTS_PER_SHARE, limits.clone());
        let parts: Vec<_> = match shard.of {
            1 if threads > 1 => {
                let (mut trial, end) = (limits.clone(), Instant::now() + TRIAL);
                trial.deadline = Some(limits.deadline.map_or(end, |deadline| deadline.min(end)));
                match self.count(&[Vec::new()], &AtomicUsize::new(0), trial) {
                    Err(Failure::Stopped(Stopped::Time)) => limits.check()?,
                    outcome => return outcome,
                }
                self.found.store(0, Relaxed);
                if batch.has_idle_threads() { split(threads)? } else { vec![Vec::new()] }
            }
            1 => vec![Vec::new()],
            shards => shard.take(split(shards)?.into_iter()).collect(),
        };
        let next = AtomicUsize::new(0);
        match threads.min(parts.len()) {
            0 | 1 => self.count(&parts, &next, limits),
            helpers => (0..helpers).into_par_iter().try_for_each(|_| self.count(&parts, &next, limits.clone())),
        }
    }

    /// Takes parts until none is left, keeping what is learnt from one to the next.
    fn count(&self, parts: &[Vec<Lit>], next: &AtomicUsize, limits: Limits) -> Result<(), Failure> {
        let count_all = |session: &mut Session| {
            while let Some(part) = parts.get(next.fetch_add(1, Relaxed)) {
                let mut answers = session.within(part).answers();
                while self.found.load(Relaxed) < self.most && answers.skip()? {
                    self.found.fetch_add(1, Relaxed);
                }
            }
            Ok(())
        };
        in_session(self.puzzle, self.setup.config(), limits, |session| {
            let outcome = count_all(session);
            if let Ok(mut stats) = self.stats.lock() {
                *stats += session.stats();
            }
            outcome
        })?
    }
}
