//! Random atoms that can be worked out with no engine.

use super::pick;
use crate::{Atom, Comparand, Int, Random, Relation};
use std::fmt;

/// An atom that belongs to no model.
#[derive(Clone, Copy)]
pub(super) struct Comparison {
    variable: usize,
    relation: Relation,
    value: i64,
}

impl Comparison {
    pub fn draw(domains: &[Vec<i64>], random: &mut Random) -> Comparison {
        let variable = random.below(domains.len());
        let domain = &domains[variable];
        let relation = pick(&[Relation::Ge, Relation::Le, Relation::Eq, Relation::Ne], random);
        // A bound at its own end of the domain says nothing.
        let values = match relation {
            Relation::Ge => &domain[1..],
            Relation::Le => &domain[..domain.len() - 1],
            Relation::Eq | Relation::Ne => domain,
        };
        Comparison { variable, relation, value: pick(values, random) }
    }

    pub fn atom(self, variables: &[Int]) -> Atom {
        i64::compare(variables[self.variable], self.relation, self.value)
    }

    pub fn holds(self, values: &[i64]) -> bool {
        let value = values[self.variable];
        match self.relation {
            Relation::Ge => value >= self.value,
            Relation::Le => value <= self.value,
            Relation::Eq => value == self.value,
            Relation::Ne => value != self.value,
        }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = match self.relation {
            Relation::Ge => ">=",
            Relation::Le => "<=",
            Relation::Eq => "=",
            Relation::Ne => "!=",
        };
        write!(f, "x{} {symbol} {}", self.variable, self.value)
    }
}
