//! Cuts for `regular`: values that together block every path of its layered graph, so that one of them is taken.
//!
//! A flow through the graph would be stronger, but needs a row for each node and a column for each arc.

use super::{Cut, LEAST_VIOLATION, NEGLIGIBLE, Point, Separator};
use crate::constraints::Regular;
use crate::optimise::relaxation::rows::Rows;
use crate::{Lit, Term};

/// A set of one layer's nodes.
type Nodes = u128;

/// In each layer, only so many values, the most fully taken, may be left open.
const MOST_CHOICES: usize = 4;

/// How many ways to block the paths are followed from layer to layer.
const BEAM: usize = 24;

pub struct Automaton {
    layers: Vec<Vec<Label>>,
}

/// A value of a variable, with the nodes that it leads to from each node.
struct Label {
    lit: Lit,
    targets: Vec<Nodes>,
}

/// Values that are blocked, from some layer up to the current one.
#[derive(Clone)]
struct Blockade {
    /// The nodes that paths still come to.
    reached: Nodes,
    /// The blocked values' total at the point.
    weight: f64,
    /// The values that are left open, as a layer and a label. All before the layer `first` are open too.
    open: Vec<(usize, usize)>,
    first: usize,
}

impl Label {
    fn after(&self, mut nodes: Nodes) -> Nodes {
        let mut targets = 0;
        while nodes != 0 {
            targets |= self.targets.get(nodes.trailing_zeros() as usize).copied().unwrap_or(0);
            nodes &= nodes - 1;
        }
        targets
    }

    fn before(&self, nodes: Nodes) -> Nodes {
        (0..self.targets.len()).filter(|&node| self.targets[node] & nodes != 0).map(|node| 1 << node).sum()
    }
}

impl Automaton {
    /// Makes each value a column. Gives `None` if a layer has too many nodes.
    pub fn new(regular: &Regular, rows: &mut Rows) -> Option<Automaton> {
        let mut layers = Vec::new();
        // The nodes before the layer, in order.
        let mut nodes = vec![0];
        for labels in regular.layers() {
            let mut next: Vec<usize> = labels.iter().flat_map(|(_, arcs)| arcs.iter().map(|&(_, to)| to)).collect();
            next.sort_unstable();
            next.dedup();
            if next.len() > Nodes::BITS as usize {
                return None;
            }
            let mut layer = Vec::new();
            for (lit, arcs) in labels {
                let mut targets = vec![0; nodes.len()];
                for (from, to) in arcs {
                    targets[nodes.binary_search(&from).ok()?] |= 1 << next.binary_search(&to).ok()?;
                }
                layer.push(Label { lit, targets });
            }
            layers.push(layer);
            nodes = next;
        }
        layers.iter().for_each(|layer| rows.exactly_one(layer.iter().map(|label| label.lit)));
        Some(Automaton { layers })
    }

    /// Each way to carry the blockades through a layer that keeps their weight under 1.
    fn extend(&self, blockades: &[Blockade], layer: usize, point: &Point) -> Vec<Blockade> {
        let labels = &self.layers[layer];
        let mut choices: Vec<(f64, usize)> = labels.iter().map(|label| point.value(label.lit)).zip(0..).collect();
        let whole: f64 = choices.iter().map(|(value, _)| value).sum();
        choices.retain(|&(value, _)| value > NEGLIGIBLE);
        choices.sort_by(|(a, _), (b, _)| b.total_cmp(a));
        choices.truncate(MOST_CHOICES);
        let mut extended: Vec<(Nodes, f64, &Blockade, usize)> = Vec::new();
        let chosen = |subset: usize| (0..choices.len()).filter(move |choice| subset >> choice & 1 == 1);
        for blockade in blockades {
            let targets: Vec<Nodes> = choices.iter().map(|&(_, label)| labels[label].after(blockade.reached)).collect();
            for subset in 1..1 << choices.len() {
                let weight = blockade.weight + whole - chosen(subset).map(|choice| choices[choice].0).sum::<f64>();
                if weight < 1.0 - LEAST_VIOLATION {
                    extended.push((
                        chosen(subset).fold(0, |nodes, choice| nodes | targets[choice]),
                        weight,
                        blockade,
                        subset,
                    ));
                }
            }
        }
        extended.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        extended.dedup_by_key(|&mut (reached, ..)| reached);
        extended.sort_by(|a, b| (a.0 != 0).cmp(&(b.0 != 0)).then(a.1.total_cmp(&b.1)));
        let carry_on = |(reached, weight, before, subset): (Nodes, f64, &Blockade, usize)| {
            let open = before.open.iter().copied().chain(chosen(subset).map(|choice| (layer, choices[choice].1)));
            Blockade { reached, weight, open: open.collect(), first: before.first }
        };
        extended.into_iter().take(BEAM).map(carry_on).collect()
    }

    /// The cut of a blockade that lets no path through the layer `last`. It has only the values that are needed.
    fn cut(&self, blockade: &Blockade, last: usize, reachable: &[Nodes]) -> Cut {
        let layers = blockade.first..last + 1;
        // By layer, from the last: the nodes after it from which the open values lead through the blockade.
        let mut escapes = vec![Nodes::MAX];
        for layer in layers.clone().rev() {
            let open = blockade.open.iter().filter(|&&(at, _)| at == layer);
            let after = escapes[escapes.len() - 1];
            escapes.push(open.fold(0, |nodes, &(_, label)| nodes | self.layers[layer][label].before(after)));
        }
        let mut terms = Vec::new();
        let mut reached = reachable[blockade.first];
        for layer in layers {
            let mut next = 0;
            for label in &self.layers[layer] {
                let targets = label.after(reached);
                if targets & escapes[last - layer] == 0 {
                    next |= targets;
                } else {
                    terms.push(Term::from((-1, label.lit)));
                }
            }
            reached = next;
        }
        Cut { terms, total: -1 }
    }
}

impl Separator for Automaton {
    fn separate(&mut self, point: &Point, cuts: &mut Vec<Cut>) -> usize {
        let mut steps = 0;
        let mut reachable: Vec<Nodes> = vec![1];
        let mut blockades = Vec::new();
        for (layer, labels) in self.layers.iter().enumerate() {
            blockades.push(Blockade { reached: reachable[layer], weight: 0.0, open: Vec::new(), first: layer });
            reachable.push(labels.iter().fold(0, |nodes, label| nodes | label.after(reachable[layer])));
            steps += 100 * labels.len() + 400 * blockades.len();
            blockades = self.extend(&blockades, layer, point);
            if blockades.first().is_some_and(|blockade| blockade.reached == 0) {
                cuts.push(self.cut(&blockades.remove(0), layer, &reachable));
            }
        }
        steps
    }
}
