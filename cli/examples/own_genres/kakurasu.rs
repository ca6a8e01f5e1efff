//! Kakurasu: a genre with a law of its own.

use cpz_puzzles::genre::*;

const SUMS: Layer = Layer::margins("sums", Edge::Right, Edge::Bottom);

/// The cells of a line, each with its weight.
fn weighted(board: &Board, line: Line) -> impl Iterator<Item = (usize, Pos)> {
    (1..).zip(board.size().line(line))
}

/// The weight of the cells of a line that are shaded, or are not, or with `None` are still open.
fn weight(board: &Board, entries: &Entries, line: Line, is_shaded: Option<bool>) -> usize {
    weighted(board, line).filter(|&(_, pos)| entries.is(SHADED, pos) == is_shaded).map(|(weight, _)| weight).sum()
}

struct Weights;

impl Law for Weights {
    fn post(&self, _: Rule, board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
        for line in board.size().lines() {
            let Some(sum) = board.number(SUMS, line) else { continue };
            let terms = weighted(board, line).map(|(weight, pos)| (weight as i64, vars.is(SHADED, pos)));
            rules.clue(board.clue(SUMS, line)).sum(terms, Eq, sum as i64)?;
        }
        Ok(())
    }

    fn check(&self, rule: Rule, board: &Board, entries: &Entries) -> Vec<Fault> {
        let mut faults = Vec::new();
        for line in board.size().lines() {
            let Some(sum) = board.number(SUMS, line) else { continue };
            let least = weight(board, entries, line, Some(true));
            let most = least + weight(board, entries, line, None);
            if sum < least || sum > most {
                faults.push(rule.fault([line], format!("{line} cannot weigh {sum}")));
            }
        }
        faults
    }

    fn layer(&self) -> Option<Layer> {
        Some(SUMS)
    }

    fn implied(&self, board: &Board, answer: &Entries) -> Vec<(Place, Value)> {
        board.size().lines().map(|line| (line.into(), weight(board, answer, line, Some(true)).into())).collect()
    }
}

pub fn kind() -> Kind {
    let genre = Genre::new([SUMS])
        .marks([UNSHADED, SHADED])
        .law("a number adds up the shaded cells of its line, which weigh 1, 2, 3 and so on", Weights);
    Kind::of("kakurasu", "Shade cells so that each line has its weight", genre)
        .drafts(5, |draft, board| draft.answer(board))
        .example("3x3\nrows: 1 5 4\ncolumns: 4 2 5\n")
}

#[test]
fn conforms() {
    cpz_puzzles::conformance(&kind());
}
