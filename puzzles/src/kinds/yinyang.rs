//! Yin-Yang: two connected colours of stones.

use crate::genre::*;

const WHITE: Mark = Mark::new('.', "white").typed("W").drawn(|| Glyph::default().circled());
const BLACK: Mark = Mark::new('#', "black").typed("B").drawn(|| Glyph::default().circled().dark());

const STONES: Layer = Layer::cells("stones").signs(&[WHITE, BLACK]).given();

const WHITES: Rule = Rule::new("the white stones are connected").forcing("the white stones must stay connected");
const BLACKS: Rule = Rule::new("the black stones are connected").forcing("the black stones must stay connected");
const TWO_ARCS: Rule =
    Rule::new("along the frame, each colour is one stretch").forcing("each colour must be one stretch along the frame");

const RULES: &str = "\
    Put a black or a white stone in each cell. The black stones are connected through the sides of their cells, and \
    so are the white ones. No block of 2x2 is all of one colour.";

pub fn kind() -> Kind {
    let genre = Genre::new([STONES])
        .marks([WHITE, BLACK])
        .law("no 2x2 block is of one colour", count(BLACK).in_each(block).within(1..=3))
        .law(WHITES, connected(WHITE))
        .law(BLACKS, connected(BLACK))
        .redundant(no_crossing);
    Kind::of("yinyang", "Fill the board with two connected colours; no 2x2 block is of one colour", genre)
        .printed_as("Yin-Yang", RULES)
        .puzzlink(&["yinyang"], Codec::layer(STONES, puzzlink::CIRCLES))
        .pzprv3(|file, board| pzprv3::cells(file, board, STONES))
        .drafts(10, |draft, board| draft.fill(board))
        .example("5x5\n. . . . .\n. . . . .\n. . W W .\n. B B . .\nB B . . .\n")
}

/// The two colours cannot cross. So no block is chequered, and the colour changes at most twice along the frame.
fn no_crossing(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    // The state is twice the number of stretches so far, and one more if the last is black.
    let next = |state: usize, symbol| {
        let colour = usize::from(symbol == BLACK.symbol);
        let stretches = state / 2 + usize::from(state == 0 || state % 2 != colour);
        (stretches <= 3).then_some(2 * stretches + colour)
    };
    let rim = board.size().rim().into_iter().map(|pos| &vars.cells[pos]);
    rules.rule(TWO_ARCS).regular(rim, 0, next, |_| true);
    no_chequers(board, vars, rules)
}
