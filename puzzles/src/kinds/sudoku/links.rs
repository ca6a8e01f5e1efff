//! The IDs of Solo, `CxR:cells` for a board that is C boxes across and R down; and the boxes of puzz.link.

use super::{GIVENS, LONGEST_SIDE, box_size, sudoku, usual_boxes};
use crate::genre::puzzlink::Body;
use crate::genre::*;

const SOLO: tatham::Game = tatham::Game::new("solo", "a r# m# md# dt db di da de du").without(&[
    ('x', "X Sudoku"),
    ('j', "Jigsaw Sudoku"),
    ('k', "Killer Sudoku"),
]);
const CELLS: Code = Code::new(&[tatham::GAPS, Token::Decimal]).separated_by("_");

/// The sides for which puzz.link draws boxes. They are the customary ones.
const LINKED_SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub fn read_id(reader: &mut Reader) -> Result<Board, ReadError> {
    tatham::read(reader, SOLO, |body| {
        let Size { width, height } = body.size;
        if width < 2 || height < 2 || width * height > LONGEST_SIDE {
            let what = format!("boxes of 2x2 or more, and at most {LONGEST_SIDE} cells");
            return Err(body.line.expected(what, &body.size.to_string()));
        }
        let numerals = CELLS.read(body, (width * height).pow(2), "cells")?;
        body.rest = body.rest.trim_start_matches('_');
        Ok(sudoku(
            Size { width: height, height: width },
            numerals.into_iter().map(|numeral| numeral.number().unwrap_or(0)),
        ))
    })
}

pub fn write_id(board: &Board) -> Result<String, String> {
    let (boxes, numerals) = (box_size(board), board.size().cells().map(|pos| board.number(GIVENS, pos).into()));
    Ok(format!("{}x{}:{}\n", boxes.height, boxes.width, CELLS.write(&numerals.collect::<Vec<_>>(), "cells")?))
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
