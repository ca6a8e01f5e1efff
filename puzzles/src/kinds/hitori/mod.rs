//! Hitori: shade cells until no number stands twice in a line.

mod formats;
mod sketch;

use crate::prelude::*;
use std::collections::BTreeMap;

const SHADED: Symbol = Symbol::Char('#');
const UNSHADED: Symbol = Symbol::Char('.');

const NO_TWINS: Rule = Rule::new("no number stands unshaded twice in a line");
const SANDWICH: Rule = Rule::new("a cell between equal numbers is unshaded");
const PAIR: Rule = Rule::new("of two equal neighbours one is unshaded, so any third in their line is shaded");
const CONNECTED: Rule = Rule::new("the unshaded cells are connected").forcing("the unshaded cells must stay connected");

const RULES: &str = "\
    Shade some cells, so that no number is left unshaded twice in a row or a column. Shaded cells never share a \
    side, and the unshaded cells stay connected through their sides.";

pub fn kind() -> Kind {
    Kind::new(
        "hitori",
        "Shade cells so that no number repeats in a line; shaded cells share no side, and the rest connect",
    )
    .printed_as("Hitori", RULES)
    .format(formats::puzzlink())
    .format(formats::grid())
    .format(formats::tatham())
    .linked_as("singles")
    .climber(Size::square(8), sketch::draw)
    .example("4x4\n2 2 2 4\n1 4 2 3\n2 3 2 1\n3 4 1 2\n")
}

struct Hitori {
    numbers: Grid<Numeral>,
}

impl Hitori {
    /// The cells of a line that have the same number, wherever there are two or more.
    fn twins(&self) -> Vec<(Line, usize, Vec<Pos>)> {
        let mut twins = Vec::new();
        for line in self.size().lines() {
            let mut by_number: BTreeMap<usize, Vec<Pos>> = BTreeMap::new();
            for pos in self.size().line(line) {
                if let Some(number) = self.numbers[pos].number() {
                    by_number.entry(number).or_default().push(pos);
                }
            }
            twins.extend(
                by_number.into_iter().filter(|(_, cells)| cells.len() > 1).map(|(number, cells)| (line, number, cells)),
            );
        }
        twins
    }
}

impl Puzzle for Hitori {
    fn size(&self) -> Size {
        self.numbers.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![UNSHADED, SHADED]
    }

    fn background(&self) -> Option<Symbol> {
        Some(UNSHADED)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let size = self.size();
        let cells = Grid::from_fn(size, |_| rules.var([UNSHADED, SHADED]));
        let unshaded = cells.is(UNSHADED);

        for (_, _, twins) in self.twins() {
            if !rules.clues_are_fixed() {
                post_techniques(rules, &unshaded, &twins);
            }
            let mut showing = Vec::new();
            for pos in twins {
                let has_number = rules.selector(Clue::cell(pos));
                showing.push(rules.all([has_number, unshaded[pos]]));
            }
            rules.rule(NO_TWINS).no_adjacent([showing]);
        }
        let neighbours = size.side_pairs().map(|pair| pair.map(|pos| !unshaded[pos]));
        rules.rule("shaded cells share no side").no_adjacent(neighbours);
        rules.rule(CONNECTED).connected(&unshaded.graph());
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let mut faults = Vec::new();
        for (line, number, mut cells) in self.twins() {
            cells.retain(|&pos| position[pos] == Some(UNSHADED));
            if let [a, b, ..] = cells[..] {
                faults.push(format!("{line} has {number} unshaded twice, at {a} and {b}"));
            }
        }
        for [a, b] in self.size().side_pairs() {
            if position[a] == Some(SHADED) && position[b] == Some(SHADED) {
                faults.push(format!("the shaded cells {a} and {b} share a side"));
            }
        }
        // Players seldom mark the cells beside a shaded one, though those can only be unshaded.
        let is_beside_shaded = |pos| self.size().sides(pos).any(|side| position[side] == Some(SHADED));
        let implied = position.over(&Grid::from_fn(self.size(), |pos| is_beside_shaded(pos).then_some(UNSHADED)));
        faults.extend(implied.parted(UNSHADED).map(|[a, b]| format!("the unshaded cell {a} is cut off from {b}")));
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let is_partial = position.values().contains(&None);
        Picture::new(Grid::from_fn(self.size(), |pos| match position[pos] {
            Some(SHADED) => self.numbers[pos].glyph().shaded(),
            Some(_) if is_partial => self.numbers[pos].glyph().circled(),
            _ => self.numbers[pos].glyph(),
        }))
    }

    fn name(&self, symbol: Symbol) -> String {
        if symbol == SHADED { "shaded" } else { "unshaded" }.into()
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        NO_TWINS.name
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.numbers.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        let cells =
            deduction.clues.iter().filter_map(|clue| if let Place::Cell(pos) = clue.place { Some(pos) } else { None });
        let cells: Vec<Pos> = cells.filter(|&pos| deduction.changes.iter().all(|change| change.pos != pos)).collect();
        let number = self.numbers[*cells.first()?].number()?;
        match (deduction.rule, &cells[..]) {
            (Some(SANDWICH), [a, b]) => {
                Some(format!("one of the {number}s at {a} and {b} is shaded, and shaded cells share no side"))
            }
            (Some(PAIR), [a, b]) => Some(format!("one of the neighbouring {number}s at {a} and {b} is unshaded")),
            (Some(NO_TWINS) | None, [twin]) => {
                Some(format!("the {number} at {twin} is unshaded, and may not repeat in its line"))
            }
            _ => None,
        }
    }
}

/// What people see at a glance among the equal numbers of one line. Without it, no Hitori has a direct first step.
fn post_techniques(rules: &mut Rules, unshaded: &Grid<Lit>, twins: &[Pos]) {
    for pair in twins.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        match (b.x - a.x) + (b.y - a.y) {
            1 => {
                for &third in twins.iter().filter(|third| !pair.contains(third)) {
                    rules.rule_with(PAIR, [a, b, third].map(Clue::cell)).require(!unshaded[third]);
                }
            }
            2 => {
                let between = Pos { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
                rules.rule_with(SANDWICH, [a, b].map(Clue::cell)).require(unshaded[between]);
            }
            _ => {}
        }
    }
}
