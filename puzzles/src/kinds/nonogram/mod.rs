//! Nonogram: shade cells to give each line its runs.

mod formats;
mod non;

use crate::engine::Random;
use crate::genre::*;
use crate::text::LARGEST_COUNT;
use std::sync::{Arc, LazyLock};

const FILLED: Mark = Mark::new('#', "filled").drawn(|| Glyph::shape("███", "M0 0h10v10h-10z"));
const RUNS: Layer = Layer::margins("runs", Edge::Left, Edge::Top).lists().numbers(1..=LARGEST_COUNT).kept();

/// Sparse pictures are hard, or ambiguous; dense ones are easy.
const PERCENT_FILLED_IF_EASY: usize = 54;
const PERCENT_FILLED: usize = 45;

/// A cell changes only to what so many of its sides hold, which keeps the outlines smooth.
const FEWEST_UNLIKE_SIDES: usize = 2;

const RULES: &str = "\
    Shade some cells. The numbers beside a row or over a column are the lengths of its runs of shaded cells, in \
    order. At least one empty cell lies between two runs.";

static GENRE: LazyLock<Arc<Genre>> = LazyLock::new(|| {
    Genre::new([RUNS])
        .marks([EMPTY, FILLED])
        .law("a line has the runs of its clue, in order", runs_in_order(FILLED, RUNS))
        // A heavier line after every five cells helps with counting.
        .decorated(|_, _, picture| picture.regions(|pos| pos.y / 5 * Size::LIMIT + pos.x / 5))
        .lookahead(2)
        .into()
});

pub fn kind() -> Kind {
    Kind::of("nonogram", "Shade cells so that each row and column has its runs, in order", GENRE.clone())
        .printed_as("Nonogram", RULES)
        .format(Format::of_boards("non", non::begins, non::read, non::write))
        .tatham(tatham::Game::new("pattern", ""), Codec::new(formats::read_id, formats::write_id))
        .puzzlink(&["nonogram"], Codec::new(formats::read_url, formats::write_url))
        .pzprv3(formats::read_file)
        .climbs(10, lay_out, &[Nudge::Own(move_outline)])
        .from_pictures()
        .example("width 4\nheight 3\nrows\n2,1\n1\n4\ncolumns\n1,1\n3\n1\n1,1\n")
}

/// Gives each line its runs: the columns, and then the rows. A run of 0 is none.
fn put_runs(board: &mut Board, clues: impl IntoIterator<Item = Vec<usize>>) {
    for (place, mut runs) in board.sites(RUNS).into_iter().zip(clues) {
        runs.retain(|&run| run > 0);
        board.put(RUNS, place, Value::List(runs));
    }
}

fn runs(board: &Board, line: impl Into<Place>) -> &[usize] {
    board.get(RUNS, line).map_or(&[], Value::list)
}

/// Shapes: noise in which each cell then follows the majority around it.
fn lay_out(draft: &mut Draft, _: &mut Board) -> Result<Position, DraftError> {
    let size = draft.size;
    let percent = if draft.grade == Grade::Easy { PERCENT_FILLED_IF_EASY } else { PERCENT_FILLED };
    let noise = Grid::from_fn(size, |_| draft.random.below(100) < percent);
    Ok(Grid::from_fn(size, |pos| {
        // Smaller shapes leave more to reason about.
        let around = if draft.grade == Grade::Easy { size.around(pos) } else { size.sides(pos).chain([pos]).collect() };
        let filled = around.iter().filter(|&&other| noise[other]).count();
        Some(if 2 * filled + usize::from(noise[pos]) > around.len() { FILLED } else { EMPTY }.symbol)
    }))
}

/// Moves the outline of a shape by one cell.
fn move_outline(board: &mut Board, answer: &mut Position, pos: Pos, _: &mut Random) -> Option<()> {
    let is_unlike = |side: &Pos| answer[*side] != answer[pos];
    let unlike: Vec<Pos> = board.size().sides(pos).filter(is_unlike).collect();
    answer[pos] = answer[*unlike.get(FEWEST_UNLIKE_SIDES - 1)?];
    Some(())
}
