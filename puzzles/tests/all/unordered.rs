//! A correct model may make its variables in another order on each build.

use super::*;
use cpz_puzzles::engine::Random;
use cpz_puzzles::{Explainer, Part};
use std::sync::atomic::{AtomicU64, Ordering};

/// A Latin square. Its model only keeps pairs of cells apart, which is weak enough that some steps need search.
struct Latin {
    given: Position,
    /// Seeds the order of the next build.
    builds: AtomicU64,
}

impl Latin {
    fn new(given: Position) -> Latin {
        Latin { given, builds: AtomicU64::new(0) }
    }

    fn blank(size: Size) -> Latin {
        Latin::new(Grid::filled(size, None))
    }
}

impl Puzzle for Latin {
    fn size(&self) -> Size {
        self.given.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        (1..=self.size().width as u32).map(Symbol::Number).collect()
    }

    fn given(&self) -> Position {
        self.given.clone()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let mut random = Random::new(self.builds.fetch_add(1, Ordering::Relaxed));
        let mut order: Vec<Pos> = self.size().cells().collect();
        random.shuffle(&mut order);

        let mut numbers = self.symbols();
        let mut cells = Grid::filled(self.size(), Var::constant(numbers[0]));
        for &pos in &order {
            random.shuffle(&mut numbers);
            cells[pos] = rules.var(numbers.iter().copied());
            if let Some(number) = self.given[pos] {
                rules.given(pos, cells[pos].is(number));
            }
        }
        for line in self.size().lines() {
            for &number in &numbers {
                rules.sum(cells.line(line).map(|cell| cell.is(number)), Le, 1)?;
            }
        }
        Ok(cells)
    }

    fn can_drop(&self, _: Clue) -> bool {
        true
    }

    fn drop_clue(&mut self, clue: Clue) {
        if let Place::Cell(pos) = clue.place {
            self.given[pos] = None;
        }
    }
}

fn read(reader: &mut Reader) -> Result<Latin, ReadError> {
    let size = Size::square(reader.peek(0).map_or(1, |line| line.words().count()));
    Ok(Latin::new(reader.position(&Latin::blank(size))?))
}

fn write(puzzle: &Latin) -> Result<String, String> {
    Ok(puzzle.given.lines_among(&puzzle.symbols()).join("\n") + "\n")
}

fn latin() -> Kind {
    Kind::new("latin", "Put each number once in every row and column")
        .format(Format::new("grid", |_| true, read, write))
        .example("1 ? ?\n? 3 ?\n? ? ?\n")
        .generator(Size::square(5), |draft| Ok(Latin::new(draft.fill(&Latin::blank(draft.size))?)))
}

const LATIN_SQUARES_OF_ORDER_4: usize = 576;

#[test]
fn the_counts_of_parts_add_up() {
    let puzzle = Latin::blank(Size::square(4));
    let count_in = |part: &Part| answers(Session::new(&puzzle).unwrap().within_part(part)).len();
    let parts = Session::parts(&puzzle, 16, Limits::default()).unwrap();
    assert!(parts.len() >= 16);
    assert_eq!(parts.iter().map(count_in).sum::<usize>(), LATIN_SQUARES_OF_ORDER_4);
    assert_eq!(count_in(&Part::default()), LATIN_SQUARES_OF_ORDER_4);
}

#[test]
fn it_conforms() {
    cpz_puzzles::conformance(&latin());
}

#[test]
fn hard_puzzles_have_one_answer_and_no_spare_clue() {
    for number in 0..4 {
        let puzzle = generated(&latin(), "5", Grade::Hard, number);
        assert!(is_unique(&*puzzle));
        for clue in clues(&*puzzle) {
            let mut fewer = Latin::new(puzzle.given());
            fewer.drop_clue(clue);
            assert!(!is_unique(&fewer), "{clue} is spare");
        }
    }
}

/// Only the last cell is left for the 8 of the top row. With another number there, seven cells must share six numbers,
/// which no chain sees, nor chains within chains.
#[test]
fn a_step_that_needs_search_follows_from_its_clues() {
    let puzzle = Latin::new(Grid::from_fn(Size::square(8), |pos| (pos.y == pos.x + 1).then_some(Symbol::Number(8))));
    let mut explainer = Explainer::new(&puzzle, &blank(&puzzle), Limits::default()).unwrap().unwrap();
    let step = explainer.next_step().unwrap().unwrap();
    assert_eq!((step.rule, step.grade), ("search", Grade::Extreme));

    let is_named = |pos| step.clues.contains(&Clue::cell(pos));
    let named = Latin::new(Grid::from_fn(puzzle.size(), |pos| puzzle.given()[pos].filter(|_| is_named(pos))));
    let common = Session::new(&named).unwrap().common().unwrap().unwrap();
    assert!(agrees(&step, &common), "{} does not follow", step.text);
    assert!(explainer.next_step().unwrap().is_none() && explainer.position() == common);
}
