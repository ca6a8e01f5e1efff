//! `regular`: the variables spell a word that an automaton accepts.
//!
//! The automaton is unrolled into a layered graph, with a layer of arcs for each variable. A value
//! stays while one of its arcs lies on a path from the start to an accepting node, which is
//! domain-consistent.

use crate::core::Map;
use crate::{Atom, Conflict, Context, Explanation, Lit, Model, Priority, Propagator, Var, Watches};
use std::borrow::Borrow;
use std::ops::Range;

impl Model {
    /// The values, in order, take an automaton from state `start` to a state that it `accepts`.
    /// `next` gives the state after a value, or `None` where the value is not allowed.
    pub fn regular<T: Copy + PartialEq>(
        &mut self,
        vars: impl IntoIterator<Item = impl Borrow<Var<T>>>,
        start: usize,
        next: impl Fn(usize, T) -> Option<usize>,
        accepts: impl Fn(usize) -> bool,
    ) {
        let mut graph = Regular::default();
        // The automaton's state at each node.
        let mut states = vec![start];
        let mut last_nodes = START..START + 1;
        let mut new_nodes: Map<usize, u32> = Map::default();
        for var in vars {
            new_nodes.clear();
            let first_label = graph.labels.len();
            for &(value, lit) in var.borrow().options() {
                if self.store.state.value(lit) == Some(false) {
                    continue;
                }
                let first_arc = graph.arcs.len();
                for from in last_nodes.clone() {
                    if self.should_stop() {
                        return;
                    }
                    let Some(state) = next(states[from], value) else { continue };
                    let to = *new_nodes.entry(state).or_insert_with(|| {
                        states.push(state);
                        self.store.table_bytes += size_of::<usize>() as u64;
                        states.len() as u32 - 1
                    });
                    graph.arcs.push(Arc { from: from as u32, to });
                    self.store.table_bytes += size_of::<Arc>() as u64;
                }
                graph.labels.push(Label { lit, arcs: first_arc..graph.arcs.len() });
            }
            graph.layers.push(first_label..graph.labels.len());
            last_nodes = last_nodes.end..states.len();
        }
        graph.accepting = (0..states.len()).map(|node| last_nodes.contains(&node) && accepts(states[node])).collect();
        graph.drop_dead_arcs();
        self.post_cloneable(graph);
    }
}

const START: usize = 0;

/// The note of a failure; any other is the index of the label that was removed.
const NO_PATH: usize = usize::MAX;

#[derive(Clone, Copy)]
struct Arc {
    from: u32,
    to: u32,
}

/// A value of a variable.
#[derive(Clone)]
struct Label {
    lit: Lit,
    arcs: Range<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Regular {
    /// By variable: its range of `labels`.
    layers: Vec<Range<usize>>,
    labels: Vec<Label>,
    arcs: Vec<Arc>,
    accepting: Vec<bool>,
    /// By node, from the backward pass: whether a path leads from it to an accepting node.
    can_accept: Vec<bool>,
    /// By node, from the forward pass: whether a path leads to it from the start.
    reached: Vec<bool>,
}

impl Regular {
    /// By variable: each value's literal, with its arcs as pairs of nodes. The start is node 0.
    pub fn layers(&self) -> impl Iterator<Item = Vec<(Lit, Vec<(usize, usize)>)>> {
        let ends = |arc: &Arc| (arc.from as usize, arc.to as usize);
        let with_arcs = move |label: &Label| (label.lit, self.arcs[label.arcs.clone()].iter().map(ends).collect());
        self.layers.iter().map(move |layer| self.labels[layer.clone()].iter().map(with_arcs).collect())
    }

    /// Fills in `can_accept`, over the labels that are usable, and readies `reached` for a forward pass.
    fn backward_pass(&mut self, is_usable: impl Fn(usize, Lit) -> bool) {
        self.can_accept.clone_from(&self.accepting);
        for (index, label) in self.labels.iter().enumerate().rev() {
            if is_usable(index, label.lit) {
                for arc in &self.arcs[label.arcs.clone()] {
                    self.can_accept[arc.from as usize] |= self.can_accept[arc.to as usize];
                }
            }
        }
        self.reached.clear();
        self.reached.resize(self.accepting.len(), false);
        self.reached[START] = true;
    }

    fn drop_dead_arcs(&mut self) {
        self.backward_pass(|_, _| true);
        let all_arcs = std::mem::take(&mut self.arcs);
        for label in &mut self.labels {
            let first = self.arcs.len();
            self.arcs.extend(all_arcs[label.arcs.clone()].iter().filter(|arc| self.can_accept[arc.to as usize]));
            label.arcs = first..self.arcs.len();
        }
    }
}

impl Propagator for Regular {
    fn kind(&self) -> &'static str {
        "regular"
    }

    fn watch(&self, wake: &mut Watches) {
        for label in &self.labels {
            wake.when(!label.lit);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.backward_pass(|_, lit| now.value(lit) != Some(false));
        if !self.can_accept[START] {
            return now.fail(NO_PATH);
        }
        for (index, label) in self.labels.iter().enumerate() {
            if now.value(label.lit) == Some(false) {
                continue;
            }
            let mut is_supported = false;
            for arc in &self.arcs[label.arcs.clone()] {
                let is_on_path = self.reached[arc.from as usize] & self.can_accept[arc.to as usize];
                self.reached[arc.to as usize] |= is_on_path;
                is_supported |= is_on_path;
            }
            if !is_supported {
                now.infer(!label.lit, index)?;
            }
        }
        Ok(())
    }

    /// Supposes the removed value. Then walks forward as if every value were allowed, and cites a
    /// missing one only where it would open a way to acceptance.
    fn explain(&mut self, _: Atom, removed: usize, because: &mut Explanation) {
        let own_layer = self.layers.iter().find(|layer| layer.contains(&removed)).cloned().unwrap_or_default();
        let is_alternative = |index: usize| index != removed && own_layer.contains(&index);
        self.backward_pass(|index, lit| index == removed || (!is_alternative(index) && !because.held(!lit)));
        for (index, label) in self.labels.iter().enumerate() {
            if is_alternative(index) {
                continue;
            }
            let arcs = &self.arcs[label.arcs.clone()];
            if arcs.iter().any(|arc| self.reached[arc.from as usize] && self.can_accept[arc.to as usize]) {
                because.cite(!label.lit);
            } else {
                for arc in arcs {
                    self.reached[arc.to as usize] |= self.reached[arc.from as usize];
                }
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}

#[cfg(test)]
pub(super) mod tests {
    use crate::constraints::tests::assert_domain_consistent;
    use crate::testing::{Case, Scenario, check};

    pub fn any_regular(case: &mut Case) {
        let (vars, xs): (Vec<_>, Vec<_>) = case.list(5, Case::var).into_iter().unzip();
        let moves = [(); 3].map(|()| [(); 3].map(|()| case.one_of(&[Some(0), Some(1), Some(2), None])));
        let accepting = [(); 3].map(|()| case.one_of(&[false, true]));
        let next = move |state: usize, value: i64| moves[state][value.rem_euclid(3) as usize];
        let accepts = move |state: usize| accepting[state];
        case.model().regular(&vars, 0, next, accepts);
        case.means(move |point| point.ints(&xs).into_iter().try_fold(0, next).is_some_and(accepts));
    }

    #[test]
    fn agrees_with_brute_force() {
        check(any_regular);
    }

    #[test]
    fn a_reason_cites_only_what_cuts_the_paths() {
        let one_run_of_two = |state, value| match (state, value) {
            (0 | 2, 0) => Some(state),
            (0 | 1, 1) => Some(state + 1),
            _ => None,
        };
        Scenario::new([const { 0..=1 }; 6])
            .post(|model, xs| {
                let vars = xs.map(|x| model.values(x).unwrap());
                model.regular(vars, 0, one_run_of_two, |state| state == 2);
            })
            .given(["x0 = 0", "x5 = 0", "x1 = 1"])
            .narrows_to([0..=0, 1..=1, 1..=1, 0..=0, 0..=0, 0..=0])
            .because("x2 >= 1", ["x0 <= 0", "x1 >= 1"]);
    }

    #[test]
    fn it_is_domain_consistent() {
        assert_domain_consistent(4, |model, xs, random| {
            let moves = [(); 4].map(|()| [(); 4].map(|()| Some(random.below(6)).filter(|&state| state < 4)));
            let vars: Vec<_> = xs.iter().map(|&x| model.values(x).unwrap()).collect();
            model.regular(vars, 0, |state, value| moves[state][value as usize], |state| state < 2);
        });
    }
}
