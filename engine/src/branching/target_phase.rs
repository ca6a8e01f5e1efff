//! Target phases: the assignment that the search steers towards.
//!
//! Until there is a solution, it is the longest trail that has stood without a conflict. When
//! optimising, it is the best solution.

use crate::core::Base;
use crate::{Int, Lit, State};

/// The restarts after which a shorter trail may become the target.
const RESTARTS_PER_RESET: u32 = 8;

#[derive(Default)]
pub(crate) struct TargetPhase {
    /// The target value of each literal, by its index.
    phases: Vec<Option<bool>>,
    /// The lower bounds in the best solution, by the code of a signed variable.
    bounds: Vec<i64>,
    /// The length of the longest trail since the last reset.
    longest: usize,
    restarts: u32,
}

impl TargetPhase {
    /// Takes the values, by literal code, and the lower bounds of a solution.
    pub fn on_solution(&mut self, values: &[Option<bool>], bounds: &[i64]) {
        self.phases = values.iter().copied().step_by(2).collect();
        self.bounds = bounds.to_vec();
    }

    /// Takes the levels below the conflict's own as the target, if they are the longest trail that has stood.
    pub fn on_conflict(&mut self, state: &State) {
        let length = state.trail().len() - state.lits_above(state.level() - 1).len();
        if length > self.longest {
            self.longest = length;
            self.phases.resize(state.lit_count(), None);
            for lit in &state.trail()[..length] {
                self.phases[lit.index()] = Some(lit.is_positive());
            }
        }
    }

    pub fn on_restart(&mut self) {
        self.restarts += 1;
        if self.restarts == RESTARTS_PER_RESET {
            self.restarts = 0;
            self.longest = 0;
        }
    }

    /// The target value of a positive literal, even of a bound literal made since the solution.
    pub fn phase(&self, lit: Lit, state: &State) -> Option<bool> {
        if let Some(&Some(phase)) = self.phases.get(lit.index()) {
            return Some(phase);
        }
        let link = state.encoding.link_of(lit)?;
        Some(*self.bounds.get(link.var.code())? >= link.value)
    }

    /// The value of an integer in the best solution.
    pub fn value(&self, x: Int) -> Option<i64> {
        let Base::Signed(var) = x.base else { return None };
        Some(self.bounds.get(var.code())? + x.offset)
    }

    /// Forgets a literal whose index has been used for another.
    pub fn forget(&mut self, lit: Lit) {
        if let Some(phase) = self.phases.get_mut(lit.index()) {
            *phase = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Model;
    use crate::core::AtOnce;

    fn decide_afresh(state: &mut State, lits: &[Lit]) {
        state.backtrack(0);
        for &lit in lits {
            state.decide(lit);
            state.unit_propagate(&mut AtOnce).unwrap();
        }
    }

    #[test]
    fn the_longest_trail_is_the_target_until_the_reset() {
        let mut model = Model::new();
        let [a, b, c] = [(); 3].map(|()| model.bool());
        let mut target = TargetPhase::default();
        let mut after_conflict = |target: &mut TargetPhase, decisions: &[Lit]| {
            decide_afresh(&mut model.store.state, decisions);
            target.on_conflict(&model.store.state);
            [a, b, c].map(|lit| target.phase(lit, &model.store.state))
        };
        assert_eq!(after_conflict(&mut target, &[a, !b, c]), [Some(true), Some(false), None]);
        for _ in 0..RESTARTS_PER_RESET {
            assert_eq!(after_conflict(&mut target, &[!a, b, c]), [Some(true), Some(false), None]);
            target.on_restart();
        }
        assert_eq!(after_conflict(&mut target, &[!a, c]), [Some(false), Some(false), None]);
    }

    #[test]
    fn a_solution_also_settles_the_bound_literals_made_after_it() {
        let mut model = Model::new();
        let x = model.int(0..=1_000_000).unwrap();
        let seventy = model.lit(x.equals(70));
        let mut target = TargetPhase::default();
        decide_afresh(&mut model.store.state, &[seventy]);
        target.on_solution(model.state().trail.values(), model.state().bounds.all_lower());
        model.store.state.backtrack(0);
        let later = [x.at_least(50), x.at_least(90)].map(|atom| model.lit(atom));
        assert_eq!(later.map(|lit| target.phase(lit, &model.store.state)), [Some(true), Some(false)]);
        assert_eq!(target.value(model.offset(x, 5).unwrap()), Some(75));
    }
}
