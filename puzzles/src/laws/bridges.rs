//! The law that lines are straight bridges between islands, which join them all and do not cross.

use crate::engine::Graph;
use crate::genre::{LineVars, *};

const NO_CROSSING: Rule = Rule::new("bridges do not cross").forcing("another bridge passes over {place}");
const BRIDGED: Rule = Rule::new("every island has a bridge");
const CONNECTED: Rule =
    Rule::new("the islands are all connected").forcing("the islands must stay connected").known_as("isolation");

/// Two islands that face each other, the left or upper one first.
type Span = [Pos; 2];

struct Spans {
    islands: Layer,
}

impl Genre {
    /// The answer is straight bridges, single or double, between the clues of a [permanent](Layer::permanent) layer.
    /// They do not cross, and they join all those islands.
    pub fn bridges(self, islands: Layer) -> Genre {
        let rule = "single or double bridges run straight from island to island, never cross, and join them all";
        let mut genre = self.lines(Size::centres).law(rule, Spans { islands });
        genre.most_lines = 2;
        genre
    }
}

fn segments([from, to]: Span) -> impl Iterator<Item = Segment> {
    let (dx, dy) = (isize::from(from.x < to.x), isize::from(from.y < to.y));
    from.up_to(to).filter(move |&node| node != to).map(move |node| Segment::new(node, node.step(dx, dy)))
}

fn name([from, to]: Span) -> String {
    format!("the bridge {from}-{to}")
}

impl Spans {
    fn all(&self, board: &Board) -> Vec<Span> {
        let (size, islands) = (board.size(), board.grid(self.islands));
        let mut spans = Vec::new();
        for line in size.lines() {
            let on_line: Vec<Pos> = size.line(line).filter(|&pos| islands[pos].is_some()).collect();
            spans.extend(on_line.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        spans
    }

    /// The span that a segment is a part of.
    fn at(&self, board: &Board, Segment { from, to, .. }: Segment) -> Option<Span> {
        let (dx, dy) = (isize::from(from.x < to.x), isize::from(from.y < to.y));
        let island =
            |start, sign| board.size().ray(start, sign * dx, sign * dy).find(|&pos| board.has(self.islands, pos));
        Some([island(from, -1)?, island(to, 1)?])
    }

    fn water(&self, board: &Board) -> Vec<Pos> {
        board.size().cells().filter(|&pos| !board.has(self.islands, pos)).collect()
    }

    /// Two islands that no bridges can connect.
    fn parted(&self, board: &Board, lines: &Segments<Option<usize>>) -> Option<[Pos; 2]> {
        let mut islands = board.cells(self.islands).map(|(pos, _)| pos);
        let first = islands.next()?;
        let mut is_reached = Grid::from_fn(board.size(), |pos| pos == first);
        let mut stack = vec![first];
        while let Some(island) = stack.pop() {
            let ways =
                island.sides().map(|side| Segment::new(island, side)).into_iter().filter(|&way| lines[way] != Some(0));
            for end in ways.filter_map(|way| self.at(board, way)).flatten() {
                if !std::mem::replace(&mut is_reached[end], true) {
                    stack.push(end);
                }
            }
        }
        Some([first, islands.find(|&island| !is_reached[island])?])
    }
}

impl Law for Spans {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        let lattice = board.size().centres();
        let none = (0.into(), Var::constant(0));
        let mut counts = Segments::from_fn(lattice, none.clone(), |_| none.clone());
        let mut drawn = Segments::from_fn(lattice, Lit::FALSE, |_| Lit::FALSE);
        for span in self.all(board) {
            let count = rules.int(0..=2)?;
            let (is_built, values) = (rules.lit(count.at_least(1)), rules.values(count)?.map(|count| count as usize));
            for segment in segments(span) {
                (drawn[segment], counts[segment]) = (is_built, (count, values.clone()));
            }
        }
        let visits = Grid::from_fn(board.size(), |pos| {
            let [across, _, down, _] = drawn.at(pos);
            if board.has(self.islands, pos) { Lit::TRUE } else { rules.any([across, down]) }
        });
        vars.lines = Some(LineVars { drawn, visits, counts: Some(counts) });
        Ok(())
    }

    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let (drawn, spans) = (vars.lines(), self.all(board));
        let islands: Vec<Pos> = board.cells(self.islands).map(|(pos, _)| pos).collect();
        // Among several islands, connection implies this rule.
        if spans.is_empty() && !islands.is_empty() {
            rules.rule(BRIDGED).require(Lit::FALSE);
        }
        for pos in self.water(board) {
            let [across, _, down, _] = drawn.at(pos);
            if across != Lit::FALSE && down != Lit::FALSE {
                rules.rule(NO_CROSSING.at(pos)).implies(across, !down);
            }
        }
        let index = |pos| islands.partition_point(|&island| island < pos);
        let edges =
            spans.iter().filter_map(|&span| Some((index(span[0]), index(span[1]), drawn[segments(span).next()?])));
        rules.rule(CONNECTED).connected(&Graph::new(vec![Lit::TRUE; islands.len()], edges));
        Ok(())
    }

    /// Any known segment of a span tells the rest, and no bridge runs outside the spans.
    fn settle(&self, board: &Board, entries: &mut Entries) {
        let Some(lines) = &mut entries.lines else { return };
        let mut settled = Segments::from_fn(lines.lattice(), Some(0), |segment| lines[segment].or(Some(0)));
        for span in self.all(board) {
            let known = segments(span).find_map(|segment| lines[segment]);
            segments(span).for_each(|segment| settled[segment] = lines[segment].or(known));
        }
        *lines = settled;
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let lines = entries.lines();
        let mut faults = Vec::new();
        for (segment, _) in
            lines.iter().filter(|&(segment, count)| count > Some(0) && self.at(board, segment).is_none())
        {
            let text = format!("the line {} does not join two islands", lines.lattice().name(segment));
            faults.push(rule.fault([segment.from, segment.to], text));
        }
        for pos in self.water(board) {
            let [left, right, up, down] = lines.at(pos);
            if left != right || up != down {
                faults.push(rule.fault([pos], format_args!("a bridge changes at {pos}")));
            } else if left > Some(0) && up > Some(0) {
                faults.push(NO_CROSSING.fault([pos], format_args!("two bridges cross at {pos}")));
            }
        }
        if let [(only, _)] = board.cells(self.islands).collect::<Vec<_>>()[..] {
            faults.push(BRIDGED.fault([only], format_args!("the island at {only} can have no bridge")));
        }
        let cut_off = |[a, b]: [Pos; 2]| {
            CONNECTED.fault([a, b], format_args!("the island at {a} is cut off from the one at {b}"))
        };
        faults.extend(self.parted(board, lines).map(cut_off));
        faults
    }

    fn place_name(&self, board: &Board, place: Pos) -> Option<String> {
        self.at(board, board.size().centres().segment_at(place)?).map(name)
    }

    /// Crosses all over the water would hide the bridges, so an absent one gets them only at its ends.
    fn draw(&self, board: &Board, entries: &Entries, picture: &mut Picture) {
        let lines = entries.lines();
        let is_end = |segment: Segment| {
            self.at(board, segment).is_some_and(|[from, to]| from == segment.from || to == segment.to)
        };
        if lines.iter().any(|(_, count)| count.is_none()) {
            picture.lines(&Segments::from_fn(lines.lattice(), Some(0), |segment| {
                lines[segment].filter(|&count| count > 0 || is_end(segment))
            }));
        }
        picture.unframed();
    }
}
