//! A URL has the board without its margin, and then the sums in the margin. A typed grid has all of it.

use super::{Kakuro, Square};
use crate::prelude::*;
use crate::puzzlink::{self, Body};
use crate::typed;

const PLAIN: Square = Square::Block { down: None, across: None };

/// In a URL: the sums from 0, which is none, and the stretches of white cells from 1.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";
const GAPS: &str = "klmnopqrstuvwxyz";

pub fn puzzlink() -> Format {
    puzzlink::format(|reader| puzzlink::read(reader, &["kakuro"], read_body), write_url)
}

pub fn grid() -> Format {
    typed::format(read_grid, write_grid)
}

/// The first cells of the runs whose sums stand in the margin: those down, and those across.
fn first_cells(size: Size) -> [impl Iterator<Item = Pos>; 2] {
    [Line::Row(0), Line::Column(0)].map(|line| size.line(line))
}

fn read_sum(body: &mut Body) -> Result<Option<usize>, ReadError> {
    if body.take('-') {
        return Ok(None);
    }
    Ok(Some(body.letter("sums", |letter| SUMS.find(letter))?).filter(|&sum| sum > 0))
}

fn read_body(body: &mut Body) -> Result<Kakuro, ReadError> {
    let size = body.size;
    let mut squares = Vec::new();
    while squares.len() < size.area() {
        if body.take('.') {
            squares.push(PLAIN);
        } else if body.rest.starts_with(|letter| GAPS.contains(letter)) {
            let gap = body.letter("cells", |letter| GAPS.find(letter))?;
            squares.resize(squares.len() + gap + 1, Square::White);
        } else {
            squares.push(Square::Block { down: read_sum(body)?, across: read_sum(body)? });
        }
    }
    let mut puzzle = Kakuro { board: Grid::filled(Size { width: size.width + 1, height: size.height + 1 }, PLAIN) };
    for (pos, square) in size.cells().zip(squares) {
        puzzle.board[pos.step(1, 1)] = square;
    }
    let [of_columns, of_rows] = first_cells(size);
    for pos in of_columns {
        if puzzle.is_white(pos) {
            puzzle.board[pos.step(1, 0)] = Square::Block { down: read_sum(body)?, across: None };
        }
    }
    for pos in of_rows {
        if puzzle.is_white(pos) {
            puzzle.board[pos.step(0, 1)] = Square::Block { down: None, across: read_sum(body)? };
        }
    }
    Ok(puzzle)
}

fn write_url(puzzle: &Kakuro) -> Result<String, String> {
    let size = puzzle.size();
    let spell = |sum: Option<usize>| sum.map_or("-", |sum| &SUMS[sum..=sum]);
    let squares: Vec<Square> = size.cells().map(|pos| puzzle.board[pos.step(1, 1)]).collect();
    let mut body = String::new();
    for stretch in squares.chunk_by(|&a, &b| a == Square::White && b == Square::White) {
        match stretch[0] {
            Square::White => body.extend(stretch.chunks(GAPS.len()).map(|gap| &GAPS[gap.len() - 1..gap.len()])),
            PLAIN => body.push('.'),
            Square::Block { down, across } => body.extend([spell(down), spell(across)]),
        }
    }
    let runs = puzzle.runs();
    for (name, cells) in ["down", "across"].into_iter().zip(first_cells(size)) {
        for first in cells {
            let run = runs.iter().find(|run| run.clue == Clue::new(name, Place::Cell(first)));
            body.extend(run.filter(|run| !run.cells.is_empty()).map(|run| spell(run.sum)));
        }
    }
    Ok(puzzlink::url("kakuro", size, &body))
}

fn read_square(text: &str) -> Option<Square> {
    let sum = |text: &str| match text {
        "" | "0" => Some(None),
        _ => text.parse().ok().filter(|sum| (1..SUMS.len()).contains(sum)).map(Some),
    };
    match text {
        "." => Some(Square::White),
        "#" => Some(PLAIN),
        _ => text
            .split_once('\\')
            .and_then(|(down, across)| Some(Square::Block { down: sum(down)?, across: sum(across)? })),
    }
}

fn read_grid(reader: &mut Reader) -> Result<Kakuro, ReadError> {
    let size = typed::read_size_alone(reader)?;
    let legend = "`.`, `#` or sums up to 45 such as `12\\7`, `12\\` or `\\7`";
    let (board, lines) = typed::read_numbered_rows(reader, size, legend, read_square)?;
    for (pos, &square) in board.iter().filter(|(pos, _)| pos.x == 0 || pos.y == 0) {
        let leads_nowhere =
            |sum: Option<usize>, dx, dy| sum.is_some() && board.get(pos.step(dx, dy)) != Some(&Square::White);
        let message = match square {
            _ if size.width == 1 || size.height == 1 => "expected cells beside the top row and the left column",
            Square::White => "expected only blocks in the top row and the left column, found `.`",
            Square::Block { down, across } if leads_nowhere(down, 0, 1) || leads_nowhere(across, 1, 0) => {
                "a sum in the margin has no white cell after it; a block is `down\\across`"
            }
            Square::Block { .. } => continue,
        };
        return Err(ReadError { line: lines[pos.y], message: message.into() });
    }
    Ok(Kakuro { board })
}

fn write_grid(puzzle: &Kakuro) -> Result<String, String> {
    if puzzle.size().width.max(puzzle.size().height) == Size::LIMIT {
        return Err(format!("a board of over {} cells a side with its margin", Size::LIMIT));
    }
    let spell = |sum: Option<usize>| sum.map_or(String::new(), |sum| sum.to_string());
    Ok(typed::write(&puzzle.board, |&square| match square {
        Square::White => ".".into(),
        PLAIN => "#".into(),
        Square::Block { down, across } => format!("{}\\{}", spell(down), spell(across)),
    }))
}
