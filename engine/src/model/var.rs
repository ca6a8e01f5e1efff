//! Variables that choose among a few values of any type.

use crate::Lit;
use smallvec::SmallVec;

/// A choice of exactly one value, held as one literal for each. Made by [`Model::var`](crate::Model::var).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Var<T> {
    pub(crate) options: SmallVec<[(T, Lit); 3]>,
}

impl<T: Copy + PartialEq> Var<T> {
    /// A variable that always takes `value`.
    pub fn constant(value: T) -> Var<T> {
        Var { options: smallvec::smallvec![(value, Lit::TRUE)] }
    }

    /// A view of a literal: `yes` where it holds, `no` where it does not.
    pub fn either(lit: Lit, yes: T, no: T) -> Var<T> {
        if yes == no {
            return Var::constant(yes);
        }
        Var { options: smallvec::smallvec![(no, !lit), (yes, lit)] }
    }

    /// The literal that says that the variable takes `value`; false if it cannot.
    pub fn is(&self, value: T) -> Lit {
        self.options.iter().find(|(known, _)| *known == value).map_or(Lit::FALSE, |&(_, lit)| lit)
    }

    /// The same choice, with other values. No two may become equal.
    pub fn map<U>(&self, mut change: impl FnMut(T) -> U) -> Var<U> {
        Var { options: self.options.iter().map(|&(value, lit)| (change(value), lit)).collect() }
    }

    /// Each value with its literal.
    pub fn options(&self) -> &[(T, Lit)] {
        &self.options
    }

    /// The literals of the values, in order.
    pub fn lits(&self) -> impl Iterator<Item = Lit> + '_ {
        self.options.iter().map(|&(_, lit)| lit)
    }
}
