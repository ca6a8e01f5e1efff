//! Several solvers on one question, each on a thread of its own.

mod exchange;
mod fingerprint;
mod roles;
mod tally;

pub(super) use exchange::{Member, News};

use super::optimise::Bounding;
use crate::{Best, Config, Int, Limits, Model, Solver, Stats, Stopped};
use exchange::Exchange;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};
use tally::{Message, Tally};

type Build<'a> = dyn Fn(&Limits) -> Option<Model> + Sync + 'a;

/// Workers with different strategies, which share solutions, bounds and short clauses.
///
/// This is the one way to search that may find another solution from run to run. The optimum is the same.
///
/// ```
/// use cpz_engine::{Config, Int, Model, Portfolio};
///
/// fn workshop() -> Result<(Model, Int), cpz_engine::Error> {
///     let mut model = Model::new();
///     let [chairs, tables] = model.int_array(0..=10)?;
///     model.require((2 * chairs + 5 * tables).at_most(24))?;
///     let profit = model.define(3 * chairs + 8 * tables)?;
///     Ok((model, profit))
/// }
///
/// let (model, profit) = workshop()?;
/// let portfolio = Portfolio::new(model, Config::default(), 2, |_limits| Some(workshop().ok()?.0));
/// let finish = portfolio.maximize(profit, |better| println!("{}", better.objective()));
/// assert_eq!((finish.best.unwrap().objective(), finish.stopped), (38, None));
/// # Ok::<(), cpz_engine::Error>(())
/// ```
pub struct Portfolio<'a> {
    model: Model,
    config: Config,
    workers: usize,
    build: Box<Build<'a>>,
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
    /// How many workers took part.
    pub workers: usize,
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

impl<'a> Portfolio<'a> {
    /// The first worker has this model and configuration. Each of the others takes only its seed and its
    /// learning, and calls `build`, which must make the same
    /// model by the same steps, so that a handle means the same in all. It may give up, as it should at a limit.
    /// A worker whose model is seen to differ takes no part, but not every difference can be seen.
    pub fn new(
        model: Model,
        config: Config,
        workers: usize,
        build: impl Fn(&Limits) -> Option<Model> + Sync + 'a,
    ) -> Portfolio<'a> {
        Portfolio { model, config, workers: workers.max(1), build: Box::new(build), limits: Limits::default() }
    }

    /// Sets the limits. Those on conflicts and memory are for each worker.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Portfolio<'a> {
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
        let Portfolio { model, config, workers, build, limits } = self;
        let is_over = Arc::new(AtomicBool::new(limits.check() == Err(Stopped::Interrupted)));
        let exchange = Arc::new(Exchange::new(&model.state, workers));
        let task = Task { objective, maximizes, limits: limits.clone().with_interrupt(is_over.clone()), exchange };
        let (fingerprint, seed, learning) = (model.fingerprint(), config.seed, config.learning);
        let mut solver = Solver::with_config(model, roles::first(config, workers));

        let (sender, receiver) = channel();
        let tally = std::thread::scope(|scope| {
            let (task, build, solver) = (&task, &build, &mut solver);
            for number in 1..workers {
                let sender = sender.clone();
                scope.spawn(move || {
                    let is_same = |model: &Model| model.stopped().is_none() && model.fingerprint() == fingerprint;
                    if let Some(model) = build(&task.limits).filter(is_same) {
                        task.work(
                            &mut Solver::with_config(model, roles::helper(number, seed).with_learning(learning)),
                            number,
                            &sender,
                        );
                    }
                });
            }
            scope.spawn(move || task.work(solver, 0, &sender));
            let _guard = EndOnPanic(&is_over);
            Tally::gather(&receiver, maximizes, &limits, &is_over, on_better)
        });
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
