//! `tents/W/H/` the counts of the columns and of the rows, and the trees.
//!
//! Each digit of the trees is a stretch of cells: its first, and then up to 17 with no tree.

use super::Tents;
use crate::prelude::*;
use crate::puzzlink::{self, Body, counts, digit, url};

/// The most cells in a stretch. This is added to the digit of one that does not begin with a tree.
const STRETCH: usize = 18;

pub fn read(reader: &mut Reader) -> Result<Tents, ReadError> {
    puzzlink::read(reader, &["tents"], read_body)
}

fn read_body(body: &mut Body) -> Result<Tents, ReadError> {
    let size = body.size;
    let counts = body.counts(size.width + size.height, "counts")?;
    let mut trees = Vec::new();
    while trees.len() < size.area() {
        let stretch = body.digit(36, "trees")?;
        trees.push(stretch < STRETCH);
        trees.extend(std::iter::repeat_n(false, stretch % STRETCH));
    }
    trees.truncate(size.area());
    let (columns, rows) = counts.split_at(size.width);
    Ok(Tents::new(Grid::from_cells(size, trees), rows.to_vec(), columns.to_vec()))
}

pub fn write(puzzle: &Tents) -> Result<String, String> {
    if let Some((pos, _)) = puzzle.given.known().next() {
        return Err(format!("given cells, such as the one at {pos}"));
    }
    let mut body = counts(&[&puzzle.counts.columns[..], &puzzle.counts.rows].concat())?;
    let up_to_next_tree = puzzle.trees.values().chunk_by(|_, &next| !next);
    for stretch in up_to_next_tree.flat_map(|cells| cells.chunks(STRETCH)) {
        body.push(digit(stretch.len() - 1 + if stretch[0] { 0 } else { STRETCH }));
    }
    Ok(url("tents", puzzle.size(), &body))
}
