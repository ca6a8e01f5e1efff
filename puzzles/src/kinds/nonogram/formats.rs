//! The IDs of Pattern, and the URLs and files of puzz.link. The columns come before the rows.

use super::{RUNS, put_runs, runs};
use crate::genre::puzzlink::Body;
use crate::genre::pzprv3::Slot;
use crate::genre::*;
use crate::text::{LARGEST_COUNT, join};

/// An ID has `/` between clues, and `.` between runs.
pub fn read_id(body: &mut Body, board: &mut Board) -> Result<(), ReadError> {
    let (line, text) = (body.line, std::mem::take(&mut body.rest));
    if text.contains(',') {
        return Err(line.error("this ID has given cells after a comma, which are not supported"));
    }
    let run = |run| line.number(run, 0..=LARGEST_COUNT, "the length of a run");
    let clues: Vec<Vec<usize>> =
        text.split('/').map(|clue| clue.split_terminator('.').map(run).collect()).collect::<Result<_, _>>()?;
    let lines = body.size.width + body.size.height;
    if clues.len() != lines {
        return Err(line.error(format_args!("expected {lines} clues, found {}", clues.len())));
    }
    put_runs(board, clues);
    Ok(())
}

pub fn write_id(board: &Board) -> Result<String, String> {
    Ok(join(board.sites(RUNS).into_iter().map(|line| join(runs(board, line), ".")), "/"))
}

/// For each clue, as many places as its line could have runs.
fn places(size: Size) -> impl Iterator<Item = usize> {
    size.columns().chain(size.rows()).map(move |line| size.line(line).len().div_ceil(2))
}

/// In a URL, each clue begins with its last run.
pub fn read_url(body: &mut Body, board: &mut Board) -> Result<(), ReadError> {
    let numerals = puzzlink::NUMBERS.read(body, places(body.size).sum(), "places for runs")?;
    if numerals.contains(&Numeral::Hidden) {
        return Err(body.line.error("this URL has a run of unknown length, which is not supported"));
    }
    let mut rest = &numerals[..];
    let clues = places(body.size).filter_map(|places| rest.split_off(..places));
    put_runs(board, clues.map(|clue| clue.iter().rev().filter_map(|run| run.number()).collect()));
    Ok(())
}

pub fn write_url(board: &Board) -> Result<String, String> {
    let mut numerals = Vec::new();
    for (line, places) in board.sites(RUNS).into_iter().zip(places(board.size())) {
        let runs = runs(board, line);
        let spare = places.checked_sub(runs.len()).ok_or("a clue with more runs than its line has room for")?;
        numerals.extend(runs.iter().rev().map(|&run| Numeral::Is(run)).chain(vec![Numeral::Blank; spare]));
    }
    puzzlink::NUMBERS.write(&numerals, "runs")
}

pub fn read_file(file: &mut Reader, board: &mut Board) -> Result<(), ReadError> {
    let Size { width, height } = board.size();
    put_runs(board, std::iter::repeat(Vec::new()));
    pzprv3::table(
        file,
        board,
        Size { width: width.div_ceil(2), height: height.div_ceil(2) },
        |board, slot, word| match (slot, pzprv3::numeral(word)?) {
            (_, Numeral::Blank | Numeral::Is(0)) => Some(()),
            (Slot::Margin(line, _), Numeral::Is(run)) => {
                board.set(RUNS, line, Value::List([runs(board, line), &[run]].concat())).ok()
            }
            _ => None,
        },
    )
}
