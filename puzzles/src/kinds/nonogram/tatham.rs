//! The IDs of Pattern: `WxH:` the columns and then the rows, with `/` between clues and `.` between runs.

use super::Nonogram;
use crate::prelude::*;
use crate::text::tatham::{Id, read_id};
use crate::text::{LARGEST_COUNT, join};

pub fn read(reader: &mut Reader) -> Result<Nonogram, ReadError> {
    let Id { line, size, description, .. } = read_id(reader, "pattern", "")?;
    if description.contains(',') {
        return Err(line.error("this ID has given cells after a comma, which are not supported"));
    }
    let mut columns = Vec::new();
    for clue in description.split('/') {
        let mut runs = Vec::new();
        for run in clue.split_terminator('.') {
            runs.push(line.number(run, 0..=LARGEST_COUNT, "the length of a run")?);
        }
        runs.retain(|&run| run > 0);
        columns.push(runs);
    }
    let lines = size.width + size.height;
    if columns.len() != lines {
        return Err(line.error(format_args!("expected {lines} clues, found {}", columns.len())));
    }
    let rows = columns.split_off(size.width);
    Ok(Nonogram { rows, columns })
}

pub fn write(puzzle: &Nonogram) -> Result<String, String> {
    let clues = puzzle.columns.iter().chain(&puzzle.rows).map(|runs| join(runs, "."));
    Ok(format!("{}:{}\n", puzzle.size(), join(clues, "/")))
}
