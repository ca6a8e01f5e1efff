//! Branching: from a heuristic's choice to the literal that is decided.

use super::techniques::TargetPhase;
use super::techniques::WideInts;
use crate::core::Shape;
use crate::heuristics::Branch;
use crate::{Atom, Heuristic, Int, Lit, Random, State, ValueOrder, Variable};
use std::ops::Range;

pub(super) struct Brancher {
    pub heuristic: Box<dyn Heuristic>,
    pub target: TargetPhase,
    pub wide: WideInts,
    /// As [`Tuning::failed_steps`](crate::model::tuning::Tuning::failed_steps).
    patience: u32,
    value_order: ValueOrder,
    random: Random,
    /// The variables before this one are known to be fixed.
    first_unfixed: usize,
}

impl Brancher {
    pub fn new(mut heuristic: Box<dyn Heuristic>, value_order: ValueOrder, seed: u64, patience: u32) -> Brancher {
        heuristic.seed(seed);
        Brancher {
            heuristic,
            target: TargetPhase::default(),
            wide: WideInts::default(),
            patience,
            value_order,
            random: Random::new(seed),
            first_unfixed: 0,
        }
    }

    /// Takes note of the literals that are about to be open again.
    pub fn undo(&mut self, lits: &[Lit], state: &State) {
        self.heuristic.undo(lits);
        self.wide.undo(lits, state);
        self.first_unfixed = 0;
    }

    /// The next decision; `None` once every variable is fixed.
    pub fn choose(&mut self, state: &mut State) -> Option<Lit> {
        // An integer can be open though all the literals made so far are assigned.
        let has_integers = !state.domain_owners.is_empty();
        if !has_integers && state.trail().len() == state.lit_count() {
            return None;
        }
        if !state.trail.revived.is_empty() {
            self.heuristic.undo(&state.trail.revived);
            state.trail.revived.clear();
        }
        if let Some(half) = self.wide.next_half(state) {
            return state.open_lit(half);
        }
        if let Some(lit) = self.follow_heuristic(state) {
            return Some(lit);
        }
        while self.first_unfixed < state.shapes.len() {
            if let Some(lit) = self.branch_on(Variable(self.first_unfixed as u32), state) {
                return Some(lit);
            }
            self.first_unfixed += 1;
        }
        None
    }

    fn follow_heuristic(&mut self, state: &mut State) -> Option<Lit> {
        match self.heuristic.choose(state)? {
            Branch::Lit(lit) if state.value(lit).is_none() => Some(self.with_phase(lit, state)),
            Branch::Lit(_) => None,
            Branch::Variable(variable) => self.branch_on(variable, state),
            Branch::Try(atom) => self.lit_to_try(atom, state),
        }
    }

    pub fn lit_to_try(&mut self, atom: Atom, state: &mut State) -> Option<Lit> {
        let atom = self.wide.halve_in_place_of(atom, self.patience, state);
        state.open_lit(atom)
    }

    /// The literal or its negation, as the value order says.
    fn with_phase(&mut self, lit: Lit, state: &State) -> Lit {
        let positive = Lit::from_index(lit.index());
        let phase = match self.value_order {
            ValueOrder::Saved => self.saved_phase(positive, state),
            ValueOrder::Lowest => false,
            ValueOrder::Highest => true,
            ValueOrder::Random => self.random.below(2) == 1,
        };
        positive.is(phase)
    }

    fn saved_phase(&self, positive: Lit, state: &State) -> bool {
        self.target.phase(positive, state).unwrap_or(state.trail.phases[positive.index()])
    }

    fn branch_on(&mut self, variable: Variable, state: &mut State) -> Option<Lit> {
        match &state.shapes[variable.index()] {
            &Shape::Int(x) => self.split_domain(x, state),
            Shape::Choice(lits) => self.choose_value(lits, state),
        }
    }

    fn choose_value(&mut self, lits: &Range<u32>, state: &State) -> Option<Lit> {
        let mut open = state.open_lits(lits);
        match self.value_order {
            ValueOrder::Saved => open.clone().find(|&lit| self.saved_phase(lit, state)).or(open.next()),
            ValueOrder::Lowest => open.next(),
            ValueOrder::Highest => open.next_back(),
            ValueOrder::Random => open.nth(self.random.below(open.clone().count())),
        }
    }

    /// Moves a bound of `x` to the wanted value: first the lower, and at the next visit the upper.
    fn split_domain(&mut self, x: Int, state: &mut State) -> Option<Lit> {
        let (min, max) = (state.min(x), state.max(x));
        if min == max {
            return None;
        }
        if min + 1 == max {
            let upper = state.open_lit(x.at_least(max))?;
            return Some(self.with_phase(upper, state));
        }
        let wanted = match self.value_order {
            ValueOrder::Saved => self.target.value(x).or(self.wide.saved_value(x)).unwrap_or(0).clamp(min, max),
            ValueOrder::Lowest => min,
            ValueOrder::Highest => max,
            ValueOrder::Random => min + (self.random.bits() % max.abs_diff(min)) as i64,
        };
        self.lit_to_try(if wanted > min { x.at_least(wanted) } else { x.at_most(min) }, state)
    }
}
