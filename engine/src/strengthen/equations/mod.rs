//! Totals that disagree.
//!
//! If the rows of a grid total 21 and its columns 20, clause learning takes exponential time to see
//! it. Adding up the equations shows it at once. So the model keeps its linear equations, and a search
//! that is not soon over has them combined by Gaussian elimination.
//!
//! That is done modulo a prime, so that the numbers stay small. What has no solution modulo a prime has
//! none in the integers.

mod elimination;

use crate::core::{Base, Map, Shape};
use crate::model::Equations;
use crate::{Int, Limits, Lit, State, Term};
use elimination::{Budget, Entry, Row, find_contradiction};

/// A large prime stands in for the rationals, and 2 sees parity.
const PRIMES: [u32; 2] = [(1 << 31) - 1, 2];

/// Elimination may always take this many steps for each term.
const STEPS_PER_TERM: u64 = 100;

/// The rows may gain this many entries, and as many again as they begin with.
const FILL_IN: usize = 2_000_000;

/// What combining the equations has shown.
#[derive(Debug, PartialEq)]
pub(crate) enum Finding {
    /// These guards cannot all hold.
    Contradiction(Vec<Lit>),
    Nothing,
    OutOfSteps,
}

/// Combines the equations whose guards hold, in at most `extra_steps` beyond those always allowed.
/// Only what is fixed at the root is put in, so that a contradiction rests on the guards alone.
pub(super) fn combine(equations: &Equations, state: &State, extra_steps: u64, limits: &Limits) -> Finding {
    let terms = equations.term_count();
    let mut budget = Budget { steps: extra_steps + STEPS_PER_TERM * terms as u64, fill_in: FILL_IN + terms, limits };
    for prime in PRIMES {
        let System { rows, columns, .. } = System::new(equations, state, prime);
        match find_contradiction(rows, columns.len(), prime, &mut budget) {
            Ok(None) => {}
            Ok(Some(sources)) => {
                let guards: Vec<Lit> = equations.iter().map(|(guard, ..)| guard).collect();
                return Finding::Contradiction(sources.iter().map(|source| guards[source.column as usize]).collect());
            }
            Err(elimination::OutOfSteps) => return Finding::OutOfSteps,
        }
    }
    Finding::Nothing
}

/// Equations modulo a prime, with a column for each variable that is open at the root.
struct System<'a> {
    state: &'a State,
    prime: u32,
    rows: Vec<Row>,
    columns: Map<Base, u32>,
}

impl<'a> System<'a> {
    /// The equations whose guards hold, and one for each choice: that just one of its literals holds.
    fn new(equations: &Equations, state: &'a State, prime: u32) -> System<'a> {
        let mut system = System { state, prime, rows: Vec::new(), columns: Map::default() };
        for (index, (guard, terms, total)) in equations.iter().enumerate() {
            if state.holds(guard) {
                system.add(terms.iter().copied(), total, (!state.trail.holds_at_root(guard)).then_some(index));
            }
        }
        for shape in &state.shapes {
            if let Shape::Choice(lits) = shape {
                system.add(lits.clone().map(|index| (1, Base::Lit(Lit::from_index(index as usize)))), 1, None);
            }
        }
        system
    }

    /// Adds an equation as a row. `source` is the equation's index, if it is conditional.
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
