//! Slant, or Gokigen Naname: a diagonal in each cell.

use crate::genre::*;

const NUMBERS: Layer = Layer::corners("numbers").numbers(0..=4);

const NO_LOOP: Rule = Rule::new("the diagonals close no loop").forcing("the diagonals may not close a loop");

const RULES: &str = "\
    Draw one diagonal in each cell. A number counts the diagonals that meet at its corner. The diagonals never close \
    a loop.";

pub fn kind() -> Kind {
    let genre = Genre::new([NUMBERS])
        .marks([RISING, FALLING])
        .law("a number counts the diagonals at its corner", count(Diagonals).in_each(quarters).equals(NUMBERS))
        .law(NO_LOOP, NoLoop);
    Kind::of("slant", "Draw a diagonal in each cell, with no loop; a number counts those at its corner", genre)
        .printed_as("Slant", RULES)
        .puzzlink(&["gokigen", "gokigen/c"], Codec::layer(NUMBERS, puzzlink::SMALL_NUMBERS))
        .pzprv3(read_file)
        .tatham(tatham::Game::new("slant", "de dh"), Codec::layer(NUMBERS, tatham::DIGITS))
        .drafts(10, |draft, board| draft.fill(board))
        .example("https://puzz.link/p?gokigen/5/5/agbg3bg91db7cgc61a\n")
}

fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let nodes = board.size().corners().nodes();
    pzprv3::words(file, nodes, |node, word| {
        board.put_numeral(NUMBERS, Place::Corner(node), pzprv3::numeral(word)?).ok()
    })
}
