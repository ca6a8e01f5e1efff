//! Kakuro: runs of different digits with given sums.

mod formats;
mod sketch;

use crate::prelude::*;

const BLOCK: Symbol = Symbol::Char('#');

const RULES: &str = "\
    Put a digit from 1 to 9 in each white cell. A number over a diagonal is the sum of the run of white cells to its \
    right; one under it, of the run below. No digit repeats in a run.";

pub fn kind() -> Kind {
    Kind::new("kakuro", "Fill each run of white cells with different digits, 1 to 9, that add up to its clue")
        .printed_as("Kakuro", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .climber(Size::square(6), sketch::draw)
        .example("4x4\n# 6\\ 18\\ #\n\\13 . . 15\\\n\\19 . . .\n# \\7 . .\n")
}

struct Kakuro {
    /// As it is printed, with a top row and a left column of blocks. The answer leaves those out.
    board: Grid<Square>,
}

#[derive(Clone, Copy, PartialEq)]
enum Square {
    White,
    /// With the sums of the runs below it and to its right.
    Block {
        down: Option<usize>,
        across: Option<usize>,
    },
}

/// The white cells from one block to the next.
struct Run {
    /// It is named after the first cell.
    clue: Clue,
    sum: Option<usize>,
    /// There are none for a clue that has a block next to it.
    cells: Vec<Pos>,
}

impl Run {
    fn name(&self) -> String {
        format!("the run {} from {}", self.clue.name, self.clue.place)
    }

    /// The cells that are filled, with their digits.
    fn digits(&self, position: &Position) -> Vec<(Pos, usize)> {
        self.cells.iter().filter_map(|&pos| Some((pos, value(position[pos]?)?))).collect()
    }

    fn repeat_fault(&self, position: &Position) -> Option<String> {
        let digits = self.digits(position);
        for (at, &(second, digit)) in digits.iter().enumerate() {
            if let Some((first, _)) = digits[..at].iter().find(|&&(_, earlier)| earlier == digit) {
                return Some(format!("{} has {digit} twice, at {first} and {second}", self.name()));
            }
        }
        None
    }

    fn sum_fault(&self, position: &Position) -> Option<String> {
        let sum = self.sum?;
        let digits = self.digits(position);
        let so_far: usize = digits.iter().map(|&(_, digit)| digit).sum();
        let open = self.cells.len() - digits.len();
        // An open cell adds from 1 to 9.
        let (least, most) = (so_far + open, so_far + 9 * open);
        if (least..=most).contains(&sum) {
            return None;
        }
        let total = if open == 0 {
            format!("adds up to {so_far}")
        } else if sum < least {
            format!("will add up to at least {least}")
        } else {
            format!("can add up to at most {most}")
        };
        Some(format!("{} {total}, but its clue is {sum}", self.name()))
    }
}

fn digit(value: usize) -> Symbol {
    Symbol::Char(char::from(b'0' + value as u8))
}

fn value(symbol: Symbol) -> Option<usize> {
    (1..=9).find(|&value| digit(value) == symbol)
}

/// The sets of so many digits with this sum. Bit `n` of a set stands for the digit `n + 1`.
fn digit_sets(count: usize, sum: usize) -> Vec<usize> {
    let total = |set: usize| (1..=9).filter(|value| set >> (value - 1) & 1 == 1).sum::<usize>();
    (0..1usize << 9).filter(|&set| set.count_ones() as usize == count && total(set) == sum).collect()
}

impl Kakuro {
    fn is_white(&self, pos: Pos) -> bool {
        self.board.get(pos.step(1, 1)) == Some(&Square::White)
    }

    fn runs(&self) -> Vec<Run> {
        let mut runs = Vec::new();
        for (printed_at, &square) in self.board.iter() {
            let Square::Block { down, across } = square else { continue };
            for (name, sum, dx, dy) in [("across", across, 1, 0), ("down", down, 0, 1)] {
                let first = printed_at.step(dx - 1, dy - 1);
                let onward = std::iter::successors(Some(first), |pos| Some(pos.step(dx, dy)));
                let cells: Vec<Pos> = onward.take_while(|&pos| self.is_white(pos)).collect();
                if sum.is_some() || !cells.is_empty() {
                    runs.push(Run { clue: Clue::new(name, Place::Cell(first)), sum, cells });
                }
            }
        }
        runs
    }

    fn run_of(&self, clue: Clue) -> Option<Run> {
        self.runs().into_iter().find(|run| run.clue == clue)
    }
}

impl Puzzle for Kakuro {
    fn size(&self) -> Size {
        let printed = self.board.size();
        Size { width: printed.width - 1, height: printed.height - 1 }
    }

    fn symbols(&self) -> Vec<Symbol> {
        (1..=9).map(digit).chain([BLOCK]).collect()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let digits = Grid::from_fn(self.size(), |pos| self.is_white(pos).then(|| rules.var(1..=9)));
        for run in self.runs() {
            let digits = run.cells.iter().filter_map(|&pos| digits[pos].as_ref());
            if run.sum.is_none() || !rules.clues_are_fixed() {
                rules.rule("no digit repeats in a run").all_different::<usize>(digits.clone());
            }
            let Some(sum) = run.sum else { continue };
            // The state is the set of the digits so far, which must grow into one with the sum.
            let sets = digit_sets(run.cells.len(), sum);
            let add = |so_far: usize, value: usize| {
                let more = so_far | 1 << (value - 1);
                (more != so_far && sets.iter().any(|set| set & more == more)).then_some(more)
            };
            rules.clue(run.clue).regular(digits, 0, add, |set| sets.contains(&set));
        }
        Ok(digits.map(|cell| cell.as_ref().map_or(Var::constant(BLOCK), |cell| cell.map(digit))))
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let mut faults = position.fixture_faults(BLOCK, "block", |pos| !self.is_white(pos));
        for run in self.runs() {
            faults.extend(run.repeat_fault(position).or_else(|| run.sum_fault(position)));
        }
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(Grid::from_fn(self.board.size(), |printed_at| match self.board[printed_at] {
            Square::Block { down: None, across: None } => Glyph::default().shaded(),
            Square::Block { down, across } => Glyph::split(down, across).shaded(),
            Square::White => {
                position[printed_at.step(-1, -1)].map_or(Glyph::default(), Glyph::text).colour(Colour::Blue)
            }
        }));
        picture.origin(Pos { x: 1, y: 1 });
        picture
    }

    fn lookahead(&self) -> usize {
        3
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "the different digits of a run add up to its clue"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let digits = self.run_of(clue)?.cells.into_iter().filter_map(|pos| value(answer[pos]?));
        Some(digits.sum::<usize>().to_string())
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        let run = self.run_of(clue)?;
        Some(format!("{} adds up to {}", run.name(), run.sum?))
    }
}
