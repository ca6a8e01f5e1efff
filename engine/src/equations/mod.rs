//! Totals that disagree.
//!
//! If the rows of a grid total 21 and its columns 20, clause learning takes exponential time to see
//! it. Adding up the equations shows it at once. So the model keeps its linear equations, and a search
//! that is not soon over has them combined by Gaussian elimination.
//!
//! That is done modulo a prime, so that the numbers stay small. What has no solution modulo a prime has
//! none in the integers.

mod elimination;

use crate::core::Base;
use crate::core::Shape;
use crate::{Int, Limits, Lit, Map, Model, State, Term};
use elimination::{Budget, Entry, Row, find_contradiction};
use std::ops::Range;

/// A large prime stands in for the rationals, and 2 sees parity.
const PRIMES: [u32; 2] = [(1 << 31) - 1, 2];

/// Elimination may always take this many steps for each term.
const STEPS_PER_TERM: u64 = 100;

/// The rows may gain this many entries, and as many again as they begin with.
const FILL_IN: usize = 2_000_000;

#[derive(Clone, Default)]
pub(crate) struct Equations {
    equations: Vec<Equation>,
    terms: Vec<(i64, Base)>,
}

/// `guard -> sum of terms = total`
#[derive(Clone)]
struct Equation {
    guard: Lit,
    terms: Range<usize>,
    total: i128,
}

/// What combining the equations has shown.
#[derive(Debug, PartialEq)]
pub(crate) enum Finding {
    /// These guards cannot all hold.
    Contradiction(Vec<Lit>),
    Nothing,
    OutOfSteps,
}

impl Equations {
    /// Takes note of an equation that is posted in some other way too.
    #[inline]
    pub fn record(&mut self, guard: Lit, terms: impl Iterator<Item = (i64, Base)>, total: i128) {
        let start = self.terms.len();
        self.terms.extend(terms);
        self.equations.push(Equation { guard, terms: start..self.terms.len(), total });
    }

    /// The terms and the total of each whose guard holds for good.
    pub fn unconditional<'a>(&'a self, state: &'a State) -> impl Iterator<Item = (&'a [(i64, Base)], i128)> {
        let equations = self.equations.iter().filter(|equation| state.trail.holds_at_root(equation.guard));
        equations.map(|equation| (&self.terms[equation.terms.clone()], equation.total))
    }

    pub fn clear(&mut self) {
        self.equations.clear();
        self.terms.clear();
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }
}

impl Model {
    /// Combines the equations whose guards hold, in at most `extra_steps` beyond those always allowed.
    /// Only what is fixed at the root is put in, so that a contradiction rests on the guards alone.
    pub(crate) fn combine_equations(&self, extra_steps: u64, limits: &Limits) -> Finding {
        let terms = self.equations.term_count();
        let mut budget =
            Budget { steps: extra_steps + STEPS_PER_TERM * terms as u64, fill_in: FILL_IN + terms, limits };
        for prime in PRIMES {
            let System { rows, columns, .. } = self.system(prime);
            match find_contradiction(rows, columns.len(), prime, &mut budget) {
                Ok(None) => {}
                Ok(Some(sources)) => {
                    let guards = sources.iter().map(|source| self.equations.equations[source.column as usize].guard);
                    return Finding::Contradiction(guards.collect());
                }
                Err(elimination::OutOfSteps) => return Finding::OutOfSteps,
            }
        }
        Finding::Nothing
    }

    fn system(&self, prime: u32) -> System<'_> {
        let mut system = System { state: &self.state, prime, rows: Vec::new(), columns: Map::default() };
        for (index, equation) in self.equations.equations.iter().enumerate() {
            if self.state.holds(equation.guard) {
                let terms = self.equations.terms[equation.terms.clone()].iter().copied();
                let source = (!self.state.trail.holds_at_root(equation.guard)).then_some(index);
                system.add(terms, equation.total, source);
            }
        }
        for shape in &self.state.shapes {
            if let Shape::Choice(lits) = shape {
                system.add(lits.clone().map(|index| (1, Base::Lit(Lit::from_index(index as usize)))), 1, None);
            }
        }
        system
    }
}

/// Equations modulo a prime, with a column for each variable that is open at the root.
struct System<'a> {
    state: &'a State,
    prime: u32,
    rows: Vec<Row>,
    columns: Map<Base, u32>,
}

impl System<'_> {
    /// `source` is the equation's index, if it is conditional.
    fn add(&mut self, terms: impl Iterator<Item = (i64, Base)>, mut total: i128, source: Option<usize>) {
        let prime = i128::from(self.prime);
        let residue = |number: i128| number.rem_euclid(prime) as u32;
        let mut entries = Vec::new();
        for (coefficient, base) in terms {
            let x = Int { base, offset: 0 };
            let term =
                if base.is_negated() { Term { coefficient: -coefficient, x: -x } } else { (coefficient, x).into() };
            let min = self.state.root_min(term.x);
            if min == -self.state.root_min(-term.x) {
                total -= term.at(min);
            } else {
                total -= term.at(term.x.offset);
                let next = self.columns.len() as u32;
                let column = *self.columns.entry(term.x.base).or_insert(next);
                entries.push(Entry { column, coefficient: residue(term.coefficient.into()) });
            }
        }
        let sources = source.map(|index| Entry { column: index as u32, coefficient: 1 });
        self.rows.push(Row::new(entries, residue(total), sources, self.prime));
    }
}

#[cfg(test)]
mod tests;
