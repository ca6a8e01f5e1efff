//! The laws of rooms that are numbered from 1, in which equal numbers keep their distance.

use super::limits::check_candidates;
use crate::genre::*;

const COUNTED: Rule = Rule::new("a room of n cells holds the numbers from 1 to n");

/// The steps from a cell to those where its number may not stand again, for each number.
pub type Reach = fn(usize) -> Vec<(isize, isize)>;

impl Genre {
    /// The answer is numbers. A room of n cells, in the genre's layer of [rooms](Layer::rooms), holds those from 1 to n.
    pub fn numbered_rooms(self, rooms: Layer) -> Genre {
        let largest = |board: &Board| {
            let rooms = board.room_layer().map(|rooms| board.rooms(rooms));
            rooms.iter().flat_map(Regions::iter).map(<[Pos]>::len).max().unwrap_or(1)
        };
        self.numbers(largest).law(COUNTED, UpToSize { rooms }).law(COUNTED, different(room(rooms)).numbered_from_one())
    }
}

struct UpToSize {
    rooms: Layer,
}

impl Law for UpToSize {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        let rooms = board.rooms(self.rooms);
        check_candidates(rooms.iter().map(|cells| cells.len() * cells.len()).sum())?;
        vars.cells =
            Grid::from_fn(board.size(), |pos| rules.var((1..=rooms.cells(pos).len() as u32).map(Symbol::Number)));
        Ok(())
    }

    fn post(&self, _: Rule, _: &Board, _: &Vars, _: &mut Rules) -> Result<(), Failure> {
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let rooms = board.rooms(self.rooms);
        let too_large = entries.cells.known().filter(|&(pos, symbol)| symbol.value() > Some(rooms.cells(pos).len()));
        too_large
            .map(|(pos, symbol)| rule.fault([pos], format_args!("the {symbol} at {pos} is too large for its room")))
            .collect()
    }
}

struct Apart {
    reach: Reach,
}

/// The law that no number stands again within its reach. With each step, a reach has its reverse.
pub fn apart(reach: Reach) -> impl Law {
    Apart { reach }
}

impl Apart {
    /// For each of the board's numbers, the steps of its reach that lead to later cells.
    fn onward(&self, board: &Board) -> Vec<Vec<(isize, isize)>> {
        let onward = |number| (self.reach)(number).into_iter().filter(|&(dx, dy)| (dy, dx) > (0, 0)).collect();
        (0..=board.marks().len()).map(onward).collect()
    }
}

impl Law for Apart {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let onward = self.onward(board);
        for (pos, cell) in vars.cells.iter() {
            rules.check_limits()?;
            let mut model = rules.rule(rule);
            for &(symbol, is_here) in cell.options() {
                for &(dx, dy) in symbol.value().map_or(&[][..], |number| &onward[number]) {
                    model.implies(is_here, !vars.is(Mark::plain(symbol), pos.step(dx, dy)));
                }
            }
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let onward = self.onward(board);
        let fault = |(pos, symbol): (Pos, Symbol)| {
            let mut near = onward.get(symbol.value()?)?.iter().map(|&(dx, dy)| pos.step(dx, dy));
            let other = near.find(|&other| entries.is(Mark::plain(symbol), other) == Some(true))?;
            Some(rule.fault([pos, other], format_args!("the {symbol}s at {pos} and {other} are too close")))
        };
        entries.cells.known().filter_map(fault).collect()
    }
}
