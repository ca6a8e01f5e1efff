//! The variables as the model declared them, for heuristics that branch on whole variables.

use super::State;
use crate::core::{Base, Int, Lit};
use std::ops::Range;

/// A declared variable of any kind: a Boolean, a [`Var`](crate::Var) or an [`Int`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variable(pub(crate) u32);

impl Variable {
    /// The variable's index in [`State::variables`].
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone)]
pub(crate) enum Shape {
    /// A Boolean is the 0/1 view of its literal.
    Int(Int),
    /// The indices of literals of which exactly one holds.
    Choice(Range<u32>),
}

impl State {
    /// The declared variables, in order.
    pub fn variables(&self) -> impl Iterator<Item = Variable> + use<> {
        (0..self.shapes.len() as u32).map(Variable)
    }

    /// How many values a variable has left: 1 once it is fixed. An integer counts all between its bounds.
    pub fn size(&self, variable: Variable) -> u64 {
        match &self.shapes[variable.index()] {
            Shape::Int(x) => self.max(*x).abs_diff(self.min(*x)) + 1,
            Shape::Choice(lits) => self.open_lits(lits).count().max(1) as u64,
        }
    }

    /// The variable that a literal speaks about; none for the constants.
    pub fn owner(&self, lit: Lit) -> Option<Variable> {
        match self.encoding.link_of(lit) {
            Some(link) => Some(self.domain_owners[link.var.domain()]),
            None => self.lit_owners.get(lit.index()).copied().flatten(),
        }
    }

    /// The variable that an integer is, or is a view of; none for a constant.
    pub fn variable_of(&self, x: Int) -> Option<Variable> {
        match x.base {
            Base::Lit(lit) => self.owner(lit),
            Base::Signed(var) => Some(self.domain_owners[var.domain()]),
        }
    }

    pub(crate) fn open_lits(&self, lits: &Range<u32>) -> impl DoubleEndedIterator<Item = Lit> + Clone {
        lits.clone().map(|index| Lit::from_index(index as usize)).filter(|&lit| self.value(lit).is_none())
    }

    pub(crate) fn declare(&mut self, shape: Shape) -> Variable {
        self.shapes.push(shape);
        Variable(self.shapes.len() as u32 - 1)
    }

    pub(crate) fn new_lit(&mut self, owner: Variable) -> Lit {
        let lit = self.trail.new_lit();
        self.lit_owners.resize(lit.index(), None);
        self.lit_owners.push(Some(owner));
        lit
    }
}
