//! The IDs of Solo, `CxR:cells` for a board that is C boxes across and R down, with any walls and sums after that;
//! and the boxes of puzz.link.

use super::rule_lines::has_regular_boxes;
use super::variants::{CAGE, FALLING_DIAGONAL, RISING_DIAGONAL};
use super::{BOXES, GIVENS, LONGEST_SIDE, box_size, sudoku, usual_boxes};
use crate::genre::puzzlink::Body;
use crate::genre::*;

/// The flags `x`, `j` and `k` select X, Jigsaw and Killer.
const SOLO: tatham::Game = tatham::Game::new("solo", "a r# m# md# dt db di da de du x j k");
/// A letter is so many open sides and then a wall, except that `z` has no wall. Another wall ends the list.
const WALLS: Code = Code::new(&[
    Token::Letter("_abcdefghijklmnopqrstuvwxy", "", tatham::wall_after),
    Token::Letter("z", "", |_| vec![Numeral::Blank; 26]),
])
.with_sentinel();
const CELLS: Code = Code::new(&[tatham::GAPS, Token::Decimal]).separated_by("_");

/// The sides for which puzz.link draws boxes. They are the customary ones.
const LINKED_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub fn read_id(reader: &mut Reader) -> Result<Board, ReadError> {
    tatham::read(reader, SOLO, |body| {
        let (Size { width, height }, is_jigsaw) = (body.size, body.flags.contains('j'));
        // A Jigsaw has just its side, unless the size has an `x`.
        let side = if is_jigsaw && !body.line.starts_with(&body.size.to_string()) { width } else { width * height };
        if (width.min(height) < 2 && !is_jigsaw) || side > LONGEST_SIDE {
            let what = format!("boxes of 2x2 or more, and at most {LONGEST_SIDE} cells");
            return Err(body.line.expected(what, &body.size.to_string()));
        }
        let givens = read_cells(body, side)?;
        let mut board = sudoku(
            if is_jigsaw { Size { width: side, height: 1 } } else { Size { width: height, height: width } },
            givens,
        );
        if is_jigsaw {
            let boxes = read_rooms(body, &mut board)?;
            board.set_rooms(BOXES, &boxes);
        }
        if body.flags.contains('k') {
            let cages = read_rooms(body, &mut board)?;
            (Codec::text(",").read)(body, &mut board)?;
            let sums = Grid::from_cells(board.size(), read_cells(body, side)?);
            for cells in cages.iter() {
                let totals = cells.iter().map(|&pos| sums[pos]).filter(|&sum| sum > 0).collect();
                CAGE.add(&mut board, cells.into(), totals).map_err(|message| body.line.error(message))?;
            }
        }
        for diagonal in [RISING_DIAGONAL, FALLING_DIAGONAL].iter().filter(|_| body.flags.contains('x')) {
            board.put(diagonal.layer, Place::Board, Value::Number(1));
        }
        Ok(board)
    })
}

/// The number in each cell, with 0 for none.
fn read_cells(body: &mut Body, side: usize) -> Result<Vec<usize>, ReadError> {
    let numerals = CELLS.read(body, side * side, "cells")?;
    body.rest = body.rest.trim_start_matches('_');
    Ok(numerals.into_iter().map(|numeral| numeral.number().unwrap_or(0)).collect())
}

/// A comma, and the walls of some rooms.
fn read_rooms(body: &mut Body, board: &mut Board) -> Result<Regions, ReadError> {
    (Codec::text(",").read)(body, board)?;
    tatham::read_rooms(board.size(), |sides| WALLS.read(body, sides, "sides"))
}

pub fn write_id(board: &Board) -> Result<String, String> {
    let write_cells =
        |numbers: Grid<Option<usize>>| CELLS.write(numbers.map(|&number| number.into()).values(), "cells");
    let (size, boxes) = (board.size(), box_size(board));
    let (mut params, mut text) = (format!("{}x{}", boxes.height, boxes.width), write_cells(board.labels(GIVENS))?);
    if !has_regular_boxes(board) {
        params = format!("{}j", size.width);
        text += &format!(",{}", tatham::write_rooms(&board.rooms(BOXES), WALLS)?);
    }
    if RISING_DIAGONAL.is_used(board) && FALLING_DIAGONAL.is_used(board) {
        params.push('x');
    }
    if CAGE.is_used(board) {
        let (mut owners, mut sums) = (Grid::filled(size, None), Grid::filled(size, None));
        for cage in CAGE.items(board) {
            cage.cells.iter().for_each(|&pos| owners[pos] = Some(cage.clue));
            sums[cage.cells[0]] = Some(*cage.numbers.first().ok_or("a cage with no sum")?);
        }
        if owners.values().contains(&None) {
            return Err("a cell outside the cages".into());
        }
        params.push('k');
        text += &format!(",{},{}", tatham::write_rooms(&Regions::of(&owners), WALLS)?, write_cells(sums)?);
    }
    Ok(format!("{params}:{text}\n"))
}

/// The board with its cages in the order of their first cells, as an ID reads back.
pub fn with_cages_in_order(board: &Board) -> Board {
    let (mut ordered, mut cages) = (board.clone(), Vec::from_iter(CAGE.items(board)));
    let places: Vec<Place> = cages.iter().map(|cage| cage.clue.place).collect();
    cages.sort_by_key(|cage| cage.cells);
    for (place, cage) in places.into_iter().zip(cages) {
        ordered.put(CAGE.layer, place, Value::Path(cage.cells.into(), cage.numbers.into()));
    }
    ordered
}

/// A blank board with the boxes that puzz.link draws for a size.
fn linked(size: Size) -> Result<Board, String> {
    let boxes = usual_boxes(size.width).filter(|_| LINKED_SIDES.map(Size::square).contains(&size));
    boxes
        .map(|boxes| sudoku(boxes, []))
        .ok_or_else(|| format!("expected 4, 6, 9, 16 or 25 cells each way, found {size}"))
}

pub fn read_boxes(body: &mut Body, board: &mut Board) -> Result<(), ReadError> {
    *board = linked(body.size).map_err(|message| body.line.error(message))?;
    Ok(())
}

pub fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    *board = linked(board.size()).map_err(|message| ReadError { line: file.next_line_number(), message })?;
    pzprv3::cells(file, board, GIVENS)
}
