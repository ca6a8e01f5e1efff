//! Several solvers on one question, each on a thread of its own.

mod exchange;
mod roles;
mod tally;

pub(super) use exchange::{Member, News};

use super::optimise::Bounding;
use crate::{Best, Config, Error, Int, Limits, Model, Solver, Stats, Stopped};
use exchange::Exchange;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use tally::{Message, Tally};

/// Workers with different strategies, which share solutions, bounds and short clauses.
///
/// This is the one way to search that may find another solution from run to run. The optimum is the same.
///
/// ```
/// use cpz_engine::{Config, Model, Portfolio};
///
/// let mut model = Model::new();
/// let [chairs, tables] = model.int_array(0..=10)?;
/// model.require((2 * chairs + 5 * tables).at_most(24))?;
/// let profit = model.define(3 * chairs + 8 * tables)?;
/// let portfolio = Portfolio::new(model, Config::default(), 2)?;
/// let finish = portfolio.maximize(profit, |better| println!("{}", better.objective()));
/// assert_eq!((finish.best.unwrap().objective(), finish.stopped), (38, None));
/// # Ok::<(), cpz_engine::Error>(())
/// ```
pub struct Portfolio {
    /// The first worker has the caller's model and configuration.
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
    /// The work of them all.
    pub stats: Stats,
    /// The first worker, for its observers. As after [`Solver::minimize`], it has no solution left that is not better.
    pub solver: Solver,
}

/// What each worker is given.
struct Task {
    objective: Int,
    maximizes: bool,
    limits: Limits,
    exchange: Arc<Exchange>,
}

impl Portfolio {
    /// The first worker has this model and configuration. Each of the others has a copy of the model, and
    /// takes only the seed and the learning. It is an error if a propagator cannot be
    /// [duplicated](crate::Propagator::duplicate).
    pub fn new(model: Model, config: Config, workers: usize) -> Result<Portfolio, Error> {
        let mut solvers = Vec::new();
        for number in 1..workers {
            let copy = model.duplicate().ok_or(Error::Invalid("a portfolio needs `duplicate` of every propagator"))?;
            solvers.push(Solver::with_config(copy, roles::helper(number, config.seed).with_learning(config.learning)));
        }
        solvers.insert(0, Solver::with_config(model, roles::first(config, workers)));
        Ok(Portfolio { workers: solvers, limits: Limits::default() })
    }

    /// Sets the limits. Those on conflicts and memory are for each worker.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Portfolio {
        Portfolio { limits, ..self }
    }

    /// Finds one solution, whose objective is 0, or shows that there is none.
    pub fn solve(self) -> Finish {
        self.minimize(Int::constant(0), |_| {})
    }

    /// As [`solve`](Portfolio::solve), for the least `cost`. `on_better` is called, on this thread, with each
    /// solution that is better than the last.
    pub fn minimize(self, cost: Int, on_better: impl FnMut(&Best)) -> Finish {
        self.optimise(cost, false, on_better)
    }

    /// As [`minimize`](Portfolio::minimize), for the greatest `gain`.
    pub fn maximize(self, gain: Int, on_better: impl FnMut(&Best)) -> Finish {
        self.optimise(gain, true, on_better)
    }

    fn optimise(self, objective: Int, maximizes: bool, on_better: impl FnMut(&Best)) -> Finish {
        let Portfolio { mut workers, limits } = self;
        let is_over = Arc::new(AtomicBool::new(limits.check() == Err(Stopped::Interrupted)));
        let exchange = Arc::new(Exchange::new(&workers[0].model.state, workers.len()));
        let task = Task { objective, maximizes, limits: limits.clone().with_interrupt(is_over.clone()), exchange };

        let (sender, receiver) = channel();
        let tally = std::thread::scope(|scope| {
            for (number, solver) in workers.iter_mut().enumerate() {
                let (task, sender) = (&task, sender.clone());
                scope.spawn(move || task.work(solver, number, &sender));
            }
            drop(sender);
            let _guard = EndOnPanic(&is_over);
            Tally::gather(&receiver, maximizes, &limits, &is_over, on_better)
        });
        let mut solver = workers.swap_remove(0);
        solver.limit(limits);
        tally.into_finish(solver)
    }
}

/// So that a panic on one thread does not wait for the others to finish.
struct EndOnPanic<'a>(&'a AtomicBool);

impl Drop for EndOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
        }
    }
}

impl Task {
    /// A message that cannot be sent is no longer wanted.
    fn work(&self, solver: &mut Solver, number: usize, sender: &Sender<Message>) {
        let _guard = self.limits.interrupt.as_deref().map(EndOnPanic);
        solver.limit(self.limits.clone());
        solver.member = Some(Member::join(self.exchange.clone(), number));
        let mut improvements = solver.optimise(self.objective, self.maximizes, Bounding::Permanent);
        let sign = if self.maximizes { -1 } else { 1 };
        let outcome = loop {
            match improvements.next_solution() {
                Ok(Some(solution)) => {
                    let best = Best::new(self.objective, solution.state).with_bound(improvements.bound());
                    self.exchange.offer(sign * best.objective(), best, |best| drop(sender.send(Message::Better(best))));
                }
                Ok(None) => break Ok(()),
                Err(stopped) => break Err(stopped),
            }
        };
        let cost_bound = sign * improvements.bound();
        solver.member = None;
        let _ = sender.send(Message::Ended { outcome, cost_bound, stats: solver.stats() });
    }
}
