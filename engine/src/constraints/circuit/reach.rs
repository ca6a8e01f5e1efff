//! A node on the tour reaches every other, and is reached by it. The reason for leaving a node out
//! is the cut around those that it can reach, or that can reach it.

use crate::constraints::note::Rule;
use crate::{Atom, Conflict, Context, Explanation, Lit, Priority, Propagator, Var, Watches};

#[derive(Clone)]
pub(super) struct Reach {
    /// By direction and node: the node at the other end of each arc, with the arc's literal.
    arcs: [Vec<Vec<(usize, Lit)>>; 2],
    /// By node: whether it is left out.
    loops: Vec<Lit>,
    // The rest is for one search.
    is_reached: Vec<bool>,
    reached: Vec<usize>,
}

/// In a note, the direction in which a node is cut off from the tour, with that node as the index.
#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Forward,
    Backward,
}

impl Direction {
    fn opposite(self) -> Direction {
        match self {
            Direction::Forward => Direction::Backward,
            Direction::Backward => Direction::Forward,
        }
    }
}

impl Rule for Direction {
    const ALL: &[Self] = &[Self::Forward, Self::Backward];
}

impl Reach {
    pub fn new(successors: &[Var<i64>], loops: Vec<Lit>) -> Reach {
        let mut outgoing = vec![Vec::new(); loops.len()];
        let mut incoming = outgoing.clone();
        for (tail, successor) in successors.iter().enumerate() {
            for &(head, lit) in successor.options() {
                outgoing[tail].push((head as usize, lit));
                incoming[head as usize].push((tail, lit));
            }
        }
        Reach { arcs: [outgoing, incoming], is_reached: vec![false; loops.len()], loops, reached: Vec::new() }
    }

    fn search(&mut self, start: usize, direction: Direction, is_possible: impl Fn(Lit) -> bool) {
        self.is_reached.fill(false);
        self.is_reached[start] = true;
        self.reached.clear();
        self.reached.push(start);
        let mut next = 0;
        while next < self.reached.len() && self.reached.len() < self.loops.len() {
            for &(neighbour, lit) in &self.arcs[direction as usize][self.reached[next]] {
                if !self.is_reached[neighbour] && is_possible(lit) {
                    self.is_reached[neighbour] = true;
                    self.reached.push(neighbour);
                }
            }
            next += 1;
        }
    }

    fn unreached(&self) -> impl Iterator<Item = usize> {
        (0..self.loops.len()).filter(|&node| !self.is_reached[node])
    }
}

impl Propagator for Reach {
    fn kind(&self) -> &'static str {
        "circuit (reachability)"
    }

    fn watch(&self, wake: &mut Watches) {
        for &(_, lit) in self.arcs[0].iter().flatten() {
            wake.when(!lit);
        }
    }

    fn propagate(&mut self, now: &mut Context) -> Result<(), Conflict> {
        let Some(root) = self.loops.iter().position(|&is_loop| now.holds(!is_loop)) else { return Ok(()) };
        for &direction in Direction::ALL {
            self.search(root, direction, |lit| !now.holds(!lit));
            for node in self.unreached() {
                now.infer(self.loops[node], direction.opposite().note(node))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, _: Atom, note: usize, because: &mut Explanation) {
        let (direction, node) = Direction::from_note(note);
        self.search(node, direction, |lit| !because.held(!lit));
        let on_tour = self.unreached().find(|&node| because.held(!self.loops[node]));
        because.cite(!self.loops[on_tour.expect("the node is cut off from one on the tour")]);
        for &(neighbour, lit) in self.reached.iter().flat_map(|&node| &self.arcs[direction as usize][node]) {
            if !self.is_reached[neighbour] {
                because.cite(!lit);
            }
        }
    }

    fn priority(&self) -> Priority {
        Priority::Low
    }
}
