//! Hashi, or Bridges: join the islands into one group.

mod check;
mod formats;
mod sketch;

use crate::engine::Graph;
use crate::prelude::*;

const NO_CROSSING: Rule = Rule::new("bridges do not cross").forcing("another bridge passes over {place}");
const BRIDGED: Rule = Rule::new("every island has a bridge");
const CONNECTED: Rule = Rule::new("the islands are all connected").forcing("the islands must stay connected");

const RULES: &str = "\
    Join all the islands into one group by bridges that run across or down and never cross. At most two bridges join \
    the same two islands. A number counts the bridges of its island.";

pub fn kind() -> Kind {
    Kind::new("hashi", "Join all islands by single or double bridges that do not cross; a number counts its bridges")
        .printed_as("Hashi", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .format(formats::tatham())
        .linked_as("hashikake")
        .linked_as("bridges")
        .climber(Size::square(9), sketch::draw)
        .example("5x4\n3 . 4 . 2\n. . . . .\n. . 1 . .\n2 . . . 2\n")
}

struct Hashi {
    islands: Numbers,
    /// Each two islands that face each other, the left or upper one first.
    spans: Vec<[Pos; 2]>,
    /// The span that each segment is a part of.
    span_at: Segments<Option<usize>>,
}

/// The cells from one end of a span to the other.
fn cells_of([from, to]: [Pos; 2]) -> Vec<Pos> {
    (from.y..=to.y).flat_map(|y| (from.x..=to.x).map(move |x| Pos { x, y })).collect()
}

fn span_name([from, to]: [Pos; 2]) -> String {
    format!("the bridge {from}-{to}")
}

impl Hashi {
    fn new(numbers: Grid<Numeral>) -> Hashi {
        let size = numbers.size();
        let islands = Numbers::new(numbers.without_zeros(), ["bridge", "bridges"], Symbol::lines);
        let mut spans = Vec::new();
        for line in size.lines() {
            let on_line: Vec<Pos> = size.line(line).filter(|&pos| islands.has(pos)).collect();
            spans.extend(on_line.windows(2).map(|pair| [pair[0], pair[1]]));
        }
        let mut span_at = Segments::from_fn(size.centres(), None, |_| None);
        for (index, &span) in spans.iter().enumerate() {
            for pair in cells_of(span).windows(2) {
                span_at[Segment::new(pair[0], pair[1])] = Some(index);
            }
        }
        Hashi { islands, spans, span_at }
    }

    fn centres(&self) -> Lattice {
        self.span_at.lattice()
    }

    /// Each cell where two spans cross, with them.
    fn crossings(&self) -> impl Iterator<Item = (Pos, [usize; 2])> {
        let water = self.islands.size().cells().filter(|&pos| !self.islands.has(pos));
        water.filter_map(|pos| {
            let [across, _, down, _] = self.span_at.at(pos);
            Some((pos, [across?, down?]))
        })
    }

    fn spans_from(&self, island: Pos) -> impl Iterator<Item = usize> + use<> {
        self.span_at.at(island).into_iter().flatten()
    }
}

impl Puzzle for Hashi {
    fn size(&self) -> Size {
        self.centres().size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        Lattice::symbols(2)
    }

    fn lattice(&self) -> Option<Lattice> {
        Some(self.centres())
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let bridges = rules.ints(self.spans.len(), 0..=2)?;
        let is_built: Vec<Lit> = bridges.iter().map(|count| rules.lit(count.at_least(1))).collect();

        self.islands.post(rules, |island| self.spans_from(island).map(|span| bridges[span]))?;
        // Among several islands, connection implies this rule.
        if self.spans.is_empty() && self.islands.places().next().is_some() {
            rules.rule(BRIDGED).require(Lit::FALSE);
        }
        for (pos, spans) in self.crossings() {
            rules.rule(NO_CROSSING.at(pos)).no_adjacent([spans.map(|span| is_built[span])]);
        }

        let islands: Vec<Pos> = self.islands.places().collect();
        let index = |pos| islands.partition_point(|&island| island < pos);
        let edges = self.spans.iter().zip(&is_built).map(|(&[a, b], &built)| (index(a), index(b), built));
        rules.rule(CONNECTED).connected(&Graph::new(vec![Lit::TRUE; islands.len()], edges));

        let mut counts = Vec::new();
        for count in bridges {
            counts.push(rules.values(count)?.map(|count| count as usize));
        }
        Ok(self.centres().cells(|segment| self.span_at[segment].map_or(Var::constant(0), |span| counts[span].clone())))
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        Some(check::faults(self, position))
    }

    fn picture(&self, position: &Position) -> Picture {
        let glyph =
            |&numeral: &Numeral| if numeral == Numeral::Blank { Glyph::default() } else { numeral.glyph().circled() };
        let mut picture = Picture::new(self.islands.cells.map(glyph));
        picture.unframed();
        // Crosses all over the water would hide the bridges, so an absent one gets them only at its ends.
        let mut lines = self.centres().lines(position);
        if position.values().contains(&None) {
            for segment in self.centres().segments() {
                let is_at_island = self.islands.has(segment.from) || self.islands.has(segment.to);
                if lines[segment] == Some(0) && !(is_at_island && self.span_at[segment].is_some()) {
                    lines[segment] = None;
                }
            }
        }
        picture.lines(&lines);
        picture
    }

    fn name(&self, symbol: Symbol) -> String {
        ["absent", "single", "double"][symbol.lines()].into()
    }

    fn place_name(&self, place: Pos) -> Option<String> {
        let span = self.span_at[self.centres().segment_at(place)?]?;
        Some(span_name(self.spans[span]))
    }

    fn lookahead(&self) -> usize {
        3
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a number counts the bridges of its island"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        self.islands.clue_in(clue, |island| possible_total(self.centres().lines(answer).at(island), 2))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.islands.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        self.islands.reason(deduction)
    }
}
