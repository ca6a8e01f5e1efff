//! Kakuro: runs of different digits with given sums.

mod formats;

use crate::genre::*;

const BLOCK: Mark = Mark::new('#', "a block");
const BLOCKS: Layer = Layer::cells("blocks").signs(&[BLOCK]).given().kept();
/// A sum stands at the first cell of its run, though it is printed in the block before that. So the sum of a
/// block at the frame stands just past the board.
const ACROSS: Layer = Layer::cells("across").numbers(1..=45).called("run across").kept();
const DOWN: Layer = Layer::cells("down").numbers(1..=45).called("run down").kept();

const ADDS_UP: &str = "the digits of a run differ, and add up to its clue";

/// A draft gets blocks to break up the runs that are longer than this.
const LONG_RUN: usize = 5;
/// The most pairs of blocks that one such break may take.
const MOST_PAIRS_AT_ONCE: usize = 3;

const RULES: &str = "\
    Put a digit from 1 to 9 in each white cell. A number over a diagonal is the sum of the run of white cells to its \
    right; one under it, of the run below. No digit repeats in a run.";

pub fn kind() -> Kind {
    let genre = Genre::new([BLOCKS, ACROSS, DOWN])
        .marks(('1'..='9').map(Symbol::Char).map(Mark::plain))
        .requires(has_sums_in_blocks)
        .law(ADDS_UP, different(run(ACROSS, 1, 0)).adding_to(ACROSS))
        .law(ADDS_UP, different(run(DOWN, 0, 1)).adding_to(DOWN))
        .decorated(draw)
        .lookahead(3);
    let kind = Kind::of(
        "kakuro",
        "Fill each run of white cells with different digits, 1 to 9, that add up to its clue",
        genre,
    );
    formats::add(kind)
        .printed_as("Kakuro", RULES)
        .climbs(6, lay_out, &[Nudge::Entry])
        .example("4x4\n# 6\\ 18\\ #\n\\13 . . 15\\\n\\19 . . .\n# \\7 . .\n")
}

fn is_white(board: &Board, pos: Pos) -> bool {
    board.size().contains(pos) && !board.has(BLOCKS, pos)
}

fn has_sums_in_blocks(board: &Board) -> Result<(), String> {
    match board.size().cells().find(|&pos| is_white(board, pos) && sums(board, pos) != [None, None]) {
        Some(pos) => Err(format!("a sum is printed in the block before its run, but {pos} is a white cell")),
        None => Ok(()),
    }
}

/// The white cells from each block on in one direction. A sum with a block or the frame after it has none.
fn run(sums: Layer, dx: isize, dy: isize) -> impl Scope {
    move |board: &Board| {
        let begins_run = |&pos: &Pos| is_white(board, pos) && !is_white(board, pos.step(-dx, -dy));
        let firsts = board.size().corners().nodes().cells().filter(|pos| begins_run(pos) || board.has(sums, *pos));
        firsts.map(|first| (first, board.size().ray(first, dx, dy).take_while(|&pos| is_white(board, pos)))).collect()
    }
}

/// The sums down and across that a block shows. It may lie in the margin, just before the board.
fn sums(board: &Board, block: Pos) -> [Option<usize>; 2] {
    [board.number(DOWN, block.step(0, 1)), board.number(ACROSS, block.step(1, 0))]
}

/// What `square` makes of each cell as the board is printed: with a top row and a left column of blocks.
fn printed<T>(board: &Board, square: impl Fn(Pos) -> T) -> Grid<T> {
    Grid::from_fn(board.size().corners().nodes(), |printed_at| square(printed_at.step(-1, -1)))
}

fn draw(board: &Board, entries: &Entries, picture: &mut Picture) {
    *picture = Picture::new(printed(board, |pos| match sums(board, pos) {
        [None, None] if is_white(board, pos) => {
            entries.cells[pos].map_or(Glyph::default(), Glyph::text).colour(Colour::Blue)
        }
        // While a board is being set, a sum may come before its block.
        [down, across] if is_white(board, pos) => Glyph::split(down, across),
        [None, None] => Glyph::default().shaded(),
        [down, across] => Glyph::split(down, across).shaded(),
    }));
    picture.origin(Pos { x: 1, y: 1 });
}

/// Blocks that a half turn leaves the same.
fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    if size.width.min(size.height) < 2 {
        return Err(DraftError::refuse("a Kakuro has at least two cells each way"));
    }
    // A small board needs blocks too, as a bare rectangle of sums hardly ever has one answer.
    let long_run = (size.width.max(size.height) - 1).clamp(2, LONG_RUN);
    let mut is_white = Grid::filled(size, true);
    for pos in draft.shuffled(size.cells()) {
        draft.check_limits()?;
        if size.runs(|pos| is_white[pos]).iter().any(|(_, run)| run.len() > long_run && run.contains(&pos)) {
            is_white = with_block(&is_white, pos).unwrap_or(is_white);
        }
    }
    if size.runs(|pos| is_white[pos]).iter().any(|(_, run)| run.len() > 9) {
        return Err(DraftError::Again);
    }
    size.cells().filter(|&pos| !is_white[pos]).try_for_each(|pos| board.set(BLOCKS, pos, BLOCK))?;
    // Chains through random sums are slow, and lead nowhere.
    draft.starts_easy = true;
    draft.fill(board)
}

/// The board with one more block, its opposite, and those that keep any run from being one cell long; if the
/// white cells stay in one piece.
fn with_block(before: &Grid<bool>, block: Pos) -> Option<Grid<bool>> {
    let size = before.size();
    let mut is_white = before.clone();
    let mut next = Some(block);
    for _ in 0..MOST_PAIRS_AT_ONCE {
        let Some(pos) = next else { break };
        (is_white[pos], is_white[size.opposite(pos)]) = (false, false);
        next = size.runs(|pos| is_white[pos]).into_iter().find(|(_, run)| run.len() == 1).map(|(_, run)| run[0]);
    }
    let pieces = Regions::of(&is_white).iter().filter(|cells| is_white[cells[0]]).count();
    (next.is_none() && pieces == 1).then_some(is_white)
}
