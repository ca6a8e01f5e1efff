//! A whole run: parse, load, search, and report as MiniZinc expects.

use crate::error::Error;
use crate::load::Problem;
use crate::options::Options;
use crate::output::{Outputs, SEARCH_COMPLETE, Statistics, UNKNOWN, UNSATISFIABLE};
use crate::syntax::Goal;
use cpz_engine::{Improvements, Int, Solver, Stopped};

const OWN_BOUNDS: &str =
    "% warning: an integer with no bounds was searched only to about 2^53, so this is no proof; give it a domain\n";

/// Solves a FlatZinc text. `print` is called with each solution and each marker, as whole lines.
pub fn run(source: &str, options: &Options, mut print: impl FnMut(&str)) -> Result<(), Error> {
    match Problem::load(source, options)? {
        Some(problem) => drop(problem.solve(print)),
        None => print(UNKNOWN),
    }
    Ok(())
}

impl Problem<'_> {
    /// Searches and prints as [`run`] does. Returns the solver, for its statistics and its observers.
    pub fn solve(self, mut print: impl FnMut(&str)) -> Solver {
        let Problem { model, config, goal, unbounded, outputs, options, began } = self;
        let mut solver = Solver::with_config(model, config);
        solver.limit(options.limits.clone());
        let init_time = began.elapsed();

        let mut reporter = Reporter::new(&outputs, &options, &mut print);
        let mut outcome = match goal {
            Goal::Satisfy => reporter.satisfy(&mut solver),
            Goal::Minimize(objective) => reporter.optimise(solver.minimize(objective), objective),
            Goal::Maximize(objective) => reporter.optimise(solver.maximize(objective), objective),
        };
        let Reporter { solutions, objective, bound, unprinted, .. } = reporter;

        let mut ending = unprinted.unwrap_or_default();
        if matches!(outcome, Err(Stopped::Memory)) {
            ending += &format!("% {}\n", Stopped::Memory);
        }
        if matches!(outcome, Ok(Search::Complete)) && !unbounded.ranges_are_enough(objective) {
            ending += OWN_BOUNDS;
            outcome = Ok(Search::Incomplete);
        }
        ending += status_line(outcome.unwrap_or(Search::Incomplete), solutions);
        if options.statistics {
            let solve_time = began.elapsed() - init_time;
            ending +=
                &Statistics { init_time, solve_time, solutions, search: solver.stats(), objective, bound }.format();
        }
        print(&ending);
        solver
    }
}

/// Whether the whole search space was explored.
enum Search {
    Complete,
    Incomplete,
}

fn status_line(search: Search, solutions: u64) -> &'static str {
    match (search, solutions) {
        (Search::Complete, 0) => UNSATISFIABLE,
        (Search::Complete, _) => SEARCH_COMPLETE,
        (Search::Incomplete, 0) => UNKNOWN,
        (Search::Incomplete, _) => "",
    }
}

/// Takes solutions from a search, and prints those that the options ask for.
struct Reporter<'a> {
    outputs: &'a Outputs<'a>,
    options: &'a Options,
    print: &'a mut dyn FnMut(&str),
    solutions: u64,
    /// The best value so far, when optimising.
    objective: Option<i64>,
    bound: Option<i64>,
    /// The best solution so far, where only the last is to be printed.
    unprinted: Option<String>,
}

impl<'a> Reporter<'a> {
    fn new(outputs: &'a Outputs<'a>, options: &'a Options, print: &'a mut dyn FnMut(&str)) -> Reporter<'a> {
        Reporter { outputs, options, print, solutions: 0, objective: None, bound: None, unprinted: None }
    }

    fn satisfy(&mut self, solver: &mut Solver) -> Result<Search, Stopped> {
        let limit = self.options.solution_limit();
        let mut solutions = solver.solutions(self.outputs.variables());
        while let Some(solution) = solutions.next_solution()? {
            self.solutions += 1;
            (self.print)(&self.outputs.format(solution));
            if Some(self.solutions) == limit {
                return Ok(Search::Incomplete);
            }
        }
        Ok(Search::Complete)
    }

    fn optimise(&mut self, mut improvements: Improvements, objective: Int) -> Result<Search, Stopped> {
        let outcome = self.improve(&mut improvements, objective);
        self.bound = Some(improvements.bound());
        outcome
    }

    fn improve(&mut self, improvements: &mut Improvements, objective: Int) -> Result<Search, Stopped> {
        while let Some(solution) = improvements.next_solution()? {
            self.solutions += 1;
            self.objective = Some(solution.int(objective));
            let text = self.outputs.format(solution);
            if self.options.all || self.options.intermediate {
                (self.print)(&text);
            } else {
                self.unprinted = Some(text);
            }
        }
        Ok(Search::Complete)
    }
}
