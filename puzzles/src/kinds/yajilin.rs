//! Yajilin: one loop through all the cells that are not shaded.

use crate::engine::Random;
use crate::genre::*;

const ARROWS: Layer =
    Layer::cells("arrows").numbers(0..=Size::LIMIT).arrows().or_hidden().holding(UNSHADED).permanent().kept();

const FILLED: Rule =
    Rule::new("a cell with no clue is on the loop or shaded").forcing("{place} is either on the loop or shaded");

const WAY: Rule = Rule::new("the loop passes beside each shaded cell")
    .forcing("the loop has to pass through {place} if a cell beside it is shaded");

const RULES: &str = "\
    Shade some cells, and draw one loop through all the others that have no clue. The loop never touches or crosses \
    itself. Shaded cells never share a side. A number counts the shaded cells that its arrow points at.";

pub fn kind() -> Kind {
    let genre = Genre::new([ARROWS])
        .marks([UNSHADED, SHADED])
        .one_loop(Size::centres)
        .law(FILLED, off_loop(SHADED, ARROWS))
        .law("shaded cells share no side", count(SHADED).in_each(side_pair).at_most(1))
        .law("an arrow counts the shaded cells that it points at", count(SHADED).in_each(ray(ARROWS)).equals(ARROWS))
        .redundant(leave_a_way);
    Kind::of("yajilin", "Draw one loop through all unshaded cells; an arrow counts the shaded ones", genre)
        .printed_as("Yajilin", RULES)
        .puzzlink(&["yajilin", "yajirin", "yajilin/b", "yajirin/b"], puzzlink::arrows(ARROWS))
        .pzprv3(|file, board| pzprv3::arrows(file, board, ARROWS))
        .climbs(8, lay_out, &[Nudge::Own(bend)])
        .example("https://puzz.link/p?yajilin/6/6/21k41a3140d1040n\n")
}

/// A cell beside a shaded one is on the loop, so it has lines on two of its three other sides.
fn leave_a_way(board: &Board, vars: &Vars, rules: &mut Rules) -> Result<(), Failure> {
    for pos in board.size().cells().filter(|&pos| !board.has(ARROWS, pos)) {
        let lines = vars.lines().at(pos);
        for (shaded, side) in pos.sides().into_iter().enumerate() {
            let others = (0..4).filter(|&at| at != shaded).map(|at| lines[at]);
            rules.rule(WAY.at(pos)).when(vars.is(SHADED, side)).cardinality(others, 2..=3)?;
        }
    }
    Ok(())
}

fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let mut answer = draft.random_loop(draft.size.centres())?.position();
    for pos in draft.shuffled(draft.size.cells()) {
        refill(board, &mut answer, pos, &mut draft.random);
    }
    Ok(answer)
}

/// Perhaps moves the loop across a square, and fills its four cells anew.
fn bend(board: &mut Board, answer: &mut Position, square: Pos, random: &mut Random) -> Option<()> {
    if random.below(2) == 0 {
        board.size().centres().flip(answer, square)?;
    }
    let cells = square.up_to(square.step(1, 1)).filter(|&pos| board.size().contains(pos)).collect::<Vec<_>>();
    cells.into_iter().for_each(|pos| refill(board, answer, pos, random));
    Some(())
}

/// If a cell is off the loop, shades it where it can, and else gives it a random arrow that points at some cell.
fn refill(board: &mut Board, answer: &mut Position, pos: Pos, random: &mut Random) {
    let (size, middle) = (board.size(), board.middle(pos));
    let is_on_loop = middle
        .sides()
        .into_iter()
        .any(|side| answer.get(side).is_some_and(|line| line.is_some_and(|line| line.lines() > 0)));
    let is_by_shaded = size.sides(pos).any(|side| answer[board.middle(side)] == Some(SHADED.symbol));
    let is_shaded = !is_on_loop && !is_by_shaded && random.below(4) > 0;
    answer[middle] = Some(if is_shaded { SHADED.symbol } else { Lattice::blank(middle) });
    let edges = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom].into_iter().zip(pos.sides());
    let edges: Vec<Edge> = edges.filter(|&(_, side)| size.contains(side)).map(|(edge, _)| edge).collect();
    board.put(ARROWS, pos, random.pick(&edges).filter(|_| !is_on_loop && !is_shaded).map(|edge| Value::Arrow(0, edge)));
}
