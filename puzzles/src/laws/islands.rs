//! The law that each connected group of a mark holds one number, its size.

use crate::genre::*;
use crate::text::{amount, shortfall};

const APART: Rule =
    Rule::new("an island has only one number").forcing("the islands must stay apart").known_as("between islands");
const NUMBERED: Rule =
    Rule::new("every island has a number").forcing("{place} can belong to no other island").known_as("reach");
const ONE_PIECE: Rule = Rule::new("an island is in one piece");

/// The most literals that are spent on letting islands take any size.
const MEMBERS_OF_ANY_SIZE: usize = 100_000;
/// The most that a model may have.
const MOST_MEMBERS: usize = 2_000_000;

struct Islands {
    land: Mark,
    sizes: Layer,
}

/// The law that each connected group of `land` holds just one clue, whose number is its size. The layer must be
/// [permanent](Layer::permanent), and [hold](Layer::holding) that mark.
pub fn islands(land: Mark, sizes: Layer) -> impl Law {
    Islands { land, sizes }
}

impl Islands {
    /// How large each island may be. The model grows with that, so where numbers can be switched off on a large
    /// board, it is taken for a rule that no island is larger than the largest number.
    fn reaches(&self, board: &Board, keeps_every_clue: bool) -> Result<Vec<usize>, Failure> {
        let area = board.size().area();
        let largest = board.numbers(self.sizes).map(|(_, number)| number).max().unwrap_or(1);
        let is_small = area * board.cells(self.sizes).count() <= MEMBERS_OF_ANY_SIZE;
        let reach = |(_, value): (Pos, &Value)| match value.number() {
            Some(number) if keeps_every_clue => number.clamp(1, area),
            Some(_) if !is_small => largest.clamp(1, area),
            _ => area,
        };
        let reaches: Vec<usize> = board.cells(self.sizes).map(reach).collect();
        // An island reaches into a diamond.
        if reaches.iter().map(|reach| area.min(2 * reach * reach)).sum::<usize>() > MOST_MEMBERS {
            return Err(Failure::Refused(format!(
                "the islands can reach over {MOST_MEMBERS} cells in all, which is the limit"
            )));
        }
        Ok(reaches)
    }
}

impl Law for Islands {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        let (size, land) = (board.size(), vars.cells.is(self.land));
        let graph = land.graph();
        let mut memberships = Grid::filled(size, Vec::new());
        let mut areas = Vec::new();
        for ((seed, value), most) in board.cells(self.sizes).zip(self.reaches(board, rules.keeps_every_clue())?) {
            let area = rules.int(1..=most as i64)?;
            areas.push(area);
            if let Some(number) = value.number() {
                rules.clue(board.clue(self.sizes, seed)).require(area.equals(number as i64));
            }
            for (index, is_member) in rules.rule(ONE_PIECE.at(seed)).group(&graph, size.index(seed), area)? {
                memberships[size.cell(index)].push(is_member);
            }
            rules.check_limits()?;
        }
        rules.rule("the islands fit on the board").sum(areas, Le, size.area() as i64)?;
        for (pos, islands) in memberships.iter() {
            rules.rule(APART).no_adjacent([islands.iter().copied()]);
            rules.rule(NUMBERED.at(pos)).clause(islands.iter().copied().chain([!land[pos]]));
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let is_land = Grid::from_fn(board.size(), |pos| entries.is(self.land, pos));
        let (islands, rooms) = (Regions::of(&is_land), Regions::of(&is_land.map(|&is_land| is_land == Some(false))));
        let is_seed = board.grid(self.sizes).map(Option::is_some);
        let has_seed: Vec<bool> = rooms.iter().map(|room| room.iter().any(|&pos| is_seed[pos])).collect();
        let fault = |island: &[Pos]| {
            let seeds: Vec<Pos> = island.iter().copied().filter(|&pos| is_seed[pos]).collect();
            match seeds[..] {
                [a, b, ..] => Some(APART.fault([a, b], format_args!("the numbers at {a} and {b} are on one island"))),
                [seed] => {
                    let number = board.number(self.sizes, seed)?;
                    let has = shortfall(|| "cell".into(), number..=number, island.len()..=rooms.cells(seed).len())?;
                    Some(rule.fault([seed], format_args!("the island of the {number} at {seed} {has}")))
                }
                [] if has_seed[rooms.number(island[0])] => None,
                [] => Some(NUMBERED.fault([island[0]], format_args!("the island at {} has no number", island[0]))),
            }
        };
        islands.iter().filter(|cells| is_land[cells[0]] == Some(true)).filter_map(fault).collect()
    }

    fn layer(&self) -> Option<Layer> {
        Some(self.sizes)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        let islands = Regions::of(&answer.cells);
        board.cells(self.sizes).map(|(seed, _)| (seed.into(), islands.cells(seed).len().into())).collect()
    }

    fn reason(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<String> {
        let Rule { name, place: Place::Cell(pos), .. } = deduction.rule? else { return None };
        let adds_land = deduction.changes.iter().any(|change| change.values == [self.land.symbol]);
        if name != ONE_PIECE.name {
            return (name == NUMBERED.name && !adds_land).then(|| format!("no island can take in {pos}"));
        }
        let number = board.number(self.sizes, pos).filter(|_| deduction.clues.contains(&board.clue(self.sizes, pos)));
        let predicate = match (number, adds_land) {
            (Some(number), true) => format!("has no other way to get its {}", amount(number, "cell")),
            (Some(number), false) => format!("has no room for more than its {}", amount(number, "cell")),
            (None, true) => "has no other way to reach the land that no other island can take in".into(),
            (None, false) => "may touch no other island".into(),
        };
        Some(format!("the island at {pos} {predicate}"))
    }

    fn technique(&self, _: Rule, board: &Board, deduction: &Deduction) -> Option<&'static str> {
        let Rule { place, .. } = deduction.rule.filter(|rule| rule.name == ONE_PIECE.name)?;
        let adds_land = deduction.changes.iter().any(|change| change.values == [self.land.symbol]);
        let uses_size = deduction.clues.contains(&board.clue(self.sizes, place));
        if adds_land || uses_size { Some("island growth") } else { APART.known_as }
    }

    fn breach(&self, _: Rule, _: &Board, deduction: &Deduction) -> Option<String> {
        let Rule { name, place: Place::Cell(pos), .. } = deduction.rule? else { return None };
        if name == NUMBERED.name {
            return Some(format!("no island can take in {pos}"));
        }
        (name == ONE_PIECE.name)
            .then(|| format!("the island at {pos} cannot be one piece of its size, apart from the others"))
    }
}
