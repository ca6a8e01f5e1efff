//! Large-neighbourhood search. Most variables are assumed to keep their values in the best solution, and
//! a short search tries to improve on it with the rest.

mod patterns;
mod structure;

use super::branch_and_bound::Leaps;
use super::shared::{Ending, Request, Shared};
use super::strategy::{Running, descent_work};
use crate::branching::Guide;
use crate::core::Pause;
use crate::{Atom, Config, Random, Restarts, Solver, Stopped};
use patterns::{Keeping, Pattern, Recipe};
use structure::Structure;

/// A search follows the relaxation only if that has closed this part of the gap.
const LEAST_MERIT: f64 = 0.5;

/// The conflicts that a neighbourhood may take, and how many fruitless ones add one more.
const CONFLICTS: u64 = 30;
const FAILURES_PER_CONFLICT: u64 = 4;

/// The factor by which a neighbourhood changes the odds that a variable is free. It falls towards `LAST_STEP`.
const FIRST_STEP: f64 = 1.6;
const LAST_STEP: f64 = 1.1;
const TRIES_TO_HALF_WAY: f64 = 10.0;

/// The weight of the latest gain in the usual one.
const GAIN_WEIGHT: f64 = 0.2;

/// The work that a neighbourhood may take for each of its conflicts, beside that of a descent through the model.
const WORK_PER_CONFLICT: u64 = 30_000;

/// What it takes to choose whether a variable is free.
const WORK_PER_VARIABLE: u64 = 3;

/// What is left of each kind's record after a neighbourhood.
const MEMORY: f64 = 0.99;

pub(super) struct Neighbourhoods {
    guide: Guide,
    structure: Structure,
    kinds: Vec<Kind>,
    random: Random,
    /// The neighbourhoods tried since the last improvement.
    failures: u64,
    /// What a neighbourhood that pays has taken off the cost, of late. That much counts as one success.
    usual_gain: f64,
    current: Option<Neighbourhood>,
    leaps: Leaps,
}

/// A way to make neighbourhoods, which learns how large they should be.
struct Kind {
    recipe: Recipe,
    uses_relaxation: bool,
    /// The odds that a variable is free.
    odds: f64,
    tries: u64,
    successes: f64,
    work: f64,
}

struct Neighbourhood {
    kind: usize,
    kept: Vec<Atom>,
    /// The total of conflicts at which the neighbourhood is given up.
    deadline: u64,
    work_before: u64,
    cost_before: i64,
}

impl Neighbourhoods {
    pub fn new(shared: &Shared, solver: &mut Solver) -> Option<Neighbourhoods> {
        let structure = Structure::of(&solver.model, shared);
        let mut kinds = Vec::new();
        for recipe in Recipe::all(&structure, solver.model.state()) {
            kinds.push(Kind::new(recipe.clone(), false));
            if recipe.keeping == Keeping::Values {
                kinds.push(Kind::new(recipe, true));
            }
        }
        if kinds.is_empty() {
            return None;
        }
        let guide = solver.new_guide(Config::default().with_restarts(Restarts::None));
        let random = Random::new(solver.seed);
        Some(Neighbourhoods {
            guide,
            structure,
            kinds,
            random,
            failures: 0,
            usual_gain: 1.0,
            current: None,
            leaps: Leaps::default(),
        })
    }

    /// Draws a neighbourhood of the kind with the most successes for its work. Each kind starts with one.
    fn draw(&mut self, shared: &Shared, solver: &mut Solver) -> Neighbourhood {
        let has_relaxation = shared.relaxation_merit() >= LEAST_MERIT;
        let needs_relaxation = |kind: &Kind| {
            kind.uses_relaxation || matches!(kind.recipe.pattern, Pattern::Disagreement | Pattern::Fractions)
        };
        let rate = |kind: &Kind| (1.0 + kind.successes) / (1.0 + kind.work);
        let ready = self.kinds.iter().enumerate().filter(|(_, kind)| has_relaxation || !needs_relaxation(kind));
        let (index, kind) = ready.rev().max_by(|(_, a), (_, b)| rate(a).total_cmp(&rate(b))).expect("there is a kind");
        let state = &mut solver.model.store.state;
        let work_before = state.work();
        state.propagator_work += WORK_PER_VARIABLE * kind.recipe.variables.len() as u64;
        Neighbourhood {
            kind: index,
            kept: kind.recipe.kept(kind.odds / (1.0 + kind.odds), &self.structure, shared, state, &mut self.random),
            deadline: solver.search.stats.conflicts + self.allowance(),
            work_before,
            cost_before: shared.best_cost().expect("there is a solution"),
        }
    }

    /// The conflicts that a neighbourhood may take.
    fn allowance(&self) -> u64 {
        CONFLICTS + self.failures / FAILURES_PER_CONFLICT
    }

    fn learn_from(&mut self, neighbourhood: &Neighbourhood, was_exhausted: bool, shared: &Shared, solver: &Solver) {
        let gain = shared.best_cost().map_or(0, |cost| cost.abs_diff(neighbourhood.cost_before)) as f64;
        self.failures = if gain > 0.0 { 0 } else { self.failures + 1 };
        if gain > 0.0 {
            self.usual_gain += (gain - self.usual_gain) * GAIN_WEIGHT;
        }
        for kind in &mut self.kinds {
            kind.successes *= MEMORY;
            kind.work *= MEMORY;
        }
        let kind = &mut self.kinds[neighbourhood.kind];
        kind.tries += 1;
        kind.successes += gain / self.usual_gain;
        kind.work += (solver.model.store.state.work() - neighbourhood.work_before + 1) as f64;
        let step = LAST_STEP + (FIRST_STEP - LAST_STEP) * TRIES_TO_HALF_WAY / (TRIES_TO_HALF_WAY + kind.tries as f64);
        let count = kind.recipe.variables.len() as f64;
        kind.odds = (if was_exhausted { kind.odds * step } else { kind.odds / step }).clamp(1.0 / count, 2.0 * count);
    }
}

impl Running for Neighbourhoods {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        loop {
            if self.current.is_none() && solver.model.store.state.work() >= end {
                return Ok(Ending::Paused);
            }
            shared.demand_better(solver);
            let neighbourhood = self.current.take().unwrap_or_else(|| self.draw(shared, solver));
            let request = Request {
                uses_relaxation: self.kinds[neighbourhood.kind].uses_relaxation,
                kept: &neighbourhood.kept,
                last_work: Some(
                    solver.model.state().work() + self.allowance() * WORK_PER_CONFLICT + descent_work(solver),
                ),
                ..Request::new(Some(&mut self.guide), Pause { conflicts: neighbourhood.deadline, work: 0 })
            };
            match self.leaps.attempt(shared, solver, request)? {
                better @ Ending::Better(_) => {
                    self.current = Some(neighbourhood);
                    return Ok(better);
                }
                Ending::Exhausted => return Ok(Ending::Exhausted),
                Ending::Paused => self.learn_from(&neighbourhood, false, shared, solver),
                Ending::Core(_) => self.learn_from(&neighbourhood, true, shared, solver),
            }
        }
    }
}

impl Kind {
    fn new(recipe: Recipe, uses_relaxation: bool) -> Kind {
        Kind { recipe, uses_relaxation, odds: 0.25, tries: 0, successes: 0.0, work: 0.0 }
    }
}
