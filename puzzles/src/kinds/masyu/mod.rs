//! Masyu: one loop through every pearl.

mod techniques;

use crate::genre::*;

const WHITE: Mark = Mark::new('W', "a white pearl").drawn(|| Glyph::default().circled());
const BLACK: Mark = Mark::new('B', "a black pearl").drawn(|| Glyph::default().circled().dark());
const PEARLS: Layer = Layer::cells("pearls").signs(&[WHITE, BLACK]);

const AT_WHITE: Rule = Rule::new("the loop goes straight through a white pearl, and turns beside it")
    .forcing("the loop goes straight through the white pearl at {place} and turns beside it");
const AT_BLACK: Rule = Rule::new("the loop turns on a black pearl, and goes on straight both ways")
    .forcing("the loop turns on the black pearl at {place} and goes on straight both ways");
const ID: Code = Code::new(&[tatham::GAPS, Token::Digit("WB", 1)]);

const RULES: &str = "\
    Draw one loop from cell to cell, through every pearl, that never touches or crosses itself. It goes straight \
    through a white pearl, and turns in the cell before or after it, or both. It turns on a black pearl, and goes \
    straight through the cells before and after it.";

pub fn kind() -> Kind {
    let genre = Genre::new([PEARLS])
        .one_loop(Size::centres)
        .law(AT_WHITE, pattern(Lines, arms, fits_white).under(PEARLS, WHITE))
        .law(AT_BLACK, pattern(Lines, arms, fits_black).under(PEARLS, BLACK))
        .law("the loop passes through every pearl", count(Visits).in_each(cell).exactly(1).under(PEARLS))
        .techniques(Grade::Medium, techniques::add);
    Kind::of("masyu", "Draw one loop through every pearl: straight through white, with a turn at black", genre)
        .printed_as("Masyu", RULES)
        .puzzlink(&["masyu", "mashu", "pearl"], Codec::layer(PEARLS, puzzlink::CIRCLES))
        .pzprv3(|file, board| pzprv3::cells(file, board, PEARLS))
        .tatham(tatham::Game::new("pearl", "de dt n"), Codec::layer(PEARLS, ID))
        .example("5x5\n.W...\n....W\n.....\n.B.B.\n.....\n")
}

/// The segments that lead left, right, up and down from a cell, and then the one beyond each.
fn arms(cell: Pos) -> [Pos; 8] {
    let middle = Pos { x: 2 * cell.x, y: 2 * cell.y };
    [(-1, 0), (1, 0), (0, -1), (0, 1), (-3, 0), (3, 0), (0, -3), (0, 3)].map(|(dx, dy)| middle.step(dx, dy))
}

fn fits_white([left, right, up, down, far_left, far_right, far_up, far_down]: [bool; 8]) -> bool {
    match [left, right, up, down] {
        [true, true, false, false] => !far_left || !far_right,
        [false, false, true, true] => !far_up || !far_down,
        _ => false,
    }
}

fn fits_black([left, right, up, down, far_left, far_right, far_up, far_down]: [bool; 8]) -> bool {
    let goes_on_across = if left { far_left } else { far_right };
    let goes_on_upright = if up { far_up } else { far_down };
    left != right && up != down && goes_on_across && goes_on_upright
}
