//! What the strategies share: the cost, the best solution, and the bounds.

use super::best::{Best, Cost};
use super::exchange::{Member, News};
use super::linear_cost::LinearCost;
use super::relaxation::{Advice, Detached, Scope};
use crate::branching::{Guide, Then, Tries};
use crate::core::{AtOnce, Brancher, Event, Outcome, Pause, Store};
use crate::{Atom, Lit, Solver, State, Stopped};
use std::iter;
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
    /// The bound before any search.
    first_bound: i64,
    /// The linear relaxation, once its strategy has begun, and the highest bound that came of it.
    pub relaxation: Option<Detached>,
    relaxation_bound: i64,
}

/// How a strategy's work has ended.
pub(super) enum Ending {
    Better(Best),
    /// There is no better solution.
    Exhausted,
    Paused,
    /// These of the strategy's own assumptions, and all that it keeps, cannot all hold in a better solution.
    Core(Vec<Lit>),
}

/// What a strategy asks of one search.
pub(super) struct Request<'a> {
    /// The guide to use in place of the configured one.
    pub guide: Option<&'a mut Guide>,
    /// Whether to propagate the relaxation, and to follow it in deciding.
    pub uses_relaxation: bool,
    pub assumed: &'a [Lit],
    /// Atoms that are assumed too, but for any that are known to fail. They are never part of a core.
    pub kept: &'a [Atom],
    pub pause: Pause,
    /// The work at which the search pauses in any case.
    pub last_work: Option<u64>,
}

impl<'a> Request<'a> {
    pub fn new(guide: Option<&'a mut Guide>, pause: Pause) -> Request<'a> {
        Request { guide, uses_relaxation: false, assumed: &[], kept: &[], pause, last_work: None }
    }
}

/// A search with two limits looks at them after each such stretch of work.
const WORK_PER_LOOK: u64 = 500;

/// The pause of a search that only propagates.
pub(super) const AT_ONCE: Pause = Pause { conflicts: 0, work: 0 };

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
            first_bound: state.min(cost.x),
            relaxation: None,
            relaxation_bound: state.min(cost.x),
        }
    }

    pub fn best_cost(&self) -> Option<i64> {
        self.best.as_ref().map(Best::cost)
    }

    /// The part of the first gap that the relaxation has closed; 0 if another strategy's bound is clearly higher.
    pub fn relaxation_merit(&self) -> f64 {
        let Some(best) = self.best_cost().filter(|_| self.relaxation_bound > self.first_bound) else { return 0.0 };
        let gap = |bound: i64| best.abs_diff(bound).max(1) as f64;
        let is_behind = gap(self.relaxation_bound) > 1.25 * gap(self.bound) + 1.0;
        if is_behind { 0.0 } else { 1.0 - gap(self.relaxation_bound) / gap(self.first_bound) }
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
        let Request { mut guide, uses_relaxation, assumed, kept, pause, last_work } = request;
        let bound = self.demand_better(solver);
        let common: Vec<Lit> = solver.assumptions.iter().copied().chain(bound).chain(self.guard).collect();
        let mut assumptions = [&common, assumed].concat();
        let kept_from = assumptions.len();
        if let Some(guide) = &mut guide {
            swap(&mut solver.guide, guide);
        }
        let (mut outcome, mut attached) = (keep(solver, &mut assumptions, kept), None);
        if outcome == Ok(Outcome::Paused) {
            let scope = Scope { floor: assumptions.len(), is_local: assumptions.len() > kept_from };
            let relaxation = self.relaxation.as_mut().filter(|_| uses_relaxation);
            attached = relaxation.map(|relaxation| relaxation.attach(scope, &mut solver.model.store));
            let adviser = Then(leap, Then(Advice(attached), self.member.as_mut()));
            outcome = search_until(solver, &assumptions, adviser, pause, last_work);
        }
        let bound_before = self.bound;
        if !solver.model.store.refuted {
            self.raise_bound(solver.model.state().root_min(self.cost.x), solver);
        }
        let attempt = outcome.map(|outcome| match outcome {
            Outcome::Refuted(level) if level > kept_from => Ending::Core(assumed.to_vec()),
            _ => self.conclude(outcome, &common, solver),
        });
        // A guide must be told of the undoing of its own search.
        solver.return_to_root();
        if let Some(id) = attached {
            self.relaxation = Some(Detached::new(id, &mut solver.model.store));
            if self.bound > bound_before {
                self.relaxation_bound = self.bound;
            }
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

/// Makes the assumptions, and adds the `kept` atoms to them. Those get only unit propagation, so that each
/// propagator will run once for them all. No search returns to their levels, which are not at a fixpoint.
fn keep(solver: &mut Solver, assumptions: &mut Vec<Lit>, kept: &[Atom]) -> Result<Outcome, Stopped> {
    if kept.is_empty() {
        return Ok(Outcome::Paused);
    }
    let outcome = solver.search(assumptions, Tries(iter::empty()), AT_ONCE)?;
    let state = &mut solver.model.store.state;
    state.propagator_work += kept.len() as u64;
    for &atom in kept.iter().filter(|_| outcome == Outcome::Paused) {
        if let Some(lit) = state.open_lit(atom) {
            assumptions.push(lit);
            state.decide(lit);
            if state.unit_propagate(&mut AtOnce).is_err() {
                return Ok(Outcome::Refuted(state.level()));
            }
        }
    }
    Ok(outcome)
}

/// Searches until the pause or `last_work`, whichever comes first.
fn search_until(
    solver: &mut Solver,
    assumptions: &[Lit],
    mut adviser: impl Brancher,
    pause: Pause,
    last_work: Option<u64>,
) -> Result<Outcome, Stopped> {
    let Some(last_work) = last_work else { return solver.search(assumptions, adviser, pause) };
    loop {
        let step = Pause { conflicts: 0, work: solver.model.state().work() + WORK_PER_LOOK };
        let outcome = solver.search(assumptions, Borrowed(&mut adviser), step)?;
        let (conflicts, work) = (solver.search.stats.conflicts, solver.model.state().work());
        if outcome != Outcome::Paused || pause.is_due(conflicts, work) || work >= last_work {
            return Ok(outcome);
        }
    }
}

/// An adviser that serves several searches.
struct Borrowed<'a, B>(&'a mut B);

impl<B: Brancher> Brancher for Borrowed<'_, B> {
    fn decide(&mut self, store: &mut Store) -> Option<Atom> {
        self.0.decide(store)
    }

    fn observe(&mut self, state: &State, event: Event) {
        self.0.observe(state, event);
    }
}
