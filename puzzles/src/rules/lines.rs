//! Modelling lines, and a loop.

use crate::engine::Graph;
use crate::prelude::*;

const NO_ENDS: Rule = Rule::new("the loop neither ends nor branches");
const ONE_LOOP: Rule =
    Rule::new("there is one loop").forcing("the loop may not close while other lines lie apart from it");
const ONE_PIECE: Rule = Rule::new("the loop is in one piece").forcing("the loop has to join all of its lines");

impl Rules {
    /// A new literal for each segment, which says that it has a line. Off the lattice there is none.
    pub fn edges(&mut self, lattice: Lattice) -> Segments<Lit> {
        Segments::from_fn(lattice, Lit::FALSE, |_| self.bool())
    }

    /// The lines form one loop, which does not touch or cross itself. Its rules have names already.
    /// Returns for each node the literal that says that it is on the loop.
    pub fn one_loop(&mut self, line: &Segments<Lit>) -> Grid<Lit> {
        let nodes = line.lattice().nodes();
        let on_loop = Grid::from_fn(nodes, |_| self.bool());
        let edges = line.iter().map(|(segment, lit)| (nodes.index(segment.from), nodes.index(segment.to), lit));
        let graph = Graph::new(on_loop.values().iter().copied(), edges);
        if self.clues_are_fixed() {
            self.single_loop(&graph);
            self.inside_and_outside(line);
        } else {
            self.rule(NO_ENDS).loops(&graph);
            self.rule(ONE_LOOP).paths_or_loop(&graph);
            self.rule(ONE_PIECE).connected(&graph);
            self.rule(ONE_LOOP.name).clause(line.iter().map(|(_, lit)| lit));
        }
        on_loop
    }

    /// A line runs just where a square inside the loop meets one outside. That adds nothing, but lets the
    /// search learn that the loop crosses any cut an even number of times.
    fn inside_and_outside(&mut self, line: &Segments<Lit>) {
        let inside = Grid::from_fn(line.lattice().squares(), |_| self.bool());
        for (segment, has_line) in line.iter() {
            let [a, b] = segment.squares().map(|square| inside.get(square).copied().unwrap_or(Lit::FALSE));
            for (a, b) in [(a, b), (!a, !b)] {
                self.clause([!has_line, a, b]);
                self.clause([has_line, a, !b]);
            }
        }
    }
}
