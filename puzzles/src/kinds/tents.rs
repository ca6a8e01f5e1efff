//! Tents: pitch a tent beside each tree.

use crate::genre::*;
use crate::techniques::{ANY_ROOM, Quota, blocks};

const GRASS: Mark = Mark::background('.', "grass");
const TENT: Mark =
    Mark::new('A', "a tent").drawn(|| Glyph::shape("▲", "M5 1.7l4 6.8h-3l-1-2.8l-1 2.8h-3z").colour(Colour::Red));
const TREE: Mark =
    Mark::new('T', "a tree").drawn(|| Glyph::shape("♣", "M4.3 9v-2.1a2.9 2.9 0 1 1 1.4 0v2.1z").colour(Colour::Green));
const CELLS: Layer = Layer::cells("cells").signs(&[TREE, TENT, GRASS]).given().kept();
const COUNTS: Layer = Layer::margins("counts", Edge::Right, Edge::Bottom).kept();

/// A digit is a tree and up to 17 empty cells, or else up to 18 of those.
const URL_TREES: Code = Code::new(&[
    Token::Letter("0123456789abcdefgh", "", |gap| [vec![Numeral::Is(1)], vec![Numeral::Blank; gap]].concat()),
    Token::Gaps("ijklmnopqrstuvwxyz"),
])
.cut();

/// A letter is up to 25 empty cells and then a tree, or with a suffix a tent or grass. A `z` is just the 25.
const ID_TREES: Code = Code::new(&[
    Token::Letter(GAPS, "!", |gap| after_gap(gap, 2)),
    Token::Letter(GAPS, "-", |gap| after_gap(gap, 3)),
    Token::Letter(GAPS, "", |gap| after_gap(gap, 1)),
    Token::Letter("z", "", |_| vec![Numeral::Blank; 25]),
])
.with_sentinel();
const GAPS: &str = "_abcdefghijklmnopqrstuvwxy";
const ID_COUNTS: Code = Code::new(&[Token::Decimal]).separated_by(", \t");

const RULES: &str = "\
    Pitch one tent for each tree, in a cell that shares a side with it. No two tents touch, not even at a corner. A \
    number counts the tents in its line.";

pub fn kind() -> Kind {
    let genre = Genre::new([CELLS, COUNTS])
        .marks([GRASS, TENT])
        .law("tents do not touch", count(TENT).in_each(touching_pair).at_most(1))
        .law("a number counts the tents in its line", count(TENT).in_each(line).equals(COUNTS))
        .law(Rule::new("each tree has a tent of its own beside it").known_as("pairing"), paired(TREE, TENT))
        .techniques(Grade::Medium, add_blocks)
        .lookahead(3);
    let id = [Codec::layer(CELLS, ID_TREES), Codec::text(","), Codec::layer(COUNTS, ID_COUNTS)];
    Kind::of("tents", "Pitch a tent beside each tree; no two tents touch", genre)
        .printed_as("Tents", RULES)
        .tatham(tatham::Game::new("tents", "de dt"), id)
        .puzzlink(&["tents"], [Codec::layer(COUNTS, puzzlink::NUMBERS), Codec::layer(CELLS, URL_TREES)])
        .pzprv3(|file, board| pzprv3::cells(file, board, CELLS))
        .climbs(8, lay_out, &[Nudge::Swap])
        .example("5x4:fbf_a_,1,1,1,0,2,2,0,2,1\n")
}

/// The room for the tents of a line, and then of two.
fn add_blocks(board: &Board, vars: &Vars, rules: &mut Rules) {
    let of_line = |line: Line| Some((board.clue(COUNTS, line), board.number(COUNTS, line)?));
    let size = board.size();
    let quota =
        |line| of_line(line).map(|(clue, count)| Quota { clues: vec![clue], cells: size.line(line).collect(), count });
    blocks(TENT, size.lines().filter_map(quota), ANY_ROOM, Grade::Medium, vars, rules);
    if rules.wants(Grade::Hard) {
        blocks(TENT, Quota::of_line_pairs(size, of_line), ANY_ROOM, Grade::Hard, vars, rules);
    }
}

fn after_gap(gap: usize, sign: usize) -> Vec<Numeral> {
    std::iter::repeat_n(Numeral::Blank, gap).chain([Numeral::Is(sign)]).collect()
}

/// Tents with their trees, pitched wherever they still fit.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let [grass, pitched] = [GRASS, TENT].map(|mark| Some(mark.symbol));
    let mut answer = Grid::filled(draft.size, grass);
    for [tent, tree] in draft.shuffled(draft.size.side_pairs().flat_map(|[a, b]| [[a, b], [b, a]])) {
        let is_by_tent = board.size().around(tent).into_iter().any(|pos| answer[pos] == pitched);
        if answer[tent] == grass && answer[tree] == grass && !is_by_tent {
            (answer[tent], answer[tree]) = (pitched, Some(TREE.symbol));
            board.set(CELLS, tree, TREE)?;
        }
    }
    Ok(answer)
}
