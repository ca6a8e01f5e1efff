//! From a heuristic's choice to the literal that is decided.

use super::Solver;
use crate::heuristics::Branch;
use crate::state::Shape;
use crate::{Atom, Int, Lit, ValueOrder, Variable};

impl Solver {
    /// The next decision; `None` once everything is fixed.
    pub(super) fn choose(&mut self) -> Option<Lit> {
        if let Some(lit) = self.aim.take().and_then(|aim| self.open_lit(aim)) {
            return Some(lit);
        }
        let state = &self.model.state;
        if state.trail().len() == state.lit_count() && state.domain_owners.is_empty() {
            return None;
        }
        // Whatever the heuristic leaves open is finished in the order of declaration.
        let mut choice = self.follow_heuristic();
        while choice.is_none() && self.finished < self.model.state.shapes.len() {
            choice = self.branch_on(Variable(self.finished as u32));
            self.finished += usize::from(choice.is_none());
        }
        choice
    }

    fn follow_heuristic(&mut self) -> Option<Lit> {
        match self.config.heuristic.choose(&self.model.state)? {
            Branch::Lit(lit) => self.model.state.value(lit).is_none().then(|| self.polarity(lit)),
            Branch::Variable(variable) => self.branch_on(variable),
            Branch::Try(atom) => self.open_lit(atom),
        }
    }

    pub(super) fn open_lit(&mut self, atom: Atom) -> Option<Lit> {
        let state = &mut self.model.state;
        (!state.holds(atom) && !state.holds(!atom)).then(|| state.lit(atom.resolve()))
    }

    fn polarity(&mut self, lit: Lit) -> Lit {
        let lit = Lit::from_index(lit.index());
        lit.is(match self.config.values {
            ValueOrder::Saved => self.saved(lit),
            ValueOrder::Lowest => false,
            ValueOrder::Highest => true,
            ValueOrder::Random => self.random.below(2) == 1,
        })
    }

    fn saved(&self, lit: Lit) -> bool {
        let state = &self.model.state;
        self.guide.value(lit, state).unwrap_or(state.trail.phases[lit.index()])
    }

    fn branch_on(&mut self, variable: Variable) -> Option<Lit> {
        let state = &self.model.state;
        match &state.shapes[variable.index()] {
            &Shape::Int(x) => self.split(x),
            Shape::Choice(lits) => {
                let mut open = state.open(lits);
                match self.config.values {
                    ValueOrder::Saved => open.clone().find(|&lit| self.saved(lit)).or(open.next()),
                    ValueOrder::Lowest => open.next(),
                    ValueOrder::Highest => open.next_back(),
                    ValueOrder::Random => open.nth(self.random.below(open.clone().count())),
                }
            }
        }
    }

    fn split(&mut self, x: Int) -> Option<Lit> {
        let (min, max) = (self.model.state.min(x), self.model.state.max(x));
        if min == max {
            return None;
        }
        if min + 1 == max {
            let upper = self.open_lit(x.at_least(max))?;
            return Some(self.polarity(upper));
        }
        let wanted = match self.config.values {
            ValueOrder::Saved => self.guide.int(x).unwrap_or(0).clamp(min, max),
            ValueOrder::Lowest => min,
            ValueOrder::Highest => max,
            ValueOrder::Random => min + (self.random.bits() % max.abs_diff(min)) as i64,
        };
        self.open_lit(if wanted > min { x.at_least(wanted) } else { x.at_most(min) })
    }
}
