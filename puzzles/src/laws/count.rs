//! The law that each group has so many of something.

use crate::engine::Model;
use crate::genre::*;
use crate::text::{amount, list, shortfall};
use std::ops::RangeInclusive;

/// How many of something each group of a scope has. See [`count`].
pub struct Count<T> {
    thing: T,
    scope: Box<dyn Scope>,
    wanted: Wanted,
    /// The layer whose clues it holds at, and rests on.
    clues: Option<Layer>,
    is_implied: bool,
}

enum Wanted {
    Range(RangeInclusive<usize>),
    /// By the size of the group.
    Share(fn(usize) -> usize),
    /// The number of the clue.
    Number,
}

/// The law that counts a [`Mark`], or [`Lines`], [`Visits`] or [`Bridges`]. Unless it is told otherwise, the whole
/// board has just one.
///
/// ```
/// use cpz_puzzles::genre::*;
///
/// const NUMBERS: Layer = Layer::cells("numbers");
/// let apart = count(SHADED).in_each(side_pair).at_most(1);
/// let numbered = count(SHADED).in_each(neighbours).equals(NUMBERS);
/// ```
pub fn count<T: Counted>(thing: T) -> Count<T> {
    Count { thing, scope: Box::new(whole_board), wanted: Wanted::Range(1..=1), clues: None, is_implied: false }
}

impl<T: Counted> Count<T> {
    /// Counts in each group of a scope.
    pub fn in_each(self, scope: impl Scope) -> Count<T> {
        Count { scope: Box::new(scope), ..self }
    }

    /// Each group has a number in this range.
    pub fn within(self, range: RangeInclusive<usize>) -> Count<T> {
        Count { wanted: Wanted::Range(range), ..self }
    }

    /// Each group has so many.
    pub fn exactly(self, count: usize) -> Count<T> {
        self.within(count..=count)
    }

    /// Each group has so many, or fewer.
    pub fn at_most(self, count: usize) -> Count<T> {
        self.within(0..=count)
    }

    /// Each group has so many, or more.
    pub fn at_least(self, count: usize) -> Count<T> {
        self.within(count..=usize::MAX)
    }

    /// Each group has what `share` makes of its number of cells.
    pub fn share(self, share: fn(usize) -> usize) -> Count<T> {
        Count { wanted: Wanted::Share(share), ..self }
    }

    /// Each group has as many as the clue at its place says. A number on the [whole](Layer::whole) board is a clue for
    /// every group.
    pub fn equals(self, numbers: Layer) -> Count<T> {
        Count { wanted: Wanted::Number, ..self.under(numbers) }
    }

    /// It holds only for the groups that have a clue at their place. In a layer of rooms, each room is a clue.
    pub fn under(self, clues: Layer) -> Count<T> {
        Count { clues: Some(clues), ..self }
    }

    /// Leaves it to the genre's [redundant constraints](Genre::redundant) where the clues are fixed. They must then
    /// imply it.
    pub fn implied(self) -> Count<T> {
        Count { is_implied: true, ..self }
    }

    /// The range for a group, if the law holds there.
    #[inline]
    fn range(&self, board: &Board, place: Place, cells: &[Pos]) -> Option<RangeInclusive<usize>> {
        let value = match self.clues.as_ref().filter(|layer| !layer.is_of_rooms()) {
            Some(layer) => Some(board.get(*layer, if layer.sites == Sites::Whole { Place::Board } else { place })?),
            None => None,
        };
        let count = match &self.wanted {
            Wanted::Range(range) => return Some(range.clone()),
            Wanted::Share(share) => share(cells.len()),
            Wanted::Number => value?.number()?,
        };
        Some(count..=count)
    }

    fn is_at_most_one(&self) -> bool {
        T::MOST == 1 && self.clues.is_none() && matches!(&self.wanted, Wanted::Range(range) if *range == (0..=1))
    }

    fn clue(&self, board: &Board, place: Place) -> Option<Clue> {
        self.clues.map(|layer| {
            if layer.sites == Sites::Whole || layer.is_of_rooms() { Clue::at(place) } else { board.clue(layer, place) }
        })
    }

    /// The number of a clue and the cells that it counts, if it is one of this law's.
    fn numbered(&self, board: &Board, clue: Clue) -> Option<(usize, Vec<Pos>)> {
        let has_number = matches!(self.wanted, Wanted::Number) || self.clues?.is_of_rooms();
        if !has_number || self.clue(board, clue.place)? != clue {
            return None;
        }
        let groups = (self.scope)(board);
        let (_, cells) = groups.iter().find(|&(place, _)| place == clue.place)?;
        Some((*self.range(board, clue.place, cells)?.start(), cells.to_vec()))
    }

    /// The total of the groups with one sort of place, if there are any and each has just one number.
    fn total(&self, board: &Board, groups: &Groups, name: &str, is_of_sort: fn(Place) -> bool) -> Option<Total> {
        let of_sort = groups.iter().filter(|&(place, _)| is_of_sort(place));
        let mut total = None;
        for (place, cells) in of_sort.clone() {
            let range = self.range(board, place, cells).filter(|range| range.start() == range.end())?;
            total = Some(range.start().saturating_add(total.unwrap_or(0)));
        }
        Some(Total::new(name, of_sort.filter_map(|(place, _)| self.clue(board, place)), [total?]))
    }

    fn possible(&self, entries: &Entries, cells: &[Pos]) -> RangeInclusive<usize> {
        possible_total(cells.iter().map(|&pos| self.thing.at(entries, pos)), T::MOST)
    }

    fn fault(&self, rule: Rule, board: &Board, entries: &Entries, place: Place, cells: &[Pos]) -> Option<Fault> {
        let (wanted, possible) = (self.range(board, place, cells)?, self.possible(entries, cells));
        let has_too_many = possible.start() > wanted.end();
        let has = shortfall(|| self.thing.noun(), wanted.clone(), possible)?;
        let (name, number) = (board.name(place), wanted.start());
        let text = match (&self.wanted, place) {
            (Wanted::Number, Place::Cell(_) | Place::Corner(_)) => format!("the {number} at {name} {has}"),
            (Wanted::Number, _) => format!("{name} {has}, but its clue is {number}"),
            (_, Place::Board) => {
                let is_to_blame = |&&pos: &&Pos| !has_too_many || self.thing.at(entries, pos) > Some(0);
                let places = board.places(cells.iter().filter(is_to_blame).map(|&pos| self.thing.spot(board, pos)));
                let verb = if places.len() == 1 { "breaks" } else { "break" };
                let text = format!("{} {verb} the rule that {}", list(&places, "and"), rule.name);
                return Some(rule.fault(places, text));
            }
            _ => format!("{name} {has}, against the rule that {}", rule.name),
        };
        Some(rule.fault([place], text))
    }
}

impl<T: Counted> Law for Count<T> {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let groups = (self.scope)(board);
        if groups.tile {
            let rows = self.total(board, &groups, "the rows", |place| matches!(place, Place::Line(Line::Row(_))));
            let columns =
                self.total(board, &groups, "the columns", |place| matches!(place, Place::Line(Line::Column(_))));
            let regions = self.total(board, &groups, "the regions", |place| matches!(place, Place::Region(_)));
            rules.agree(&(self.thing.noun() + "s"), [rows, columns, regions].into_iter().flatten());
        }
        if self.is_implied && rules.clues_are_fixed() {
            return Ok(());
        }
        // A position is in several groups, and its literal is looked up only once.
        let lits = Grid::from_fn(self.thing.extent(board), |pos| self.thing.lit(vars, pos));
        let lit = |&pos: &Pos| lits.get(pos).copied().unwrap_or(Lit::FALSE);
        if rules.clues_are_fixed() && self.is_at_most_one() {
            rules.no_adjacent(groups.iter().map(|(_, cells)| cells.iter().map(lit)));
            return Ok(());
        }
        for (place, cells) in groups.iter() {
            let Some(range) = self.range(board, place, cells) else { continue };
            let post = |model: &mut Model| self.thing.post(vars, cells, cells.iter().map(lit), range, model);
            if rules.clues_are_fixed() {
                post(rules)?;
            } else if let Some(clue) = self.clue(board, place) {
                post(&mut rules.clue(clue))?;
            } else {
                post(&mut rules.rule(rule.at(place)))?;
            }
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        (self.scope)(board).iter().filter_map(|(place, cells)| self.fault(rule, board, entries, place, cells)).collect()
    }

    fn layer(&self) -> Option<Layer> {
        self.clues.filter(|_| matches!(self.wanted, Wanted::Number))
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let Some(layer) = self.clues else { return Vec::new() };
        let groups = (self.scope)(board);
        let is_site = |place| match layer.sites {
            Sites::Whole => place == Place::Board,
            _ => !layer.is_permanent || board.has(layer, place),
        };
        let counted = groups.iter().filter(|&(place, _)| is_site(place));
        let value = |place, number| match board.get(layer, place) {
            Some(&Value::Arrow(_, towards)) => Value::Arrow(number, towards),
            Some(Value::Path(cells, _)) => Value::Path(cells.clone(), vec![number]),
            _ => Value::Number(number),
        };
        counted.map(|(place, cells)| (place, value(place, *self.possible(answer, cells).start()))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        match clue.place {
            Place::Line(_) | Place::Region(_) | Place::Board => {
                let (number, _) = self.numbered(board, clue)?;
                Some(format!("{} has {}", board.name(clue.place), amount(number, &self.thing.noun())))
            }
            _ => board.statement(self.layer()?, clue),
        }
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue()?;
        let (number, cells) = self.numbered(board, clue)?;
        let change_at = |pos| deduction.changes.iter().find(|change| change.pos == self.thing.spot(board, pos));
        let changes: Vec<_> = cells.into_iter().filter_map(|pos| Some((pos, change_at(pos)?))).collect();
        let least = |pos, symbols: &[Symbol]| symbols.iter().map(|&symbol| self.thing.weight(pos, symbol)).min();
        let adds = changes.iter().any(|&(pos, change)| least(pos, &change.lost) < least(pos, &change.values));
        let amount = amount(number, &self.thing.noun());
        let predicate = match (number, adds, T::MOST) {
            _ if changes.is_empty() => return None,
            (0, ..) => format!("has {amount}"),
            (_, true, 1) => format!("needs every place left for its {amount}"),
            (_, true, _) => format!("has no other way to get its {amount}"),
            (_, false, 1) => format!("already has its {amount}"),
            (_, false, _) => format!("may have only {amount} in all"),
        };
        Some(match clue.place {
            Place::Cell(_) | Place::Corner(_) => format!("the {number} at {} {predicate}", board.name(clue.place)),
            place => format!("{} {predicate}", board.name(place)),
        })
    }
}
