//! The direct encoding: the literals of `x = v`, each made when it is first needed.

use super::lists::Lists;
use crate::core::{Lit, Map, SignedVar, mixed};

/// The equality literals, keyed by positive variables.
#[derive(Clone, Default)]
pub(crate) struct Equalities {
    lits: Map<(SignedVar, i64), Lit>,
    /// By domain: the values that have a literal.
    values: Lists<i64>,
}

impl Equalities {
    #[inline]
    pub fn get(&self, var: SignedVar, value: i64) -> Option<Lit> {
        self.lits.get(&(var, mixed(value))).copied()
    }

    pub fn len(&self) -> usize {
        self.lits.len()
    }

    pub fn insert(&mut self, var: SignedVar, value: i64, lit: Lit) {
        debug_assert!(!var.is_negated());
        self.lits.insert((var, mixed(value)), lit);
        self.values.push(var.domain(), value);
    }

    /// The equality literals of a domain, each with its value.
    pub fn of(&self, var: SignedVar) -> impl Iterator<Item = (i64, Lit)> {
        let var = var.unsigned();
        self.values.get(var.domain()).iter().map(move |&value| (value, self.lits[&(var, mixed(value))]))
    }
}
