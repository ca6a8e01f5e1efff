//! Cuts for a circuit: a set of nodes has fewer arcs inside it than it has nodes.

use super::gather::equality_lit;
use super::rows::{Row, Rows};
use crate::{Int, Lit};

/// In a circuit with more nodes than this, finding the cuts takes too long.
const MOST_NODES: usize = 150;

/// A set is cut off if the arcs that join it to the rest, both ways, weigh less than this. In a tour they weigh 2.
const WEAK_CUT: f64 = 1.99;

pub(super) struct Circuit {
    node_count: usize,
    arcs: Vec<DirectedEdge>,
}

/// An arc of a circuit, which is taken to the extent `constant + sign * column`.
struct DirectedEdge {
    ends: [usize; 2],
    column: Option<usize>,
    sign: i64,
    constant: i64,
}

impl Circuit {
    /// The circuit in terms of columns; `None` unless each arc that may be taken is a column.
    pub fn new(successors: &[Int], rows: &Rows) -> Option<Circuit> {
        if successors.len() > MOST_NODES {
            return None;
        }
        let mut arcs = Vec::new();
        for (from, &successor) in successors.iter().enumerate() {
            for to in rows.state.values(successor).take(successors.len()) {
                let lit: Lit = equality_lit(successor, to, rows.state)?;
                let ends = [from, usize::try_from(to).ok().filter(|&to| to < successors.len())?];
                let (sign, base, constant) = Int::from(lit).unfolded();
                arcs.push(match rows.state.value(lit) {
                    Some(is_taken) => DirectedEdge { ends, column: None, sign: 0, constant: is_taken.into() },
                    None => DirectedEdge { ends, column: Some(*rows.column_of.get(&base)?), sign, constant },
                });
            }
        }
        Some(Circuit { node_count: successors.len(), arcs })
    }

    pub fn steps(&self) -> usize {
        self.node_count.pow(3) + self.arcs.len()
    }

    /// The cuts that the values break, from the phases of Stoer and Wagner's minimum cut.
    pub fn cuts(&self, value: impl Fn(usize) -> f64) -> Vec<Row> {
        let mut weights = vec![vec![0.0; self.node_count]; self.node_count];
        for &DirectedEdge { ends: [from, to], column, sign, constant } in &self.arcs {
            let weight = constant as f64 + sign as f64 * column.map_or(0.0, &value);
            weights[from][to] += weight;
            weights[to][from] += weight;
        }
        // By node: the one that it has been merged into.
        let mut leaders: Vec<usize> = (0..self.node_count).collect();
        let mut nodes = leaders.clone();
        let mut cuts = Vec::new();
        while nodes.len() > 1 {
            let (last_but_one, last, weight) = last_in_adjacency_order(&nodes, &weights);
            if weight < WEAK_CUT {
                cuts.push(self.cut(leaders.iter().map(|&leader| leader == last).collect()));
            }
            nodes.retain(|&node| node != last);
            for &node in &nodes {
                weights[last_but_one][node] += weights[last][node];
                weights[node][last_but_one] = weights[last_but_one][node];
            }
            leaders.iter_mut().filter(|leader| **leader == last).for_each(|leader| *leader = last_but_one);
        }
        cuts
    }

    /// The cut for a set of nodes or for the rest, whichever is smaller.
    fn cut(&self, is_in_set: Vec<bool>) -> Row {
        let set_size = is_in_set.iter().filter(|&&is_in| is_in).count();
        let (side, size) =
            if 2 * set_size <= self.node_count { (true, set_size) } else { (false, self.node_count - set_size) };
        let mut row = Row { entries: Vec::new(), lower: 0, upper: size as i128 - 1 };
        for arc in self.arcs.iter().filter(|arc| arc.ends.iter().all(|&node| is_in_set[node] == side)) {
            row.entries.extend(arc.column.map(|column| (column, arc.sign)));
            row.lower -= i128::from(arc.constant);
            row.upper -= i128::from(arc.constant);
        }
        row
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
