//! Strongly connected components, by Tarjan's algorithm without recursion.

const UNSEEN: u32 = u32::MAX;

/// A directed graph that is built node by node, in buffers that last from one use to the next.
#[derive(Clone, Default)]
pub(super) struct Digraph {
    /// By node: where its arcs end in `heads`.
    ends: Vec<usize>,
    heads: Vec<usize>,
    /// By node: when the search came to it.
    order: Vec<u32>,
    /// By node: the earliest node that it is known to reach, among those with no component yet.
    low: Vec<u32>,
    /// By node: a number that it shares with just the rest of its component.
    components: Vec<u32>,
    unassigned: Vec<usize>,
    /// The path of the search: each node with its next arc.
    path: Vec<(usize, usize)>,
}

impl Digraph {
    pub fn clear(&mut self) {
        self.ends.clear();
        self.heads.clear();
    }

    /// Adds the next node, with an arc to each of `heads`.
    pub fn add_node(&mut self, heads: impl IntoIterator<Item = usize>) {
        self.heads.extend(heads);
        self.ends.push(self.heads.len());
    }

    /// For each node, a number that it shares with just the nodes that it reaches and is reached by.
    pub fn components(&mut self) -> &[u32] {
        for by_node in [&mut self.order, &mut self.low, &mut self.components] {
            by_node.clear();
            by_node.resize(self.ends.len(), UNSEEN);
        }
        let mut clock = 0;
        for root in 0..self.ends.len() {
            if self.order[root] == UNSEEN {
                self.search_from(root, &mut clock);
            }
        }
        &self.components
    }

    fn search_from(&mut self, root: usize, clock: &mut u32) {
        self.enter(root, clock);
        while let Some((node, arc)) = self.path.last_mut() {
            let node = *node;
            if *arc == self.ends[node] {
                self.leave(node);
                continue;
            }
            let head = self.heads[*arc];
            *arc += 1;
            if self.order[head] == UNSEEN {
                self.enter(head, clock);
            } else if self.components[head] == UNSEEN {
                self.low[node] = self.low[node].min(self.order[head]);
            }
        }
    }

    fn enter(&mut self, node: usize, clock: &mut u32) {
        self.order[node] = *clock;
        self.low[node] = *clock;
        *clock += 1;
        self.unassigned.push(node);
        let first_arc = if node == 0 { 0 } else { self.ends[node - 1] };
        self.path.push((node, first_arc));
    }

    fn leave(&mut self, node: usize) {
        self.path.pop();
        if let Some(&(parent, _)) = self.path.last() {
            self.low[parent] = self.low[parent].min(self.low[node]);
        }
        if self.low[node] == self.order[node] {
            while let Some(member) = self.unassigned.pop() {
                self.components[member] = self.order[node];
                if member == node {
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arc_into_a_finished_component_joins_nothing() {
        let mut graph = Digraph::default();
        for heads in [vec![1, 3], vec![2], vec![1], vec![2, 4], vec![0], vec![4, 5]] {
            graph.add_node(heads);
        }
        assert_eq!(graph.components(), [0, 1, 1, 0, 0, 5]);
    }
}
