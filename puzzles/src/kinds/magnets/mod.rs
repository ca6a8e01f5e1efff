//! Magnets: fill each two-cell region with a magnet or with wood.

mod check;
mod codingame;
mod draw;
mod game;
mod implied;
mod model;
mod puzzlink;
mod random;
mod tatham;

use crate::prelude::*;
use crate::{Game, text};

const PLUS: Symbol = Symbol::Char('+');
const MINUS: Symbol = Symbol::Char('-');
const WOOD: Symbol = Symbol::Char('x');

const WOOD_CELLS: Noun = Noun::new(["cell of wood", "cells of wood"]);

/// What the two cells of a region may hold.
const FILLINGS: [[Symbol; 2]; 3] = [[PLUS, MINUS], [MINUS, PLUS], [WOOD, WOOD]];

const RULES: &str = "\
    Fill each two-cell region with a magnet, one + and one -, or shade it as wood. Equal poles never share a side. \
    The numbers on the top and the left count the + poles in their line, and the others count the - poles.";

pub fn kind() -> Kind {
    Kind::new("magnets", "Fill each two-cell region with a magnet or wood; equal poles never touch")
        .printed_as("Magnets", RULES)
        .format(Format::new("codingame", codingame::begins, codingame::read, codingame::write))
        .format(text::tatham::format(tatham::read, tatham::write))
        .format(text::puzzlink::format(puzzlink::read, puzzlink::write))
        .generator(Size::square(8), random::draw)
        .example("5\n3\n-1 -1 -1\n-1 -1 -1 -1 -1\n2 3 2\n-1 -1 -1 -1 -1\nxAABB\nCCDEF\nGGDEF\n")
}

struct Magnets {
    /// The other cell of each cell's region. A cell with none is given.
    partner: Grid<Option<Pos>>,
    given: Position,
    /// The hints on the left and the top.
    plus: Tallies,
    /// The hints on the right and the bottom.
    minus: Tallies,
    /// The regions played as wood, which a referee may go on showing as free.
    wood_played: Vec<[Pos; 2]>,
}

/// The counts along the four edges, as the formats have them.
#[derive(Default)]
struct Hints {
    left: Vec<Option<usize>>,
    top: Vec<Option<usize>>,
    right: Vec<Option<usize>>,
    bottom: Vec<Option<usize>>,
}

impl Magnets {
    fn new(partner: Grid<Option<Pos>>, given: Position, hints: Hints) -> Magnets {
        let plus = Tallies::new(PLUS, ["+", "+"], hints.left, hints.top).named("left", "top");
        let minus = Tallies::new(MINUS, ["-", "-"], hints.right, hints.bottom).named("right", "bottom");
        Magnets { partner, given, plus, minus, wood_played: Vec::new() }
    }

    fn regions(&self) -> impl Iterator<Item = [Pos; 2]> {
        self.partner.known().filter(|(a, b)| a < b).map(|(a, b)| [a, b])
    }

    /// Whether a cell is in no region, and is given as `symbol`.
    fn is_loose(&self, pos: Pos, symbol: Symbol) -> bool {
        self.partner[pos].is_none() && self.given[pos] == Some(symbol)
    }
}

/// A cell whose region does not have two cells.
struct BadRegion {
    pos: Pos,
    /// How many it has: "one" or "more".
    found: &'static str,
}

/// Each cell's partner, from the neighbours that are joined. Only a cell that `may_be_alone` needs none.
fn partners(
    size: Size,
    joined: impl Iterator<Item = [Pos; 2]>,
    may_be_alone: impl Fn(Pos) -> bool,
) -> Result<Grid<Option<Pos>>, BadRegion> {
    let mut partner = Grid::filled(size, None);
    for [a, b] in joined {
        if let Some(pos) = [a, b].into_iter().find(|&pos| partner[pos].is_some()) {
            return Err(BadRegion { pos, found: "more" });
        }
        partner[a] = Some(b);
        partner[b] = Some(a);
    }
    match size.cells().find(|&pos| partner[pos].is_none() && !may_be_alone(pos)) {
        Some(pos) => Err(BadRegion { pos, found: "one" }),
        None => Ok(partner),
    }
}

impl Puzzle for Magnets {
    fn size(&self) -> Size {
        self.given.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![PLUS, MINUS, WOOD]
    }

    fn background(&self) -> Option<Symbol> {
        Some(WOOD)
    }

    fn given(&self) -> Position {
        self.given.clone()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        model::post(self, rules)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        Some(check::faults(self, position))
    }

    fn picture(&self, position: &Position) -> Picture {
        draw::picture(self, position)
    }

    fn name(&self, symbol: Symbol) -> String {
        if symbol == WOOD { "wood".into() } else { symbol.to_string() }
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a hint counts the poles of one sign in its line"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        self.plus.clue_in(clue, answer).or_else(|| self.minus.clue_in(clue, answer))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.plus.describe(clue).or_else(|| self.minus.describe(clue))
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        match (deduction.rule, deduction.clues) {
            (Some(implied::REST_IS_WOOD), clues) => {
                let line =
                    clues.iter().find_map(|clue| if let Place::Line(line) = clue.place { Some(line) } else { None })?;
                let plus = self.plus.get(line)?;
                let minus = self.minus.get(line)?;
                let wood = self.size().line(line).len().checked_sub(plus + minus)?;
                Some(format!("with {plus} + and {minus} -, {line} has {}", WOOD_CELLS.amount(wood)))
            }
            (Some(_), _) => None,
            _ if deduction.applied_clue().is_some() => {
                self.plus.reason(deduction).or_else(|| self.minus.reason(deduction))
            }
            (None, _) if deduction.changes[0].values == [WOOD] => {
                Some("a magnet no longer fits either way round".into())
            }
            (None, _) => Some("only one way round is left for this magnet".into()),
        }
    }

    fn can_drop(&self, clue: Clue) -> bool {
        match clue.place {
            // A cell in no region is nothing without its given.
            Place::Cell(pos) => self.partner[pos].is_some(),
            _ => true,
        }
    }

    fn drop_clue(&mut self, clue: Clue) {
        match clue.place {
            Place::Cell(pos) => self.given[pos] = None,
            _ => {
                self.plus.drop_clue(clue);
                self.minus.drop_clue(clue);
            }
        }
    }

    fn game(&mut self) -> Option<&mut dyn Game> {
        Some(self)
    }
}
