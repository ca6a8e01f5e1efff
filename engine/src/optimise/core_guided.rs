//! Core-guided search (OLL; for integers, Gange, Berg, Demirović and Stuckey, 2020).
//!
//! The cost is kept as `bound + sum of weight * (x - least)`, and each `x` is assumed to be at its least.
//! A core shows that one of its terms is not. So their sum becomes a new term, which takes weight from
//! each of them, and its least, which is 1, goes into the bound.

use super::branch_and_bound::Leaps;
use super::shared::{Ending, Request, Shared};
use super::strategy::{Running, graceful_pause};
use crate::branching::Guide;
use crate::constraints::saturate;
use crate::core::{Map, Pause};
use crate::{Config, Int, Lit, Relation, Solver, Stopped};
use std::collections::BTreeSet;

/// The conflicts that one try to trim a core may take.
const TRIM_CONFLICTS: u64 = 30;

/// A core raises a term by only 1. After so many, the terms are too wide for that.
const CORES_PER_TERM: usize = 100;

pub(super) struct CoreGuided {
    guide: Guide,
    terms: Vec<Soft>,
    bound: i128,
    /// Stratification: only terms of at least this weight are assumed.
    stratum: i64,
    /// The terms from here on are not assumed until the others can all hold, so that cores are disjoint.
    held_back: usize,
    /// A core that is being trimmed, by indices of terms.
    core: Option<Vec<usize>>,
    cores_left: usize,
    leaps: Leaps,
}

struct Soft {
    weight: i64,
    x: Int,
    least: i64,
}

impl CoreGuided {
    pub fn new(shared: &Shared, solver: &mut Solver) -> Option<CoreGuided> {
        let (linear, state) = (&shared.linear, &solver.model.store.state);
        if linear.terms.len() < 2 {
            return None;
        }
        let terms: Vec<Soft> = linear
            .terms
            .iter()
            .map(|term| Soft { weight: term.coefficient, x: term.x, least: state.min(term.x) })
            .collect();
        let bound = linear.constant + linear.terms.iter().map(|term| term.at(state.min(term.x))).sum::<i128>();
        let stratum = terms.iter().map(|term| term.weight).max()? / 2 + 1;
        Some(CoreGuided {
            guide: solver.new_guide(Config::default()),
            held_back: terms.len(),
            cores_left: CORES_PER_TERM * terms.len(),
            leaps: Leaps::default(),
            terms,
            bound,
            stratum,
            core: None,
        })
    }

    /// Takes in what is known at the root, and posts the bound and what it leaves to each term (hardening).
    fn tighten(&mut self, shared: &mut Shared, solver: &mut Solver) {
        let guard = shared.guard(solver);
        let model = solver.model();
        if model.store.refuted {
            return;
        }
        for term in self.terms.iter_mut().filter(|term| model.store.state.min(term.x) > term.least) {
            self.bound +=
                i128::from(term.weight) * (i128::from(model.store.state.min(term.x)) - i128::from(term.least));
            term.least = model.store.state.min(term.x);
        }
        let bound = saturate(self.bound);
        model.when(guard).require(shared.cost.x.at_least(bound));
        if let Some(best) = shared.best_cost() {
            let gap = i128::from(best) - 1 - self.bound;
            for term in self.terms.iter().filter(|term| term.weight > 0) {
                let greatest = i128::from(term.least) + gap.div_euclid(term.weight.into());
                model.when(guard).require(term.x.at_most(saturate(greatest)));
            }
        }
        shared.raise_bound(bound, solver);
    }

    /// The indices of the terms to assume.
    fn assumed(&self) -> Vec<usize> {
        match &self.core {
            Some(core) => core.clone(),
            None => (0..self.held_back).filter(|&index| self.terms[index].weight >= self.stratum).collect(),
        }
    }

    /// Assumes more terms, after a solution.
    fn widen(&mut self) {
        if self.held_back < self.terms.len() {
            self.held_back = self.terms.len();
        } else {
            let lighter = self.terms.iter().map(|term| term.weight).filter(|&weight| weight < self.stratum);
            self.stratum = lighter.max().unwrap_or(0) / 2 + 1;
        }
    }

    /// Makes the sum of a core's terms a new term, and raises the bound. Returns false if the numbers are too large.
    fn reformulate(&mut self, core: &[usize], shared: &mut Shared, solver: &mut Solver) -> bool {
        let guard = shared.guard(solver);
        let mut model = solver.model().when(guard);
        let raised: Vec<Lit> =
            core.iter().map(|&index| model.lit(self.terms[index].x.at_least(self.terms[index].least + 1))).collect();
        model.clause(raised);
        let weight = core.iter().map(|&index| self.terms[index].weight).min().expect("a core has a term");
        if let &[index] = core {
            self.terms[index].least += 1;
            self.bound += i128::from(weight);
            return true;
        }
        let terms = || core.iter().map(|&index| &self.terms[index]);
        let least: i128 = terms().map(|term| i128::from(term.least)).sum();
        let mut room: i128 =
            terms().map(|term| i128::from(model.store.state.max(term.x)) - i128::from(term.least)).sum();
        if let Some(best) = shared.best_cost() {
            room = room.min((i128::from(best) - self.bound) / i128::from(weight));
        }
        let (Ok(least), Ok(excess)) = (i64::try_from(least), model.int(1..=saturate(room).max(1))) else {
            return false;
        };
        if model.sum(terms().map(|term| term.x).chain([-excess]), Relation::Le, least).is_err() {
            return false;
        }
        for &index in core {
            self.terms[index].weight -= weight;
        }
        self.terms.push(Soft { weight, x: excess, least: 1 });
        self.bound += i128::from(weight);
        true
    }
}

impl Running for CoreGuided {
    fn run(&mut self, shared: &mut Shared, solver: &mut Solver, end: u64) -> Result<Ending, Stopped> {
        loop {
            if self.core.is_none() {
                self.tighten(shared, solver);
            }
            shared.demand_better(solver);
            let assumed = self.assumed();
            let lit = |&index: &usize| solver.model.lit(self.terms[index].x.at_most(self.terms[index].least));
            let lits: Vec<Lit> = assumed.iter().map(lit).collect();
            solver.model.store.state.propagator_work += self.terms.len() as u64;
            let pause = match self.core {
                Some(_) => Pause { conflicts: solver.search.stats.conflicts + TRIM_CONFLICTS, work: 0 },
                None => graceful_pause(solver, end),
            };
            let request = Request { assumed: &lits, ..Request::new(Some(&mut self.guide), pause) };

            let settled_core = match (self.leaps.attempt(shared, solver, request)?, self.core.take()) {
                (Ending::Core(found), before) => {
                    let places: Map<Lit, usize> = lits.into_iter().zip(0..).collect();
                    let places: BTreeSet<usize> = found.iter().map(|lit| places[lit]).collect();
                    // Assumed the other way round, fewer may do.
                    let core: Vec<usize> = places.into_iter().rev().map(|place| assumed[place]).collect();
                    if core.len() > 2 && before.is_none_or(|before| core.len() < before.len()) {
                        self.core = Some(core);
                        continue;
                    }
                    core
                }
                (Ending::Paused, Some(core)) => core,
                (ending, _) => {
                    if let Ending::Better(_) = ending {
                        self.widen();
                    }
                    return Ok(ending);
                }
            };
            self.cores_left -= 1;
            if self.cores_left == 0 || !self.reformulate(&settled_core, shared, solver) {
                // With nothing assumed, the search goes on as branch and bound.
                self.terms.clear();
                self.held_back = 0;
            }
            if solver.model.store.state.work() >= end {
                self.tighten(shared, solver);
                return Ok(Ending::Paused);
            }
        }
    }
}
