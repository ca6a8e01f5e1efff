//! Hitori: shade cells until no number stands twice in a line.

use crate::genre::*;

/// What two digits of a URL can hold.
const LARGEST_NUMBER: usize = 36 * 36 - 1;
const NUMBERS: Layer = Layer::cells("numbers").numbers(0..=LARGEST_NUMBER).or_hidden().kept();

/// A number from 16 on is written in two digits, though one is read too.
const URL: Code = Code::new(&[
    Token::Word(".", Numeral::Blank),
    Token::Word("@", Numeral::Hidden),
    Token::Word("%", Numeral::Hidden),
    Token::Digit("0123456789abcdef", 0),
    Token::Digits("-", puzzlink::DIGITS, 2, 0),
    Token::Digit(puzzlink::DIGITS, 0),
]);

const RULES: &str = "\
    Shade some cells, so that no number is left unshaded twice in a row or a column. Shaded cells never share a \
    side, and the unshaded cells stay connected through their sides.";

pub fn kind() -> Kind {
    let genre =
        Genre::new([NUMBERS]).law("no number stands unshaded twice in a line", no_repeats(NUMBERS)).shaded_apart();
    let id = Codec::layer(NUMBERS, Code::new(&[tatham::WIDE_DIGIT]))
        .unless(|board| board.number_past(NUMBERS, board.size().width.max(board.size().height)));
    let about = "Shade cells so that no number repeats in a line; shaded cells share no side, and the rest connect";
    Kind::of("hitori", about, genre)
        .printed_as("Hitori", RULES)
        .puzzlink(&["hitori"], Codec::layer(NUMBERS, URL))
        .pzprv3(|file, board| pzprv3::cells(file, board, NUMBERS))
        .tatham(tatham::Game::new("singles", "de dk"), id)
        .climbs(8, lay_out, &[Nudge::Copy])
        .example("4x4\n2 2 2 4\n1 4 2 3\n2 3 2 1\n3 4 1 2\n")
}

/// A Latin square, in which each shaded cell repeats a number of its lines.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    // If a further cell could be shaded, that would be a second answer.
    let answer = draft.crowded(board, SHADED)?;
    let side = size.width.max(size.height);
    let [rows, columns, numbers] = [(); 3].map(|()| draft.shuffled(0..side));
    let is_unshaded = |pos: &Pos| answer[*pos] == Some(UNSHADED.symbol);
    for pos in size.cells() {
        let in_lines = size.line(Line::Row(pos.y)).chain(size.line(Line::Column(pos.x)));
        let twins: Vec<Pos> = in_lines.filter(is_unshaded).collect();
        let Pos { x, y } = draft.random.pick(&twins).filter(|_| !is_unshaded(&pos)).unwrap_or(pos);
        board.set(NUMBERS, pos, 1 + numbers[(rows[y] + columns[x]) % side])?;
    }
    Ok(answer)
}
