//! The law that a line has the runs that its clue lists.

use crate::genre::*;
use crate::text::join;
use std::ops::Range;

struct Runs {
    mark: Mark,
    lengths: Layer,
}

/// The law that the runs of a mark along each line have the lengths that a layer of [lists](Layer::lists) in the margins
/// gives, in order.
pub fn runs_in_order(mark: Mark, lengths: Layer) -> impl Law {
    Runs { mark, lengths }
}

impl Runs {
    fn clues<'a>(&self, board: &'a Board) -> impl Iterator<Item = (Line, &'a [usize])> + use<'a> {
        let lengths = self.lengths;
        board.size().lines().filter_map(move |line| Some((line, board.get(lengths, line)?.list())))
    }

    fn total(&self, board: &Board, name: &str, lines: Vec<Line>) -> Option<Total> {
        let lists: Option<Vec<&[usize]>> =
            lines.iter().map(|&line| board.get(self.lengths, line).map(Value::list)).collect();
        Some(Total::new(name, lines.iter().map(|&line| board.clue(self.lengths, line)), lists?.concat()))
    }

    /// The name and the words of a deduction along one line.
    fn argument(&self, board: &Board, deduction: &Deduction) -> Option<(&'static str, String)> {
        let clue = deduction.applied_clue().filter(|_| !deduction.changes.is_empty())?;
        let (Place::Line(line), runs @ &[first, ..]) = (clue.place, board.value_of(self.lengths, clue)?.list()) else {
            return None;
        };
        let others: Vec<Symbol> = board.symbols().into_iter().filter(|&symbol| symbol != self.mark.symbol).collect();
        let is_filled = |&pos: &Pos| others.iter().all(|&other| !deduction.could_be(pos, other));
        let cells: Vec<Pos> = board.size().line(line).collect();
        // Whether the outermost run, seen from one end, has a cell already, and all the changes are in it or just past it.
        let is_anchored = |cells: &mut dyn Iterator<Item = &Pos>, run: usize| {
            let open = cells.copied().skip_while(|&pos| !deduction.could_be(pos, self.mark.symbol));
            let near: Vec<Pos> = open.take(run.saturating_add(1)).collect();
            near.iter().take(run).any(is_filled) && deduction.changes.iter().all(|change| near.contains(&change.pos))
        };
        let (last, all) = (runs[runs.len() - 1], in_words(runs));
        Some(if cells.iter().copied().filter(is_filled).count() == runs.iter().sum::<usize>() {
            ("finished line", format!("{line} has all its cells"))
        } else if is_anchored(&mut cells.iter(), first) {
            ("edge", format!("the run of {first} that starts {line} already has a cell, and cannot move far"))
        } else if is_anchored(&mut cells.iter().rev(), last) {
            ("edge", format!("the run of {last} that ends {line} already has a cell, and cannot move far"))
        } else if deduction.changes.iter().any(|change| change.values == [self.mark.symbol]) {
            ("overlap", format!("{line} has {all}, and however the runs slide, some cells come out the same"))
        } else {
            ("out of reach", format!("{line} has {all}, and however the runs slide, some cells stay uncovered"))
        })
    }
}

impl Law for Runs {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let rows = self.total(board, "the rows", board.size().rows().collect());
        let columns = self.total(board, "the columns", board.size().columns().collect());
        rules.agree(&(self.mark.noun() + "s"), rows.into_iter().chain(columns));
        for (line, runs) in self.clues(board) {
            let automaton = Automaton::new(runs);
            let next = |state, symbol| automaton.next(state, symbol == self.mark.symbol);
            rules
                .clue(board.clue(self.lengths, line))
                .regular(vars.cells.line(line), 0, next, |state| automaton.accepts(state));
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let cells = |line| board.size().line(line).map(|pos| entries.is(self.mark, pos)).collect::<Vec<_>>();
        let wrong = self.clues(board).filter(|&(line, runs)| !fits(&cells(line), runs));
        wrong
            .map(|(line, runs)| {
                rule.fault([line], format_args!("{line} does not fit its clue: it is to have {}", in_words(runs)))
            })
            .collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.lengths)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let mut lists: Vec<(Line, Vec<usize>)> = Vec::new();
        let mut runs = board.size().runs(|pos| answer.is(self.mark, pos) == Some(true)).into_iter().peekable();
        for line in board.size().lines() {
            let of_line = std::iter::from_fn(|| runs.next_if(|&(at, _)| at == line));
            lists.push((line, of_line.map(|(_, cells)| cells.len()).collect()));
        }
        lists.into_iter().map(|(line, lengths)| (line.into(), Value::List(lengths))).collect()
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        Some(format!("{} has {}", clue.place, in_words(board.value_of(self.lengths, clue)?.list())))
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        Some(self.argument(board, deduction)?.1)
    }

    fn technique(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<&'static str> {
        Some(self.argument(board, deduction)?.0)
    }
}

fn in_words(runs: &[usize]) -> String {
    match runs {
        [] => "no runs".into(),
        [run] => format!("just a run of {run}"),
        _ => format!("runs of {}", join(runs, ", ")),
    }
}

/// Accepts the lines that have some runs. A state is a place in the tightest such line, in which empty cells may repeat.
struct Automaton {
    /// Whether each cell is filled: the runs with one empty cell between them, and one at each end.
    tightest: Vec<bool>,
}

impl Automaton {
    fn new(runs: &[usize]) -> Automaton {
        let blocks = runs.iter().flat_map(|&run| std::iter::repeat_n(true, run).chain([false]));
        // No line gets this far, so an absurd clue need not be spelt out.
        Automaton { tightest: [false].into_iter().chain(blocks).take(2 * Size::LIMIT).collect() }
    }

    fn next(&self, state: usize, is_filled: bool) -> Option<usize> {
        if self.tightest.get(state + 1) == Some(&is_filled) {
            Some(state + 1)
        } else if !is_filled && !self.tightest[state] {
            Some(state)
        } else {
            None
        }
    }

    /// A line may end on the last cell of the last run, or after it.
    fn accepts(&self, state: usize) -> bool {
        state + 2 >= self.tightest.len()
    }
}

/// Whether the open cells can be filled in to give just these runs.
fn fits(is_filled: &[Option<bool>], runs: &[usize]) -> bool {
    // With one more empty cell, every run has a gap after it.
    let cells = [is_filled, &[Some(false)]].concat();
    let may_be = |filled, range: Range<usize>| cells[range].iter().all(|cell| cell.is_none_or(|cell| cell == filled));
    // Whether the first so many cells can hold just the runs so far, each with its gap.
    let mut can_hold: Vec<bool> = (0..=cells.len()).map(|end| may_be(false, 0..end)).collect();
    for &run in runs {
        let before = can_hold;
        can_hold = vec![false; cells.len() + 1];
        for gap in run..cells.len() {
            let follows_run = before[gap - run] && may_be(true, gap - run..gap);
            can_hold[gap + 1] = may_be(false, gap..gap + 1) && (follows_run || can_hold[gap]);
        }
    }
    can_hold[cells.len()]
}
