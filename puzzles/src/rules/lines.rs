//! Modelling lines, and a loop.

use crate::Grade;
use crate::engine::Graph;
use crate::prelude::*;

pub const NO_END: Rule = Rule::new("the loop has no ends").forcing("a line cannot end at {place}");
pub const NO_BRANCH: Rule = Rule::new("the loop does not branch").forcing("{place} already has two lines");
pub const ONE_LOOP: Rule = Rule::new("there is one loop")
    .forcing("the loop may not close while other lines lie apart from it")
    .known_as("early loop");
const ONE_PIECE: Rule =
    Rule::new("the loop is in one piece").forcing("the loop has to join all of its lines").graded(Grade::Hard);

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
            for (node, &is_on_loop) in on_loop.iter() {
                self.no_end_or_branch(line, node, is_on_loop);
            }
            self.rule(ONE_LOOP).paths_or_loop(&graph);
            self.rule(ONE_PIECE).connected(&graph);
            self.rule(ONE_LOOP.name).clause(line.iter().map(|(_, lit)| lit));
        }
        on_loop
    }

    /// What [`loops`](crate::engine::Model::loops) says of one node, with a name for each half.
    fn no_end_or_branch(&mut self, line: &Segments<Lit>, node: Pos, is_on_loop: Lit) {
        let place = line.lattice().place(node);
        let sides = line.at(node);
        self.clause(sides.into_iter().chain([!is_on_loop]));
        for (at, side) in sides.into_iter().enumerate() {
            self.implies(side, is_on_loop);
            let mut way_on = sides;
            way_on[at] = !side;
            self.rule(NO_END.at(place)).clause(way_on);
            way_on[at] = !is_on_loop;
            self.rule(NO_END.at(place)).clause(way_on);
        }
        self.rule(NO_BRANCH.at(place)).sum(sides, Le, 2).expect("literals cannot overflow");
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
