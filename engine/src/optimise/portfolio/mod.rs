//! Several solvers on one question, each on a thread of its own.

mod roles;

use super::best::Cost;
use super::exchange::{Exchange, Member};
use super::optimise;
use super::shared::{Bounding, Shared};
use crate::{Best, Config, Error, Int, Limits, Model, Objective, Solver, Stats, Stopped};
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// How often the caller's interrupt is looked at.
const POLL: Duration = Duration::from_millis(10);

/// Workers with different strategies, which share solutions, bounds and short clauses.
///
/// With several workers, this is the one way to search that may find another solution from run to run. The
/// optimum is the same. A single worker runs on the caller's thread, and repeats.
///
/// ```
/// use cpz_engine::{Config, Model, Objective::Maximize, Portfolio};
///
/// let mut model = Model::new();
/// let [chairs, tables] = model.int_array(0..=10)?;
/// model.require((2 * chairs + 5 * tables).at_most(24))?;
/// let portfolio = Portfolio::new(model, Config::default(), 2)?;
/// let finish = portfolio.best(Maximize(3 * chairs + 8 * tables), |better| println!("{}", better.objective()))?;
/// assert_eq!((finish.best.unwrap().objective(), finish.stopped), (38, None));
/// # Ok::<(), cpz_engine::Error>(())
/// ```
pub struct Portfolio {
    /// The solvers. The first has the caller's model and configuration.
    workers: Vec<Solver>,
    limits: Limits,
}

/// How a [`Portfolio`] has ended.
#[non_exhaustive]
pub struct Finish {
    /// The best solution of any worker.
    pub best: Option<Best>,
    /// The limit that ended the search. With none, `best` is optimal, or there is no solution.
    pub stopped: Option<Stopped>,
    /// No solution has an objective better than this.
    pub bound: i64,
    /// The work of all workers together.
    pub stats: Stats,
    /// The first worker, for its observers. Its model keeps the bounds of the search.
    pub solver: Solver,
}

impl Portfolio {
    /// Makes a portfolio whose first worker has this model and configuration. Each other has a copy of the model, and
    /// takes only the seed and the learning. It is an error if a propagator was not
    /// [posted as cloneable](Model::post_cloneable).
    pub fn new(model: Model, config: Config, workers: usize) -> Result<Portfolio, Error> {
        let mut solvers = Vec::new();
        for number in 1..workers {
            let copy = model
                .duplicate()
                .ok_or(Error::Invalid("a portfolio needs every propagator posted by `post_cloneable`"))?;
            solvers.push(Solver::with_config(copy, roles::helper(number, config.seed).with_learning(config.learning)));
        }
        solvers.insert(0, Solver::with_config(model, config));
        Ok(Portfolio { workers: solvers, limits: Limits::default() })
    }

    /// Sets the limits. Those on conflicts and memory are for each worker.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Portfolio {
        Portfolio { limits, ..self }
    }

    /// Finds one solution, whose objective is 0, or shows that there is none.
    pub fn solve(self) -> Finish {
        self.race(Cost { x: Int::constant(0), sign: 1 }, |_| {})
    }

    /// Finds the best solution. `on_better` is called, on this thread, with each that is better than the last.
    pub fn best(mut self, objective: Objective, on_better: impl FnMut(&Best)) -> Result<Finish, Error> {
        let cost = objective.define_in(self.workers[0].model())?;
        for helper in &mut self.workers[1..] {
            objective.define_in(helper.model())?;
        }
        Ok(self.race(cost, on_better))
    }

    fn race(mut self, cost: Cost, mut on_better: impl FnMut(&Best)) -> Finish {
        let mut best: Option<Best> = None;
        let mut take = |mut better: Best| {
            // The bound that came with an earlier solution, from another worker, may be the higher.
            let earlier_bound = best.as_ref().map_or(i64::MIN, |earlier| earlier.least_cost);
            better.least_cost = better.least_cost.max(earlier_bound).min(better.cost());
            on_better(best.insert(better));
        };
        let ends = match &mut self.workers[..] {
            [only] => vec![work(only.limit(self.limits.clone()), cost, None, take)],
            _ => self.race_on_threads(cost, &mut take),
        };

        let is_proved = ends.iter().any(|(outcome, _)| outcome.is_ok());
        let stopped = ends[0].0.err().filter(|_| !is_proved);
        let mut least_cost = ends.iter().map(|&(_, bound)| bound).fold(i64::MIN, i64::max);
        if let Some(best) = &mut best {
            least_cost = if is_proved { best.cost() } else { least_cost.min(best.cost()) };
            best.least_cost = least_cost;
            best.stopped = stopped;
        }
        let mut stats = Stats::default();
        self.workers.iter().for_each(|worker| stats += worker.stats());
        let mut solver = self.workers.swap_remove(0);
        solver.limit(self.limits);
        Finish { best, stopped, bound: cost.sign * least_cost, stats, solver }
    }

    /// Returns how each worker has ended, once all have. A proof, the gap or an interrupt ends them all.
    fn race_on_threads(&mut self, cost: Cost, mut on_better: impl FnMut(Best)) -> Vec<End> {
        let is_interrupted = || self.limits.check() == Err(Stopped::Interrupted);
        let is_over = Arc::new(AtomicBool::new(is_interrupted()));
        let exchange = Arc::new(Exchange::new(self.workers[0].model.state(), self.workers.len()));
        let (sender, receiver) = channel();
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for (number, solver) in self.workers.iter_mut().enumerate() {
                solver.limit(self.limits.clone().with_interrupt(is_over.clone()));
                let (exchange, sender, is_over) = (&exchange, sender.clone(), &is_over);
                threads.push(scope.spawn(move || {
                    let _guard = EndOnPanic(is_over);
                    // A solution that cannot be sent is no longer wanted.
                    let offer = |best| exchange.offer(best, |best| drop(sender.send(best)));
                    let (outcome, bound) = work(solver, cost, Some(Member::join(exchange.clone(), number)), offer);
                    is_over.fetch_or(matches!(outcome, Ok(()) | Err(Stopped::Gap)), Relaxed);
                    (outcome, bound)
                }));
            }
            drop(sender);
            let _guard = EndOnPanic(&is_over);
            loop {
                match receiver.recv_timeout(POLL) {
                    Ok(better) => on_better(Arc::unwrap_or_clone(better)),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                is_over.fetch_or(is_interrupted(), Relaxed);
            }
            threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))).collect()
        })
    }
}

/// How a worker has ended, and its bound on the cost.
type End = (Result<(), Stopped>, i64);

fn work(solver: &mut Solver, cost: Cost, member: Option<Member>, on_better: impl FnMut(Best)) -> End {
    let mut shared = Shared::new(solver, cost, Bounding::Permanent, member);
    (optimise(&mut shared, solver, on_better), shared.bound)
}

/// A guard that ends the other threads if this one panics.
struct EndOnPanic<'a>(&'a AtomicBool);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}
