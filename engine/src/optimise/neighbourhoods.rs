//! Large-neighbourhood search. Most variables are assumed to keep their values in the best solution, and
//! a short search tries to improve on it with the rest.

use super::branch_and_bound::Leaps;
use super::shared::{Ending, Request, Shared};
use super::strategy::Running;
use crate::branching::Guide;
use crate::core::{Pause, Shape};
use crate::{Best, Config, Lit, Random, Restarts, Solver, State, Stopped, Variable};

/// The conflicts that a neighbourhood may take, and how many fruitless ones add one more.
const CONFLICTS: u64 = 30;
const FAILURES_PER_CONFLICT: u64 = 4;

/// The factor by which a neighbourhood changes the odds that a variable is free. It falls towards `LAST_STEP`.
const FIRST_STEP: f64 = 1.6;
const LAST_STEP: f64 = 1.1;
const TRIES_TO_HALF_WAY: f64 = 10.0;

/// What is left of each kind's record after a neighbourhood.
const MEMORY: f64 = 0.99;

pub(super) struct Neighbourhoods {
    guide: Guide,
    kinds: Vec<Kind>,
    random: Random,
    /// The neighbourhoods tried since the last improvement.
    failures: u64,
    current: Option<Neighbourhood>,
    leaps: Leaps,
}

/// Which variables are freed together.
#[derive(Clone, Copy)]
enum Pattern {
    Scattered,
    /// Two runs in the order of the variables.
    Runs,
    /// The variables whose values are nearest to those of two chosen at random.
    NearValues,
}

/// A way to make neighbourhoods, which learns how large they should be.
struct Kind {
    variables: Vec<Variable>,
    pattern: Pattern,
    /// The odds that a variable is free.
    odds: f64,
    tries: u64,
    successes: f64,
    work: f64,
}

struct Neighbourhood {
    kind: usize,
    kept: Vec<Variable>,
    /// The total of conflicts at which the neighbourhood is given up.
    deadline: u64,
    work_before: u64,
    has_paid: bool,
}

impl Neighbourhoods {
    pub fn new(shared: &Shared, solver: &mut Solver) -> Option<Neighbourhoods> {
        let (model, state) = (&solver.model, &solver.model.store.state);
        let cost = state.variable_of(shared.cost.x);
        let is_useful = |&variable: &Variable| Some(variable) != cost && state.size(variable) > 1;
        let all = || state.variables().take(shared.variable_count).filter(is_useful);
        let mut decisions: Vec<Variable> =
            model.records.decisions.iter().filter_map(|&x| state.variable_of(x)).filter(is_useful).collect();
        if decisions.len() < 2 {
            decisions = all().collect();
        }
        // Where times are the decisions, keeping the Booleans keeps their order and lets them slide.
        let booleans: Vec<Variable> = all().filter(|&variable| state.size(variable) == 2).collect();

        let mut kinds = vec![Kind::new(&decisions, Pattern::Scattered), Kind::new(&decisions, Pattern::Runs)];
        if decisions.iter().any(|&variable| state.size(variable) > 2) {
            kinds.push(Kind::new(&decisions, Pattern::NearValues));
        }
        if booleans != decisions {
            kinds.extend([Kind::new(&booleans, Pattern::Scattered), Kind::new(&booleans, Pattern::Runs)]);
        }
        kinds.retain(|kind| kind.variables.len() >= 2);
        if kinds.is_empty() {
            return None;
        }
        let guide = solver.new_guide(Config::default().with_restarts(Restarts::None));
        let random = Random::new(solver.seed);
        Some(Neighbourhoods { guide, kinds, random, failures: 0, current: None, leaps: Leaps::default() })
    }

    /// Draws a neighbourhood of the kind with the most successes for its work. Each kind starts with one.
    fn draw(&mut self, best: &Best, solver: &Solver) -> Neighbourhood {
        let rate = |index: &usize| (1.0 + self.kinds[*index].successes) / (1.0 + self.kinds[*index].work);
        let kind = (0..self.kinds.len()).rev().max_by(|a, b| rate(a).total_cmp(&rate(b))).expect("there is a kind");
        Neighbourhood {
            kind,
            kept: self.kinds[kind].kept(best, solver.model.state(), &mut self.random),
            deadline: solver.search.stats.conflicts + CONFLICTS + self.failures / FAILURES_PER_CONFLICT,
            work_before: solver.model.store.state.work(),
            has_paid: false,
        }
    }

    fn learn_from(&mut self, neighbourhood: &Neighbourhood, was_exhausted: bool, solver: &Solver) {
        self.failures = if neighbourhood.has_paid { 0 } else { self.failures + 1 };
        for kind in &mut self.kinds {
            kind.successes *= MEMORY;
            kind.work *= MEMORY;
        }
        let kind = &mut self.kinds[neighbourhood.kind];
        kind.tries += 1;
        kind.successes += f64::from(neighbourhood.has_paid);
        kind.work += (solver.model.store.state.work() - neighbourhood.work_before + 1) as f64;
        let step = LAST_STEP + (FIRST_STEP - LAST_STEP) * TRIES_TO_HALF_WAY / (TRIES_TO_HALF_WAY + kind.tries as f64);
        let count = kind.variables.len() as f64;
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
            let best = shared.best.as_ref().expect("it runs once there is a solution");
            let mut neighbourhood = self.current.take().unwrap_or_else(|| self.draw(best, solver));
            let state = &mut solver.model.store.state;
            let kept: Vec<Lit> =
                neighbourhood.kept.iter().flat_map(|&variable| keeping(variable, best, state)).flatten().collect();
            state.propagator_work += kept.len() as u64;

            let pause = Pause { conflicts: neighbourhood.deadline, work: 0 };
            match self.leaps.attempt(
                shared,
                solver,
                Request { guide: Some(&mut self.guide), relaxation: None, assumed: &kept, pause },
            )? {
                better @ Ending::Better(_) => {
                    neighbourhood.has_paid = true;
                    self.current = Some(neighbourhood);
                    return Ok(better);
                }
                Ending::Exhausted => return Ok(Ending::Exhausted),
                Ending::Paused => self.learn_from(&neighbourhood, false, solver),
                Ending::Core(_) => self.learn_from(&neighbourhood, true, solver),
            }
        }
    }
}

/// The literals that keep a variable at its value, but for any that are settled at the root.
fn keeping(variable: Variable, best: &Best, state: &mut State) -> [Option<Lit>; 2] {
    let value = value_in(best, variable, state);
    match state.shapes[variable.index()] {
        Shape::Int(x) if state.holds(x.differs(value)) => [None, None],
        Shape::Int(x) => [x.at_least(value), x.at_most(value)].map(|bound| state.open_lit(bound)),
        Shape::Choice(_) => [state.open_lit(Lit::from_index(value as usize).into()), None],
    }
}

/// An integer's value, or the index of the literal that a choice has chosen.
fn value_in(best: &Best, variable: Variable, state: &State) -> i64 {
    match &state.shapes[variable.index()] {
        Shape::Int(x) => best.int(*x),
        Shape::Choice(lits) => {
            let chosen = lits.clone().find(|&index| best.holds(Lit::from_index(index as usize)));
            chosen.expect("a solution makes each choice").into()
        }
    }
}

impl Kind {
    fn new(variables: &[Variable], pattern: Pattern) -> Kind {
        Kind { variables: variables.to_vec(), pattern, odds: 0.25, tries: 0, successes: 0.0, work: 0.0 }
    }

    fn kept(&self, best: &Best, state: &State, random: &mut Random) -> Vec<Variable> {
        let count = self.variables.len();
        let free = ((count as f64 * self.odds / (1.0 + self.odds)) as usize + 1).min(count);
        let centres = [random.below(count), random.below(count)];
        let value = |place: usize| value_in(best, self.variables[place], state);
        let distance = |place: usize, centre: usize| match self.pattern {
            Pattern::Scattered => 0,
            Pattern::Runs => place.abs_diff(centre) as u64,
            Pattern::NearValues => value(place).abs_diff(value(centre)),
        };
        let mut places: Vec<usize> = (0..count).collect();
        random.shuffle(&mut places);
        places.sort_by_cached_key(|&place| distance(place, centres[0]).min(distance(place, centres[1])));
        places[free..].iter().rev().map(|&place| self.variables[place]).collect()
    }
}
