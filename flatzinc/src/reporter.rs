//! Printing what a search finds, as far as the options ask for it.

use crate::options::Options;
use crate::output::{Outputs, SEARCH_COMPLETE, Statistics, UNKNOWN, UNSATISFIABLE, statistics_block};
use crate::unbounded::Unbounded;
use cpz_engine::{Int, Stats, Stopped};
use std::time::{Duration, Instant};

const OWN_BOUNDS: &str =
    "% warning: an integer with no bounds was searched only to about 2^53, so this is no proof; give it a domain\n";

/// Whether the whole search space was explored.
pub enum Search {
    Complete,
    Incomplete,
}

pub struct Reporter<'a> {
    outputs: &'a Outputs<'a>,
    objective: Option<Int>,
    /// A bound is no more than a guess where an integer has none of its own.
    shows_bounds: bool,
    options: &'a Options,
    print: &'a mut dyn FnMut(&str),
    init_time: Duration,
    search_began: Instant,
    solutions: u64,
    /// When optimising: the best value so far, and the bound on it.
    best: Option<i64>,
    bound: Option<i64>,
    /// The best solution so far, where only the last is to be printed.
    unprinted: Option<String>,
}

impl<'a> Reporter<'a> {
    /// The search begins now, and loading `began` then.
    pub fn new(
        outputs: &'a Outputs<'a>,
        objective: Option<Int>,
        unbounded: &Unbounded,
        options: &'a Options,
        began: Instant,
        print: &'a mut dyn FnMut(&str),
    ) -> Reporter<'a> {
        let (init_time, search_began) = (began.elapsed(), Instant::now());
        Reporter {
            shows_bounds: objective.is_some() && options.statistics && unbounded.ranges_are_enough(None),
            outputs,
            objective,
            options,
            print,
            init_time,
            search_began,
            solutions: 0,
            best: None,
            bound: None,
            unprinted: None,
        }
    }

    pub fn solutions(&self) -> u64 {
        self.solutions
    }

    fn prints_each(&self) -> bool {
        self.objective.is_none() || self.options.all || self.options.intermediate
    }

    pub fn on_solution(&mut self, value_of: impl Fn(Int) -> i64) {
        self.solutions += 1;
        self.best = self.objective.map(&value_of);
        let text = self.outputs.format(value_of);
        if self.prints_each() {
            (self.print)(&text);
        } else {
            self.unprinted = Some(text);
        }
    }

    pub fn on_bound(&mut self, bound: i64) {
        let has_moved = self.bound.replace(bound) != Some(bound);
        if has_moved && self.shows_bounds && self.prints_each() {
            (self.print)(&statistics_block(&[format!("objectiveBound={bound}")]));
        }
    }

    pub fn finish(self, mut outcome: Result<Search, Stopped>, search: Stats, unbounded: &Unbounded) {
        let Reporter { init_time, solutions, best, .. } = self;
        let is_refuted = solutions == 0 && outcome.is_ok();
        let bound = self.bound.filter(|_| self.objective.is_some() && !is_refuted && unbounded.ranges_are_enough(best));
        let mut ending = self.unprinted.unwrap_or_default();
        if matches!(outcome, Err(Stopped::Memory)) {
            ending += &format!("% {}\n", Stopped::Memory);
        }
        if matches!(outcome, Ok(Search::Complete) | Err(Stopped::Gap)) && !unbounded.ranges_are_enough(best) {
            ending += OWN_BOUNDS;
            outcome = Ok(Search::Incomplete);
        }
        ending += status_line(outcome.unwrap_or(Search::Incomplete), solutions);
        if self.options.statistics {
            let solve_time = self.search_began.elapsed();
            ending += &Statistics { init_time, solve_time, solutions, search, objective: best, bound }.format();
        }
        (self.print)(&ending);
    }
}

fn status_line(search: Search, solutions: u64) -> &'static str {
    match (search, solutions) {
        (Search::Complete, 0) => UNSATISFIABLE,
        (Search::Complete, _) => SEARCH_COMPLETE,
        (Search::Incomplete, 0) => UNKNOWN,
        (Search::Incomplete, _) => "",
    }
}
