//! The law that each number touches the next.

use super::limits::check_candidates;
use crate::genre::*;

struct Consecutive {
    givens: Layer,
}

/// The law that each number touches the next, at a side or a corner. The genre must have each number from 1 to the
/// board's area just once.
pub fn consecutive(givens: Layer) -> impl Law {
    Consecutive { givens }
}

impl Law for Consecutive {
    /// Where the givens are fixed, a number stands only within reach of those before and after it.
    fn variables(&self, board: &Board, vars: &mut Vars, rules: &mut Rules) -> Result<(), Failure> {
        let (size, givens) = (board.size(), board.labels(self.givens));
        if !rules.clues_are_fixed() {
            return check_candidates(size.area() * size.area());
        }
        let mut anchors: Vec<(usize, Pos)> = givens.known().map(|(pos, number)| (number, pos)).collect();
        anchors.sort_unstable();
        let (mut candidates, mut count) = (Grid::filled(size, Vec::new()), 0);
        for number in 1..=size.area() {
            let after = anchors.partition_point(|&(given, _)| given < number);
            let nearest = &anchors[after.saturating_sub(1)..anchors.len().min(after + 1)];
            let is_near = |pos: Pos| nearest.iter().all(|&(given, at)| pos.distance(at) <= given.abs_diff(number));
            for pos in size.cells().filter(|&pos| givens[pos].is_none_or(|given| given == number) && is_near(pos)) {
                candidates[pos].push(Symbol::Number(number as u32));
                count += 1;
            }
            check_candidates(count)?;
        }
        vars.cells = candidates.map(|numbers| rules.var(numbers.iter().copied()));
        Ok(())
    }

    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let size = board.size();
        // The options of a cell are in order.
        let is = |pos: Pos, number: u32| {
            let options = vars.cells[pos].options();
            options.binary_search_by_key(&Symbol::Number(number), |&(symbol, _)| symbol).ok().map(|at| options[at].1)
        };
        for (pos, cell) in vars.cells.iter() {
            rules.check_limits()?;
            let mut model = rules.rule(rule);
            let around: Vec<Pos> = size.around(pos).into_iter().filter(|&other| other != pos).collect();
            for &(symbol, is_here) in cell.options() {
                let Symbol::Number(number) = symbol else { continue };
                for next in [number - 1, number + 1].into_iter().filter(|next| (1..=size.area() as u32).contains(next))
                {
                    model.clause(around.iter().filter_map(|&other| is(other, next)).chain([!is_here]));
                }
            }
        }
        Ok(())
    }

    fn check(&self, rule: Rule, _: &Board, entries: &Entries) -> Vec<Fault> {
        let mut known: Vec<(usize, Pos)> =
            entries.cells.known().filter_map(|(pos, symbol)| Some((symbol.value()?, pos))).collect();
        known.sort_unstable();
        let fault = |pair: &[(usize, Pos)]| {
            let [(low, a), (high, b)] = [pair[0], pair[1]];
            let is_too_far = low < high && a.distance(b) > high - low;
            is_too_far.then(|| rule.fault([a, b], format_args!("the {low} at {a} is too far from the {high} at {b}")))
        };
        known.windows(2).filter_map(fault).collect()
    }

    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let change = deduction.changes.first().filter(|_| deduction.rule == Some(rule))?;
        let &[symbol @ Symbol::Number(number)] = &change.values[..] else { return None };
        let premises = board.premises(deduction);
        let is_taken = |pos: Pos| pos == change.pos || !deduction.could_be(pos, symbol);
        let around = board.size().around(change.pos).into_iter();
        let mut neighbours = around.flat_map(|pos| [number - 1, number + 1].map(|other| (pos, Symbol::Number(other))));
        let (pos, other) = neighbours.find(|&(pos, other)| {
            premises.contains(&(pos, other)) && board.size().around(pos).into_iter().all(is_taken)
        })?;
        let reason = format!("the {other} at {pos} has no other place beside it for the {symbol}");
        // The open cells beside it are most often ruled out by the nearest number on the far side.
        let beyond = premises.into_iter().filter(|&(_, premise)| (premise < symbol) == (symbol < other));
        Some(match beyond.min_by_key(|(_, premise)| premise.value().map(|premise| premise.abs_diff(number as usize))) {
            Some((at, premise)) => format!("with the {premise} at {at}, {reason}"),
            None => reason,
        })
    }
}
