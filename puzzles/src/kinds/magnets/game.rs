//! CodinGame's game: a move fills one region, and the referee answers with the board.

use super::regions::regions;
use super::{POLES, REGIONS, WOOD, codingame};
use crate::genre::*;

pub const TURNS: Turns = Turns { play, is_over: |board| regions(board).is_empty(), read };

/// Turns the first region into given cells.
fn play(board: &mut Board, answer: &Position) -> Option<String> {
    let [first, second] = *regions(board).first()?;
    for pos in [first, second] {
        board.put(REGIONS, pos, None);
        board.put(POLES, pos, answer[pos].filter(|&symbol| symbol != WOOD.symbol).map(Value::Sign));
    }
    Some(format!("{} {} {}", first.x, first.y, answer[first]?))
}

fn read(board: &mut Board, reader: &mut Reader) -> Result<(), ReadError> {
    if codingame::begins(reader) {
        return Err(reader.line("a board")?.error(
            "expected the next turn's board, found a second header; \
             a file of many puzzles needs --protocol grid or json",
        ));
    }
    let was_wood = Grid::from_fn(board.size(), |pos| !board.has(REGIONS, pos) && !board.has(POLES, pos));
    codingame::read_cells(reader, board)?;
    // A referee may go on showing a region as free once it has been played as wood.
    for region in regions(board).into_iter().filter(|region| region.iter().all(|&pos| was_wood[pos])) {
        region.into_iter().for_each(|pos| board.put(REGIONS, pos, None));
    }
    Ok(())
}
