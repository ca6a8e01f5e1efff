//! Cuts for a circuit: a set of nodes is entered at least once, and more often if no one path can take it all.

use super::dimension::Dimension;
use super::{Cut, LEAST_VIOLATION, NEGLIGIBLE, Point, Separator};
use crate::optimise::precedences::Precedences;
use crate::optimise::relaxation::gather::equality_lit;
use crate::optimise::relaxation::rows::Rows;
use crate::{Int, Lit, Term};

/// In a circuit with more nodes than this, finding the cuts takes too long.
const MOST_NODES: usize = 200;

/// A set is cut off if the arcs that join it to the rest, both ways, weigh less than this. In a tour they weigh 2.
const WEAK_CUT: f64 = 1.99;

pub struct Tour {
    node_count: usize,
    /// Whether node 0 may be visited any number of times.
    has_depot: bool,
    arcs: Vec<Arc>,
    dimensions: Vec<Dimension>,
}

#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub from: usize,
    pub to: usize,
    pub lit: Lit,
}

impl Tour {
    /// Makes each arc a column. Gives `None` if a node may be left out.
    pub fn new(successors: &[Int], precedences: &Precedences, rows: &mut Rows) -> Option<Tour> {
        let (state, node_count) = (rows.state, successors.len());
        let mut arcs = Vec::new();
        for (from, &successor) in successors.iter().enumerate() {
            for head in state.values(successor).take(node_count) {
                let to = usize::try_from(head).ok().filter(|&to| to < node_count && to < MOST_NODES)?;
                arcs.push(Arc { from, to, lit: equality_lit(successor, head, state)? });
            }
        }
        Tour::of_arcs(node_count, false, arcs, precedences, rows)
    }

    pub fn of_routes(arcs: &[(usize, usize, Lit)], precedences: &Precedences, rows: &mut Rows) -> Option<Tour> {
        let node_count = arcs.iter().map(|&(from, to, _)| from.max(to)).max()? + 1;
        let possible = arcs.iter().filter(|&&(.., lit)| !rows.state.holds(!lit));
        Tour::of_arcs(
            node_count,
            true,
            possible.map(|&(from, to, lit)| Arc { from, to, lit }).collect(),
            precedences,
            rows,
        )
    }

    fn of_arcs(
        node_count: usize,
        has_depot: bool,
        arcs: Vec<Arc>,
        precedences: &Precedences,
        rows: &mut Rows,
    ) -> Option<Tour> {
        if node_count > MOST_NODES || arcs.iter().any(|arc| arc.from == arc.to) {
            return None;
        }
        for node in usize::from(has_depot)..node_count {
            rows.exactly_one(arcs.iter().filter(|arc| arc.from == node).map(|arc| arc.lit));
            rows.exactly_one(arcs.iter().filter(|arc| arc.to == node).map(|arc| arc.lit));
        }
        let between_stops: Vec<Arc> =
            arcs.iter().copied().filter(|arc| !has_depot || arc.from.min(arc.to) > 0).collect();
        let dimensions = Dimension::find(node_count, &between_stops, precedences, rows.state);
        Some(Tour { node_count, has_depot, arcs, dimensions })
    }

    /// The cuts of the phases of Stoer and Wagner's minimum cut. `weights` join each two nodes, both ways.
    fn subtour_cuts(&self, mut weights: Vec<Vec<f64>>, cuts: &mut Vec<Cut>) {
        // By node: the one that it has been merged into.
        let mut leaders: Vec<usize> = (0..self.node_count).collect();
        let mut nodes = leaders.clone();
        while nodes.len() > 1 {
            let (last_but_one, last, weight) = last_in_adjacency_order(&nodes, &weights);
            if weight < WEAK_CUT {
                let is_in_set: Vec<bool> =
                    leaders.iter().map(|&leader| (leader == last) != (leaders[0] == last)).collect();
                cuts.push(self.cut(&is_in_set, 1));
            }
            nodes.retain(|&node| node != last);
            for &node in &nodes {
                weights[last_but_one][node] += weights[last][node];
                weights[node][last_but_one] = weights[last_but_one][node];
            }
            leaders.iter_mut().filter(|leader| **leader == last).for_each(|leader| *leader = last_but_one);
        }
    }

    /// Grows a set from `seed`, each time by the node most tightly joined to it, and gives the cut that is most
    /// broken on the way.
    fn capacity_cut(&self, seed: usize, dimension: &Dimension, weights: &[Vec<f64>], steps: &mut usize) -> Option<Cut> {
        let mut outside: Vec<(usize, f64)> =
            dimension.nodes().filter(|&node| node != seed).map(|node| (node, weights[seed][node])).collect();
        let (mut set, mut entries) = (vec![seed], 1.0);
        let mut best = None;
        let mut highest = LEAST_VIOLATION;
        while let Some(at) = (0..outside.len()).max_by(|&a, &b| outside[a].1.total_cmp(&outside[b].1)) {
            let (node, joined) = outside.swap_remove(at);
            if joined < NEGLIGIBLE || set.len() + 1 == self.node_count {
                break;
            }
            set.push(node);
            entries += 1.0 - joined;
            outside.iter_mut().for_each(|(other, joined)| *joined += weights[node][*other]);
            *steps += 10 * self.node_count;
            let mut paths = dimension.fewest_paths(&set);
            if paths < 2 && 2.0 - entries > highest && !dimension.may_be_one_path(&set, steps) {
                paths = 2;
            }
            if paths as f64 - entries > highest {
                (best, highest) = (Some((set.len(), paths)), paths as f64 - entries);
            }
        }
        let (size, paths) = best?;
        let is_in_set: Vec<bool> = (0..self.node_count).map(|node| set[..size].contains(&node)).collect();
        Some(self.cut(&is_in_set, paths))
    }

    /// The cut that says that a set with no depot is entered so many times. Its terms are the arcs within the set,
    /// within the rest, or into the set, whichever are fewest.
    fn cut(&self, is_in_set: &[bool], entries: i128) -> Cut {
        let arcs = |from: bool, to: bool, coefficient: i64| -> Vec<Term> {
            let arcs = self.arcs.iter().filter(|arc| is_in_set[arc.from] == from && is_in_set[arc.to] == to);
            arcs.map(|arc| (coefficient, arc.lit).into()).collect()
        };
        let within = |side: bool| {
            let size = is_in_set.iter().filter(|&&is_in| is_in == side).count();
            Cut { terms: arcs(side, side, 1), total: size as i128 - entries }
        };
        let forms = [within(true), Cut { terms: arcs(false, true, -1), total: -entries }];
        let of_rest = (!self.has_depot).then(|| within(false));
        forms.into_iter().chain(of_rest).min_by_key(|cut| cut.terms.len()).expect("there is a form")
    }
}

impl Separator for Tour {
    fn separate(&mut self, point: &Point, cuts: &mut Vec<Cut>) -> usize {
        let mut weights = vec![vec![0.0; self.node_count]; self.node_count];
        for arc in &self.arcs {
            let value = point.value(arc.lit);
            weights[arc.from][arc.to] += value;
            weights[arc.to][arc.from] += value;
        }
        let (mut steps, cuts_before) = (self.node_count.pow(3) + 10 * self.arcs.len(), cuts.len());
        for dimension in &self.dimensions {
            cuts.extend(dimension.nodes().filter_map(|seed| self.capacity_cut(seed, dimension, &weights, &mut steps)));
        }
        self.subtour_cuts(weights, cuts);
        steps + 20 * self.arcs.len() * (cuts.len() - cuts_before)
    }
}

/// Takes the nodes one by one, each the most tightly joined to those before. Returns the last two, and the
/// weight that joins the last to the rest.
fn last_in_adjacency_order(nodes: &[usize], weights: &[Vec<f64>]) -> (usize, usize, f64) {
    let mut left: Vec<(usize, f64)> = nodes.iter().map(|&node| (node, 0.0)).collect();
    let (mut last_but_one, mut last) = (nodes[0], (nodes[0], 0.0));
    while let Some(at) = (0..left.len()).max_by(|&a, &b| left[a].1.total_cmp(&left[b].1)) {
        last_but_one = last.0;
        last = left.swap_remove(at);
        left.iter_mut().for_each(|(node, joined)| *joined += weights[last.0][*node]);
    }
    (last_but_one, last.0, last.1)
}
