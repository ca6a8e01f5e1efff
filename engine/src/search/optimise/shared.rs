//! What the strategies share: the cost, the best solution, and the bounds.

use super::searchers::SearcherId;
use crate::core::Shape;
use crate::linear_cost::LinearCost;
use crate::observer::Event;
use crate::search::goal::Goal;
use crate::search::portfolio::News;
use crate::search::run::Ending;
use crate::{Atom, Int, Lit, Solver, State, Stopped};

/// How the search is kept from solutions that are no better than the last.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::search) enum Bounding {
    /// By a bound in the model.
    Permanent,
    /// By one more assumption.
    Assumed,
}

pub(super) struct Shared {
    /// The objective, negated if it is to be maximised.
    pub cost: Int,
    pub linear: LinearCost,
    maximizes: bool,
    bounding: Bounding,
    /// How many assumptions the caller has made.
    given: usize,
    /// Assumed after those, and the condition of whatever is posted that rests on assumptions.
    guard: Option<Lit>,
    /// How many variables the model had before any strategy added its own.
    pub variable_count: usize,
    pub best: Option<Incumbent>,
    /// No solution costs less.
    pub bound: i64,
}

/// The best solution so far.
pub(super) struct Incumbent {
    pub cost: i64,
    /// By variable: an integer's value, or the index of a choice's literal.
    pub values: Vec<i64>,
}

/// How a search under a strategy's own assumptions has ended.
pub(super) enum Attempt {
    Ended(Ending),
    /// These of them cannot all hold in a better solution. There is at least one.
    Core(Vec<Lit>),
}

impl Shared {
    pub fn new(solver: &mut Solver, objective: Int, maximizes: bool, bounding: Bounding) -> Shared {
        let cost = if maximizes { -objective } else { objective };
        let model = &solver.model;
        let linear = LinearCost::of(cost, model);
        Shared {
            cost,
            linear,
            maximizes,
            bounding,
            given: solver.assumptions.len(),
            guard: None,
            variable_count: model.state.shapes.len(),
            best: None,
            bound: model.state.min(cost),
        }
    }

    pub fn best_cost(&self) -> Option<i64> {
        self.best.as_ref().map(|best| best.cost)
    }

    pub fn objective_bound(&self) -> i64 {
        if self.maximizes { -self.bound } else { self.bound }
    }

    /// A bound above the best cost is that cost.
    pub fn raise_bound(&mut self, bound: i64, solver: &mut Solver) {
        let bound = self.best_cost().map_or(bound, |best| best.min(bound));
        if bound > self.bound {
            self.bound = bound;
            solver.notify(Event::Bound(self.objective_bound()));
        }
    }

    /// The condition under which a strategy may post what holds in every better solution.
    pub fn guard(&mut self, solver: &mut Solver) -> Lit {
        let rests_on_assumptions = self.given > 0 || self.bounding == Bounding::Assumed;
        if rests_on_assumptions { *self.guard.get_or_insert_with(|| solver.add_guard()) } else { Lit::TRUE }
    }

    /// Goes to the root with this searcher, and demands a solution better than the best.
    pub fn prepare(&mut self, solver: &mut Solver, searcher: SearcherId) {
        solver.switch_to(searcher);
        solver.assumptions.truncate(self.given);
        if let Some(best) = self.best_cost() {
            let bound = solver.model.lit(self.cost.at_most(best - 1));
            match self.bounding {
                Bounding::Permanent => solver.model.clause([bound]),
                Bounding::Assumed => solver.assumptions.push(bound),
            }
        }
        solver.assumptions.extend(self.guard);
    }

    /// After [`prepare`](Shared::prepare): searches under more assumptions, and decides `leap` first.
    pub fn attempt(&mut self, solver: &mut Solver, assumed: &[Lit], leap: Option<Atom>) -> Result<Attempt, Stopped> {
        solver.check_conflict_limit()?;
        let common = solver.assumptions.len();
        solver.assumptions.extend(assumed);
        solver.goal = Goal::Best { leap };
        solver.core.clear();
        let ending = solver.search_until_paused();
        if !solver.model.refuted {
            self.raise_bound(solver.model.state.root_min(self.cost), solver);
        }
        match ending? {
            Ending::Solution => self.take_solution(solver),
            Ending::Exhausted => {
                let own: Vec<Lit> =
                    solver.core.iter().copied().filter(|lit| !solver.assumptions[..common].contains(lit)).collect();
                if !own.is_empty() {
                    return Ok(Attempt::Core(own));
                }
            }
            Ending::Paused => {}
        }
        ending.map(Attempt::Ended)
    }

    fn take_solution(&mut self, solver: &mut Solver) {
        let state = &solver.model.state;
        self.best = Some(self.incumbent(state, |x| state.min(x)));
        solver.brancher.target.on_solution(state);
    }

    fn incumbent(&self, state: &State, value_of: impl Fn(Int) -> i64) -> Incumbent {
        let value = |shape: &Shape| match shape {
            Shape::Int(x) => value_of(*x),
            Shape::Choice(lits) => {
                let chosen = lits.clone().find(|&index| value_of(Lit::from_index(index as usize).into()) == 1);
                chosen.expect("a solution makes each choice").into()
            }
        };
        Incumbent { cost: value_of(self.cost), values: state.shapes[..self.variable_count].iter().map(value).collect() }
    }

    /// In a portfolio: tells the other workers what is new, and takes what they have found.
    pub fn trade(&mut self, solver: &mut Solver) {
        let Some(member) = &mut solver.member else { return };
        let News { best, bound, clauses } = member.trade(self.bound);
        if let Some(best) = best.filter(|best| self.best_cost().is_none_or(|own| best.cost() < own)) {
            let (lit_count, domain_count) = (member.exchange.lit_count, member.exchange.domain_count);
            solver
                .brancher
                .target
                .adopt(&best.solution().values[..2 * lit_count], &best.solution().bounds[..2 * domain_count]);
            solver.has_solution = true;
            self.best = Some(self.incumbent(&solver.model.state, |x| best.int(x)));
        }
        self.raise_bound(bound, solver);
        let model = solver.model();
        model.require(self.cost.at_least(self.bound));
        for clause in clauses {
            let lits: Vec<Lit> = clause.iter().map(|&atom| model.lit(atom)).collect();
            model.clause(lits);
        }
    }

    /// Leaves only the caller's. A core that has others may rest on any of those.
    pub fn drop_assumptions(&self, solver: &mut Solver) {
        solver.assumptions.truncate(self.given);
        if solver.core.iter().any(|lit| !solver.assumptions.contains(lit)) {
            solver.core.clone_from(&solver.assumptions);
        }
    }
}
