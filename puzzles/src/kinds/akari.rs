//! Akari, or Light Up: light every white cell.

use crate::genre::*;

const LAMP: Mark =
    Mark::new('*', "a lamp").drawn(|| Glyph::shape("●", "M2 5a3 3 0 0 0 6 0a3 3 0 0 0-6 0z").colour(Colour::Blue));
const WALL: Mark = Mark::new('#', "a wall").drawn(Glyph::default);
const WALLS: Layer =
    Layer::cells("walls").numbers(0..=4).or_hidden_as(WALL).holding(WALL).permanent().styled(Glyph::dark);

const ALL_LIT: Rule = Rule::new("every white cell is lit").forcing("no other lamp can light {place}");
const ID: Code = Code::new(&[tatham::GAPS, Token::Word("B", Numeral::Hidden), Token::Digit("01234", 0)]);

const RULES: &str = "\
    Put lamps in white cells so that every white cell is lit. A lamp lights its row and its column as far as a black \
    cell, and may not light another lamp. A number counts the lamps that share a side with its cell.";

pub fn kind() -> Kind {
    let genre = Genre::new([WALLS])
        .marks([EMPTY, LAMP])
        .law("no lamp lights another", count(LAMP).in_each(run_between(WALLS)).at_most(1))
        .law(ALL_LIT, count(LAMP).in_each(sight_between(WALLS)).at_least(1))
        .law("a number counts the lamps beside it", count(LAMP).in_each(sides).equals(WALLS))
        .decorated(shine);
    Kind::of("akari", "Light every white cell; no lamp lights another, and a number counts the lamps beside it", genre)
        .printed_as("Akari", RULES)
        .puzzlink(&["akari", "lightup", "bijutsukan"], Codec::layer(WALLS, puzzlink::SMALL_NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, WALLS))
        .tatham(tatham::Game::new("lightup", "b# s# r d#"), Codec::layer(WALLS, ID))
        .drafts(10, |draft, board| draft.lay_out(board))
        .example("5x5\n...##\n..3#.\n#...#\n.#3..\n##...\n")
}

/// Shows the light, while there is more to fill in.
fn shine(board: &Board, entries: &Entries, picture: &mut Picture) {
    let is_partial = entries.cells.values().contains(&None);
    for (_, run) in run_between(WALLS)(board).iter() {
        if is_partial && run.iter().any(|&pos| entries.is(LAMP, pos) == Some(true)) {
            run.iter().for_each(|&pos| *picture.cell(pos) = picture.cell(pos).clone().glowing());
        }
    }
}
