//! The law that the lines are one loop.

use crate::genre::{LineVars, *};
use crate::rules::{NO_BRANCH, NO_END, ONE_LOOP};

struct OneLoop;

impl Genre {
    /// The answer is one loop, on [`Size::corners`] or [`Size::centres`], that never touches or crosses itself.
    /// Between centres, it stays out of the cells that the board fills.
    pub fn one_loop(self, lattice: fn(Size) -> Lattice) -> Genre {
        self.lines(lattice).law("the lines form one loop that never touches or crosses itself", OneLoop)
    }
}

impl Law for OneLoop {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        if let Some(lattice) = board.lattice() {
            let fixtures = board.fixtures();
            let is_blocked = |segment: Segment| {
                !lattice.is_of_corners() && [segment.from, segment.to].iter().any(|&pos| fixtures[pos].is_some())
            };
            let drawn =
                Segments::from_fn(
                    lattice,
                    Lit::FALSE,
                    |segment| if is_blocked(segment) { Lit::FALSE } else { rules.bool() },
                );
            vars.lines = Some(LineVars { visits: rules.one_loop(&drawn), drawn, counts: None });
        }
        Ok(())
    }

    fn post(&self, _: Rule, _: &Board, _: &Vars, _: &mut Rules) -> Result<(), Failure> {
        Ok(())
    }

    /// A node with two lines has no more, and there is no line beside a loop that has closed.
    fn settle(&self, _: &Board, entries: &mut Entries) {
        let Some(lines) = &mut entries.lines else { return };
        for node in lines.lattice().nodes().cells() {
            if count_at(lines, node, Some(1)) == 2 {
                let open: Vec<Pos> =
                    node.sides().into_iter().filter(|&side| lines.between(node, side).is_none()).collect();
                open.into_iter().for_each(|side| lines[Segment::new(node, side)] = Some(0));
            }
        }
        let drawn: Vec<usize> = lines.lattice().nodes().cells().map(|node| count_at(lines, node, Some(1))).collect();
        if drawn.contains(&2) && drawn.iter().all(|count| [0, 2].contains(count)) {
            for segment in lines.lattice().segments() {
                lines[segment].get_or_insert(0);
            }
        }
    }

    fn check(&self, _: Rule, _: &Board, entries: &Entries) -> Vec<Fault> {
        loop_faults(entries.lines())
    }
}

/// How many segments at a node have this entry.
fn count_at(lines: &Segments<Option<usize>>, node: Pos, entry: Option<usize>) -> usize {
    lines.at(node).iter().filter(|&&side| side == entry).count()
}

/// What keeps the lines of a position from becoming one loop.
pub fn loop_faults(lines: &Segments<Option<usize>>) -> Vec<Fault> {
    let lattice = lines.lattice();
    let mut faults = Vec::new();
    for node in lattice.nodes().cells() {
        let (rule, verb) = match (count_at(lines, node, Some(1)), count_at(lines, node, None)) {
            (1, 0) => (NO_END, "ends"),
            (3.., _) => (NO_BRANCH, "branches"),
            _ => continue,
        };
        faults.push(rule.fault([lattice.place(node)], format_args!("the line {verb} at {}", lattice.node_name(node))));
    }
    let pieces = Regions::joining(lattice.nodes(), |a, b| lines.between(a, b) == Some(1));
    let pieces: Vec<&[Pos]> = pieces.iter().filter(|nodes| nodes.len() > 1).collect();
    let closed = pieces.iter().find(|nodes| nodes.iter().all(|&node| count_at(lines, node, Some(1)) == 2));
    if let Some(closed) = closed
        && let Some(other) = pieces.iter().find(|&other| other != closed)
    {
        let nodes = [closed[0], other[0]];
        let [closed, other] = nodes.map(|node| lattice.node_name(node));
        let text = format!("the loop through {closed} misses the line at {other}");
        faults.push(ONE_LOOP.fault(nodes.map(|node| lattice.place(node)), text));
    }
    if lines.iter().all(|(_, count)| count == Some(0)) {
        faults.push(ONE_LOOP.fault([Place::Board], "there is no loop"));
    }
    faults
}
