//! Star Battle: so many stars in each row, column and region.

mod formats;
mod implied;
mod sketch;

use crate::prelude::*;

const STAR: Symbol = Symbol::Char('*');
const EMPTY: Symbol = Symbol::Char('.');

const NOUNS: [&str; 2] = ["star", "stars"];
const STARS: Noun = Noun::new(NOUNS);

const RULES: &str = "\
    Put the given number of stars in each row, each column and each outlined region. No two stars touch, not even at \
    a corner.";

pub fn kind() -> Kind {
    Kind::new("starbattle", "Put so many stars in each row, column and region; no two stars touch")
        .printed_as("Star Battle", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .climber(Size::square(8), sketch::draw)
        .option("stars", "The stars in each row, column and region [default: 1, or 2 from 10x10 unless easy]")
        .example("5x5 1\nAEECC\nAEECC\nAAECC\nDABBC\nDBBBB\n")
}

struct StarBattle {
    /// In each row, column and region.
    stars: usize,
    lines: Tallies,
    regions: Regions,
}

impl StarBattle {
    fn new(stars: usize, regions: Regions) -> StarBattle {
        let Size { width, height } = regions.size();
        StarBattle {
            stars,
            lines: Tallies::new(STAR, NOUNS, vec![Some(stars); height], vec![Some(stars); width]),
            regions,
        }
    }
}

impl Puzzle for StarBattle {
    fn size(&self) -> Size {
        self.regions.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![EMPTY, STAR]
    }

    fn background(&self) -> Option<Symbol> {
        Some(EMPTY)
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let size = self.size();
        let cells = Grid::from_fn(size, |_| rules.var([EMPTY, STAR]));
        let star = cells.is(STAR);

        let touching = size.side_pairs().chain(size.corner_pairs());
        rules.rule("no two stars touch").no_adjacent(touching.map(|pair| pair.map(|pos| star[pos])));

        self.lines.post(rules, &cells)?;
        for region in self.regions.iter() {
            let stars = region.iter().map(|&pos| star[pos]);
            rules.clue(self.regions.clue(region[0])).sum(stars, Eq, self.stars as i64)?;
        }

        let clues = self.regions.iter().map(|region| self.regions.clue(region[0]));
        let by_regions = Total::new("the regions", clues, self.regions.iter().map(|_| self.stars));
        rules.agree("stars", self.lines.totals(size).chain([by_regions]));
        if rules.clues_are_fixed() {
            implied::post(self, rules, &star)?;
        }
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let size = self.size();
        let mut faults = Vec::new();
        for [a, b] in size.side_pairs().chain(size.corner_pairs()) {
            if position[a] == Some(STAR) && position[b] == Some(STAR) {
                faults.push(format!("stars touch at {a} and {b}"));
            }
        }
        faults.extend(self.lines.check(position));
        for region in self.regions.iter() {
            let possible = possible_total(region.iter().map(|&pos| position.count_at(pos, STAR)), 1);
            if let Some(has) = STARS.shortfall(self.stars, possible) {
                faults.push(format!("{} {has}, but its clue is {}", Place::Region(region[0]), self.stars));
            }
        }
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(position.map(|&cell| {
            match cell {
                Some(STAR) => Glyph::shape("★", "M5 1.3l.9 2.8h3l-2.4 1.8l.9 2.8l-2.4-1.7l-2.4 1.7l.9-2.8l-2.4-1.8h3z")
                    .colour(Colour::Blue),
                Some(_) => Glyph::nothing(),
                None => Glyph::default(),
            }
        }));
        picture.regions(|pos| self.regions.number(pos));
        picture.caption(format!("{} in each row, column and region", STARS.amount(self.stars)));
        picture
    }

    fn name(&self, symbol: Symbol) -> String {
        if symbol == STAR { "a star" } else { "empty" }.into()
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "each row, column and region has its number of stars"
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        match clue.place {
            Place::Region(_) => Some(format!("{} has {}", clue.place, STARS.amount(self.stars))),
            _ => self.lines.describe(clue),
        }
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        let Some(Clue { place: place @ Place::Region(first), .. }) = deduction.applied_clue() else {
            return self.lines.reason(deduction);
        };
        STARS.reason(place, self.stars, STAR, deduction, |pos| self.regions.cells(first).contains(&pos))
    }
}
