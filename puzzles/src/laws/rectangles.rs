//! The law that lines cut the board into rectangles, each with one number, its area.

use super::limits::check_size;
use super::shapes::place_one;
use crate::genre::{LineVars, *};
use crate::text::amount;
use std::collections::BTreeSet;

const CUT: Rule = Rule::new("the lines cut the board into rectangles, each with one number, its area")
    .forcing("all the rectangles that are left for the number at {place} agree");
const APART: Rule = Rule::new("rectangles do not overlap").forcing("{place} lies in only one rectangle");
const COVERED: Rule =
    Rule::new("each cell is in a rectangle").forcing("only one number can still reach {place}").graded(Grade::Medium);

/// The most cells that all the possible rectangles of a board may have together.
const MOST_CELLS: usize = 5_000_000;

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

/// The first and the last cell of a rectangle.
type Rectangle = (Pos, Pos);

/// Calls `visit` with each rectangle around a clue that holds no other.
fn for_each_around(
    has_clue: &Grid<bool>,
    clue: Pos,
    mut visit: impl FnMut(Rectangle) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let size = has_clue.size();
    let clear_from = |from, dx, dy| size.ray(from, dx, dy).take_while(|&pos| pos == clue || !has_clue[pos]).count();
    // By row: how many cells are clear to the left and to the right, from the clue's column on.
    let widths: Vec<[usize; 2]> =
        (0..size.height).map(|y| [-1, 1].map(|dx| clear_from(Pos { y, ..clue }, dx, 0))).collect();
    for top in clue.y + 1 - clear_from(clue, 0, -1)..=clue.y {
        for bottom in clue.y..clue.y + clear_from(clue, 0, 1) {
            let [left, right] = [0, 1].map(|side| widths[top..=bottom].iter().map(|row| row[side]).min().unwrap_or(0));
            for first in clue.x + 1 - left..=clue.x {
                for last in clue.x..clue.x + right {
                    visit((Pos { x: first, y: top }, Pos { x: last, y: bottom }))?;
                }
            }
        }
    }
    Ok(())
}

/// Posts that lines run just around the cells of one rectangle. Each cell that it may own has its literal, in order.
fn post_outline(cells: &[(Pos, Lit)], size: Size, vars: &Vars, rules: &mut Rules) {
    let owns = |pos| cells.binary_search_by_key(&pos, |&(cell, _)| cell).map_or(Lit::FALSE, |at| cells[at].1);
    for &(pos, is_owned) in cells {
        for other in size.sides(pos) {
            let line = vars.lines()[side(pos.min(other), pos.max(other))];
            rules.clause([!is_owned, owns(other), line]);
            if pos < other {
                rules.clause([!is_owned, !owns(other), !line]);
            }
        }
    }
}

fn area((first, last): Rectangle) -> usize {
    (last.x - first.x + 1) * (last.y - first.y + 1)
}

impl Rectangles {
    fn fits(&self, board: &Board, clue: Pos, rectangle: Rectangle) -> bool {
        board.number(self.areas, clue).is_none_or(|number| number == area(rectangle))
    }

    /// Each clue with the rectangles that it may have: of any area, unless the clues are fixed.
    fn candidates(&self, board: &Board, clues_are_fixed: bool) -> Result<Vec<(Pos, Vec<Rectangle>)>, Failure> {
        let has_clue = board.grid(self.areas).map(Option::is_some);
        let (mut candidates, mut cells) = (Vec::new(), 0);
        for (clue, _) in board.cells(self.areas) {
            let mut rectangles = Vec::new();
            for_each_around(&has_clue, clue, |rectangle| {
                if !clues_are_fixed || self.fits(board, clue, rectangle) {
                    cells += area(rectangle);
                    rectangles.push(rectangle);
                }
                check_size(cells, MOST_CELLS, "cells in the possible rectangles")
            })?;
            candidates.push((clue, rectangles));
        }
        Ok(candidates)
    }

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
        let mut owners = Grid::filled(board.size(), Vec::new());
        for (clue, rectangles) in self.candidates(board, rules.clues_are_fixed())? {
            let placements: Vec<Vec<Pos>> =
                rectangles.iter().map(|&(first, last)| first.up_to(last).collect()).collect();
            let within_reach = BTreeSet::from_iter(placements.iter().flatten().copied());
            let cells: Vec<(Pos, Lit)> = within_reach.into_iter().map(|pos| (pos, rules.bool())).collect();
            let taken = place_one(&mut rules.rule(rule.at(clue)), &cells, &placements)?;
            for (rectangle, is_taken) in rectangles.into_iter().zip(taken) {
                if !self.fits(board, clue, rectangle) {
                    rules.clue(board.clue(self.areas, clue)).require(!is_taken);
                }
            }
            post_outline(&cells, board.size(), vars, rules);
            cells.into_iter().for_each(|(pos, is_owned)| owners[pos].push(is_owned));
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
