//! Masyu: one loop through every pearl.

mod formats;

use crate::prelude::*;

const RULES: &str = "\
    Draw one loop from cell to cell, through every pearl, that never touches or crosses itself. It goes straight \
    through a white pearl, and turns in the cell before or after it, or both. It turns on a black pearl, and goes \
    straight through the cells before and after it.";

pub fn kind() -> Kind {
    Kind::new("masyu", "Draw one loop through every pearl: straight through white, with a turn at black")
        .printed_as("Masyu", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .format(formats::tatham())
        .linked_as("mashu")
        .linked_as("pearl")
        .generator(Size::square(8), random)
        .example("5x5\n.W...\n....W\n.....\n.B.B.\n.....\n")
}

struct Masyu {
    pearls: Grid<Option<Pearl>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Pearl {
    /// The loop goes straight through it, and turns in a neighbour.
    White,
    /// The loop turns on it, and goes straight through both neighbours.
    Black,
}

/// The way out of a cell: the segment to a neighbour, and the one beyond that.
#[derive(Clone, Copy)]
struct Arm<T> {
    near: T,
    far: T,
}

/// The arms to the left and the right of a cell, and those above and below.
fn arms<T: Copy>(line: &Segments<T>, cell: Pos) -> [[Arm<T>; 2]; 2] {
    let arm = |dx, dy| {
        let neighbour = cell.step(dx, dy);
        Arm { near: line.between(cell, neighbour), far: line.between(neighbour, neighbour.step(dx, dy)) }
    };
    [[arm(-1, 0), arm(1, 0)], [arm(0, -1), arm(0, 1)]]
}

impl Pearl {
    fn name(self) -> &'static str {
        match self {
            Pearl::White => "white",
            Pearl::Black => "black",
        }
    }

    /// The pearl that a finished loop allows in a cell.
    fn fitting(lines: &Segments<Option<usize>>, pos: Pos) -> Option<Pearl> {
        [Pearl::White, Pearl::Black].into_iter().find(|pearl| pearl.fault(arms(lines, pos)).is_none())
    }

    /// What is wrong with the lines around such a pearl, as far as they are known.
    fn fault(self, arms: [[Arm<Option<usize>>; 2]; 2]) -> Option<&'static str> {
        if arms.as_flattened().iter().all(|arm| arm.near == Some(0)) {
            return Some("is not on the loop");
        }
        arms.into_iter().find_map(|[a, b]| match (self, a.near, b.near) {
            (Pearl::White, Some(0), Some(1)) | (Pearl::White, Some(1), Some(0)) => {
                Some("has no straight line through it")
            }
            (Pearl::White, Some(1), Some(1)) if a.far == Some(1) && b.far == Some(1) => Some("has no turn beside it"),
            (Pearl::Black, Some(0), Some(0)) | (Pearl::Black, Some(1), Some(1)) => Some("has no turn on it"),
            (Pearl::Black, ..) if [a, b].iter().any(|arm| arm.near == Some(1) && arm.far == Some(0)) => {
                Some("has a line that does not go on straight")
            }
            _ => None,
        })
    }
}

impl Masyu {
    fn centres(&self) -> Lattice {
        self.pearls.size().centres()
    }

    fn pearl_of(&self, clue: Clue) -> Option<(Pos, Pearl)> {
        let Place::Cell(pos) = clue.place else { return None };
        Some((pos, (*self.pearls.get(pos)?)?))
    }
}

impl Puzzle for Masyu {
    fn size(&self) -> Size {
        self.centres().size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        Lattice::symbols(1)
    }

    fn lattice(&self) -> Option<Lattice> {
        Some(self.centres())
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let line = rules.edges(self.centres());
        let on_loop = rules.one_loop(&line);
        for (pos, pearl) in self.pearls.known() {
            let mut clue = rules.clue(Clue::cell(pos));
            let [across, down] = arms(&line, pos);
            for [a, b] in [across, down] {
                match pearl {
                    Pearl::White => {
                        clue.implies(a.near, b.near);
                        clue.implies(b.near, a.near);
                        clue.clause([across[0].near, down[0].near]);
                        clue.clause([!a.near, !a.far, !b.far]);
                    }
                    Pearl::Black => {
                        clue.sum([a.near, b.near], Eq, 1)?;
                        clue.implies(a.near, a.far);
                        clue.implies(b.near, b.far);
                    }
                }
            }
            clue.require(on_loop[pos]);
        }
        Ok(line.cells())
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let lines = self.centres().lines(position);
        let mut faults: Vec<String> = self.centres().misplaced(position).collect();
        for (pos, pearl) in self.pearls.known() {
            if let Some(fault) = pearl.fault(arms(&lines, pos)) {
                faults.push(format!("the {} pearl at {pos} {fault}", pearl.name()));
            }
        }
        faults.extend(lines.loop_faults());
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(self.pearls.map(|pearl| match pearl {
            Some(Pearl::White) => Glyph::default().circled(),
            Some(Pearl::Black) => Glyph::default().circled().dark(),
            None => Glyph::default(),
        }));
        picture.lines(&self.centres().lines(position));
        picture
    }

    fn clue_rule(&self, clue: Clue) -> &'static str {
        match self.pearl_of(clue) {
            Some((_, Pearl::Black)) => "the loop turns on a black pearl, and goes on straight both ways",
            _ => "the loop goes straight through a white pearl, and turns beside it",
        }
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let (pos, _) = self.pearl_of(clue)?;
        let pearl = Pearl::fitting(&self.centres().lines(answer), pos)?;
        Some(format!("a {} pearl", pearl.name()))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.pearl_of(clue).map(|(pos, pearl)| format!("{pos} has a {} pearl", pearl.name()))
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        Some(match self.pearl_of(deduction.applied_clue()?)? {
            (pos, Pearl::White) => {
                format!("the loop goes straight through the white pearl at {pos} and turns beside it")
            }
            (pos, Pearl::Black) => format!("the loop turns on the black pearl at {pos} and goes on straight both ways"),
        })
    }

    fn can_drop(&self, _: Clue) -> bool {
        true
    }

    fn drop_clue(&mut self, clue: Clue) {
        if let Some((pos, _)) = self.pearl_of(clue) {
            self.pearls[pos] = None;
        }
    }
}

/// A loop, with a pearl wherever one fits.
fn random(draft: &mut Draft) -> Result<Masyu, DraftError> {
    let lattice = draft.size.centres();
    let line = draft.random_loop(lattice)?;
    let lines = Segments::from_fn(lattice, Some(0), |segment| Some(usize::from(line[segment])));
    Ok(Masyu { pearls: Grid::from_fn(draft.size, |pos| Pearl::fitting(&lines, pos)) })
}
