//! Akari, or Light Up: light every white cell.

mod formats;

use crate::prelude::*;

const LAMP: Symbol = Symbol::Char('*');
const WALL: Symbol = Symbol::Char('#');
const EMPTY: Symbol = Symbol::Char('.');

const ALL_LIT: Rule = Rule::new("every white cell is lit").forcing("no other lamp can light {place}");

const RULES: &str = "\
    Put lamps in white cells so that every white cell is lit. A lamp lights its row and its column as far as a black \
    cell, and may not light another lamp. A number counts the lamps that share a side with its cell.";

pub fn kind() -> Kind {
    Kind::new("akari", "Light every white cell; no lamp lights another, and a number counts the lamps beside it")
        .printed_as("Akari", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .format(formats::tatham())
        .linked_as("lightup")
        .generator(Size::square(10), random)
        .example("5x5\n...##\n..3#.\n#...#\n.#3..\n##...\n")
}

struct Akari {
    /// A wall with no number has a hidden one.
    walls: Numbers,
}

impl Akari {
    fn new(walls: Grid<Numeral>) -> Akari {
        Akari { walls: Numbers::new(walls, ["lamp", "lamps"], |symbol| usize::from(symbol == LAMP)) }
    }

    /// The stretches of a row or column from wall to wall. A lamp lights the two that it lies in.
    fn runs(&self) -> impl Iterator<Item = Vec<Pos>> {
        self.size().runs(|pos| !self.walls.has(pos)).into_iter().map(|(_, run)| run)
    }
}

impl Puzzle for Akari {
    fn size(&self) -> Size {
        self.walls.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![EMPTY, LAMP, WALL]
    }

    fn background(&self) -> Option<Symbol> {
        Some(EMPTY)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let size = self.size();
        let cells =
            Grid::from_fn(size, |pos| if self.walls.has(pos) { Var::constant(WALL) } else { rules.var([EMPTY, LAMP]) });
        let lamp = cells.is(LAMP);

        let mut in_sight = Grid::filled(size, Vec::new());
        for run in self.runs() {
            let lamps = run.iter().map(|&pos| lamp[pos]);
            rules.rule("no lamp lights another").no_adjacent([lamps.clone()]);
            for &pos in &run {
                in_sight[pos].extend(lamps.clone());
            }
        }
        for pos in size.cells().filter(|&pos| !self.walls.has(pos)) {
            // Leaving cells dark first can starve a line of lamps, which is slow to refute.
            rules.prefer(lamp[pos]);
            rules.rule(ALL_LIT.at(pos)).clause(in_sight[pos].iter().copied());
        }
        self.walls.post(rules, |wall| size.sides(wall).map(|side| lamp[side]))?;
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let size = self.size();
        let mut faults = position.fixture_faults(WALL, "wall", |pos| self.walls.has(pos));
        let lamps_at = |pos| if self.walls.has(pos) { Some(0) } else { position.count_at(pos, LAMP) };

        let mut may_be_lit = Grid::from_fn(size, |pos| self.walls.has(pos));
        for run in self.runs() {
            let lamps: Vec<&Pos> = run.iter().filter(|&&pos| lamps_at(pos) == Some(1)).collect();
            if let [a, b, ..] = lamps[..] {
                faults.push(format!("the lamps at {a} and {b} light each other"));
            }
            if run.iter().any(|&pos| lamps_at(pos) != Some(0)) {
                run.iter().for_each(|&pos| may_be_lit[pos] = true);
            }
        }
        faults.extend(size.cells().filter(|&pos| !may_be_lit[pos]).map(|pos| format!("no lamp can light {pos}")));
        faults.extend(self.walls.check(|wall| possible_total(size.sides(wall).map(lamps_at), 1)));
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        // The light helps only while there is more to fill in.
        let mut glows = Grid::filled(self.size(), false);
        if position.values().contains(&None) {
            let lit_runs = self.runs().filter(|run| run.iter().any(|&pos| position[pos] == Some(LAMP)));
            lit_runs.flatten().for_each(|pos| glows[pos] = true);
        }
        Picture::new(Grid::from_fn(self.size(), |pos| {
            let glyph = match (self.walls.cells[pos], position[pos]) {
                (Numeral::Is(number), _) => Glyph::text(number).dark(),
                (Numeral::Hidden, _) => Glyph::default().dark(),
                (_, Some(LAMP)) => Glyph::shape("●", "M2 5a3 3 0 0 0 6 0a3 3 0 0 0-6 0z").colour(Colour::Blue),
                (_, Some(_)) => Glyph::nothing(),
                (_, None) => Glyph::default(),
            };
            if glows[pos] { glyph.glowing() } else { glyph }
        }))
    }

    fn name(&self, symbol: Symbol) -> String {
        match symbol {
            LAMP => "a lamp",
            WALL => "a wall",
            _ => "empty",
        }
        .into()
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a number counts the lamps beside it"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        self.walls
            .clue_in(clue, |wall| possible_total(self.size().sides(wall).map(|side| answer.count_at(side, LAMP)), 1))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.walls.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        self.walls.reason(deduction)
    }

    fn can_drop(&self, _: Clue) -> bool {
        true
    }

    fn drop_clue(&mut self, clue: Clue) {
        self.walls.drop_clue(clue, Numeral::Hidden);
    }
}

/// Walls on about a quarter of the cells, the same after a half turn, each with its number.
fn random(draft: &mut Draft) -> Result<Akari, DraftError> {
    let size = draft.size;
    let mut walls = Grid::filled(size, Numeral::Blank);
    // Later drafts have more walls, and so more clues.
    let one_in = if draft.is_late { 5 } else { 8 };
    for pos in size.cells().filter(|_| draft.random.below(one_in) == 0) {
        walls[pos] = Numeral::Hidden;
        walls[size.opposite(pos)] = Numeral::Hidden;
    }
    let mut puzzle = Akari::new(walls);
    let answer = draft.fill(&puzzle)?;
    puzzle.walls.count(|wall| size.sides(wall).filter(|&side| answer[side] == Some(LAMP)).count());
    Ok(puzzle)
}
