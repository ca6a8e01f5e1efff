//! Inside and outside: a line runs just where a cell inside the loop meets one outside it.

use crate::engine::State;
use crate::genre::*;
use std::collections::VecDeque;

/// The cells of a board and what lies around it, as nodes that the sides of the cells join.
struct Faces {
    size: Size,
    /// By node: each neighbour, with the literal of the line between them. The outside is the last.
    sides: Vec<Vec<(usize, Lit)>>,
}

/// How a node is reached from the first of those that settled sides tie it to.
#[derive(Clone, Copy)]
struct Way {
    root: usize,
    /// The node before it, and the true literal of the side between them.
    last: Option<(usize, Lit)>,
    length: usize,
    crosses_oddly: bool,
}

/// Adds the technique, for a loop along the sides of the cells.
pub fn inside_and_outside(board: &Board, vars: &Vars, rules: &mut Rules) {
    let size = board.size();
    let mut sides = vec![Vec::new(); size.area() + 1];
    for (segment, lit) in vars.lines().iter() {
        let [a, b] = segment.squares().map(|pos| if size.contains(pos) { size.index(pos) } else { size.area() });
        sides[a].push((b, lit));
        sides[b].push((a, lit));
    }
    let faces = Faces { size, sides };
    rules.technique(Grade::Hard, move |state| faces.findings(state));
}

impl Faces {
    fn findings(&self, state: &State) -> Vec<Finding> {
        let ways = self.ways(state);
        let mut findings = Vec::new();
        for (node, sides) in self.sides.iter().enumerate() {
            for &(other, line) in sides {
                if node < other && state.value(line).is_none() && ways[node].root == ways[other].root {
                    let differ = ways[node].crosses_oddly != ways[other].crosses_oddly;
                    let (why, premises) = (self.why([node, other], differ), sides_between([node, other], &ways));
                    findings.push(Finding {
                        name: "inside and outside",
                        why,
                        premises,
                        conclusions: vec![line.is(differ)],
                    });
                }
            }
        }
        findings.sort_by_key(|finding| finding.premises.len());
        findings
    }

    /// A breadth-first forest over the settled sides.
    fn ways(&self, state: &State) -> Vec<Way> {
        let mut ways: Vec<Option<Way>> = vec![None; self.sides.len()];
        let mut queue = VecDeque::new();
        for root in (0..self.sides.len()).rev() {
            queue.push_back((root, Way { root, last: None, length: 0, crosses_oddly: false }));
            while let Some((node, way)) = queue.pop_front() {
                if ways[node].is_some() {
                    continue;
                }
                ways[node] = Some(way);
                for &(next, line) in &self.sides[node] {
                    let Some(is_drawn) = state.value(line) else { continue };
                    let (last, crosses_oddly) = (Some((node, line.is(is_drawn))), way.crosses_oddly != is_drawn);
                    queue.push_back((next, Way { root, last, length: way.length + 1, crosses_oddly }));
                }
            }
        }
        ways.into_iter().flatten().collect()
    }

    fn why(&self, nodes: [usize; 2], differ: bool) -> String {
        let [a, b] = nodes
            .map(|node| if node == self.size.area() { "the outside".into() } else { self.size.cell(node).to_string() });
        let (count, sides) = if differ { ("odd", "different sides") } else { ("even", "the same side") };
        format!(
            "a way from {a} to {b} over settled sides crosses an {count} number of lines, which puts them on {sides} of the loop"
        )
    }
}

/// The true literals of the sides on the way between two nodes that have one root.
fn sides_between([mut a, mut b]: [usize; 2], ways: &[Way]) -> Vec<Lit> {
    let mut lits = Vec::new();
    while a != b {
        if ways[a].length < ways[b].length {
            (a, b) = (b, a);
        }
        let (before, lit) = ways[a].last.expect("only the root has no node before it");
        lits.push(lit);
        a = before;
    }
    lits
}
