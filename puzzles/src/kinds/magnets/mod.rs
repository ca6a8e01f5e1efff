//! Magnets: fill each two-cell region with a magnet or with wood.

mod codingame;
mod game;
mod implied;
mod links;
mod random;
mod regions;

use crate::genre::*;
use regions::MagnetOrWood;
use std::sync::{Arc, LazyLock};

const PLUS: Mark = Mark::new('+', "+")
    .drawn(|| Glyph::shape("+", "M2.5 4.4h1.9v-1.9h1.2v1.9h1.9v1.2h-1.9v1.9h-1.2v-1.9h-1.9z").colour(Colour::Red));
const MINUS: Mark = Mark::new('-', "-").drawn(|| Glyph::shape("-", "M2.5 4.4h5v1.2h-5z").colour(Colour::Blue));
const WOOD: Mark = Mark::background('x', "wood").drawn(|| Glyph::shape("x", "M0 0h10v10h-10z").colour(Colour::Grey));

/// A cell in no region is wood, unless it is given as a pole.
const REGIONS: Layer = Layer::rooms("regions");
const POLES: Layer = Layer::cells("poles").signs(&[PLUS, MINUS]).given();
const PLUSES: Layer = Layer::margins("pluses", Edge::Left, Edge::Top);
const MINUSES: Layer = Layer::margins("minuses", Edge::Right, Edge::Bottom);

const APART: &str = "equal poles never touch";
const COUNTED: &str = "a number counts the poles of one sign in its line";

const RULES: &str = "\
    Fill each two-cell region with a magnet, one + and one -, or shade it as wood. Equal poles never share a side. \
    The numbers on the top and the left count the + poles in their line, and the others count the - poles.";

static GENRE: LazyLock<Arc<Genre>> = LazyLock::new(|| {
    Genre::new([REGIONS, POLES, PLUSES, MINUSES])
        .marks([PLUS, MINUS, WOOD])
        .requires(regions::have_two_cells)
        .law("each region is a magnet or wood", MagnetOrWood)
        .law(APART, count(PLUS).in_each(pair_across_wall(REGIONS)).at_most(1))
        .law(APART, count(MINUS).in_each(pair_across_wall(REGIONS)).at_most(1))
        .law(COUNTED, count(PLUS).in_each(line).equals(PLUSES).implied())
        .law(COUNTED, count(MINUS).in_each(line).equals(MINUSES).implied())
        .redundant(implied::post)
        .played(game::TURNS)
        .into()
});

pub fn kind() -> Kind {
    Kind::of("magnets", "Fill each two-cell region with a magnet or wood; equal poles never touch", GENRE.clone())
        .printed_as("Magnets", RULES)
        .format(Format::new("codingame", codingame::begins, codingame::read, codingame::write))
        .tatham(tatham::Game::new("magnets", "de dt S"), links::id())
        .puzzlink(&["magnets"], Codec::from(links::url()).after(links::with_loose_poles_paired))
        .pzprv3(links::read_file)
        .drafts(8, random::lay_out)
        .example("5\n3\n-1 -1 -1\n-1 -1 -1 -1 -1\n2 3 2\n-1 -1 -1 -1 -1\nxAABB\nCCDEF\nGGDEF\n")
}

/// The pole that a cell is given as.
fn pole(board: &Board, pos: Pos) -> Option<Symbol> {
    if let Some(&Value::Sign(symbol)) = board.get(POLES, pos) { Some(symbol) } else { None }
}
