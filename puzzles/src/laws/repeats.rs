//! The law that no number is left showing twice in a line.

use crate::genre::*;

const SANDWICH: Rule = Rule::new("a cell between equal numbers is unshaded");
const PAIR: Rule = Rule::new("of two equal neighbours one is unshaded, so any third in their line is shaded");

struct NoRepeats {
    numbers: Layer,
}

/// The law that no number of a layer stands [unshaded](UNSHADED) twice in a row or a column. The genre must also keep
/// shaded cells from sharing a side, which its first steps rest on.
pub fn no_repeats(numbers: Layer) -> impl Law {
    NoRepeats { numbers }
}

impl NoRepeats {
    /// The cells of a line that have the same number, wherever there are two or more.
    fn twins(&self, board: &Board) -> Vec<(Line, usize, Vec<Pos>)> {
        let numbers = board.labels(self.numbers);
        let mut twins = Vec::new();
        for line in board.size().lines() {
            let mut cells: Vec<Pos> = board.size().line(line).collect();
            cells.sort_by_key(|&pos| numbers[pos]);
            for same in cells.chunk_by(|&a, &b| numbers[a] == numbers[b]).filter(|same| same.len() > 1) {
                twins.extend(numbers[same[0]].map(|number| (line, number, same.to_vec())));
            }
        }
        twins
    }

    /// What people see at a glance among the equal numbers of one line. Without it, there is no direct first step.
    fn post_techniques(&self, board: &Board, vars: &Vars, rules: &mut Rules, twins: &[Pos]) {
        let clue = |pos| board.clue(self.numbers, pos);
        for pair in twins.windows(2) {
            let (a, b) = (pair[0], pair[1]);
            match (b.x - a.x) + (b.y - a.y) {
                1 => {
                    for &third in twins.iter().filter(|third| !pair.contains(third)) {
                        rules.rule_with(PAIR, [a, b, third].map(clue)).require(!vars.is(UNSHADED, third));
                    }
                }
                2 => {
                    let between = Pos { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
                    rules.rule_with(SANDWICH, [a, b].map(clue)).require(vars.is(UNSHADED, between));
                }
                _ => {}
            }
        }
    }
}

impl Law for NoRepeats {
    fn post(&self, rule: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for (_, _, twins) in self.twins(board) {
            if rules.clues_are_fixed() {
                rules.no_adjacent([twins.iter().map(|&pos| vars.is(UNSHADED, pos))]);
                continue;
            }
            self.post_techniques(board, vars, rules, &twins);
            let mut showing = Vec::new();
            for pos in twins {
                let has_number = rules.selector(board.clue(self.numbers, pos));
                showing.push(rules.all([has_number, vars.is(UNSHADED, pos)]));
            }
            rules.rule(rule).no_adjacent([showing]);
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let fault = |(line, number, mut cells): (Line, usize, Vec<Pos>)| {
            cells.retain(|&pos| entries.is(UNSHADED, pos) == Some(true));
            let [a, b, ..] = cells[..] else { return None };
            Some(rule.fault([a, b], format_args!("{line} has {number} unshaded twice, at {a} and {b}")))
        };
        self.twins(board).into_iter().filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.numbers)
    }

    fn reason(&self, rule: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let cells =
            deduction.clues.iter().filter_map(|clue| if let Place::Cell(pos) = clue.place { Some(pos) } else { None });
        let cells: Vec<Pos> = cells.filter(|&pos| deduction.changes.iter().all(|change| change.pos != pos)).collect();
        let number = board.number(self.numbers, *cells.first()?)?;
        match (deduction.rule, &cells[..]) {
            (Some(SANDWICH), [a, b]) => {
                Some(format!("one of the {number}s at {a} and {b} is shaded, and shaded cells share no side"))
            }
            (Some(PAIR), [a, b]) => Some(format!("one of the neighbouring {number}s at {a} and {b} is unshaded")),
            (used, [twin]) if used.is_none_or(|used| used == rule) => {
                Some(format!("the {number} at {twin} is unshaded, and may not repeat in its line"))
            }
            _ => None,
        }
    }
}
