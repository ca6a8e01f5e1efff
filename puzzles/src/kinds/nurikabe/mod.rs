//! Nurikabe: islands of given sizes in one sea.

mod formats;
mod sketch;

use crate::prelude::*;

const SEA: Symbol = Symbol::Char('#');
const LAND: Symbol = Symbol::Char('.');

const CELLS: Noun = Noun::new(["cell", "cells"]);

const APART: Rule = Rule::new("an island has only one number").forcing("the islands must stay apart");
const NUMBERED: Rule = Rule::new("every island has a number").forcing("{place} can belong to no other island");
const ONE_PIECE: Rule = Rule::new("an island is in one piece");
const ONE_SEA: Rule = Rule::new("the sea is connected").forcing("the sea must stay connected");

/// The most literals that are spent on letting islands take any size.
const MEMBERS_OF_ANY_SIZE: usize = 100_000;

/// The most that a model may have.
const MOST_MEMBERS: usize = 2_000_000;

const RULES: &str = "\
    Shade a sea around islands. Each island has one number, which counts its cells, and shares no side with another \
    island. The sea is connected through the sides of its cells, and has no block of 2x2.";

pub fn kind() -> Kind {
    Kind::new("nurikabe", "Leave an island of each number's size; the sea is connected, and has no 2x2 block")
        .printed_as("Nurikabe", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .climber(Size::square(7), sketch::draw)
        .example("4x4\n1...\n..3.\n....\n.3..\n")
}

struct Nurikabe {
    numbers: Grid<Numeral>,
}

impl Nurikabe {
    fn new(numbers: Grid<Numeral>) -> Nurikabe {
        Nurikabe { numbers: numbers.without_zeros() }
    }

    /// The cells that have a number, given or hidden.
    fn seeds(&self) -> impl Iterator<Item = Pos> {
        self.size().cells().filter(|&pos| self.is_seed(pos))
    }

    fn is_seed(&self, pos: Pos) -> bool {
        self.numbers[pos] != Numeral::Blank
    }

    /// How large each island may be. The model grows with that, so where numbers can be switched off on a large
    /// board, it is taken for a rule that no island is larger than the largest number.
    fn reaches(&self, clues_are_fixed: bool) -> Result<Vec<usize>, Failure> {
        let area = self.size().area();
        let largest = self.numbers.numbers().map(|(_, number)| number).max().unwrap_or(1);
        let is_small = area * self.seeds().count() <= MEMBERS_OF_ANY_SIZE;
        let reach = |seed| match self.numbers[seed] {
            Numeral::Is(number) if clues_are_fixed => number.clamp(1, area),
            Numeral::Is(_) if !is_small => largest.clamp(1, area),
            _ => area,
        };
        let reaches: Vec<usize> = self.seeds().map(reach).collect();
        // An island reaches into a diamond.
        if reaches.iter().map(|reach| area.min(2 * reach * reach)).sum::<usize>() > MOST_MEMBERS {
            return Err(Failure::Refused(format!(
                "the islands can reach over {MOST_MEMBERS} cells in all, which is the limit"
            )));
        }
        Ok(reaches)
    }
}

impl Puzzle for Nurikabe {
    fn size(&self) -> Size {
        self.numbers.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![LAND, SEA]
    }

    fn background(&self) -> Option<Symbol> {
        Some(LAND)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let size = self.size();
        let cells =
            Grid::from_fn(size, |pos| if self.is_seed(pos) { Var::constant(LAND) } else { rules.var([LAND, SEA]) });
        let (land, sea) = (cells.is(LAND), cells.is(SEA));

        // Each number has an island, and each cell of land lies in just one.
        let graph = land.graph();
        let reaches = self.reaches(rules.clues_are_fixed())?;
        let mut islands = Grid::filled(size, Vec::new());
        let mut areas = Vec::new();
        for (seed, most) in self.seeds().zip(reaches) {
            let area = rules.int(1..=most as i64)?;
            areas.push(area);
            if let Some(number) = self.numbers[seed].number() {
                rules.clue(Clue::cell(seed)).require(area.equals(number as i64));
            }
            for (index, is_member) in rules.rule(ONE_PIECE.at(seed)).group(&graph, size.index(seed), area)? {
                islands[size.cell(index)].push(is_member);
            }
            rules.check_limits()?;
        }
        rules.rule("the islands fit on the board").sum(areas, Le, size.area() as i64)?;
        for (pos, islands) in islands.iter() {
            rules.rule(APART).no_adjacent([islands.iter().copied()]);
            rules.rule(NUMBERED.at(pos)).clause(islands.iter().copied().chain([sea[pos]]));
        }

        rules.rule(ONE_SEA).connected(&sea.graph());
        for block in size.blocks() {
            rules.rule("the sea has no 2x2 block").clause(block.map(|pos| land[pos]));
        }
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let given = self.numbers.map(|&numeral| (numeral != Numeral::Blank).then_some(LAND));
        let mut faults: Vec<String> = position.departures(&given).collect();
        let position = given.over(position);
        let islands = Regions::of(&position);
        let room = Regions::of(&position.map(|&cell| cell == Some(SEA)));

        for island in islands.iter().filter(|cells| position[cells[0]] == Some(LAND)) {
            let seeds: Vec<Pos> = island.iter().copied().filter(|&pos| self.is_seed(pos)).collect();
            let room = room.cells(island[0]);
            match seeds[..] {
                [a, b, ..] => faults.push(format!("the numbers at {a} and {b} are on one island")),
                [seed] => {
                    let Some(number) = self.numbers[seed].number() else { continue };
                    let has = CELLS.shortfall(number, island.len()..=room.len());
                    faults.extend(has.map(|has| format!("the island of the {number} at {seed} {has}")));
                }
                [] if room.iter().any(|&pos| self.is_seed(pos)) => {}
                [] => faults.push(format!("the island at {} has no number", island[0])),
            }
        }
        for block in self.size().blocks().filter(|block| block.iter().all(|&pos| position[pos] == Some(SEA))) {
            faults.push(format!("the sea has a 2x2 block from {} to {}", block[0], block[3]));
        }
        faults.extend(position.parted(SEA).map(|[a, b]| format!("the sea at {a} is cut off from that at {b}")));
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let is_partial = position.values().contains(&None);
        Picture::new(Grid::from_fn(self.size(), |pos| match position[pos] {
            _ if self.is_seed(pos) => self.numbers[pos].glyph(),
            Some(SEA) => Glyph::default().dark(),
            Some(_) if is_partial => Glyph::shape("•", "M4 5a1 1 0 0 0 2 0a1 1 0 0 0-2 0z").colour(Colour::Blue),
            Some(_) => Glyph::nothing(),
            None => Glyph::default(),
        }))
    }

    fn name(&self, symbol: Symbol) -> String {
        if symbol == SEA { "sea" } else { "land" }.into()
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a number is the size of its island"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        let Place::Cell(seed) = clue.place else { return None };
        Some(Regions::of(answer).cells(seed).len().to_string())
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.numbers.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        let rule = deduction.rule?;
        let Place::Cell(pos) = rule.place else { return None };
        let adds_land = deduction.changes.iter().any(|change| change.values == [LAND]);
        if rule.name == NUMBERED.name {
            return (!adds_land).then(|| format!("no island can take in {pos}"));
        }
        let number = self.numbers[pos].number().filter(|_| deduction.clues.contains(&Clue::cell(pos)));
        let predicate = match (number, adds_land) {
            (Some(number), true) => format!("has no other way to get its {}", CELLS.amount(number)),
            (Some(number), false) => format!("has no room for more than its {}", CELLS.amount(number)),
            (None, true) => "has no other way to reach the land that no other island can take in".into(),
            (None, false) => "may touch no other island".into(),
        };
        Some(format!("the island at {pos} {predicate}"))
    }

    fn breach(&self, deduction: &Deduction) -> Option<String> {
        let Rule { name, place: Place::Cell(pos), .. } = deduction.rule? else { return None };
        Some(if name == NUMBERED.name {
            format!("no island can take in {pos}")
        } else {
            format!("the island at {pos} cannot be one piece of its size, apart from the others")
        })
    }
}
