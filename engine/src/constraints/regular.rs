//! `regular`: the variables spell a word that an automaton accepts.
//!
//! The automaton is unrolled into a layered graph with a layer for each variable. A value stays
//! while one of its arcs lies on a path from the start to an accepting node.

use crate::{Atom, Conflict, Context, Explanation, Lit, Map, Model, Propagator, Var, Watches};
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
        let (mut states, mut layer) = (vec![start], 0..1);
        let mut nodes: Map<usize, u32> = Map::default();
        for var in vars {
            nodes.clear();
            let first_label = graph.labels.len();
            for &(value, lit) in var.borrow().options().iter().filter(|o| self.state.value(o.1) != Some(false)) {
                let first_arc = graph.arcs.len();
                for from in layer.clone() {
                    let Some(state) = next(states[from], value) else { continue };
                    let to = *nodes.entry(state).or_insert_with(|| {
                        states.push(state);
                        states.len() as u32 - 1
                    });
                    graph.arcs.push((from as u32, to));
                }
                graph.labels.push((lit, first_arc..graph.arcs.len()));
            }
            graph.layers.push(first_label..graph.labels.len());
            layer = layer.end..states.len();
        }
        graph.accepting = (0..states.len()).map(|node| layer.contains(&node) && accepts(states[node])).collect();
        graph.drop_dead_ends();
        self.post(graph);
    }
}

/// The note of a failure; any other is the index of the label that was removed.
const NO_PATH: usize = usize::MAX;

#[derive(Default)]
struct Regular {
    /// The labels of each variable.
    layers: Vec<Range<usize>>,
    /// A value of a variable, with its arcs.
    labels: Vec<(Lit, Range<usize>)>,
    arcs: Vec<(u32, u32)>,
    /// These three go by node; the start is node 0.
    accepting: Vec<bool>,
    leads: Vec<bool>,
    reached: Vec<bool>,
}

impl Regular {
    /// Marks the nodes that lead to an accepting one, and leaves only the start reached.
    fn trace_back(&mut self, usable: impl Fn(usize, Lit) -> bool) {
        self.leads.clone_from(&self.accepting);
        for (_, (_, arcs)) in self.labels.iter().enumerate().rev().filter(|(at, label)| usable(*at, label.0)) {
            for &(from, to) in &self.arcs[arcs.clone()] {
                self.leads[from as usize] |= self.leads[to as usize];
            }
        }
        self.reached.clear();
        self.reached.resize(self.leads.len(), false);
        self.reached[0] = true;
    }

    fn drop_dead_ends(&mut self) {
        self.trace_back(|_, _| true);
        let old = std::mem::take(&mut self.arcs);
        for (_, arcs) in &mut self.labels {
            let first = self.arcs.len();
            self.arcs.extend(old[arcs.clone()].iter().filter(|arc| self.leads[arc.1 as usize]));
            *arcs = first..self.arcs.len();
        }
    }
}

impl Propagator for Regular {
    fn watch(&self, wake: &mut Watches) {
        self.labels.iter().for_each(|label| wake.when(!label.0));
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.trace_back(|_, lit| now.value(lit) != Some(false));
        if !self.leads[0] {
            return now.fail(NO_PATH);
        }
        for (at, (lit, arcs)) in self.labels.iter().enumerate() {
            if now.value(*lit) == Some(false) {
                continue;
            }
            let mut supported = false;
            for &(from, to) in &self.arcs[arcs.clone()] {
                let on_path = self.reached[from as usize] & self.leads[to as usize];
                self.reached[to as usize] |= on_path;
                supported |= on_path;
            }
            if !supported {
                now.infer(!*lit, at)?;
            }
        }
        Ok(())
    }

    /// Walks forward as if every value were allowed, and cites a removed one only where it would
    /// open a way to acceptance.
    fn explain(&mut self, _: Atom, note: usize, because: &mut Explanation) {
        let own_layer = self.layers.iter().find(|layer| layer.contains(&note)).cloned().unwrap_or(0..0);
        let is_rival = |at: usize| at != note && own_layer.contains(&at);
        self.trace_back(|at, lit| at == note || !is_rival(at) && !because.held(!lit));
        for (_, (lit, arcs)) in self.labels.iter().enumerate().filter(|label| !is_rival(label.0)) {
            let arcs = &self.arcs[arcs.clone()];
            if arcs.iter().any(|&(from, to)| self.reached[from as usize] && self.leads[to as usize]) {
                because.cite(!*lit);
            } else {
                arcs.iter().for_each(|&(from, to)| self.reached[to as usize] |= self.reached[from as usize]);
            }
        }
    }

    fn is_costly(&self) -> bool {
        true
    }
}
