//! The law that the cells which a loop leaves out hold a mark.

use crate::genre::*;

struct OffLoop {
    mark: Mark,
    blocks: Layer,
}

/// The law that each cell is on the loop or has a mark, and not both. A cell with a clue of a layer that is
/// [permanent](Layer::permanent) and [holds](Layer::holding) another mark is neither.
pub fn off_loop(mark: Mark, blocks: Layer) -> impl Law {
    OffLoop { mark, blocks }
}

impl Law for OffLoop {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for pos in board.size().cells().filter(|&pos| !board.has(self.blocks, pos)) {
            let (is_visited, is_marked) = (Visits.lit(vars, pos), vars.is(self.mark, pos));
            let mut model = rules.rule(rule.at(pos));
            model.implies(is_visited, !is_marked);
            model.implies(!is_visited, is_marked);
        }
        Ok(())
    }

    /// No line leads into a cell that has the mark or a clue.
    fn settle(&self, board: &Board, entries: &mut Entries) {
        let is_closed = |&pos: &Pos| board.has(self.blocks, pos) || entries.is(self.mark, pos) == Some(true);
        let closed: Vec<Pos> = board.size().cells().filter(is_closed).collect();
        let Some(lines) = &mut entries.lines else { return };
        for pos in closed {
            board.size().sides(pos).for_each(|side| _ = lines[Segment::new(pos, side)].get_or_insert(0));
        }
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |pos| {
            let text = match (Visits.at(entries, pos)?, entries.is(self.mark, pos)?, board.has(self.blocks, pos)) {
                (1, _, true) => format!("the loop runs through the clue at {pos}"),
                (1, true, _) => format!("{pos} is on the loop, and {} too", self.mark.name()),
                (0, false, false) => format!("{pos} is neither on the loop nor {}", self.mark.name()),
                _ => return None,
            };
            Some(rule.fault([pos], text))
        };
        board.size().cells().filter_map(fault).collect()
    }

    /// It goes without saying that no line leads into a clue, so those segments get no crosses.
    fn draw(&self, board: &Board, entries: &Entries, picture: &mut Picture) {
        let lines = entries.lines();
        if lines.iter().any(|(_, count)| count.is_none()) {
            let is_free =
                |segment: Segment| !board.has(self.blocks, segment.from) && !board.has(self.blocks, segment.to);
            let shown = |segment| lines[segment].filter(|&count| count > 0 || is_free(segment));
            picture.lines(&Segments::from_fn(lines.lattice(), Some(0), shown));
        }
    }
}
