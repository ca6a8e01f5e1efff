//! A URL has the board without its margin, and then the sums in the margin. A typed grid and a file have all of it.

use super::{ACROSS, BLOCK, BLOCKS, DOWN, is_white, printed, sums};
use crate::genre::pzprv3::Slot;
use crate::genre::*;
use crate::text::sizes;
use crate::typed;
use std::sync::Arc;

/// A URL has a digit for each sum from 0, which is none. It may also write none as `-`.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";
const WRITTEN_SUMS: &str = "-123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A block is hidden if it has no sums, and else a number of two digits: down and across.
const CELLS: Code = Code::new(&[
    Token::Gaps("klmnopqrstuvwxyz"),
    Token::Word(".", Numeral::Hidden),
    Token::Word("-0", Numeral::Hidden),
    Token::Word("0-", Numeral::Hidden),
    Token::Digits("", WRITTEN_SUMS, 2, 0),
    Token::Digits("", SUMS, 2, 0),
])
.cut();
const MARGIN: Code = Code::new(&[Token::Word("-", Numeral::Blank), Token::Digit(SUMS, 0)]);

pub fn add(kind: Kind) -> Kind {
    let cells = Codec::mapped(
        "cells",
        CELLS,
        |board| board.size().cells().collect(),
        numeral,
        |board, pos, numeral| {
            let digits = numeral.number().unwrap_or(0);
            put_square(board, pos, (numeral != Numeral::Blank).then_some([digits / SUMS.len(), digits % SUMS.len()]))
        },
    );
    let begins = |reader: &mut Reader| sizes::begins(reader, &|text| text == "\\" || square(text).is_some());
    let genre = kind.genre();
    kind.puzzlink(&["kakuro"], [cells, Codec::sites("sums", MARGIN, margin)])
        .pzprv3(read_file)
        .format(Format::of_boards("grid", begins, move |reader| read_grid(reader, &genre), write_grid))
}

/// The sums down and across of a block, with 0 for none; `None` for a white cell.
type Square = Option<[usize; 2]>;

fn put_square(board: &mut Board, pos: Pos, square: Square) -> Result<(), String> {
    let Some([down, across]) = square else { return Ok(()) };
    if board.size().contains(pos) {
        board.put(BLOCKS, pos, Value::from(BLOCK));
    }
    board.put_numeral(DOWN, pos.step(0, 1), Numeral::Is(down))?;
    board.put_numeral(ACROSS, pos.step(1, 0), Numeral::Is(across))
}

fn numeral(board: &Board, pos: Pos) -> Numeral {
    match sums(board, pos).map(|sum| sum.unwrap_or(0)) {
        _ if is_white(board, pos) => Numeral::Blank,
        [0, 0] => Numeral::Hidden,
        [down, across] => Numeral::Is(down * SUMS.len() + across),
    }
}

/// The sites of the sums in the margin: those down, and those across.
fn margin(board: &Board) -> Vec<(Layer, Place)> {
    let firsts =
        |layer, line| board.size().line(line).filter(|&pos| is_white(board, pos)).map(move |pos| (layer, pos.into()));
    firsts(DOWN, Line::Row(0)).chain(firsts(ACROSS, Line::Column(0))).collect()
}

/// A block is `across,down`, and -1 is no sum either.
fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let sum = |text: &str| if text == "-1" || text == "." { Some(0) } else { text.parse().ok() };
    pzprv3::table(file, board, Size::square(1), |board, slot, word| match slot {
        Slot::Margin(line @ Line::Row(_), _) => board.put_numeral(ACROSS, line.cell(0), Numeral::Is(sum(word)?)).ok(),
        Slot::Margin(line, _) => board.put_numeral(DOWN, line.cell(0), Numeral::Is(sum(word)?)).ok(),
        Slot::Cell(_) if word == "." => Some(()),
        Slot::Cell(pos) => word
            .split_once(',')
            .and_then(|(across, down)| put_square(board, pos, Some([sum(down)?, sum(across)?])).ok()),
    })
}

fn square(text: &str) -> Option<Square> {
    let sum = |text: &str| if text.is_empty() { Some(0) } else { text.parse().ok().filter(|&sum| sum < SUMS.len()) };
    match text {
        "." => Some(None),
        "#" => Some(Some([0, 0])),
        _ => text.split_once('\\').and_then(|(down, across)| Some(Some([sum(down)?, sum(across)?]))),
    }
}

fn read_grid(reader: &mut Reader, genre: &Arc<Genre>) -> Result<Board, ReadError> {
    let is_square = |text: &str| square(text).is_some();
    let (size, _) = sizes::read_size(reader, &is_square, 0)?;
    let (squares, lines) =
        typed::read_rows(reader, size, "`.`, `#` or sums up to 45 such as `12\\7`, `12\\` or `\\7`", square)?;
    typed::expect_no_more_rows(reader, size, &is_square)?;
    let mut board = Board::new(genre, Size { width: size.width - 1, height: size.height - 1 });
    for (pos, &square) in squares.iter() {
        let leads_nowhere = |sum, dx, dy| sum > 0 && squares.get(pos.step(dx, dy)) != Some(&None);
        let outcome = match square {
            _ if size.width == 1 || size.height == 1 => {
                Err("expected cells beside the top row and the left column".into())
            }
            None if pos.x == 0 || pos.y == 0 => {
                Err("expected only blocks in the top row and the left column, found `.`".into())
            }
            Some([down, across])
                if (pos.x == 0 || pos.y == 0) && (leads_nowhere(down, 0, 1) || leads_nowhere(across, 1, 0)) =>
            {
                Err("a sum in the margin has no white cell after it; a block is `down\\across`".into())
            }
            _ => put_square(&mut board, pos.step(-1, -1), square),
        };
        outcome.map_err(|message| ReadError { line: lines[pos.y], message })?;
    }
    Ok(board)
}

fn write_grid(board: &Board) -> Result<String, String> {
    let spell = |sum: Option<usize>| sum.map_or(String::new(), |sum| sum.to_string());
    let squares = printed(board, |pos| match sums(board, pos) {
        _ if is_white(board, pos) => ".".into(),
        [None, None] => "#".into(),
        [down, across] => format!("{}\\{}", spell(down), spell(across)),
    });
    Ok(typed::write(&squares, String::clone))
}
