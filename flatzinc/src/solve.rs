//! A whole run: load, search, and report as MiniZinc expects.

use crate::error::Error;
use crate::load::Problem;
use crate::options::Options;
use crate::output::UNKNOWN;
use crate::reporter::{Reporter, Search};
use crate::syntax::Goal;
use cpz_engine::{Best, Finish, Improvements, Int, Portfolio, Solver, Stopped};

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
    pub fn solve(self, mut print: impl FnMut(&str)) -> Solver {
        let objective = self.objective();
        let Problem { model, config, goal, unbounded, outputs, options, began } = self;
        let mut reporter = Reporter::new(&outputs, objective, &unbounded, &options, began, &mut print);
        let enumerates = objective.is_none() && options.solution_limit() != Some(1);
        let (outcome, stats, solver) = if options.workers > 1 && !enumerates {
            let portfolio =
                Portfolio::new(model, config, options.workers).expect("the engine's propagators have copies");
            let portfolio = portfolio.with_limits(options.limits.clone());
            let (outcome, Finish { stats, solver, .. }) = together(portfolio, goal, &mut reporter);
            (outcome, stats, solver)
        } else {
            let mut solver = Solver::with_config(model, config);
            solver.limit(options.limits.clone());
            let outcome = match goal {
                Goal::Satisfy => enumerate(&mut solver, outputs.variables(), options.solution_limit(), &mut reporter),
                Goal::Minimize(cost) => optimise(solver.minimize(cost), &mut reporter),
                Goal::Maximize(gain) => optimise(solver.maximize(gain), &mut reporter),
            };
            (outcome, solver.stats(), solver)
        };
        reporter.finish(outcome, stats, &unbounded);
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

fn optimise(mut improvements: Improvements, reporter: &mut Reporter) -> Result<Search, Stopped> {
    let outcome = loop {
        match improvements.next_solution() {
            Ok(Some(solution)) => reporter.on_solution(|x| solution.int(x)),
            Ok(None) => break Ok(Search::Complete),
            Err(stopped) => break Err(stopped),
        }
        reporter.on_bound(improvements.bound());
    };
    reporter.on_bound(improvements.bound());
    outcome
}

fn together(portfolio: Portfolio, goal: Goal<Int>, reporter: &mut Reporter) -> (Result<Search, Stopped>, Finish) {
    let on_better = |best: &Best| {
        reporter.on_solution(|x| best.int(x));
        reporter.on_bound(best.bound());
    };
    let finish = match goal {
        Goal::Satisfy => portfolio.minimize(0.into(), on_better),
        Goal::Minimize(cost) => portfolio.minimize(cost, on_better),
        Goal::Maximize(gain) => portfolio.maximize(gain, on_better),
    };
    reporter.on_bound(finish.bound);
    let may_have_more = matches!(goal, Goal::Satisfy) && finish.best.is_some();
    let outcome = if may_have_more { Ok(Search::Incomplete) } else { finish.stopped.map_or(Ok(Search::Complete), Err) };
    (outcome, finish)
}
