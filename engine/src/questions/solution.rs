//! Reading a solution.

use crate::core::Base;
use crate::{Int, Lit, Var};

/// A value for every variable. It lasts until the solver's next step.
#[derive(Clone, Copy)]
pub struct Solution<'a> {
    /// The value of each literal, by its code.
    pub(crate) values: &'a [Option<bool>],
    /// The lower bounds, by the code of a signed variable.
    pub(crate) bounds: &'a [i64],
}

impl Solution<'_> {
    /// Whether the literal holds.
    pub fn holds(&self, lit: Lit) -> bool {
        self.values[lit.code()] == Some(true)
    }

    /// The integer's value.
    pub fn int(&self, x: Int) -> i64 {
        match x.base {
            Base::Lit(lit) => x.offset + i64::from(self.holds(lit)),
            Base::Signed(var) => x.offset + self.bounds[var.code()],
        }
    }

    /// The value that the variable chose.
    ///
    /// # Panics
    ///
    /// If the variable was made with no values, under a condition that is false here.
    pub fn get<T: Copy>(&self, var: &Var<T>) -> T {
        let chosen = var.options.iter().find(|&&(_, lit)| self.holds(lit));
        let &(value, _) = chosen.expect("the variable has no values, or belongs to another model");
        value
    }
}
