//! Slitherlink: one loop along the sides of the cells.

mod formats;

use crate::prelude::*;

const RULES: &str = "\
    Join neighbouring dots to draw one loop that never touches or crosses itself. A number counts the sides of its \
    cell that are on the loop.";

pub fn kind() -> Kind {
    Kind::new("slitherlink", "Draw one loop along the cells' sides; a number counts the lines around it")
        .printed_as("Slitherlink", RULES)
        .format(formats::puzzlink())
        .format(formats::grid())
        .format(formats::tatham())
        .linked_as("slither")
        .linked_as("loopy")
        .generator(Size::square(7), random)
        .example("5x5\n.221.\n21..3\n..203\n1...3\n..32.\n")
}

struct Slitherlink {
    numbers: Numbers,
}

impl Slitherlink {
    fn new(numbers: Grid<Numeral>) -> Slitherlink {
        Slitherlink { numbers: Numbers::new(numbers, ["line", "lines"], Symbol::lines) }
    }

    fn corners(&self) -> Lattice {
        self.numbers.size().corners()
    }
}

impl Puzzle for Slitherlink {
    fn size(&self) -> Size {
        self.corners().size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        Lattice::symbols(1)
    }

    fn lattice(&self) -> Option<Lattice> {
        Some(self.corners())
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let line = rules.edges(self.corners());
        rules.one_loop(&line);
        self.numbers.post(rules, |cell| line.around(cell))?;
        Ok(line.cells())
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let lines = self.corners().lines(position);
        let mut faults: Vec<String> = self.corners().misplaced(position).collect();
        faults.extend(self.numbers.check(|cell| possible_total(lines.around(cell), 1)));
        faults.extend(lines.loop_faults());
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let mut picture = Picture::new(self.numbers.glyphs());
        picture.dots();
        picture.lines(&self.corners().lines(position));
        picture
    }

    fn clue_rule(&self, _: Clue) -> &'static str {
        "a number counts the lines around it"
    }

    fn clue_in(&self, clue: Clue, answer: &Position) -> Option<String> {
        self.numbers.clue_in(clue, |cell| possible_total(self.corners().lines(answer).around(cell), 1))
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        self.numbers.describe(clue)
    }

    fn reason(&self, deduction: &Deduction) -> Option<String> {
        self.numbers.reason(deduction)
    }

    fn can_drop(&self, _: Clue) -> bool {
        true
    }

    fn drop_clue(&mut self, clue: Clue) {
        self.numbers.drop_clue(clue, Numeral::Blank);
    }
}

fn random(draft: &mut Draft) -> Result<Slitherlink, DraftError> {
    let line = draft.random_loop(draft.size.corners())?;
    let count = |cell| line.around(cell).into_iter().filter(|&has_line| has_line).count();
    Ok(Slitherlink::new(Grid::from_fn(draft.size, |cell| Numeral::Is(count(cell)))))
}
