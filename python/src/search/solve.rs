//! `CpSolver.solve`, on the thread that searches.

use super::loaded::{Job, Loaded};
use crate::load::{Encoding, refusal};
use crate::response::{Response, Status};
use cpz_engine::observer::Event;
use cpz_engine::{Best, Int, Lit, Model, Observer, Portfolio, Solution, SolveError, State, Stats, Stopped};
use pyo3::prelude::*;
use std::collections::BTreeSet;
use std::sync::mpsc::SyncSender;

/// The conflicts to spend on dropping spare assumptions from a core.
const CORE_CONFLICTS: u64 = 10_000;

pub enum News {
    Solution(Response),
    Bound(i64),
}

/// Which news someone listens to.
#[derive(Clone, Copy)]
pub struct Wanted {
    pub solutions: bool,
    pub bounds: bool,
}

/// An observer that passes on each new bound.
struct BoundWatcher(SyncSender<News>);

impl Observer for BoundWatcher {
    fn observe(&mut self, _: &State, event: Event) {
        if let Event::Bound(bound) = event {
            send(&self.0, News::Bound(bound));
        }
    }
}

fn send(sender: &SyncSender<News>, news: News) {
    sender.send(news).expect("the listener stays until the search ends");
}

/// What one search needs to make its responses.
struct Reporter<'a> {
    job: &'a Job,
    wanted: Wanted,
    sender: SyncSender<News>,
    ints: Vec<Int>,
    booleans: usize,
    /// The work of the solver's earlier searches.
    stats_before: Stats,
}

impl Job {
    /// The response, and the solver if it can serve again.
    pub fn solve(
        &self,
        kept: Option<Loaded>,
        wanted: Wanted,
        sender: SyncSender<News>,
    ) -> PyResult<(Response, Option<Loaded>)> {
        let mut reporter =
            Reporter { job: self, wanted, sender, ints: Vec::new(), booleans: 0, stats_before: Stats::default() };
        let (mut response, mut loaded) = if self.parameters.workers() > 1 && !self.is_enumeration() {
            (self.race(&mut reporter)?, None)
        } else if let Ok(mut loaded) = self.load(kept)? {
            reporter.stats_before = loaded.solver.stats();
            reporter.attach(loaded.solver.model(), &loaded.encoding);
            let response = if self.is_enumeration() {
                enumerate(&mut loaded, &reporter)
            } else {
                self.optimise(&mut loaded, &reporter)?
            };
            loaded.solver.model().take_observer::<BoundWatcher>();
            (response, Some(loaded))
        } else {
            (reporter.response(Status::Unknown, Stats::default()), None)
        };
        if response.status == Status::Infeasible && !self.description.assumptions.is_empty() {
            if loaded.is_none() {
                loaded = self.load(None)?.ok();
            }
            response.core = self.core(loaded.as_mut());
        }
        Ok((response, loaded))
    }

    fn optimise(&self, Loaded { solver, encoding, .. }: &mut Loaded, reporter: &Reporter) -> PyResult<Response> {
        let objective = encoding.objective(solver.model(), self.description.goal.as_ref())?;
        Ok(match solver.best_with_progress(objective, |better| reporter.on_better(better)) {
            Ok(Some(best)) => reporter.of_best(&best, solver.stats()),
            Ok(None) => reporter.response(Status::Infeasible, solver.stats()),
            Err(SolveError::Model(error)) => return Err(refusal("the objective", error)),
            Err(_) => {
                let bound = self.description.goal.as_ref().and_then(|_| encoding.plain_bound(solver.model()));
                Response { bound, ..reporter.response(Status::Unknown, solver.stats()) }
            }
        })
    }

    /// Several workers, on a model of their own in which the assumptions simply hold.
    fn race(&self, reporter: &mut Reporter) -> PyResult<Response> {
        let (mut model, mut encoding) = (Model::new(), Encoding::default());
        let Ok(assumptions) = self.extend(&mut model, &mut encoding)? else {
            return Ok(reporter.response(Status::Unknown, Stats::default()));
        };
        assumptions.into_iter().for_each(|lit| model.require(lit));
        let objective = encoding.objective(&mut model, self.description.goal.as_ref())?;
        let config = self.config(&mut model, &encoding)?;
        reporter.attach(&mut model, &encoding);
        let finish = Portfolio::new(model, config, self.parameters.workers())
            .and_then(|portfolio| {
                portfolio.with_limits(self.limits.clone()).best(objective, |better| reporter.on_better(better))
            })
            .map_err(|error| refusal("the portfolio", error))?;
        Ok(match (&finish.best, finish.stopped) {
            (Some(best), _) => reporter.of_best(best, finish.stats),
            (None, None) => reporter.response(Status::Infeasible, finish.stats),
            (None, Some(_)) => {
                Response { bound: Some(finish.bound), ..reporter.response(Status::Unknown, finish.stats) }
            }
        })
    }

    /// The numbers of assumptions that cannot all hold. With no solver to narrow them down, that is all of them.
    fn core(&self, loaded: Option<&mut Loaded>) -> Vec<i64> {
        let mut literals = self.description.assumptions.clone();
        if let Some(Loaded { solver, assumptions, .. }) = loaded {
            let core = solver.shrink_core(assumptions.clone(), CORE_CONFLICTS).lits;
            // Several of the model's literals may be one of the engine's, and the first will do for them all.
            let mut missing: BTreeSet<Lit> = core.into_iter().collect();
            let mut lits = assumptions.iter();
            literals.retain(|_| lits.next().is_some_and(|lit| missing.remove(lit)));
        }
        literals.into_iter().filter_map(|literal| literal.number()).collect()
    }
}

fn enumerate(Loaded { solver, .. }: &mut Loaded, reporter: &Reporter) -> Response {
    let mut solutions = solver.solutions(reporter.ints.clone());
    let mut last = None;
    let outcome = loop {
        match solutions.next_solution() {
            Ok(Some(solution)) => last = Some(reporter.values(solution)),
            ending => break ending.map(drop),
        }
        reporter.on_solution(|| Response {
            values: last.clone(),
            objective: Some(0),
            bound: Some(0),
            ..reporter.response(Status::Feasible, solutions.stats())
        });
    };
    let status = match (&last, outcome) {
        (Some(_), Ok(())) => Status::Optimal,
        (Some(_), Err(_)) => Status::Feasible,
        (None, Ok(())) => Status::Infeasible,
        (None, Err(_)) => Status::Unknown,
    };
    let objective = last.as_ref().map(|_| 0);
    Response { values: last, objective, bound: objective, ..reporter.response(status, solver.stats()) }
}

impl Reporter<'_> {
    fn attach(&mut self, model: &mut Model, encoding: &Encoding) {
        self.ints = encoding.ints.clone();
        self.booleans = model.state().lit_count();
        if self.wanted.bounds {
            model.observe(BoundWatcher(self.sender.clone()));
        }
    }

    fn on_solution(&self, response: impl FnOnce() -> Response) {
        if self.wanted.solutions {
            send(&self.sender, News::Solution(response()));
        }
    }

    fn on_better(&self, better: &Best) {
        self.on_solution(|| self.of_best(better, better.stats()));
    }

    fn values(&self, solution: Solution) -> Vec<i64> {
        self.ints.iter().map(|&x| solution.int(x)).collect()
    }

    /// As in CP-SAT, a solution within the gap counts as optimal.
    fn of_best(&self, best: &Best, stats: Stats) -> Response {
        let is_optimal = best.bound() == best.objective() || best.stopped() == Some(Stopped::Gap);
        Response {
            values: Some(self.values(best.solution())),
            objective: Some(best.objective()),
            bound: Some(best.bound()),
            ..self.response(if is_optimal { Status::Optimal } else { Status::Feasible }, stats)
        }
    }

    /// A response with no solution.
    fn response(&self, status: Status, mut stats: Stats) -> Response {
        stats.conflicts -= self.stats_before.conflicts;
        stats.decisions -= self.stats_before.decisions;
        stats.propagations -= self.stats_before.propagations;
        Response {
            owner: self.job.owner.clone(),
            status,
            values: None,
            objective: None,
            bound: None,
            core: Vec::new(),
            seconds: 0.0,
            booleans: self.booleans,
            stats,
        }
    }
}
