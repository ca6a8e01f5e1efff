//! Values chosen toward the objective (after Nadel's TORC, 2019).

use crate::branching::heuristics::{Activity, Branch, ConflictInfo};
use crate::core::Base;
use crate::optimise::linear_cost::LinearCost;
use crate::{Heuristic, Int, Lit, Random, State};
use std::cmp::Reverse;

/// Activity, but a term of the cost is always tried low. In every other run, those terms come first.
pub(super) struct ObjectiveFirst {
    activity: Activity,
    /// The terms of the cost, each with its weight, the heaviest first.
    terms: Vec<(i64, Int)>,
    /// By variable: the term of the cost that is a view of it, if any.
    term_of: Vec<Option<Int>>,
    is_greedy: bool,
    /// The terms before this one are fixed.
    cursor: usize,
    random: Random,
}

impl ObjectiveFirst {
    pub fn new(cost: &LinearCost, state: &State) -> ObjectiveFirst {
        let mut term_of = vec![None; state.shapes.len()];
        for term in &cost.terms {
            if let Some(variable) = state.variable_of(term.x) {
                term_of[variable.index()] = Some(term.x);
            }
        }
        let terms = cost.terms.iter().map(|term| (term.coefficient, term.x)).collect();
        ObjectiveFirst {
            activity: Activity::default(),
            terms,
            term_of,
            is_greedy: true,
            cursor: 0,
            random: Random::new(0),
        }
    }

    fn shuffle_terms(&mut self) {
        self.random.shuffle(&mut self.terms);
        self.terms.sort_by_key(|&(weight, _)| Reverse(weight));
        self.cursor = 0;
    }

    /// The literal or its negation, whichever keeps a term low.
    fn lowering(&self, lit: Lit, state: &State) -> Option<Lit> {
        let x = (*self.term_of.get(state.owner(lit)?.index())?)?;
        let bounded = |lit: Lit| state.encoding.link_of(lit).map_or(Base::Lit(lit), |link| Base::Signed(link.var));
        [lit, !lit].into_iter().find(|&lit| bounded(!lit) == x.base)
    }
}

impl Heuristic for ObjectiveFirst {
    fn choose(&mut self, state: &State) -> Option<Branch> {
        while let Some(&(_, x)) = self.terms.get(self.cursor).filter(|_| self.is_greedy) {
            let (min, max) = (state.min(x), state.max(x));
            if min < max {
                return Some(Branch::Try(x.at_most(min + (max.abs_diff(min) / 8) as i64)));
            }
            self.cursor += 1;
        }
        match self.activity.choose(state)? {
            Branch::Lit(lit) => Some(self.lowering(lit, state).map_or(Branch::Lit(lit), |low| Branch::Try(low.into()))),
            other => Some(other),
        }
    }

    fn seed(&mut self, seed: u64) {
        self.activity.seed(seed);
        self.random = Random::new(seed);
        self.shuffle_terms();
    }

    fn conflict(&mut self, state: &State, conflict: ConflictInfo) {
        self.activity.conflict(state, conflict);
    }

    fn undo(&mut self, lits: &[Lit]) {
        self.cursor = 0;
        self.activity.undo(lits);
    }

    fn restart(&mut self) {
        self.is_greedy = !self.is_greedy;
        self.shuffle_terms();
    }
}
