//! A whole run: load, search, and report as MiniZinc expects.

use crate::clash;
use crate::error::Error;
use crate::load::Problem;
use crate::options::Options;
use crate::output::UNKNOWN;
use crate::reporter::{Reporter, Search};
use crate::syntax::Goal;
use cpz_engine::Objective::{Maximize, Minimize};
use cpz_engine::{Best, Finish, Int, Portfolio, Solver, Stopped};

/// Solves a FlatZinc text. `print` is called with each solution and each marker, as whole lines.
pub fn run(source: &str, options: &Options, mut print: impl FnMut(&str)) -> Result<(), Error> {
    match Problem::load(source, options)? {
        Some(problem) => drop(problem.solve(print)),
        None => print(UNKNOWN),
    }
    Ok(())
}

impl Problem<'_> {
    /// Searches and prints as [`run`] does. Returns the solver, for its observers; of a portfolio, the first.
    ///
    /// # Panics
    ///
    /// With several workers, if a propagator was added to the model, and not
    /// [as cloneable](cpz_engine::Model::post_cloneable).
    pub fn solve(self, mut print: impl FnMut(&str)) -> Solver {
        let objective = self.objective();
        let Problem { model, config, source, goal, unbounded, outputs, options, began } = self;
        let mut reporter = Reporter::new(&outputs, objective, &unbounded, &options, began, &mut print);
        let is_portfolio = objective.is_some() || options.solution_limit() == Some(1);
        let (outcome, stats, solver) = if is_portfolio {
            let portfolio = Portfolio::new(model, config, options.workers).expect("every propagator is cloneable");
            let (outcome, finish) = optimise(portfolio.with_limits(options.limits.clone()), goal, &mut reporter);
            (outcome, finish.stats, finish.solver)
        } else {
            let mut solver = Solver::with_config(model, config);
            solver.limit(options.limits.clone());
            let outcome = enumerate(&mut solver, outputs.variables(), options.solution_limit(), &mut reporter);
            (outcome, solver.stats(), solver)
        };
        let is_refuted = reporter.solutions() == 0 && outcome.is_ok() && unbounded.ranges_are_enough(None);
        reporter.finish(outcome, stats, &unbounded);
        if is_refuted && options.explain {
            print(&clash::explain(source, &options));
        }
        solver
    }
}

fn enumerate(
    solver: &mut Solver,
    answer: impl Iterator<Item = Int>,
    limit: Option<u64>,
    reporter: &mut Reporter,
) -> Result<Search, Stopped> {
    let mut solutions = solver.solutions(answer);
    while let Some(solution) = solutions.next_solution()? {
        reporter.on_solution(|x| solution.int(x));
        if Some(reporter.solutions()) == limit {
            return Ok(Search::Incomplete);
        }
    }
    Ok(Search::Complete)
}

fn optimise(portfolio: Portfolio, goal: Goal<Int>, reporter: &mut Reporter) -> (Result<Search, Stopped>, Finish) {
    let on_better = |best: &Best| {
        reporter.on_solution(|x| best.int(x));
        reporter.on_bound(best.bound());
    };
    let objective = match goal {
        Goal::Satisfy => Minimize(0.into()),
        Goal::Minimize(cost) => Minimize(cost.into()),
        Goal::Maximize(gain) => Maximize(gain.into()),
    };
    let finish = portfolio.best(objective, on_better).expect("a variable is its own definition");
    reporter.on_bound(finish.bound);
    let may_have_more = matches!(goal, Goal::Satisfy) && finish.best.is_some();
    let outcome = if may_have_more { Ok(Search::Incomplete) } else { finish.stopped.map_or(Ok(Search::Complete), Err) };
    (outcome, finish)
}
