//! Clique cuts: of literals that exclude each other in pairs, by whatever rows, at most one holds.

use super::knapsack::Knapsack;
use super::{Cut, LEAST_VIOLATION, NEGLIGIBLE, Point, Separator};
use crate::optimise::relaxation::columns::{Columns, Row};
use crate::{Lit, State, Term};
use std::collections::{BTreeMap, BTreeSet};

/// The steps after which a search for cliques ends.
const MOST_STEPS: usize = 5_000_000;

/// The steps of one operation on a set.
const SET_STEPS: usize = 30;

pub struct Cliques {
    /// The literals of which a row allows at most one.
    known: Vec<Vec<Lit>>,
}

impl Cliques {
    pub fn new(rows: &[Row], columns: &Columns, state: &State) -> Cliques {
        let heaviest = |Knapsack { items, capacity }: Knapsack| {
            let first = items.windows(2).position(|pair| pair[0].0 + pair[1].0 > capacity)?;
            Some(items[first..].iter().map(|&(_, lit)| lit).collect())
        };
        Cliques { known: rows.iter().flat_map(|row| Knapsack::of(row, columns, state)).filter_map(heaviest).collect() }
    }
}

impl Separator for Cliques {
    fn separate(&mut self, point: &Point, cuts: &mut Vec<Cut>) -> usize {
        let is_fractional = |&lit: &Lit| (NEGLIGIBLE..1.0 - NEGLIGIBLE).contains(&point.value(lit));
        let mut steps = 0;
        let mut rivals: BTreeMap<Lit, BTreeSet<Lit>> = BTreeMap::new();
        for clique in &self.known {
            let lits: Vec<Lit> = clique.iter().copied().filter(is_fractional).collect();
            steps += 15 * clique.len() + SET_STEPS * lits.len().pow(2);
            for &lit in lits.iter().filter(|_| steps < MOST_STEPS) {
                rivals.entry(lit).or_default().extend(lits.iter().filter(|&&other| other != lit));
            }
        }
        for (&first, others) in &rivals {
            if steps > 2 * MOST_STEPS {
                break;
            }
            let mut candidates: Vec<(f64, Lit)> = others.iter().map(|&lit| (point.value(lit), lit)).collect();
            candidates.sort_by(|(a, _), (b, _)| b.total_cmp(a));
            let (mut clique, mut value) = (vec![first], point.value(first));
            for (part, lit) in candidates {
                steps += SET_STEPS * (1 + clique.len());
                if clique.iter().all(|member| rivals[member].contains(&lit)) {
                    clique.push(lit);
                    value += part;
                }
            }
            if value > 1.0 + LEAST_VIOLATION {
                cuts.push(Cut { terms: clique.into_iter().map(Term::from).collect(), total: 1 });
            }
        }
        steps
    }
}
