//! Dividing a search into cubes by lookahead, as in cube-and-conquer.
//!
//! Nothing here looks at how literals are numbered, or at any but those that it was given. So two
//! builds of one model divide alike, even if they make their variables in different orders.

use super::Reasoner;
use crate::{Lit, Stopped};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// About how many literals are weighed for each cut.
const CANDIDATES: usize = 64;

/// A branch that fails at once counts as settling this many literals.
const FAILED_BRANCH: u64 = u32::MAX as u64;

/// A conjunction of literals. The one that settles the fewest is the greatest, and is divided next.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cube {
    settled: Reverse<u64>,
    /// A serial number, which breaks ties.
    number: usize,
    lits: Vec<Lit>,
}

/// A literal, with how many more it settles when assumed; `None` if that is a conflict.
struct Lookahead {
    lit: Lit,
    settled: Option<u64>,
}

impl Reasoner {
    /// Divides the search into about `parts` lists of assumptions on `lits`. Every solution satisfies
    /// exactly one. The division depends only on the order of `lits` and on what propagation says about them.
    pub fn split(&mut self, lits: &[Lit], parts: usize) -> Result<Vec<Vec<Lit>>, Stopped> {
        let base = self.depth();
        let mut occurrences = vec![0; self.state().lit_count()];
        for lit in lits {
            occurrences[lit.index()] += 1;
        }
        let mut indivisible = Vec::new();
        let mut divisible = BinaryHeap::from([Cube { settled: Reverse(0), number: 0, lits: Vec::new() }]);
        let mut made = 1;
        while divisible.len() + indivisible.len() < parts
            && let Some(cube) = divisible.pop()
        {
            // Assuming the true literal propagates the root, which the empty cube needs.
            self.assume(Lit::TRUE)?;
            for &lit in &cube.lits {
                self.assume(lit)?;
            }
            let branches = self.best_cut(lits, &occurrences)?;
            self.retract(base);
            let Some(branches) = branches else {
                indivisible.push(cube.lits);
                continue;
            };
            let Reverse(settled_before) = cube.settled;
            for branch in branches {
                if let Some(settled) = branch.settled {
                    let lits = [&cube.lits[..], &[branch.lit]].concat();
                    divisible.push(Cube { settled: Reverse(settled_before + settled), number: made, lits });
                    made += 1;
                }
            }
        }
        indivisible.extend(divisible.into_sorted_vec().into_iter().map(|cube| cube.lits));
        Ok(indivisible)
    }

    /// Both branches of the open literal that settles most either way.
    fn best_cut(&mut self, lits: &[Lit], occurrences: &[u64]) -> Result<Option<[Lookahead; 2]>, Stopped> {
        let open: Vec<Lit> = lits.iter().copied().filter(|&lit| self.state().value(lit).is_none()).collect();
        let mut best = None;
        let mut best_score = 0;
        for &lit in open.iter().step_by(open.len() / CANDIDATES + 1) {
            let branches = [self.look_ahead(lit, occurrences)?, self.look_ahead(!lit, occurrences)?];
            let score = branches.iter().map(|branch| branch.settled.unwrap_or(FAILED_BRANCH)).product();
            if score > best_score {
                best = Some(branches);
                best_score = score;
            }
        }
        Ok(best)
    }

    fn look_ahead(&mut self, lit: Lit, occurrences: &[u64]) -> Result<Lookahead, Stopped> {
        let depth = self.depth();
        let is_consistent = self.assume(lit)?;
        let implied = self.state().lits_above(depth);
        let settled = implied.iter().filter_map(|lit| occurrences.get(lit.index())).sum();
        self.retract(depth);
        Ok(Lookahead { lit, settled: is_consistent.then_some(settled) })
    }
}
