//! Checks that each kind of question gets the answer of brute force.

use super::comparison::Comparison;
use super::instance::Instance;
use super::{Verdict, pick};
use crate::branching::heuristics::NAMED;
use crate::{
    Best, Config, Int, Limits, Lit, Objective, Portfolio, Random, Restarts, Solver, Stats, Strategy, ValueOrder,
};
use std::collections::BTreeSet;
use std::error::Error;
use std::iter::Sum;
use std::ops::Mul;

/// Far more than any question about an instance needs, so that a search that goes round is a fault too.
const CONFLICT_LIMIT: u64 = 200_000;

/// How many configurations each instance is solved with, by whether they learn.
const LEARNING: [bool; 5] = [true, true, true, true, false];

/// The weights of the first variables in the objective.
const WEIGHTS: [i64; 6] = [1, -2, 3, 1, -1, 5];

const WORKERS: usize = 3;

type Outcome = Result<(), Box<dyn Error>>;

/// One solver, which must get each question right whatever it learnt from those before.
struct Examination<'a> {
    solver: Solver,
    variables: Vec<Int>,
    domains: &'a [Vec<i64>],
    solutions: &'a [Vec<i64>],
    random: &'a mut Random,
}

pub(super) fn check(instance: &Instance, solutions: &[Vec<i64>], random: &mut Random) -> Verdict<Stats> {
    let mut work = Stats::default();
    for (index, learning) in LEARNING.into_iter().enumerate() {
        let (name, make) = pick(NAMED, random);
        let (_, values) = pick(ValueOrder::NAMED, random);
        let (_, restarts) = pick(Restarts::NAMED, random);
        // An empty list stands for all strategies.
        let strategies =
            Vec::from_iter(Strategy::NAMED.get(random.below(Strategy::NAMED.len() + 1)).map(|named| named.1));
        let described = format!("heuristic {name}, learning {learning}, strategies {strategies:?}");
        let seed = random.below(3) as u64;
        let config = || Config {
            heuristic: make(),
            values,
            restarts,
            learning,
            strategies: strategies.clone(),
            seed,
            ..Config::default()
        };
        let (model, variables) = instance.build();
        let mut solver = Solver::with_config(model, config());
        solver.limit(Limits::default().with_conflicts(CONFLICT_LIMIT));
        let mut examination = Examination { solver, variables, domains: &instance.domains, solutions, random };
        // A plain enumeration comes first, as it shows a fault most clearly.
        let outcome = if index == 0 { examination.enumeration(0) } else { examination.ask_everything() };
        outcome.map_err(|fault| format!("{fault} ({described})"))?;
        work += examination.solver.stats();
        if index > 0 {
            work +=
                check_portfolio(instance, solutions, config(), 1).map_err(|fault| format!("{fault} ({described})"))?;
        }
    }
    if random.below(4) == 0 {
        check_portfolio(instance, solutions, Config::default(), WORKERS)?;
    }
    Ok(work)
}

/// A portfolio gives ever better solutions up to the optimum, with true bounds. One that cannot copy the
/// propagators is passed over.
fn check_portfolio(instance: &Instance, solutions: &[Vec<i64>], config: Config, workers: usize) -> Verdict<Stats> {
    let (model, variables) = instance.build();
    let Ok(portfolio) = Portfolio::new(model, config, workers) else { return Ok(Stats::default()) };
    let (mut costs, mut highest_bound) = (Vec::new(), None);
    let on_better = |best: &Best| {
        costs.push(best.objective());
        highest_bound = highest_bound.max(Some(best.bound()));
    };
    let portfolio = portfolio.with_limits(Limits::default().with_conflicts(CONFLICT_LIMIT));
    let finish = portfolio.best(Objective::Minimize(weighted_sum(variables)), on_better).expect("the values are small");
    let optimum = solutions.iter().map(|values| weighted_sum(values.iter().copied())).min();
    if !costs.is_sorted_by(|a, b| a > b) || costs.last().copied() != optimum || finish.stopped.is_some() {
        return Err(format!("a portfolio of {workers} gave the costs {costs:?}, where the least is {optimum:?}"));
    }
    if highest_bound > optimum { Err("the bound is above the minimum".into()) } else { Ok(finish.stats) }
}

/// The objective, of values or of variables.
fn weighted_sum<X, S: Sum<<i64 as Mul<X>>::Output>>(xs: impl IntoIterator<Item = X>) -> S
where
    i64: Mul<X>,
{
    WEIGHTS.into_iter().zip(xs).map(|(weight, x)| weight * x).sum()
}

impl Examination<'_> {
    fn ask_everything(&mut self) -> Outcome {
        let mut questions = [Self::projected_enumeration, Self::assumptions, Self::best];
        self.random.shuffle(&mut questions);
        for question in questions {
            question(self)?;
            self.solver.assume::<Lit>([]);
        }
        Ok(())
    }

    fn projected_enumeration(&mut self) -> Outcome {
        let hidden = self.random.below(3);
        self.enumeration(hidden)
    }

    /// Checks an enumeration, with the last `hidden` variables left out of the answer.
    fn enumeration(&mut self, hidden: usize) -> Outcome {
        let shown = &self.variables[..self.variables.len() - hidden];
        let mut missing: BTreeSet<&[i64]> = self.solutions.iter().map(|values| &values[..shown.len()]).collect();
        let mut solutions = self.solver.solutions(shown.iter().copied());
        if self.random.below(2) == 0 {
            solutions = solutions.sweeping();
        }
        while let Some(solution) = solutions.next_solution()? {
            let values: Vec<i64> = shown.iter().map(|&x| solution.int(x)).collect();
            if !missing.remove(values.as_slice()) {
                return Err(format!("the search gave {values:?}, which is no solution, or gave it twice").into());
            }
        }
        match missing.first() {
            Some(values) => Err(format!("the search lost the solution {values:?}").into()),
            None => Ok(()),
        }
    }

    /// Random assumptions leave the right count and backbone, or a core with nothing spare.
    fn assumptions(&mut self) -> Outcome {
        let comparisons = [(); 8].map(|()| Comparison::draw(self.domains, self.random));
        let lits = comparisons.map(|comparison| self.solver.model().lit(comparison.atom(&self.variables)));
        let count_under = |assumed: &[Lit]| {
            let is_allowed = |values: &&Vec<i64>| {
                comparisons
                    .iter()
                    .zip(&lits)
                    .all(|(comparison, lit)| comparison.holds(values) || !assumed.contains(lit))
            };
            self.solutions.iter().filter(is_allowed).count() as u64
        };
        let (assumed, asked) = lits.split_at(4);
        let count = count_under(assumed);
        let found = self.solver.assume(assumed.to_vec()).count(self.variables.clone())?;
        if found != count {
            let assumed: Vec<String> = comparisons[..assumed.len()].iter().map(Comparison::to_string).collect();
            return Err(
                format!("assuming {assumed:?}, the search gave {found} solutions, where there are {count}").into()
            );
        }
        let always_holds = |&lit: &Lit| count_under(&[assumed, &[lit]].concat()) == count;
        let backbone = (count > 0).then(|| asked.iter().copied().filter(always_holds).collect());
        if self.solver.common(asked)? != backbone {
            return Err("the backbone is wrong".into());
        }
        let best = self.solver.best(Objective::Minimize(weighted_sum(self.variables.clone())))?;
        if best.is_some() != (count > 0) || (count == 0 && count_under(self.solver.core()) > 0) {
            return Err("under assumptions, an optimum or its core is wrong".into());
        }
        let is_right = match self.solver.minimal_core()? {
            None => count > 0,
            Some(core) => {
                let without = |spare: Lit| core.iter().copied().filter(|&lit| lit != spare).collect::<Vec<_>>();
                count_under(&core) == 0 && core.iter().all(|&lit| count_under(&without(lit)) > 0)
            }
        };
        if is_right { Ok(()) } else { Err("the minimal core is wrong".into()) }
    }

    fn best(&mut self) -> Outcome {
        let best = self.solver.best(Objective::Maximize(weighted_sum(self.variables.clone())))?;
        let optimum: Option<i64> = self.solutions.iter().map(|values| weighted_sum(values.iter().copied())).max();
        let found = best.map(|best| (best.objective(), best.bound()));
        if found == optimum.zip(optimum) {
            Ok(())
        } else {
            Err(format!("the maximum is {optimum:?}, and the search gave {found:?} with its bound").into())
        }
    }
}
