//! The law that each group of equal numbers has that many cells.
//!
//! A group need hold no given, and may then be larger than all that do. The search takes all such large numbers for
//! one, until it has to tell them apart.

use super::limits::check_candidates;
use crate::engine::{Graph, Model, Reasoner};
use crate::genre::*;
use crate::text::shortfall;

const SIZED: Rule = Rule::new("each group of equal numbers has that many cells");

/// On a board with more cells than this, the large numbers cost more than it does to rule most out by probing.
const PROBED_AREA: usize = 300;
/// The given numbers past this are not probed, as that costs much and rules out little.
const PROBED_NUMBERS: usize = 9;

struct Polyominoes;

impl Genre {
    /// The answer is numbers, and each connected group of equal numbers has that many cells. Its clues are the genre's layer of
    /// [givens](Layer::given).
    pub fn polyominoes(self) -> Genre {
        self.numbers(ceiling).without_candidates().law(SIZED, Polyominoes)
    }
}

fn givens(board: &Board) -> Grid<Option<usize>> {
    let layer = board.layers().iter().find(|layer| layer.is_given);
    layer.map_or(Grid::filled(board.size(), None), |&layer| board.labels(layer))
}

/// The least of the *large* numbers, which no given has.
fn least_large(givens: &Grid<Option<usize>>) -> usize {
    1 + givens.known().map(|(_, number)| number).max().unwrap_or(1).min(givens.size().area())
}

/// A size that no group reaches while all the givens hold. Where they can be switched off, this number stands for any
/// size from it on, so that nothing is deduced that a larger group could make false.
fn ceiling(board: &Board) -> usize {
    let givens = givens(board);
    let gaps = Regions::of(&givens.map(Option::is_none));
    let largest_gap = gaps.iter().filter(|cells| givens[cells[0]].is_none()).map(<[Pos]>::len).max();
    least_large(&givens).max(1 + largest_gap.unwrap_or(0))
}

/// Posts the sizes of the groups of the cells whose literals hold.
fn post_groups(model: &mut Model, lits: &Grid<Lit>, sizes: std::ops::RangeInclusive<usize>) {
    let cells: Vec<Pos> = lits.size().cells().filter(|&pos| !model.state().holds(!lits[pos])).collect();
    let mut edges = Vec::new();
    for (at, pos) in cells.iter().enumerate() {
        let others = [pos.step(1, 0), pos.step(0, 1)].map(|other| cells.binary_search(&other));
        edges.extend(others.into_iter().flatten().map(|other| (at, other, Lit::TRUE)));
    }
    model.piece_sizes(&Graph::new(cells.iter().map(|&pos| lits[pos]), edges), sizes);
}

/// The numbers that each cell can hold, as far as propagation and probing show. A large one needs a gap of that size.
fn candidates(givens: &Grid<Option<usize>>, rules: &Rules) -> Result<Grid<Vec<usize>>, Failure> {
    let large = least_large(givens);
    check_candidates(givens.size().area() * large)?;
    let mut model = Model::new();
    let cells = givens.map(|&given| given.map_or_else(|| model.var(1..=large), Var::constant));
    for number in 1..=large {
        post_groups(
            &mut model,
            &cells.map(|cell| cell.is(number)),
            number..=if number < large { number } else { usize::MAX },
        );
    }
    let mut reasoner = Reasoner::new(model);
    reasoner.limit(rules.limits.clone());
    let mut is_consistent = reasoner.assume(Lit::TRUE)?;
    if givens.size().area() > PROBED_AREA {
        let numbers = (1..large.min(PROBED_NUMBERS + 1)).chain([large]);
        let lits = numbers.flat_map(|number| cells.values().iter().map(move |cell| cell.is(number)));
        is_consistent = reasoner.shave(&lits.collect::<Vec<_>>())?;
    }
    let may_be = |pos: Pos, number| is_consistent && !reasoner.state().holds(!cells[pos].is(number));
    let gaps = Regions::of(&Grid::from_fn(givens.size(), |pos| givens[pos].is_none() && may_be(pos, large)));
    let largest = |pos| if givens[pos].is_none() && may_be(pos, large) { gaps.cells(pos).len() } else { 0 };
    check_candidates(givens.size().cells().map(largest).sum())?;
    Ok(Grid::from_fn(givens.size(), |pos| {
        (1..large).filter(|&number| may_be(pos, number)).chain(large..=largest(pos)).collect()
    }))
}

impl Law for Polyominoes {
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        if !rules.clues_are_fixed() {
            return check_candidates(board.size().area() * ceiling(board));
        }
        let candidates = candidates(&givens(board), rules)?;
        vars.cells = candidates.map(|numbers| rules.var(numbers.iter().map(|&number| Symbol::Number(number as u32))));
        Ok(())
    }

    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let (large, ceiling) = (least_large(&givens(board)), ceiling(board));
        let mut by_number = vec![None; ceiling + 1];
        let mut is_large = Grid::filled(board.size(), Lit::FALSE);
        for (pos, cell) in vars.cells.iter() {
            let options = cell.options().iter().filter_map(|&(symbol, lit)| Some((symbol.value()?, lit)));
            is_large[pos] = rules.any(options.clone().filter(|&(number, _)| number >= large).map(|(_, lit)| lit));
            let small_lits = options.clone().filter(|&(number, _)| number < large).map(|(_, lit)| lit);
            rules.cardinality(small_lits.chain([is_large[pos]]), 1..=1)?;
            for (number, lit) in options {
                by_number[number].get_or_insert_with(|| Grid::filled(board.size(), Lit::FALSE))[pos] = lit;
            }
        }
        let clues_are_fixed = rules.clues_are_fixed();
        let mut model = rules.rule(rule);
        post_groups(&mut model, &is_large, large..=usize::MAX);
        for (number, lits) in by_number.iter().enumerate() {
            let Some(lits) = lits else { continue };
            // A search need not look at a large number until some cell has it.
            let may_wait = number >= large && clues_are_fixed;
            let is_used = if may_wait { model.any(lits.values().iter().copied()) } else { Lit::TRUE };
            post_groups(&mut model.when(is_used), lits, number..=if number < ceiling { number } else { usize::MAX });
        }
        Ok(())
    }

    fn check(&self, rule: Rule, _: &Board, entries: &Entries) -> Vec<Fault> {
        let cells = &entries.cells;
        let fault = |group: &[Pos]| {
            let (first, symbol) = (group[0], cells[group[0]]?);
            let number = symbol.value()?;
            let room = room_for(cells, group, number);
            let has = shortfall(|| "cell".into(), number..=number, group.len()..=room)?;
            Some(rule.fault(group.iter().copied(), format_args!("the group of the {number} at {first} {has}")))
        };
        Regions::of(cells).iter().filter_map(fault).collect()
    }

    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let change = deduction.changes.first().filter(|_| deduction.rule == Some(rule))?;
        let &[symbol] = &change.values[..] else { return None };
        let room =
            Regions::of(&Grid::from_fn(board.size(), |pos| pos != change.pos && deduction.could_be(pos, symbol)));
        let premises = board.premises(deduction);
        let is_cramped = |&pos: &Pos| premises.contains(&(pos, symbol)) && Some(room.cells(pos).len()) < symbol.value();
        let pos = board.size().sides(change.pos).find(is_cramped)?;
        Some(format!("the group of the {symbol} at {pos} has no other way to get its cells"))
    }

    /// Walls part the numbers that differ.
    fn draw(&self, _: &Board, entries: &Entries, picture: &mut Picture) {
        if !entries.cells.values().contains(&None) {
            let groups = Regions::of(&entries.cells);
            picture.regions(|pos| groups.number(pos));
        }
    }
}

/// How many cells a group can reach that are open or like its own. It stops once there are `enough`.
fn room_for(cells: &Position, group: &[Pos], enough: usize) -> usize {
    let (mut reached, mut next) = (group.to_vec(), 0);
    while let Some(&pos) = reached.get(next).filter(|_| reached.len() < enough) {
        for side in cells.size().sides(pos) {
            if (cells[side].is_none() || cells[side] == cells[group[0]]) && !reached.contains(&side) {
                reached.push(side);
            }
        }
        next += 1;
    }
    reached.len()
}
