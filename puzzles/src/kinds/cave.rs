//! Cave, or Corral: shade all that lies outside a cave.

use crate::genre::*;

const NUMBERS: Layer = Layer::cells("numbers").numbers(1..=puzzlink::LARGEST_NUMBER).or_hidden().holding(UNSHADED);

const ONE_CAVE: Rule = Rule::new("the cave is connected").forcing("the cave must stay connected");
const OUTSIDE: Rule =
    Rule::new("each shaded group reaches the frame").forcing("every shaded cell needs a way to the frame");

const RULES: &str = "\
    Shade the cells outside a cave, which holds all the numbers and is connected through the sides of its cells. Each \
    group of shaded cells reaches the frame. A number counts its own cell and those that it sees along its row and \
    column, up to a shaded cell.";

pub fn kind() -> Kind {
    let genre = Genre::new([NUMBERS])
        .marks([UNSHADED, SHADED])
        .law("a number counts the cells that it sees", sees(UNSHADED, NUMBERS))
        .law(ONE_CAVE, connected(UNSHADED))
        .law(OUTSIDE, connected(SHADED).to_outside())
        .redundant(no_chequers);
    Kind::of("cave", "Shade all outside one cave; a number counts the cells of the cave that it sees", genre)
        .printed_as("Cave", RULES)
        .puzzlink(&["cave", "bag"], Codec::layer(NUMBERS, puzzlink::NUMBERS))
        .pzprv3(|file, board| pzprv3::cells(file, board, NUMBERS))
        .drafts(8, lay_out)
        .example("5x5\n5 . . . 9\n. . . . .\n3 . 3 . .\n. . 3 . .\n. . . . .\n")
}

fn lay_out(draft: &mut Draft, _: &mut Board) -> Result<Position, DraftError> {
    Ok(draft.blob(draft.size).map(|&is_inside| Some(if is_inside { UNSHADED } else { SHADED }.symbol)))
}
