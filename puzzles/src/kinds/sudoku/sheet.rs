//! A spreadsheet's export, in which an empty cell is an empty field. A blank row may then belong to a grid or stand
//! between two, and only the whole sheet tells which.

use super::{SIDES, usual_boxes};
use crate::prelude::*;
use crate::text::{join, remarks};
use std::collections::HashSet;

/// What a spreadsheet puts between cells.
const DELIMITERS: [char; 3] = ['\t', ',', ';'];

/// The smallest board has this many rows, and they tell how a grid is written.
const FEWEST_ROWS: usize = 4;

/// The most characters in a cell. A longer field is a title.
const LONGEST_CELL: usize = 2;

fn fields(line: &Text) -> Option<Vec<&str>> {
    let delimiter =
        DELIMITERS.into_iter().find(|&delimiter| line.untrimmed().matches(delimiter).count() + 1 >= FEWEST_ROWS)?;
    Some(line.untrimmed().split(delimiter).map(|field| field.trim_matches([' ', '"'])).collect())
}

/// Which fields of a line are empty, if all the others are given numbers.
pub fn empty_fields(line: &Text) -> Option<Vec<bool>> {
    let is_given = |field: &str| field.parse().is_ok_and(|number: u8| number > 0);
    fields(line)?.into_iter().map(|field| (field.is_empty() || is_given(field)).then_some(field.is_empty())).collect()
}

/// The number of fields, if the next rows are a spreadsheet's with empty cells, and not full rows with a margin of delimiters.
pub fn width(reader: &mut Reader) -> Option<usize> {
    let first = empty_fields(reader.peek(0)?)?;
    if !first.contains(&false) {
        return Some(first.len());
    }
    let is_full_inside = !first[1..first.len() - 1].contains(&true);
    let mut are_full = is_full_inside && reader.peek(0)?.words().count() >= FEWEST_ROWS;
    for ahead in 1..FEWEST_ROWS {
        let Some(line) = reader.peek(ahead) else { break };
        if line.contains('.') {
            return None;
        }
        are_full &= empty_fields(line).is_none_or(|empty| empty == first);
    }
    (!are_full).then_some(first.len())
}

/// Rewrites the sheet that comes next as typed grids: with dots for the empty cells, and no rows between the grids.
pub fn retype(reader: &mut Reader, width: usize) -> Result<(), ReadError> {
    let line = reader.next_line_number();
    let rows = take_rows(reader, width);
    let mut cells: Vec<Vec<&str>> = rows.iter().filter_map(fields).collect();
    let side = width - usize::from(ends_in_delimiter(&cells, width));
    cells.iter_mut().for_each(|row| row.truncate(side));
    let message = || format!("expected rows whose length is {SIDES}, found {width} cells");
    let sheet =
        Sheet { rows: cells, side, boxes: usual_boxes(side).ok_or_else(|| ReadError { line, message: message() })? };
    let starts = sheet.grid_starts().map_err(|message| ReadError { line, message })?;
    for &start in starts.iter().rev() {
        for y in (start..rows.len().min(start + side)).rev() {
            let cells = sheet.rows[y].iter().map(|&field| if field.is_empty() { "." } else { field });
            reader.put_back(Text::new(rows[y].line_number(), &join(cells, " ")));
        }
    }
    Ok(())
}

/// Whether each row has a delimiter after its last cell. A last column that is empty could be the board's own, but not
/// if no board is that wide, or if no number reaches 10 on a board that would have it.
fn ends_in_delimiter(rows: &[Vec<&str>], width: usize) -> bool {
    let is_too_wide =
        usual_boxes(width).is_none() || (width == 10 && !rows.iter().flatten().any(|&field| field == "10"));
    let has_first_column = rows.iter().any(|row| !row[0].is_empty());
    is_too_wide && has_first_column && rows.iter().all(|row| row[width - 1].is_empty())
}

/// Takes the rows up to the next title, or the next line of another width.
fn take_rows(reader: &mut Reader, side: usize) -> Vec<Text> {
    let is_row = |line: &Text| {
        fields(line)
            .is_some_and(|fields| fields.len() == side && fields.iter().all(|field| field.len() <= LONGEST_CELL))
    };
    let mut rows = Vec::new();
    loop {
        reader.peek(0);
        rows.extend(std::iter::from_fn(|| reader.tab_line()).filter(is_row));
        let Some(line) = reader.peek(0) else { return rows };
        if !remarks::is_comment(line) && !remarks::is_rule(line) {
            if !is_row(line) {
                return rows;
            }
            rows.push(line.clone());
            // The limit on text is for one puzzle, and a sheet may hold many.
            reader.begin_puzzle();
        }
        reader.skip();
    }
}

struct Sheet<'a> {
    rows: Vec<Vec<&'a str>>,
    side: usize,
    boxes: Size,
}

impl Sheet<'_> {
    fn is_blank(&self, y: usize) -> bool {
        self.rows[y].iter().all(|field| field.is_empty())
    }

    /// The first row from `y` on that is not blank.
    fn next_filled(&self, y: usize) -> Option<usize> {
        (y..self.rows.len()).find(|&y| !self.is_blank(y))
    }

    /// The first row of each grid.
    fn grid_starts(&self) -> Result<Vec<usize>, String> {
        let (height, side) = (self.rows.len(), self.side);
        let largest = self.rows.iter().flatten().filter_map(|field| field.parse::<usize>().ok()).max();
        if side > 9 && largest.is_some_and(|largest| largest <= 9) {
            return Err(format!(
                "this sheet is {side} cells wide but has no number over 9; if it is a 9x9, take away its margin or headings"
            ));
        }
        let is_one_grid = height == side;
        if is_one_grid || !(0..height).any(|y| self.is_blank(y)) {
            return Ok((0..height.max(1)).step_by(side).collect());
        }

        let fewest = self.fewest_grids();
        let is_framed = |&start: &usize| start + side <= height && !self.is_blank(start + side - 1);
        if !fewest.is_empty() && fewest.iter().all(is_framed) {
            return Ok(fewest);
        }

        let mut layouts = self.even_layouts();
        let shortest = layouts.iter().map(Vec::len).min();
        layouts.retain(|starts| Some(starts.len()) == shortest);
        // Uneven gaps can pass for even ones, with grids that are mixtures of two. So a layout must be no worse than
        // `fewest`: first by its numbers, then by how many grids it has.
        let doubt = |starts: &[usize]| (self.has_repeat(starts), starts.len());
        let most_doubt = doubt(&fewest);
        layouts.retain(|starts| doubt(starts) <= most_doubt);
        match <[_; 1]>::try_from(layouts) {
            Ok([starts]) if !starts.iter().any(|&start| self.is_misplaced(start)) => Ok(starts),
            _ => Err(format!(
                "cannot tell where the grids of {side} rows begin in the {height} rows of this sheet, as some are \
                 blank; delete the blank rows that belong to no grid, and check that no row is missing or too short"
            )),
        }
    }

    /// The starts if each grid begins with a row that is not blank. No layout has fewer grids.
    fn fewest_grids(&self) -> Vec<usize> {
        std::iter::successors(self.next_filled(0), |start| self.next_filled(start + self.side)).collect()
    }

    /// Each way to lay out whole grids with the same gap between each two, and only blank rows left over.
    fn even_layouts(&self) -> Vec<Vec<usize>> {
        let Some(first_filled) = self.next_filled(0) else { return Vec::new() };
        let mut layouts = Vec::new();
        for first in first_filled.saturating_sub(self.side - 1)..=first_filled {
            layouts.extend((0..self.side).filter_map(|gap| self.even_layout(first, gap)));
        }
        layouts.dedup();
        layouts
    }

    fn even_layout(&self, mut start: usize, gap: usize) -> Option<Vec<usize>> {
        let mut starts = Vec::new();
        while start + self.side <= self.rows.len() {
            starts.push(start);
            let end = start + self.side;
            match self.next_filled(end) {
                None => return Some(starts),
                Some(filled) if filled < end + gap => return None,
                Some(_) => start = end + gap,
            }
        }
        None
    }

    /// Whether the grid from this row has a repeat that it would lose if a blank row moved to its other edge.
    fn is_misplaced(&self, start: usize) -> bool {
        let has_blank_ends =
            |y: usize| y + self.side < self.rows.len() && self.is_blank(y) && self.is_blank(y + self.side);
        let higher = start.checked_sub(1).filter(|&y| has_blank_ends(y));
        let lower = has_blank_ends(start).then_some(start + 1);
        self.has_repeat(&[start]) && higher.into_iter().chain(lower).any(|other| !self.has_repeat(&[other]))
    }

    /// Whether a grid from one of these rows would have a number twice in a column or a box.
    fn has_repeat(&self, starts: &[usize]) -> bool {
        let boxes = self.boxes;
        starts.iter().any(|&start| {
            let (mut in_columns, mut in_boxes) = (HashSet::new(), HashSet::new());
            self.rows[start..].iter().take(self.side).enumerate().any(|(y, row)| {
                row.iter().enumerate().filter(|(_, field)| !field.is_empty()).any(|(x, field)| {
                    !in_columns.insert((x, field)) || !in_boxes.insert((x / boxes.width, y / boxes.height, field))
                })
            })
        })
    }
}
