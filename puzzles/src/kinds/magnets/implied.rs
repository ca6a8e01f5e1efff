//! Redundant constraints: some that speed up the search, and some that people see at a glance.

use super::regions::partners;
use super::{MINUS, MINUSES, PLUS, PLUSES, WOOD, pole};
use crate::genre::*;
use crate::text::amount;
use smallvec::SmallVec;

const REST_IS_WOOD: Rule = Rule::new("what a line's two numbers leave is wood").known_as("counting wood");
const SURPLUS: Rule = Rule::new("only an odd stretch of poles has more of one")
    .forcing("{place} has all its wood, and only its odd stretches can make up the difference between its numbers")
    .known_as("odd stretches");
const ALONG: Rule =
    Rule::new("a magnet along a line gives it one of each pole").graded(Grade::Medium).known_as("counting magnets");
const CROWDED: Rule =
    Rule::new("two neighbours hold at most one of a pole").graded(Grade::Medium).known_as("alternation");

/// On a board of fewer cells, the search is too short to repay the literals of [`Implied::paired_poles`].
const LARGE_BOARD: usize = 150;

pub fn post(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    let size = board.size();
    let implied = Implied { board, vars, partner: partners(board) };
    let signs = [(PLUSES, PLUS), (MINUSES, MINUS)];
    let numbers = signs.into_iter().flat_map(|(layer, pole)| {
        size.lines().filter_map(move |line| {
            Some(Number { clue: board.clue(layer, line), line, pole, count: board.number(layer, line)? })
        })
    });
    let numbers: Vec<Number> = numbers.collect();
    let mut with_both = size.lines().filter_map(|line| Some((line, both(board, line)?)));

    numbers.iter().try_for_each(|number| implied.by_magnets(rules, number))?;
    if rules.clues_are_fixed() {
        with_both.try_for_each(|(line, counts)| implied.enough_magnets(rules, line, counts))?;
        implied.balance(rules, size.rows())?;
        implied.balance(rules, size.columns())?;
        if size.area() >= LARGE_BOARD {
            numbers.iter().try_for_each(|number| implied.paired_poles(rules, number))?;
        }
    } else {
        for (line, counts) in with_both {
            implied.rest_is_wood(rules, line, counts)?;
            implied.surplus(rules, line, counts)?;
        }
        numbers.iter().try_for_each(|number| implied.crowded_line(rules, number))?;
    }
    Ok(())
}

/// Why the rest of a line is wood, if the deduction is that.
pub fn reason(board: &Board, deduction: &Deduction) -> Option<String> {
    let mut clues = deduction.clues.iter().filter(|_| deduction.rule == Some(REST_IS_WOOD));
    let line = clues.find_map(|clue| if let Place::Line(line) = clue.place { Some(line) } else { None })?;
    let [plus, minus] = both(board, line)?;
    let wood = board.size().line(line).len().checked_sub(plus + minus)?;
    Some(format!("with {plus} + and {minus} -, {line} has {}", amount(wood, &WOOD.noun())))
}

/// The counts of `+` and of `-`, if a line has both. The cap keeps their sums small.
fn both(board: &Board, line: Line) -> Option<[usize; 2]> {
    Some([board.number(PLUSES, line)?, board.number(MINUSES, line)?].map(|count| count.min(Size::LIMIT + 1)))
}

/// A number in the margin.
struct Number {
    clue: Clue,
    line: Line,
    pole: Mark,
    count: usize,
}

struct Implied<'a> {
    board: &'a Board,
    vars: &'a Vars,
    partner: Grid<Option<Pos>>,
}

impl Implied<'_> {
    /// Whether a cell's region lies along a line.
    fn is_along(&self, pos: Pos, line: Line) -> bool {
        self.partner[pos].is_some_and(|other| line.contains(other))
    }

    fn is_magnet(&self, pos: Pos) -> Lit {
        !self.vars.is(WOOD, pos)
    }

    /// A number's own count, in which a magnet along the line counts once, whichever way round it is.
    fn by_magnets(&self, rules: &mut Rules, &Number { clue, line, pole, count }: &Number) -> Result<(), Failure> {
        let magnets = self.board.size().line(line).filter_map(|pos| match self.is_along(pos, line) {
            true => (Some(pos) < self.partner[pos]).then(|| self.is_magnet(pos)),
            false => Some(self.vars.is(pole, pos)),
        });
        Ok(rules.rule_with(ALONG, [clue]).cardinality(magnets, count..=count)?)
    }

    /// The two numbers of a line leave only so much wood, of which a region along the line is two cells.
    fn enough_magnets(&self, rules: &mut Rules, line: Line, [plus, minus]: [usize; 2]) -> Result<(), Failure> {
        let magnets = self.board.size().line(line).filter_map(|pos| match self.is_along(pos, line) {
            true => (Some(pos) < self.partner[pos]).then(|| (2, self.is_magnet(pos))),
            false => Some((1, self.is_magnet(pos))),
        });
        Ok(rules.cardinality(magnets, plus + minus..=usize::MAX)?)
    }

    /// Whole magnets cancel, so the surplus of `+` in a band of lines lies in the magnets that reach out of it.
    /// A band is any prefix of a run of lines that have both numbers.
    fn balance(&self, rules: &mut Rules, lines: impl Iterator<Item = Line>) -> Result<(), Failure> {
        let Implied { board, vars, partner } = self;
        // The regions that reach out of the band, each by its cell in it.
        let mut reaching: Vec<Pos> = Vec::new();
        let mut surplus = 0;
        for line in lines {
            let Some([plus, minus]) = both(board, line) else {
                reaching.clear();
                surplus = 0;
                continue;
            };
            let cells = board.size().line(line);
            let loose = cells.clone().filter(|&pos| partner[pos].is_none()).filter_map(|pos| pole(board, pos));
            surplus +=
                plus as i64 - minus as i64 - loose.map(|pole| if pole == PLUS.symbol { 1 } else { -1 }).sum::<i64>();
            // A region that reached into this line now lies within the band.
            let is_new =
                |pos: &Pos| partner[*pos].is_some_and(|other| !line.contains(other) && !reaching.contains(&other));
            let new: SmallVec<[Pos; 16]> = cells.filter(is_new).collect();
            reaching.retain(|&pos| !self.is_along(pos, line));
            reaching.extend(new);
            // Each cell that reaches out counts one more than its charge: 2 for `+`, 1 for wood, 0 for `-`.
            let terms = reaching.iter().flat_map(|&pos| [vars.is(PLUS, pos), !vars.is(MINUS, pos)]);
            let total = usize::try_from(surplus + reaching.len() as i64).unwrap_or(usize::MAX);
            rules.cardinality(terms, total..=total)?;
        }
        Ok(())
    }

    /// Two neighbours hold at most one of a pole, so a number needs that many pairs of its line to have one.
    fn paired_poles(&self, rules: &mut Rules, &Number { line, pole, count, .. }: &Number) -> Result<(), Failure> {
        let cells: Vec<Pos> = self.board.size().line(line).collect();
        let mut has_pole = Vec::new();
        for stretch in cells.chunk_by(|&a, &b| self.is_along(a, line) == self.is_along(b, line)) {
            for pair in stretch.chunks(2) {
                let poles = pair.iter().map(|&pos| self.vars.is(pole, pos));
                has_pole.push(if self.is_along(pair[0], line) { self.is_magnet(pair[0]) } else { rules.any(poles) });
            }
        }
        Ok(rules.cardinality(has_pole, count..=usize::MAX)?)
    }

    fn clues(&self, line: Line) -> [Clue; 2] {
        [PLUSES, MINUSES].map(|layer| self.board.clue(layer, line))
    }

    /// The two numbers of a line leave the rest to wood.
    fn rest_is_wood(&self, rules: &mut Rules, line: Line, [plus, minus]: [usize; 2]) -> Result<(), Failure> {
        let poles = self.board.size().line(line).map(|pos| self.is_magnet(pos));
        Ok(rules.rule_with(REST_IS_WOOD, self.clues(line)).cardinality(poles, plus + minus..=plus + minus)?)
    }

    /// Once a line has all its wood, its poles alternate in a way that makes up the difference between its numbers.
    fn surplus(&self, rules: &mut Rules, line: Line, [plus, minus]: [usize; 2]) -> Result<(), Failure> {
        const SYMBOLS: [Symbol; 3] = [WOOD.symbol, PLUS.symbol, MINUS.symbol];
        let cells = self.vars.cells.line(line);
        let wood = self.board.size().line(line).len().checked_sub(plus + minus);
        let Some(wood) = wood.filter(|_| plus != minus) else { return Ok(()) };
        let has_its_wood = rules.reify(cells.clone().map(|cell| cell.is(WOOD.symbol)), Ge, wood as i64)?;

        // A state is the surplus of `+` so far, counted from `Size::LIMIT`, and the last symbol.
        let state = |surplus: usize, last: usize| surplus * SYMBOLS.len() + last;
        let next = |from: usize, symbol| {
            let (surplus, last) = (from / SYMBOLS.len(), SYMBOLS[from % SYMBOLS.len()]);
            match SYMBOLS.iter().position(|&known| known == symbol)? {
                0 => Some(state(surplus, 0)),
                _ if symbol == last => None,
                1 => Some(state(surplus + 1, 1)),
                _ => Some(state(surplus - 1, 2)),
            }
        };
        let accepts = |state: usize| state / SYMBOLS.len() + minus == Size::LIMIT + plus;
        rules.rule_with(SURPLUS.at(line), self.clues(line)).when(has_its_wood).regular(
            cells,
            state(Size::LIMIT, 0),
            next,
            accepts,
        );
        Ok(())
    }

    /// Two neighbours hold at most one of a pole, which tells where a line is nearly full of it.
    fn crowded_line(&self, rules: &mut Rules, &Number { clue, line, pole, count }: &Number) -> Result<(), Failure> {
        let poles: Vec<Lit> = self.board.size().line(line).map(|pos| self.vars.is(pole, pos)).collect();
        // The cells pair up from the first, or from the second.
        for start in [0, 1].into_iter().filter(|_| count >= poles.len() / 2) {
            let (unpaired, paired) = poles.split_at(start);
            let groups = paired.chunks(2).chain([unpaired]);
            let has_pole: Vec<Lit> = groups.map(|group| rules.any(group.iter().copied())).collect();
            rules.rule_with(CROWDED, [clue]).cardinality(has_pole, count..=count)?;
        }
        Ok(())
    }
}
