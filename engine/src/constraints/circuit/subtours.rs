//! No short cycles: a path may not close while it misses a node of the tour, and a cycle leaves all
//! other nodes out.

use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Int, Lit, Propagator, Watches};

#[derive(Clone)]
pub(crate) struct Subtours {
    pub successors: Vec<Int>,
    /// By node: whether it is left out.
    loops: Vec<Lit>,
    // The rest is by node, and built afresh in each run.
    /// Each node's successor, if that is fixed and another node.
    next: Vec<Option<usize>>,
    has_predecessor: Vec<bool>,
    /// The node from which a walk first came to each node.
    walked_from: Vec<Option<usize>>,
}

/// The index in a note is the first node of the path or the cycle.
#[derive(Clone, Copy, PartialEq)]
enum SubtourRule {
    KeepOpen,
    LeaveOut,
}

impl Rule for SubtourRule {
    const ALL: &[Self] = &[Self::KeepOpen, Self::LeaveOut];
}

impl Subtours {
    pub fn new(successors: Vec<Int>, loops: Vec<Lit>) -> Subtours {
        Subtours { successors, loops, next: Vec::new(), has_predecessor: Vec::new(), walked_from: Vec::new() }
    }

    fn read_arcs(&mut self, fixed: impl Fn(Int) -> Option<i64>) {
        let count = self.successors.len();
        self.next.clear();
        for (node, &successor) in self.successors.iter().enumerate() {
            let head = fixed(successor).and_then(|head| usize::try_from(head).ok());
            self.next.push(head.filter(|&head| head < count && head != node));
        }
        self.walked_from.clear();
        self.walked_from.resize(count, None);
    }

    /// Follows the arcs from `first` as far as they lead to new nodes, and returns the last.
    fn walk(&mut self, first: usize, mut on_arc: impl FnMut(Atom)) -> usize {
        let mut node = first;
        self.walked_from[first] = Some(first);
        while let Some(head) = self.next[node].filter(|&head| self.walked_from[head].is_none()) {
            on_arc(self.successors[node].equals(head as i64));
            self.walked_from[head] = Some(first);
            node = head;
        }
        node
    }

    fn nodes_missed_from(&self, first: usize) -> impl Iterator<Item = usize> {
        (0..self.loops.len()).filter(move |&node| self.walked_from[node] != Some(first))
    }
}

impl Propagator for Subtours {
    fn kind(&self) -> &'static str {
        "circuit"
    }

    fn watch(&self, wake: &mut Watches) {
        for (&successor, &is_loop) in self.successors.iter().zip(&self.loops) {
            wake.fixed(successor);
            wake.when(!is_loop);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        self.read_arcs(|successor| now.fixed(successor));
        self.has_predecessor.clear();
        self.has_predecessor.resize(self.next.len(), false);
        for &head in self.next.iter().flatten() {
            self.has_predecessor[head] = true;
        }
        for first in 0..self.next.len() {
            if self.next[first].is_some() && !self.has_predecessor[first] {
                let last = self.walk(first, |_| {});
                if self.next[last].is_none() && self.nodes_missed_from(first).any(|node| now.holds(!self.loops[node])) {
                    now.infer(self.successors[last].differs(first as i64), SubtourRule::KeepOpen.note(first))?;
                }
            }
        }
        // What no path has come to lies on a cycle.
        for first in 0..self.next.len() {
            if self.next[first].is_some() && self.walked_from[first].is_none() {
                self.walk(first, |_| {});
                for node in self.nodes_missed_from(first) {
                    now.infer(self.loops[node], SubtourRule::LeaveOut.note(first))?;
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, atom: Atom, note: usize, because: &mut Explanation) {
        let (rule, first) = SubtourRule::from_note(note);
        self.read_arcs(|successor| because.fixed(successor));
        if let Atom::NotEqual(last_successor, _) = atom {
            // The path ends there, even if an inference of the same run has fixed that successor.
            for (next, &successor) in self.next.iter_mut().zip(&self.successors) {
                next.take_if(|_| successor == last_successor);
            }
        }
        let last = self.walk(first, |arc| because.cite(arc));
        match rule {
            SubtourRule::KeepOpen => {
                let missed = self.nodes_missed_from(first).find(|&node| because.held(!self.loops[node]));
                because.cite(!self.loops[missed.expect("the path misses a node of the tour")]);
            }
            SubtourRule::LeaveOut => because.cite(self.successors[last].equals(first as i64)),
        }
    }
}
