//! The law that the cells of a group all differ, and perhaps add up to a clue.

use crate::genre::*;

/// A set of numbers is a bit for each, and a `usize` may have only 32.
const LARGEST_ADDEND: usize = 25;

/// See [`different`].
pub struct Different {
    scope: Box<dyn Scope>,
    sums: Option<Layer>,
    /// Whether a group of n cells holds the first n marks.
    is_from_one: bool,
}

/// The law that no two cells of a group hold the same mark. The groups must lie on the board.
pub fn different(scope: impl Scope) -> Different {
    Different { scope: Box::new(scope), sums: None, is_from_one: false }
}

impl Different {
    /// The numbers of a group also add up to the clue at its place. They may go up to 25.
    pub fn adding_to(self, sums: Layer) -> Different {
        Different { sums: Some(sums), ..self }
    }

    /// Tells hints that a group of n cells holds the numbers from 1 to n, as another law sees to.
    pub(super) fn numbered_from_one(self) -> Different {
        Different { is_from_one: true, ..self }
    }

    /// The marks that must each stand in a group.
    fn needed<'a>(&self, marks: &'a [Mark], cells: &[Pos]) -> &'a [Mark] {
        if self.is_from_one || cells.len() == marks.len() { &marks[..cells.len()] } else { &[] }
    }

    fn sum(&self, board: &Board, place: Place) -> Option<usize> {
        board.number(self.sums?, place)
    }

    fn name(&self, board: &Board, place: Place) -> String {
        self.sums.map_or_else(|| board.name(place), |sums| board.subject(sums, place))
    }

    /// "the run across at r1c1 can make 7 only as 1+6 or 3+4", if a deduction applies a sum that has few combinations left.
    fn by_combinations(&self, board: &Board, deduction: &Deduction) -> Option<String> {
        let clue = deduction.applied_clue()?;
        let sum = board.value_of(self.sums?, clue)?.number()?;
        let groups = (self.scope)(board);
        let (place, cells) = groups.iter().find(|&(place, _)| place == clue.place)?;
        let sums = combinations(board, cells, sum, deduction)?;
        Some(format!("{} can make {sum} only as {sums}", self.name(board, place)))
    }

    fn repeat(&self, rule: Rule, board: &Board, entries: &Entries, place: Place, cells: &[Pos]) -> Option<Fault> {
        cells.iter().enumerate().find_map(|(at, &second)| {
            let symbol = entries.cells[second]?;
            let &first = cells[..at].iter().find(|&&first| entries.cells[first] == Some(symbol))?;
            let text = format!("{} has {symbol} twice, at {first} and {second}", self.name(board, place));
            Some(rule.fault([place, first.into(), second.into()], text))
        })
    }

    fn wrong_sum(&self, rule: Rule, board: &Board, entries: &Entries, place: Place, cells: &[Pos]) -> Option<Fault> {
        let sum = self.sum(board, place)?;
        let filled: Vec<usize> = cells.iter().filter_map(|&pos| entries.cells[pos]?.value()).collect();
        let unused: Vec<usize> = values(board).into_iter().filter(|value| !filled.contains(value)).collect();
        let (so_far, open) = (filled.iter().sum::<usize>(), cells.len() - filled.len());
        let problem = match sum.checked_sub(so_far) {
            Some(rest) if !sets(&unused, open, rest).is_empty() => return None,
            _ if open == 0 => format!("adds up to {so_far}, but its clue is {sum}"),
            _ => format!("has {so_far} so far, and no different numbers bring it to its clue, {sum}"),
        };
        let places = [place].into_iter().chain(cells.iter().copied().map(Place::Cell).filter(|&cell| cell != place));
        Some(rule.fault(places, format_args!("{} {problem}", self.name(board, place))))
    }
}

/// The numbers that a cell can hold.
fn values(board: &Board) -> Vec<usize> {
    board.marks().into_iter().filter_map(|mark| mark.symbol.value()).collect()
}

/// The sets of so many of the `values` with this sum. Bit `n` of a set stands for the value `n`.
fn sets(values: &[usize], count: usize, sum: usize) -> Vec<usize> {
    fn grow(values: &[usize], count: usize, sum: usize, set: usize, sets: &mut Vec<usize>) {
        if count == 0 {
            return sets.extend((sum == 0).then_some(set));
        }
        for (at, &value) in values.iter().enumerate().filter(|&(at, &value)| value <= sum && at + count <= values.len())
        {
            grow(&values[at + 1..], count - 1, sum - value, set | 1 << value, sets);
        }
    }
    let mut sets = Vec::new();
    grow(values, count, sum, 0, &mut sets);
    sets
}

impl Law for Different {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let values = values(board);
        if self.sums.is_some() && values.iter().any(|&value| value > LARGEST_ADDEND) {
            return Err(Failure::Refused(format!("the numbers of a sum go up to {LARGEST_ADDEND}")));
        }
        for (place, cells) in (self.scope)(board).iter() {
            let cells = cells.iter().map(|&pos| &vars.cells[pos]);
            let sum = self.sums.zip(self.sum(board, place));
            if sum.is_none() || !rules.clues_are_fixed() {
                rules.rule(rule).all_different::<Symbol>(cells.clone());
            }
            let Some((layer, sum)) = sum else { continue };
            if rules.clues_are_fixed()
                && cells.clone().flat_map(Var::options).all(|(symbol, _)| symbol.value().is_some())
            {
                let numbers: Vec<Var<i64>> =
                    cells.map(|cell| cell.map(|symbol| symbol.value().unwrap_or(0) as i64)).collect();
                let total = rules.int(sum as i64..=sum as i64)?;
                rules.sum_of_different(&numbers, total)?;
                continue;
            }
            // An automaton is slower, but it rules out all that a person can from one sum.
            // The state is the set of the numbers so far, which must grow into one with the sum.
            let sets = sets(&values, cells.len(), sum);
            let add = |so_far: usize, symbol: Symbol| {
                let more = so_far | 1 << symbol.value()?;
                (more != so_far && sets.iter().any(|set| set & more == more)).then_some(more)
            };
            rules.clue(board.clue(layer, place)).regular(cells, 0, add, |set| sets.contains(&set));
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |(place, cells)| {
            self.repeat(rule, board, entries, place, cells)
                .or_else(|| self.wrong_sum(rule, board, entries, place, cells))
        };
        (self.scope)(board).iter().filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        self.sums
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let sum = |cells: &[Pos]| cells.iter().filter_map(|&pos| answer.cells[pos]?.value()).sum::<usize>();
        let value = |place: Place, cells: &[Pos]| match place {
            Place::Path(_) => Value::Path(cells.to_vec(), vec![sum(cells)]),
            _ => Value::Number(sum(cells)),
        };
        (self.scope)(board).iter().map(|(place, cells)| (place, value(place, cells))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let sum = board.value_of(self.sums?, clue)?.number()?;
        Some(format!("{} adds up to {sum}", self.name(board, clue.place)))
    }

    /// In a group that has every mark, one may have just one place left.
    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        if deduction.rule != Some(rule) {
            return self.by_combinations(board, deduction);
        }
        let change = deduction.changes.first()?;
        let &[symbol] = &change.values[..] else { return None };
        let (groups, marks) = ((self.scope)(board), board.marks());
        let is_only_place = |pos: &Pos| *pos == change.pos || !deduction.could_be(*pos, symbol);
        let (place, _) = groups.iter().find(|(_, cells)| {
            !self.needed(&marks, cells).is_empty() && cells.contains(&change.pos) && cells.iter().all(is_only_place)
        })?;
        Some(format!("{} has no other place for its {symbol}", self.name(board, place)))
    }

    fn technique(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<&'static str> {
        self.by_combinations(board, deduction).and(Some(COMBINATIONS))
    }

    fn breach(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let marks = board.marks();
        (self.scope)(board).iter().find_map(|(place, cells)| {
            let lost = self
                .needed(&marks, cells)
                .iter()
                .find(|mark| cells.iter().all(|&pos| !deduction.could_be(board.middle(pos), mark.symbol)))?;
            Some(format!("{} has no place left for its {}", self.name(board, place), lost.symbol))
        })
    }
}
