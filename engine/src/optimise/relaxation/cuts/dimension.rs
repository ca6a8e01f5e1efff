//! A *dimension* of a circuit: a quantity, such as a time or a load, that grows along its arcs.
//!
//! It is read off the precedences that the arcs imply. Nodes that do not have it, such as depots, set it anew.

use super::tour::Arc;
use crate::State;
use crate::constraints::div_ceil;
use crate::core::Base;
use crate::optimise::precedences::{Precedence, Precedences};
use std::collections::BTreeSet;

const MOST_DIMENSIONS: usize = 4;

/// The largest set, and the most steps, of a search for one path through a set.
const MOST_PATH_NODES: usize = 12;
const MOST_PATH_STEPS: usize = 20_000;

pub(super) struct Dimension {
    /// By node: the least and the greatest value of the quantity, if the node has it.
    windows: Vec<Option<[i128; 2]>>,
    /// By tail and head: the least that the quantity grows along the arc, if there is one.
    gaps: Vec<Vec<Option<i128>>>,
    /// By node: the least gap of the arcs into it, and of those out of it.
    least_gaps: Vec<[i128; 2]>,
}

impl Dimension {
    pub fn find(node_count: usize, arcs: &[Arc], precedences: &Precedences, state: &State) -> Vec<Dimension> {
        let implied: Vec<(Arc, Vec<Precedence>)> =
            arcs.iter().map(|&arc| (arc, precedences.given(arc.lit, state))).collect();
        let mut dimensions = Vec::new();
        let mut used = BTreeSet::new();
        for (arc, precedences) in &implied {
            for precedence in precedences {
                if dimensions.len() < MOST_DIMENSIONS && !used.contains(&precedence.from) {
                    let mut quantities = vec![None; node_count];
                    quantities[arc.from] = Some(precedence.from);
                    while spread(&mut quantities, &implied) {}
                    used.extend(quantities.iter().flatten().copied());
                    dimensions.push(Dimension::new(&quantities, &implied, state));
                }
            }
        }
        dimensions
    }

    /// Each gap is one that the model implies, so the dimension is sound whichever integers it is given.
    fn new(quantities: &[Option<Base>], implied: &[(Arc, Vec<Precedence>)], state: &State) -> Dimension {
        let count = quantities.len();
        let mut gaps: Vec<Vec<Option<i128>>> = vec![vec![None; count]; count];
        for (arc, precedences) in implied {
            let (Some(from), Some(to)) = (quantities[arc.from], quantities[arc.to]) else { continue };
            let by_bounds = i128::from(state.min(to.int())) - i128::from(state.max(from.int()));
            let stated = precedences.iter().filter(|precedence| (precedence.from, precedence.to) == (from, to));
            let gap = stated.map(|precedence| precedence.gap.into()).fold(by_bounds, i128::max);
            // Two nodes may have several arcs between them.
            gaps[arc.from][arc.to] = Some(gaps[arc.from][arc.to].map_or(gap, |other: i128| other.min(gap)));
        }
        let least_gaps = (0..count).map(|node| {
            let into = gaps.iter().filter_map(|heads| heads[node]).min();
            [into, gaps[node].iter().flatten().copied().min()].map(|gap| gap.unwrap_or(0))
        });
        let window = |base: Base| [state.min(base.int()), state.max(base.int())].map(i128::from);
        Dimension {
            windows: quantities.iter().map(|base| base.map(window)).collect(),
            least_gaps: least_gaps.collect(),
            gaps,
        }
    }

    /// The nodes that have the quantity. Sets are of these.
    pub fn nodes(&self) -> impl Iterator<Item = usize> {
        (0..self.windows.len()).filter(|&node| self.windows[node].is_some())
    }

    fn window(&self, node: usize) -> [i128; 2] {
        self.windows[node].expect("the node has the quantity")
    }

    /// A bound on the paths that cover a set: each has room for only so much of the growth into, or out of, its nodes.
    pub fn fewest_paths(&self, set: &[usize]) -> i128 {
        let by_side = |side: usize| {
            let (mut growth, mut first, mut last) = (0, i128::MAX, i128::MIN);
            for &node in set {
                let ([min, max], gap) = (self.window(node), self.least_gaps[node][side]);
                growth += gap;
                first = first.min(if side == 0 { min - gap } else { min });
                last = last.max(if side == 0 { max } else { max + gap });
            }
            if last > first { div_ceil(growth, last - first) } else { 1 }
        };
        by_side(0).max(by_side(1)).clamp(1, set.len() as i128)
    }

    /// Whether some order of the set keeps to the windows, or the search for one is too long.
    pub fn may_be_one_path(&self, set: &[usize], steps: &mut usize) -> bool {
        if set.len() > MOST_PATH_NODES {
            return true;
        }
        let mut left = set.to_vec();
        left.sort_by_key(|&node| self.window(node)[1]);
        let mut own_steps = 0;
        let has_path = self.completes(None, &mut left, &mut own_steps);
        *steps += own_steps;
        has_path
    }

    /// Whether a path that has come to a node with a value can go on through all that are `left`.
    fn completes(&self, last: Option<(usize, i128)>, left: &mut Vec<usize>, steps: &mut usize) -> bool {
        *steps += 10 * left.len();
        if left.is_empty() || *steps > MOST_PATH_STEPS {
            return true;
        }
        let only_grows = left.iter().all(|&node| self.least_gaps[node][0] >= 0);
        let is_missed =
            |&node: &usize| last.is_some_and(|(_, value)| value + self.least_gaps[node][0] > self.window(node)[1]);
        if only_grows && left.iter().any(is_missed) {
            return false;
        }
        (0..left.len()).any(|at| {
            let node = left.remove(at);
            let [min, max] = self.window(node);
            let arrival = last.map_or(Some(min), |(from, value)| self.gaps[from][node].map(|gap| min.max(value + gap)));
            let completes =
                arrival.is_some_and(|value| value <= max && self.completes(Some((node, value)), left, steps));
            left.insert(at, node);
            completes
        })
    }
}

/// Gives the quantity to each node that a precedence ties to one that has it. Returns whether there was any.
fn spread(quantities: &mut [Option<Base>], implied: &[(Arc, Vec<Precedence>)]) -> bool {
    let mut has_spread = false;
    for (arc, precedences) in implied {
        for &Precedence { from, to, .. } in precedences {
            let ends = (quantities[arc.from], quantities[arc.to]);
            if ends == (Some(from), None) || ends == (None, Some(to)) {
                (quantities[arc.from], quantities[arc.to]) = (Some(from), Some(to));
                has_spread = true;
            }
        }
    }
    has_spread
}
