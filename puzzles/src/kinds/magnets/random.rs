//! Random Magnets boards.

use super::regions::regions;
use super::{MINUS, PLUS, REGIONS, WOOD};
use crate::engine::Random;
use crate::genre::*;

/// Of the regions where a magnet fits, one in so many is wood all the same.
const WOOD_ODDS: usize = 6;

const STIRS_PER_CELL: usize = 40;

pub fn lay_out(draft: &mut Draft, board: &mut Board) -> Result<Position, DraftError> {
    for (pos, other) in tiling(draft.size, &mut draft.random).known() {
        board.set(REGIONS, pos, draft.size.index(pos.min(other)))?;
    }
    Ok(lay_magnets(board, &mut draft.random))
}

/// A random answer. Laying magnets outward from earlier ones leaves few seams of wood, which blur the numbers.
fn lay_magnets(board: &Board, random: &mut Random) -> Position {
    let mut answer = Grid::filled(board.size(), Some(WOOD.symbol));
    for [a, b] in regions(board) {
        let mut ways = [[PLUS.symbol, MINUS.symbol], [MINUS.symbol, PLUS.symbol]];
        ways.rotate_left(random.below(2));
        let fits = |pos, pole| board.size().sides(pos).all(|side| answer[side] != Some(pole));
        let magnet = ways.into_iter().find(|&[at_a, at_b]| fits(a, at_a) && fits(b, at_b));
        if let Some([at_a, at_b]) = magnet.filter(|_| random.below(WOOD_ODDS) > 0) {
            (answer[a], answer[b]) = (Some(at_a), Some(at_b));
        }
    }
    answer
}

/// Random regions, as each cell's partner: a snake of them, stirred. An odd board is left with one hole.
fn tiling(size: Size, random: &mut Random) -> Grid<Option<Pos>> {
    let turn_odd_rows = |Pos { x, y }| Pos { x: if y % 2 == 0 { x } else { size.width - 1 - x }, y };
    let snake: Vec<Pos> = size.cells().map(turn_odd_rows).collect();
    let mut partner = Grid::filled(size, None);
    for pair in snake.chunks_exact(2) {
        join(&mut partner, pair[0], pair[1]);
    }
    for _ in 0..STIRS_PER_CELL * size.area() {
        let a = snake[random.below(snake.len())];
        let b = a.sides()[random.below(4)];
        let Some(&Some(of_b)) = partner.get(b) else { continue };
        match partner[a] {
            // The region of `b` moves into the hole.
            None => {
                partner[of_b] = None;
                join(&mut partner, a, b);
            }
            // Two regions that lie side by side turn by a quarter.
            Some(of_a) if of_a != b && of_a.sides().contains(&of_b) => {
                join(&mut partner, of_a, of_b);
                join(&mut partner, a, b);
            }
            Some(_) => {}
        }
    }
    partner
}

fn join(partner: &mut Grid<Option<Pos>>, a: Pos, b: Pos) {
    partner[a] = Some(b);
    partner[b] = Some(a);
}
