//! Tents: pitch a tent beside each tree.

mod check;
mod puzzlink;
mod sketch;
mod tatham;

use crate::prelude::*;
use crate::text;

const TREE: Symbol = Symbol::Char('T');
const TENT: Symbol = Symbol::Char('A');
const GRASS: Symbol = Symbol::Char('.');

const TREE_HAS_TENT: Rule =
    Rule::new("each tree has a tent of its own").forcing("the tree at {place} has no other place for its tent");
const TENT_HAS_TREE: Rule = Rule::new("each tent has a tree of its own").forcing("no tree beside {place} is free");

const RULES: &str = "\
    Pitch one tent for each tree, in a cell that shares a side with it. No two tents touch, not even at a corner. A \
    number counts the tents in its line.";

pub fn kind() -> Kind {
    Kind::new("tents", "Pitch a tent beside each tree; no two tents touch")
        .printed_as("Tents", RULES)
        .format(text::tatham::format(tatham::read, tatham::write))
        .format(text::puzzlink::format(puzzlink::read, puzzlink::write))
        .climber(Size::square(8), sketch::draw)
        .example("5x4:fbf_a_,1,1,1,0,2,2,0,2,1\n")
}

struct Tents {
    trees: Grid<bool>,
    /// The tents and the grass that are printed.
    given: Position,
    counts: Tallies,
}

impl Tents {
    fn new(trees: Grid<bool>, rows: Vec<Option<usize>>, columns: Vec<Option<usize>>) -> Tents {
        Tents {
            given: Grid::filled(trees.size(), None),
            trees,
            counts: Tallies::new(TENT, ["tent", "tents"], rows, columns),
        }
    }

    fn trees(&self) -> impl Iterator<Item = Pos> + Clone {
        self.size().cells().filter(|&pos| self.trees[pos])
    }
}

impl Puzzle for Tents {
    fn size(&self) -> Size {
        self.trees.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![GRASS, TENT, TREE]
    }

    fn background(&self) -> Option<Symbol> {
        Some(GRASS)
    }

    fn given(&self) -> Position {
        self.given.clone()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let size = self.size();

        let tents = self.trees.map(|&tree| if tree { Lit::FALSE } else { rules.bool() });
        let touching = size.side_pairs().chain(size.corner_pairs());
        rules.rule("tents do not touch").no_adjacent(touching.map(|pair| pair.map(|pos| tents[pos])));

        // Each tree claims a cell beside it for its tent.
        let mut claims = Grid::filled(size, Vec::new());
        for tree in self.trees() {
            let mut its_claims = Vec::new();
            for side in size.sides(tree).filter(|&side| !self.trees[side]) {
                let claim = rules.bool();
                rules.implies(claim, tents[side]);
                its_claims.push(claim);
                claims[side].push(claim);
            }
            rules.rule(TREE_HAS_TENT.at(tree)).sum(its_claims, Eq, 1)?;
        }
        for (pos, claims) in claims.iter() {
            let rule = if claims.is_empty() {
                TENT_HAS_TREE.forcing("a tent needs a tree beside it")
            } else {
                TENT_HAS_TREE.at(pos)
            };
            rules.rule(rule).when(tents[pos]).clause(claims.iter().copied());
            rules.rule(rule).no_adjacent([claims.iter().copied()]);
        }

        let cells = Grid::from_fn(size, |pos| {
            if self.trees[pos] { Var::constant(TREE) } else { Var::either(tents[pos], TENT, GRASS) }
        });
        for (pos, symbol) in self.given.known() {
            rules.given(pos, cells[pos].is(symbol));
        }
        self.counts.post(rules, &cells)?;
        rules.agree("tents", self.counts.totals(size).chain([Total::new("the trees", [], [self.trees().count()])]));
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        Some(check::faults(self, position))
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(Grid::from_fn(self.size(), |pos| match position[pos].or(self.given[pos]) {
            _ if self.trees[pos] => Glyph::shape("♣", "M4.3 9v-2.1a2.9 2.9 0 1 1 1.4 0v2.1z").colour(Colour::Green),
            Some(TENT) => Glyph::shape("▲", "M5 1.7l4 6.8h-3l-1-2.8l-1 2.8h-3z").colour(Colour::Red),
            Some(_) => Glyph::nothing(),
            None => Glyph::default(),
        }));
        self.counts.draw(&mut picture, Edge::Right, Edge::Bottom);
        picture
    }

    fn name(&self, symbol: Symbol) -> String {
        match symbol {
            TENT => "a tent",
            TREE => "a tree",
            _ => "grass",
        }
        .into()
    }

    fn lookahead(&self) -> usize {
        3
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a number counts the tents in its line"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        self.counts.clue_in(clue, answer)
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.counts.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        self.counts.reason(deduction)
    }
}
