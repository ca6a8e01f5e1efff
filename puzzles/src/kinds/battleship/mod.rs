//! Battleship Solitaire: find a fleet of straight ships that never touch.

mod check;
mod codingame;
mod csc384;
mod draw;
mod letters;
mod model;
mod piece;
mod placement;
mod puzzlink;
mod random;
mod shadows;

use crate::prelude::*;
use crate::text;
use piece::Piece;

const SHIP: Symbol = Symbol::Char('o');
const WATER: Symbol = Symbol::Char('x');

/// How many ships there are of each length. Which lengths there are is a rule.
const FLEET: Clue = Clue::new("fleet", Place::Board);

/// No board within the size limit has room for more.
const MOST_SHIPS: usize = Size::LIMIT * Size::LIMIT;

const RULES: &str = "\
    Place the fleet that is shown under the board. Ships lie across or down, and never touch, not even at a corner. \
    A number counts the ship cells in its line. Some parts of ships, and some water, may be shown.";

pub fn kind() -> Kind {
    Kind::new("battleship", "Place a fleet of straight ships that never touch, not even at a corner")
        .printed_as("Battleship", RULES)
        .format(Format::new("codingame", codingame::begins, codingame::read, codingame::write))
        .format(Format::new("csc384", csc384::begins, csc384::read, csc384::write))
        .format(text::puzzlink::format(puzzlink::read, puzzlink::write))
        .generator(Size::square(8), random::draw)
        .option("fleet", "The length of each ship, such as 4,3,3,2 [default: the customary fleet for the size]")
        .example("5\n3 0 1 1 2\n3 1 1 0 2\n4\n3 2 1 1\n^....\n.....\n.....\n.....\n...<.\n")
}

struct Battleship {
    markers: Tallies,
    /// The length of each ship, longest first.
    fleet: Vec<usize>,
    revealed: Grid<Option<Piece>>,
}

impl Battleship {
    fn new(
        rows: Vec<Option<usize>>,
        columns: Vec<Option<usize>>,
        mut fleet: Vec<usize>,
        revealed: Grid<Option<Piece>>,
    ) -> Battleship {
        fleet.sort_unstable_by(|a, b| b.cmp(a));
        Battleship { markers: Tallies::new(SHIP, ["ship cell", "ship cells"], rows, columns), fleet, revealed }
    }

    /// Each length with its number of ships, longest first.
    fn classes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.fleet.chunk_by(|a, b| a == b).map(|same| (same[0], same.len()))
    }

    fn fleet_in_words(&self) -> String {
        text::join(self.classes().map(|(length, count)| format!("{count} of length {length}")), ", ")
    }
}

/// What a cell holds, if that is known. All is water off the board.
fn symbol_at(position: &Position, pos: Pos) -> Option<Symbol> {
    position.get(pos).copied().unwrap_or(Some(WATER))
}

impl Puzzle for Battleship {
    fn size(&self) -> Size {
        self.revealed.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![WATER, SHIP]
    }

    fn background(&self) -> Option<Symbol> {
        Some(WATER)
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
        if symbol == SHIP { "ship" } else { "water" }.into()
    }

    fn clue_rule(&self, clue: Clue) -> &'static str {
        match clue.place {
            Place::Cell(_) => "a revealed piece stays as it is",
            Place::Board => "the ships are just those of the fleet",
            _ => "a marker counts the ship cells in its line",
        }
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        match clue.place {
            Place::Cell(pos) => Some(Piece::at(answer, pos)?.name().into()),
            Place::Board => Some(format!("the lengths {}", text::join(check::fleet_of(answer), ","))),
            _ => self.markers.clue_in(clue, answer),
        }
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        match clue.place {
            Place::Cell(pos) => Some(format!("{pos} shows {}", self.revealed[pos]?.name())),
            Place::Board => Some(format!("the fleet is {}", self.fleet_in_words())),
            _ => self.markers.describe(clue),
        }
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        let change = &deduction.changes[0];
        let is_water = change.values == [WATER];
        Some(match (deduction.rule, deduction.applied_clue()) {
            (Some(Rule { name, place: Place::Cell(pos), .. }), _) if name == model::IN_A_SHIP.name => {
                if pos == change.pos {
                    format!("no ship that is still to be placed fits over {pos}")
                } else {
                    format!("only one ship of the fleet still fits over {pos}")
                }
            }
            (_, Some(FLEET)) if is_water => "the ships still to be placed cannot lie there".into(),
            (_, Some(FLEET)) => "the ships still to be placed leave no other way".into(),
            (_, Some(clue @ Clue { place: Place::Cell(_), .. })) => return self.describe(clue),
            _ => return self.markers.reason(deduction),
        })
    }

    fn breach(&self, deduction: &Deduction) -> Option<String> {
        match (deduction.rule, deduction.applied_clue()) {
            (Some(Rule { name, place: Place::Cell(pos), .. }), _) if name == model::IN_A_SHIP.name => {
                Some(format!("no ship that is still to be placed fits over {pos}"))
            }
            (_, Some(FLEET)) => Some("the ships on the board cannot be made up to the fleet".into()),
            _ => None,
        }
    }

    fn can_drop(&self, clue: Clue) -> bool {
        clue != FLEET
    }

    fn drop_clue(&mut self, clue: Clue) {
        match clue.place {
            Place::Cell(pos) => self.revealed[pos] = None,
            _ => self.markers.drop_clue(clue),
        }
    }
}
