//! A puzzle from outside the `cpz-puzzles` crate, with the whole command line.
//! `docs/adding-a-puzzle.md` builds it step by step.

use cpz::puzzles::prelude::*;

const ZERO: Symbol = Symbol::Char('0');
const ONE: Symbol = Symbol::Char('1');

struct Binairo {
    given: Position,
}

fn begins(reader: &mut Reader) -> bool {
    reader.sees(|line| line.starts_with(['0', '1', '.']))
}

fn read(reader: &mut Reader) -> Result<Binairo, ReadError> {
    let side = reader.peek(0).map_or(0, |line| line.words().map(str::len).sum());
    if side == 0 || side % 2 == 1 || side > Size::LIMIT {
        return Err(reader.line("a row")?.unexpected("an even number of cells, at most 100"));
    }
    // `Some(None)` is an open cell, and `None` a fault.
    let given = reader.grid(Size::square(side), "0, 1 or .", |cell| match cell {
        "0" => Some(Some(ZERO)),
        "1" => Some(Some(ONE)),
        "." => Some(None),
        _ => None,
    })?;
    Ok(Binairo { given })
}

fn write(puzzle: &Binairo) -> Result<String, String> {
    Ok(puzzle.given.lines().join("\n").replace('?', ".") + "\n")
}

const HALF: Rule = Rule::new("half of each line is 1").forcing("half of {place} is 1");
const NO_THREE: Rule = Rule::new("no three alike stand together");

impl Puzzle for Binairo {
    fn size(&self) -> Size {
        self.given.size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        vec![ZERO, ONE]
    }

    fn given(&self) -> Position {
        self.given.clone()
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let cells = Grid::from_fn(self.size(), |_| rules.var([ZERO, ONE]));
        for (pos, symbol) in self.given.known() {
            rules.given(pos, cells[pos].is(symbol));
        }
        for line in self.size().lines() {
            let ones: Vec<Lit> = cells.line(line).map(|cell| cell.is(ONE)).collect();
            rules.rule(HALF.at(line)).sum(ones.clone(), Eq, ones.len() as i64 / 2)?;
            for three in ones.windows(3) {
                rules.rule(NO_THREE.at(line)).sum(three.to_vec(), Ge, 1)?;
                rules.rule(NO_THREE.at(line)).sum(three.to_vec(), Le, 2)?;
            }
        }
        Ok(cells)
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let mut faults: Vec<String> = position.departures(&self.given).collect();
        let position = position.over(&self.given);
        for line in self.size().lines() {
            let cells: Vec<Option<Symbol>> = position.line(line).copied().collect();
            for symbol in [ZERO, ONE] {
                if cells.iter().filter(|&&cell| cell == Some(symbol)).count() > cells.len() / 2 {
                    faults.push(format!("{line} has too many of {symbol}"));
                }
                if let Some(at) = cells.windows(3).position(|three| three == [Some(symbol); 3]) {
                    faults.push(format!("{line} has three of {symbol} in a row, from {}", line.cell(at)));
                }
            }
        }
        Some(faults)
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

fn random(draft: &mut Draft) -> Result<Binairo, DraftError> {
    if draft.size.width != draft.size.height || draft.size.width % 2 == 1 {
        return Err(DraftError::refuse("a Binairo is square, with an even side"));
    }
    let blank = Binairo { given: Grid::filled(draft.size, None) };
    Ok(Binairo { given: draft.fill(&blank)? })
}

fn kind() -> Kind {
    Kind::new("binairo", "Half of each line is 1, and no three alike stand together")
        .format(Format::new("grid", begins, read, write))
        .example("11..\n..0.\n0...\n.0.0\n")
        .generator(Size::square(6), random)
}

fn main() -> std::process::ExitCode {
    cpz::run(cpz::Registry::builtin().with(kind()))
}

#[test]
fn conforms() {
    cpz::puzzles::conformance(&kind());
}
