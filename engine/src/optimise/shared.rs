//! What the strategies share: the cost, the best solution, and the bounds.

use super::best::{Best, Cost};
use super::exchange::{Member, News};
use super::linear_cost::LinearCost;
use super::relaxation::{Advice, Detached};
use crate::branching::{Guide, Then};
use crate::core::{Brancher, Event, Outcome, Pause};
use crate::{Lit, Solver, Stopped};
use std::mem::swap;
use std::sync::Arc;

/// How the search is kept from solutions that are no better than the last.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bounding {
    /// A bound on the cost is posted to the model.
    Permanent,
    /// A bound on the cost is one more assumption.
    Assumed,
}

pub(super) struct Shared {
    pub cost: Cost,
    pub linear: LinearCost,
    bounding: Bounding,
    /// The condition of whatever is posted that rests on assumptions. It is assumed too, and made false at the end.
    pub guard: Option<Lit>,
    /// This worker's end of the exchange, in a portfolio.
    pub member: Option<Member>,
    /// How many variables the model had before any strategy added its own.
    pub variable_count: usize,
    pub best: Option<Best>,
    /// A lower bound on the cost of any solution.
    pub bound: i64,
}

/// How a strategy's work has ended.
pub(super) enum Ending {
    Better(Best),
    /// There is no better solution.
    Exhausted,
    Paused,
    /// These of the strategy's own assumptions, at least one, cannot all hold in a better solution.
    Core(Vec<Lit>),
}

/// What a strategy asks of one search.
pub(super) struct Request<'a> {
    /// The guide to use in place of the configured one.
    pub guide: Option<&'a mut Guide>,
    /// A relaxation to propagate, and to follow in deciding.
    pub relaxation: Option<&'a mut Detached>,
    pub assumed: &'a [Lit],
    pub pause: Pause,
}

impl Shared {
    /// Begins the question.
    pub fn new(solver: &mut Solver, cost: Cost, bounding: Bounding, member: Option<Member>) -> Shared {
        solver.begin_question();
        solver.begin_search();
        let state = solver.model.state();
        Shared {
            cost,
            linear: LinearCost::of(cost.x, &solver.model),
            bounding,
            guard: None,
            member,
            variable_count: state.shapes.len(),
            best: None,
            bound: state.min(cost.x),
        }
    }

    pub fn best_cost(&self) -> Option<i64> {
        self.best.as_ref().map(Best::cost)
    }

    /// Raises the bound, but no higher than the best cost.
    pub fn raise_bound(&mut self, bound: i64, solver: &mut Solver) {
        let bound = self.best_cost().map_or(bound, |best| best.min(bound));
        if bound > self.bound {
            self.bound = bound;
            solver.model.store.notify(Event::Bound(self.cost.sign * bound));
        }
    }

    /// The condition under which a strategy may post what holds in every better solution.
    pub fn guard(&mut self, solver: &mut Solver) -> Lit {
        let rests_on_assumptions = !solver.assumptions.is_empty() || self.bounding == Bounding::Assumed;
        if rests_on_assumptions { *self.guard.get_or_insert_with(|| solver.model().bool()) } else { Lit::TRUE }
    }

    /// Demands a solution better than the best: in the model, or else by the assumption that it returns.
    pub fn demand_better(&self, solver: &mut Solver) -> Option<Lit> {
        let bound = solver.model.lit(self.cost.x.at_most(self.best_cost()? - 1));
        if self.bounding == Bounding::Permanent {
            solver.model.require(bound);
        }
        (self.bounding == Bounding::Assumed).then_some(bound)
    }

    /// Makes one search for a better solution, from the root and back to it.
    pub fn attempt(&mut self, solver: &mut Solver, request: Request, leap: impl Brancher) -> Result<Ending, Stopped> {
        solver.check_conflict_limit()?;
        let Request { mut guide, mut relaxation, assumed, pause } = request;
        let bound = self.demand_better(solver);
        let common: Vec<Lit> = solver.assumptions.iter().copied().chain(bound).chain(self.guard).collect();
        if let Some(guide) = &mut guide {
            swap(&mut solver.guide, guide);
        }
        let advice = Advice(relaxation.as_mut().map(|relaxation| relaxation.attach(&mut solver.model.store)));
        let adviser = Then(leap, Then(advice, self.member.as_mut()));
        let outcome = solver.search(&[&common, assumed].concat(), adviser, pause);
        if !solver.model.store.refuted {
            self.raise_bound(solver.model.state().root_min(self.cost.x), solver);
        }
        let attempt = outcome.map(|outcome| self.conclude(outcome, &common, solver));
        // A guide must be told of the undoing of its own search.
        solver.return_to_root();
        if let Some(relaxation) = relaxation {
            *relaxation = Detached::new(relaxation.id, &mut solver.model.store);
        }
        if let Some(guide) = guide {
            swap(&mut solver.guide, guide);
        }
        attempt
    }

    /// Reads the result off the trail where the search has ended. `common` are the assumptions of every search.
    fn conclude(&mut self, outcome: Outcome, common: &[Lit], solver: &mut Solver) -> Ending {
        match outcome {
            Outcome::Solution => {
                let best = Best::new(solver, self.cost, self.bound);
                solver.phases.target.on_solution(best.solution().values, best.solution().bounds);
                Ending::Better(self.best.insert(best).clone())
            }
            Outcome::Refuted(_) => {
                let core = solver.search.core(&mut solver.model.store);
                let own: Vec<Lit> = core.iter().copied().filter(|lit| !common.contains(lit)).collect();
                if !own.is_empty() {
                    return Ending::Core(own);
                }
                // The bound and the guard may rest on any of the caller's assumptions.
                let is_callers = core.iter().all(|lit| solver.assumptions.contains(lit));
                solver.core = if is_callers { core } else { solver.assumptions.clone() };
                Ending::Exhausted
            }
            Outcome::Paused => Ending::Paused,
        }
    }

    /// In a portfolio: tells the other workers what is new, and takes what they have found.
    pub fn trade(&mut self, solver: &mut Solver) {
        let Some(member) = &mut self.member else { return };
        let News { best, bound, clauses } = member.trade(self.bound);
        if let Some(best) = best.filter(|best| self.best.as_ref().is_none_or(|own| best.cost() < own.cost())) {
            let (lit_count, domain_count) = (member.exchange.lit_count, member.exchange.domain_count);
            solver
                .phases
                .target
                .on_solution(&best.solution().values[..2 * lit_count], &best.solution().bounds[..2 * domain_count]);
            solver.has_solution = true;
            self.best = Some(Arc::unwrap_or_clone(best));
        }
        self.raise_bound(bound, solver);
        let model = solver.model();
        model.require(self.cost.x.at_least(self.bound));
        for clause in clauses {
            model.clause(clause.iter().copied());
        }
    }
}
