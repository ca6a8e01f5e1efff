//! The law that lines cut the board into rectangles, each with one number, its area.

use super::shapes::{MOST_PLACED_CELLS, place_one};
use crate::Grade;
use crate::genre::{LineVars, *};
use crate::text::amount;
use std::collections::BTreeSet;

const CUT: Rule = Rule::new("the lines cut the board into rectangles, each with one number, its area")
    .forcing("all the rectangles that are left for the number at {place} agree");
const APART: Rule = Rule::new("rectangles do not overlap").forcing("{place} lies in only one rectangle");
const COVERED: Rule =
    Rule::new("each cell is in a rectangle").forcing("only one number can still reach {place}").graded(Grade::Medium);

struct Rectangles {
    areas: Layer,
}

impl Genre {
    /// The answer is lines that cut the board into rectangles. Each has one clue of a [permanent](Layer::permanent)
    /// layer, whose number is its area.
    pub fn rectangles(self, areas: Layer) -> Genre {
        self.lines(Size::corners).law(CUT, Rectangles { areas })
    }
}

/// The side between two cells, the left or upper one first.
fn side(a: Pos, b: Pos) -> Segment {
    Segment::new(b, a.step(1, 1))
}

fn is_frame(lattice: Lattice, segment: Segment) -> bool {
    !segment.squares().into_iter().all(|pos| lattice.board().contains(pos))
}

/// The first and the last cell of each rectangle around a clue that holds no other.
fn around(has_clue: &Grid<bool>, clue: Pos) -> impl Iterator<Item = (Pos, Pos)> {
    let size = has_clue.size();
    let reach = move |from, dx| size.ray(from, dx, 0).take_while(|&pos| pos == clue || !has_clue[pos]).count();
    // For each row on from the clue's: how far to the left and right all the rows up to it are clear.
    let rows = move |dy| {
        let cells = size.ray(clue, 0, dy).take_while(move |&pos| pos == clue || !has_clue[pos]);
        cells.scan((usize::MAX, usize::MAX), move |clear, pos| {
            *clear = (clear.0.min(reach(pos, -1)), clear.1.min(reach(pos, 1)));
            Some((pos.y, *clear))
        })
    };
    let below: Vec<_> = rows(1).collect();
    let bands = rows(-1).flat_map(move |top| below.clone().into_iter().map(move |bottom| (top, bottom)));
    bands.flat_map(move |((top, upper), (bottom, lower))| {
        let firsts = (0..upper.0.min(lower.0)).map(move |left| Pos { x: clue.x - left, y: top });
        firsts.flat_map(move |first| {
            (0..upper.1.min(lower.1)).map(move |right| (first, Pos { x: clue.x + right, y: bottom }))
        })
    })
}

fn area((first, last): (Pos, Pos)) -> usize {
    (last.x - first.x + 1) * (last.y - first.y + 1)
}

impl Rectangles {
    /// What is wrong with some cells that no line may part.
    fn joined_fault(&self, board: &Board, entries: &Entries, cells: &[Pos]) -> Option<Fault> {
        let (left, right) = (cells.iter().map(|pos| pos.x).min()?, cells.iter().map(|pos| pos.x).max()?);
        let (first, last) = (Pos { x: left, ..cells[0] }, Pos { x: right, ..*cells.last()? });
        let mut pairs = first.up_to(last).flat_map(|a| [(a, a.step(1, 0)), (a, a.step(0, 1))]);
        if let Some((a, b)) =
            pairs.find(|&(a, b)| b.x <= last.x && b.y <= last.y && entries.lines()[side(a, b)] > Some(0))
        {
            return Some(
                CUT.fault([Place::Between(a, b)], format_args!("the line between {a} and {b} runs inside a rectangle")),
            );
        }
        match first.up_to(last).filter(|&pos| board.has(self.areas, pos)).collect::<Vec<_>>()[..] {
            [a, b, ..] => Some(CUT.fault([a, b], format_args!("the numbers at {a} and {b} are in one rectangle"))),
            [pos] => {
                let number = board.number(self.areas, pos).filter(|&number| number < area((first, last)))?;
                Some(CUT.fault([pos], format_args!("the {number} at {pos} has too large a rectangle")))
            }
            [] => None,
        }
    }

    /// What is wrong with some cells that lines enclose.
    fn enclosed_fault(&self, board: &Board, cells: &[Pos]) -> Option<Fault> {
        let clues: Vec<Pos> = cells.iter().copied().filter(|&pos| board.has(self.areas, pos)).collect();
        let total: usize = clues.iter().map(|&pos| board.number(self.areas, pos)).sum::<Option<usize>>()?;
        let size = amount(cells.len(), "cell");
        let text = match clues[..] {
            _ if total == cells.len() => return None,
            [] => return Some(COVERED.fault([cells[0]], format_args!("the area around {} has no number", cells[0]))),
            [pos] => format!("the {total} at {pos} has an area of {size}"),
            _ => format!("the area around {} has {size}, but its numbers add up to {total}", clues[0]),
        };
        Some(CUT.fault(clues, text))
    }
}

impl Law for Rectangles {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        let lattice = board.size().corners();
        let line = |segment| if is_frame(lattice, segment) { Lit::TRUE } else { rules.bool() };
        vars.lines = Some(LineVars::of(Segments::from_fn(lattice, Lit::FALSE, line), rules));
        Ok(())
    }

    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let has_clue = board.grid(self.areas).map(Option::is_some);
        let mut owners = Grid::filled(board.size(), Vec::new());
        let mut placed_cells = 0;
        for (clue, value) in board.cells(self.areas) {
            let is_wrong = |rectangle| value.number().is_some_and(|number| number != area(rectangle));
            let mut rectangles = Vec::new();
            for rectangle in
                around(&has_clue, clue).filter(|&rectangle| !rules.clues_are_fixed() || !is_wrong(rectangle))
            {
                placed_cells += area(rectangle);
                if placed_cells > MOST_PLACED_CELLS {
                    return Err(Failure::Refused(format!(
                        "the possible rectangles have over {MOST_PLACED_CELLS} cells in all, which is the limit"
                    )));
                }
                rectangles.push(rectangle);
            }
            let placements: Vec<Vec<Pos>> =
                rectangles.iter().map(|&(first, last)| first.up_to(last).collect()).collect();
            let within_reach = BTreeSet::from_iter(placements.iter().flatten().copied());
            let cells: Vec<(Pos, Lit)> = within_reach.into_iter().map(|pos| (pos, rules.bool())).collect();
            let taken = place_one(&mut rules.rule(rule.at(clue)), &cells, &placements)?;
            for (_, is_taken) in rectangles.into_iter().zip(taken).filter(|&(rectangle, _)| is_wrong(rectangle)) {
                rules.clue(board.clue(self.areas, clue)).require(!is_taken);
            }
            let owns = |pos| cells.binary_search_by_key(&pos, |&(cell, _)| cell).map_or(Lit::FALSE, |at| cells[at].1);
            for &(pos, is_owned) in &cells {
                owners[pos].push(is_owned);
                for other in board.size().sides(pos) {
                    let line = vars.lines()[side(pos.min(other), pos.max(other))];
                    rules.clause([!is_owned, owns(other), line]);
                    if pos < other {
                        rules.clause([!is_owned, !owns(other), !line]);
                    }
                }
            }
        }
        for (pos, owners) in owners.iter() {
            rules.rule(APART.at(pos)).no_adjacent([owners.iter().copied()]);
            rules.rule(COVERED.at(pos)).clause(owners.iter().copied());
        }
        if let Some(areas) = board.cells(self.areas).map(|(_, value)| value.number()).collect::<Option<Vec<_>>>() {
            let clues = board.cells(self.areas).map(|(pos, _)| board.clue(self.areas, pos));
            rules.agree(
                "cells",
                [Total::new("the numbers", clues, areas), Total::new("the board", [], [board.size().area()])],
            );
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let (lattice, lines) = (board.size().corners(), entries.lines());
        let gaps = lines.iter().filter(|&(segment, count)| count == Some(0) && is_frame(lattice, segment));
        let gaps = gaps.map(|(segment, _)| {
            rule.fault([Place::Corner(segment.from)], format_args!("the frame has a gap at {}", lattice.name(segment)))
        });
        let joined = Regions::joining(board.size(), |a, b| lines[side(a, b)] == Some(0));
        let enclosed = Regions::joining(board.size(), |a, b| lines[side(a, b)] != Some(1));
        gaps.chain(joined.iter().filter_map(|cells| self.joined_fault(board, entries, cells)))
            .chain(enclosed.iter().filter_map(|cells| self.enclosed_fault(board, cells)))
            .collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.areas)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let rectangles = Regions::joining(board.size(), |a, b| answer.lines()[side(a, b)] == Some(0));
        board.cells(self.areas).map(|(pos, _)| (pos.into(), rectangles.cells(pos).len().into())).collect()
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let [change] = deduction.changes else { return None };
        let [a, b] = board.size().corners().segment_at(change.pos)?.squares();
        (board.has(self.areas, a) && board.has(self.areas, b)).then(|| format!("{a} and {b} each hold a number"))
    }

    fn draw(&self, _: &Board, _: &Entries, picture: &mut Picture) {
        picture.grid();
    }
}
