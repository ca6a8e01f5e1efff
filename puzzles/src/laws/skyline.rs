//! The law that a number in the margin counts the numbers of its line that top all before them.

use crate::genre::*;
use crate::text::{amount, shortfall};
use std::cmp::Ordering;

struct Skyline {
    numbers: Layer,
}

/// The law that each clue of a layer in the [margins](Layer::margins) counts the numbers of its line that are larger
/// than all between them and it. The genre must be a [Latin square](Genre::latin_square).
pub fn skyline(numbers: Layer) -> impl Law {
    Skyline { numbers }
}

/// The moves and the accepting states of an automaton for the lines of a Latin square that have so many towers in view.
/// A state is the count so far, and the tallest tower.
pub(crate) fn skyline_automaton(
    side: usize,
    number: usize,
) -> (impl Fn(usize, usize) -> Option<usize>, impl Fn(usize) -> bool) {
    let next = move |state: usize, height: usize| {
        let (count, tallest) = (state / (side + 1), state % (side + 1));
        match height.cmp(&tallest) {
            Ordering::Less => Some(state),
            Ordering::Equal => None,
            Ordering::Greater => {
                let can_end_right = count < number && number - count - 1 <= side - height;
                can_end_right.then_some((count + 1) * (side + 1) + height)
            }
        }
    };
    (next, move |state| state == number * (side + 1) + side)
}

impl Skyline {
    fn edge(&self, line: Line) -> Edge {
        let Sites::Margins(rows, columns) = self.numbers.sites else { panic!("a skyline's clues are in margins") };
        if matches!(line, Line::Row(_)) { rows } else { columns }
    }

    /// The cells of a line, from its clue on.
    fn cells(&self, board: &Board, line: Line) -> Vec<Pos> {
        let mut cells: Vec<Pos> = board.size().line(line).collect();
        if matches!(self.edge(line), Edge::Right | Edge::Bottom) {
            cells.reverse();
        }
        cells
    }

    fn clues(&self, board: &Board) -> impl Iterator<Item = (Line, usize)> {
        board.size().lines().filter_map(|line| Some((line, board.number(self.numbers, line)?)))
    }

    /// The least and the most towers that may yet be seen.
    fn seen(&self, board: &Board, entries: &Entries, line: Line) -> std::ops::RangeInclusive<usize> {
        let (mut tallest, mut least, mut most) = (0, 0, 0);
        for pos in self.cells(board, line) {
            let height = entries.cells[pos].and_then(Symbol::value);
            if height.map_or(tallest < board.size().width, |height| height > tallest) {
                let follows_no_open_cell = least == most;
                least += usize::from(height.is_some() && follows_no_open_cell);
                most += 1;
            }
            tallest = tallest.max(height.unwrap_or(0));
        }
        least..=most
    }

    fn view(&self, line: Line) -> String {
        format!("{line} from the {}", ["left", "top", "right", "bottom"][self.edge(line) as usize])
    }
}

impl Law for Skyline {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let side = board.size().width;
        for (line, number) in self.clues(board) {
            let (next, accepts) = skyline_automaton(side, number);
            let cells = self.cells(board, line).into_iter().map(|pos| &vars.cells[pos]);
            let next = |state, symbol: Symbol| next(state, symbol.value()?);
            rules.clue(board.clue(self.numbers, line)).regular(cells, 0, next, accepts);
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |(line, number)| {
            let has = shortfall(|| "tower".into(), number..=number, self.seen(board, entries, line))?;
            Some(rule.fault([line], format_args!("{} {has} in view, but its clue is {number}", self.view(line))))
        };
        self.clues(board).filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.numbers)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        board.size().lines().map(|line| (line.into(), Value::Number(*self.seen(board, answer, line).start()))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let (Place::Line(line), number) = (clue.place, board.value_of(self.numbers, clue)?.number()?) else {
            return None;
        };
        Some(format!("{} shows {}", self.view(line), amount(number, "tower")))
    }
}
