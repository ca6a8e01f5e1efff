//! The law that the ships on the board are those of the fleet. Which lengths there are is a rule, and how many there are
//! of each is the clue.

use super::pieces::SEA;
use super::placement::{self, Placement};
use super::{FLEET, REVEALED, SHIP, WATER, classes, draw, lengths, shadows};
use crate::genre::*;
use crate::text::join;
use smallvec::SmallVec;

const IN_A_SHIP: Rule = Rule::new("every ship cell is part of a ship of the fleet").known_as("room for a ship");
const CLUE: Clue = Clue::new(FLEET.name, Place::Board);

pub struct Fleet;

impl Law for Fleet {
    /// It has a literal for each place where a ship may lie.
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let ships = vars.cells.is(SHIP);
        rules.agree("ship cells", [Total::new("the fleet", [CLUE], lengths(board).iter().copied())]);
        let mut placed = Vec::new();
        for (length, count) in classes(board) {
            rules.check_limits()?;
            let places = placement::post(board, rules, &ships, length)?;
            rules.clue(CLUE).cardinality(places.iter().map(|&(_, lies_here)| lies_here), count..=count)?;
            placed.extend(places);
        }
        for (pos, covers) in covering(board.size(), &placed).iter() {
            rules.rule(IN_A_SHIP.at(pos)).clause(covers.iter().copied().chain([!ships[pos]]));
        }
        rules.count_by(placed.iter().map(|&(_, lies_here)| lies_here));
        if rules.clues_are_fixed() {
            placed.iter().for_each(|&(_, lies_here)| rules.always_prefer(lies_here));
            shadows::post(board, rules, &placed)?;
        }
        Ok(())
    }

    fn settle(&self, board: &Board, entries: &mut Entries) {
        for (pos, piece) in board.cells(REVEALED) {
            entries.cells[pos].get_or_insert(if *piece == SEA.into() { WATER } else { SHIP }.symbol);
        }
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let mut missing = lengths(board).to_vec();
        let longest = missing.first().copied().unwrap_or(0);
        let mut faults = Vec::new();
        // A ship that may still grow is wrong only once it is longer than any.
        for Ship { cells, .. } in ships(entries).filter(|ship| ship.is_whole || ship.cells.len() > longest) {
            let (bow, length) = (cells[0], cells.len());
            if let Some(found) = missing.iter().position(|&wanted| wanted == length) {
                missing.remove(found);
            } else {
                faults.push(rule.fault(
                    cells,
                    format_args!("the ship of length {length} at {bow} is not in the fleet, or one too many"),
                ));
            }
        }
        if !entries.cells.values().contains(&None) {
            faults.extend(
                missing.iter().map(|length| {
                    rule.fault([Place::Board], format_args!("the fleet lacks a ship of length {length}"))
                }),
            );
        }
        faults
    }

    fn layer(&self) -> Option<Layer> {
        Some(FLEET)
    }

    fn implied(&self, _: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let mut lengths: Vec<usize> = ships(answer).map(|ship| ship.cells.len()).collect();
        lengths.sort_unstable_by(|a, b| b.cmp(a));
        vec![(Place::Board, Value::List(lengths))]
    }

    fn describe(&self, board: &Board, clue: Clue) -> Option<String> {
        let classes = classes(board).map(|(length, count)| format!("{count} of length {length}"));
        (clue == CLUE).then(|| format!("the fleet is {}", join(classes, ", ")))
    }

    fn reason(&self, _: Rule, _: &Board, deduction: &Deduction) -> Option<String> {
        let change = &deduction.changes[0];
        Some(match (uncovered(deduction), deduction.applied_clue()) {
            (Some(pos), _) if pos == change.pos => format!("no ship that is still to be placed fits over {pos}"),
            (Some(pos), _) => format!("only one ship of the fleet still fits over {pos}"),
            (_, Some(CLUE)) if change.values == [WATER.symbol] => {
                "the ships still to be placed cannot lie there".into()
            }
            (_, Some(CLUE)) => "the ships still to be placed leave no other way".into(),
            _ => return None,
        })
    }

    fn breach(&self, _: Rule, _: &Board, deduction: &Deduction) -> Option<String> {
        match (uncovered(deduction), deduction.applied_clue()) {
            (Some(pos), _) => Some(format!("no ship that is still to be placed fits over {pos}")),
            (_, Some(CLUE)) => Some("the ships on the board cannot be made up to the fleet".into()),
            _ => None,
        }
    }

    fn draw(&self, board: &Board, entries: &Entries, picture: &mut Picture) {
        draw::ships(board, entries, picture);
    }
}

/// The cell that a deduction needs a ship to lie over.
fn uncovered(deduction: &Deduction) -> Option<Pos> {
    match deduction.rule? {
        Rule { name, place: Place::Cell(pos), .. } if name == IN_A_SHIP.name => Some(pos),
        _ => None,
    }
}

/// For each cell, the literals of the placements that cover it.
fn covering(size: Size, placed: &[(Placement, Lit)]) -> Grid<SmallVec<[Lit; 24]>> {
    let mut covering = Grid::filled(size, SmallVec::new());
    for &(place, lies_here) in placed {
        for pos in place.cells() {
            covering[pos].push(lies_here);
        }
    }
    covering
}

/// A straight run of ship cells.
struct Ship {
    cells: Vec<Pos>,
    /// Whether water keeps it from growing.
    is_whole: bool,
}

fn ships(entries: &Entries) -> impl Iterator<Item = Ship> {
    let size = entries.cells.size();
    let is_ship = |pos| entries.is(SHIP, pos) == Some(true);
    let is_bow = move |&pos: &Pos| is_ship(pos) && !is_ship(pos.step(-1, 0)) && !is_ship(pos.step(0, -1));
    size.cells().filter(is_bow).map(move |bow| {
        let (dx, dy) = if is_ship(bow.step(1, 0)) { (1, 0) } else { (0, 1) };
        let cells: Vec<Pos> = size.ray(bow, dx, dy).take_while(|&pos| is_ship(pos)).collect();
        let ends = match cells[..] {
            [_, .., stern] => vec![bow.step(-dx, -dy), stern.step(dx, dy)],
            _ => bow.sides().into(),
        };
        Ship { cells, is_whole: ends.into_iter().all(|end| entries.is(SHIP, end) == Some(false)) }
    })
}
