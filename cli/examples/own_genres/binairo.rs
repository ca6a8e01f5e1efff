//! Binairo: a genre made of the laws that cpz has.

use cpz_puzzles::genre::*;

const ZERO: Mark = Mark::new('0', "a zero");
const ONE: Mark = Mark::new('1', "a one");
const GIVENS: Layer = Layer::cells("givens").signs(&[ZERO, ONE]).given();

pub fn kind() -> Kind {
    let genre = Genre::new([GIVENS])
        .marks([ZERO, ONE])
        .law("half of each line is ones", count(ONE).in_each(line).share(|cells| cells / 2))
        .law("no three alike stand in a row", pattern(ONE, |pos| [pos, pos.step(1, 0), pos.step(2, 0)], are_mixed))
        .law("no three alike stand in a column", pattern(ONE, |pos| [pos, pos.step(0, 1), pos.step(0, 2)], are_mixed))
        .requires(has_even_sides);
    Kind::of("binairo", "Half of each line is ones, and no three alike stand together", genre)
        .example("4x4\n11..\n..0.\n0...\n.0.0\n")
}

fn are_mixed([first, second, third]: [bool; 3]) -> bool {
    first != second || second != third
}

fn has_even_sides(board: &Board) -> Result<(), String> {
    let Size { width, height } = board.size();
    if width % 2 == 0 && height % 2 == 0 { Ok(()) } else { Err("the sides of a Binairo are even".into()) }
}

#[test]
fn conforms() {
    cpz_puzzles::conformance(&kind());
}
