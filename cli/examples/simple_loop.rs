//! Simple Loop by the trait `Puzzle`, the level below genres: its model, checker, picture and formats are by hand.

use cpz::puzzles::prelude::*;
use cpz::puzzles::{puzzlink, typed};

struct SimpleLoop {
    is_black: Grid<bool>,
}

impl SimpleLoop {
    fn centres(&self) -> Lattice {
        self.is_black.size().centres()
    }
}

const VISITED: Rule = Rule::new("the loop visits every white cell").forcing("the loop has to visit {place}");

impl Puzzle for SimpleLoop {
    fn size(&self) -> Size {
        self.centres().size()
    }

    fn symbols(&self) -> Vec<Symbol> {
        Lattice::symbols(1)
    }

    fn lattice(&self) -> Option<Lattice> {
        Some(self.centres())
    }

    fn model(&self, rules: &mut Rules) -> Result<Cells, Failure> {
        let line = rules.edges(self.centres());
        rules.one_loop(&line);
        for (pos, &is_black) in self.is_black.iter() {
            if is_black {
                rules.clue(Clue::cell(pos)).sum(line.at(pos), Eq, 0)?;
            } else {
                rules.rule(VISITED.at(pos)).sum(line.at(pos), Eq, 2)?;
            }
        }
        Ok(line.cells())
    }

    fn describe(&self, clue: Clue) -> Option<String> {
        Some(format!("{} is black", clue.place))
    }

    fn check(&self, position: &Position) -> Option<Vec<String>> {
        let lines = self.centres().lines(position);
        let mut faults: Vec<String> = self.centres().misplaced(position).collect();
        for (pos, &is_black) in self.is_black.iter() {
            if is_black && lines.count_at(pos) == Some(1) {
                faults.push(format!("the loop enters the black cell {pos}"));
            } else if !is_black && lines.count_at(pos) == Some(0) {
                faults.push(format!("the loop misses {pos}"));
            }
        }
        faults.extend(lines.loop_faults());
        Some(faults)
    }

    fn picture(&self, position: &Position) -> Picture {
        let glyph = |&is_black: &bool| if is_black { Glyph::default().dark() } else { Glyph::default() };
        let mut picture = Picture::new(self.is_black.map(glyph));
        picture.lines(&self.centres().lines(position));
        picture
    }
}

fn read_url(reader: &mut Reader) -> Result<SimpleLoop, ReadError> {
    let flags = puzzlink::read(reader, &["simpleloop"], |body| body.packed(2))?;
    Ok(SimpleLoop { is_black: flags.map(|&flag| flag == 1) })
}

fn write_url(puzzle: &SimpleLoop) -> Result<String, String> {
    let flags = puzzle.is_black.values().iter().map(|&is_black| usize::from(is_black));
    Ok(puzzlink::url("simpleloop", puzzle.is_black.size(), &puzzlink::packed(flags, 2)))
}

fn read_grid(reader: &mut Reader) -> Result<SimpleLoop, ReadError> {
    let is_black = typed::read(reader, "`.` or `#`", |cell| match cell {
        "." => Some(false),
        "#" => Some(true),
        _ => None,
    })?;
    Ok(SimpleLoop { is_black })
}

fn write_grid(puzzle: &SimpleLoop) -> Result<String, String> {
    Ok(typed::write(&puzzle.is_black, |&is_black| if is_black { "#" } else { "." }.into()))
}

fn kind() -> Kind {
    Kind::new("simpleloop", "Draw one loop through all the white cells")
        .format(puzzlink::format(read_url, write_url))
        .format(typed::format(read_grid, write_grid))
        .example("5x4\n#....\n.....\n...#.\n.....\n")
}

fn main() -> std::process::ExitCode {
    cpz::run(cpz::Registry::builtin().with(kind()))
}

#[test]
fn conforms() {
    cpz::puzzles::conformance(&kind());
}
