//! Sudoku, from 4x4 to 25x25.

mod grid;
mod line;
mod puzzlink;
mod sheet;
mod tatham;
mod techniques;

use crate::prelude::*;
use crate::text;

const LONGEST_SIDE: usize = 25;

/// The sides that have boxes, as a message puts it.
const SIDES: &str = "4, 6, 8, 9 or any other number up to 25 that is not prime";

const ONCE: Rule = Rule::new("each number stands once in each row, column and box");

const RULES: &str = "\
    Fill the grid so that each row, each column and each outlined box holds every number once, from 1 up to the \
    length of a row.";

pub fn kind() -> Kind {
    Kind::new("sudoku", "Put each number once in every row, column and box")
        .printed_as("Sudoku", RULES)
        .format(Format::new("line", line::begins, line::read, line::write).one_line())
        .format(Format::new("grid", grid::begins, grid::read, grid::write))
        .format(text::tatham::format(tatham::read, tatham::write))
        .format(text::puzzlink::format(puzzlink::read, puzzlink::write))
        .linked_as("solo")
        .generator(Size::square(9), random)
        .example("1 . . .\n. . 1 2\n. 3 . .\n. . . 4\n")
}

struct Sudoku {
    given: Position,
    /// The size of each. It has as many cells as a row.
    boxes: Size,
}

/// The customary boxes for a side: as near to square as can be, and not higher than wide.
fn usual_boxes(side: usize) -> Option<Size> {
    let height = (2..=side.isqrt()).rev().find(|&height| side.is_multiple_of(height))?;
    (side <= LONGEST_SIDE).then_some(Size { width: side / height, height })
}

/// A given number, or for 0 an open cell; `None` if the number is too large.
fn cell(number: usize, side: usize) -> Option<Option<Symbol>> {
    (number <= side).then_some((number > 0).then_some(Symbol::Number(number as u32)))
}

/// As [`cell`], from a number or a dot.
fn read_cell(text: &str, side: usize) -> Option<Option<Symbol>> {
    cell(if text == "." { 0 } else { text.parse().ok()? }, side)
}

impl Sudoku {
    fn box_of(&self, pos: Pos) -> usize {
        let boxes_across = self.boxes.height;
        pos.y / self.boxes.height * boxes_across + pos.x / self.boxes.width
    }

    /// The given numbers, row by row.
    fn numbers(&self) -> impl Iterator<Item = Option<usize>> {
        self.given.values().iter().map(|cell| match cell {
            Some(Symbol::Number(number)) => Some(*number as usize),
            _ => None,
        })
    }

    /// The rows, the columns, then the boxes.
    fn houses(&self) -> Vec<Vec<Pos>> {
        let size = self.size();
        let mut boxes = vec![Vec::with_capacity(size.width); size.width];
        for pos in size.cells() {
            boxes[self.box_of(pos)].push(pos);
        }
        size.lines().map(|line| size.line(line).collect()).chain(boxes).collect()
    }

    /// The name of one of the [`houses`](Sudoku::houses).
    fn house_name(&self, index: usize) -> String {
        let side = self.size().width;
        let sort = ["row", "column", "box"][index / side];
        format!("{sort} {}", index % side)
    }
}

impl Puzzle for Sudoku {
    fn size(&self) -> Size {
        self.given.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        (1..=self.size().width as u32).map(Symbol::Number).collect()
    }

    fn given(&self) -> Position {
        self.given.clone()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let numbers = self.symbols();
        let cells = Grid::from_fn(self.size(), |_| rules.var(numbers.iter().copied()));
        for (pos, number) in self.given.known() {
            rules.given(pos, cells[pos].is(number));
        }
        for house in self.houses() {
            rules.rule(ONCE).all_different::<Symbol>(house.iter().map(|&pos| &cells[pos]));
        }
        if !rules.clues_are_fixed() {
            techniques::post(self, rules, &cells);
        }
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let mut faults: Vec<String> = position.departures(&self.given).collect();
        let position = position.over(&self.given);
        for (index, house) in self.houses().iter().enumerate() {
            for (at, &pos) in house.iter().enumerate() {
                if let Some(number) = position[pos]
                    && let Some(twin) = house[..at].iter().find(|&&twin| position[twin] == Some(number))
                {
                    faults.push(format!("{} has {number} twice, at {twin} and {pos}", self.house_name(index)));
                }
            }
        }
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::of_symbols(&self.given, position);
        picture.regions(|pos| self.box_of(pos));
        picture
    }

    fn lookahead(&self) -> usize {
        2
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        if let Some(reason) = techniques::reason(self, deduction) {
            return Some(reason);
        }
        let change = &deduction.changes[0];
        let &[number] = &change.values[..] else { return None };
        let is_only_place = |house: &Vec<Pos>| {
            house.contains(&change.pos)
                && house.iter().all(|&pos| pos == change.pos || !deduction.could_be(pos, number))
        };
        Some(match self.houses().iter().position(is_only_place) {
            Some(house) if deduction.rule.is_some() => {
                format!("{} has no other place for its {number}", self.house_name(house))
            }
            _ => "every other number is ruled out there".into(),
        })
    }

    fn breach(&self, deduction: &Deduction) -> Option<String> {
        let numbers = self.symbols();
        self.houses().iter().enumerate().find_map(|(index, house)| {
            let number = numbers.iter().find(|&&number| house.iter().all(|&pos| !deduction.could_be(pos, number)))?;
            Some(format!("{} has no place left for its {number}", self.house_name(index)))
        })
    }

    fn can_drop(&self, _: Clue) -> bool {
        true
    }

    fn drop_clue(&mut self, clue: Clue) {
        if let Place::Cell(pos) = clue.place {
            self.given[pos] = None;
        }
    }
}

fn random(draft: &mut Draft) -> Result<Sudoku, DraftError> {
    let Size { width, height } = draft.size;
    let Some(boxes) = usual_boxes(width).filter(|_| width == height) else {
        return Err(DraftError::refuse(format_args!("a Sudoku is square, with a side of {SIDES}; not {}", draft.size)));
    };
    let blank = Sudoku { given: Grid::filled(draft.size, None), boxes };
    Ok(Sudoku { given: draft.fill(&blank)?, boxes })
}
