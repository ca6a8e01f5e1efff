//! `WxH:trees,` then the tents in each column and in each row.

use super::{GRASS, TENT, TREE, Tents};
use crate::prelude::*;
use crate::text::tatham::{Id, read_id};
use crate::text::{LARGEST_COUNT, join};

/// A tree after so many empty cells. `z` is the longest gap with no tree after it.
const GAPS: &str = "_abcdefghijklmnopqrstuvwxy";
const LONGEST: usize = 25;

/// Each turns the tree just before it into something else.
const MARKS: [(char, Symbol); 2] = [('!', TENT), ('-', GRASS)];

pub fn read(reader: &mut Reader) -> Result<Tents, ReadError> {
    let Id { line, size, description, .. } = read_id(reader, "tents", "de dt")?;
    let mut fields = description.split([',', ' ', '\t']).filter(|field| !field.is_empty());
    let cells = read_cells(&line, fields.next().unwrap_or_default(), size)?;
    let mut counts = Vec::new();
    for field in fields {
        counts.push(Some(line.number(field, 0..=LARGEST_COUNT, "a count of tents")?));
    }
    let lines = size.width + size.height;
    if counts.len() != lines {
        return Err(line.error(format_args!("expected {lines} counts of tents, found {}", counts.len())));
    }
    let (columns, rows) = counts.split_at(size.width);
    let trees = cells.map(|&cell| cell == Some(TREE));
    let given = cells.map(|cell| cell.filter(|&symbol| symbol != TREE));
    Ok(Tents { given, ..Tents::new(trees, rows.to_vec(), columns.to_vec()) })
}

fn read_cells(line: &Text, field: &str, size: Size) -> Result<Position, ReadError> {
    let mut cells = Vec::new();
    for letter in field.chars() {
        let mark = MARKS.iter().find(|&&(mark, _)| mark == letter);
        if letter == 'z' {
            cells.extend([None; LONGEST]);
        } else if let Some(gap) = GAPS.find(letter) {
            cells.extend(std::iter::repeat_n(None, gap));
            cells.push(Some(TREE));
        } else if let (Some(&(_, symbol)), Some(last)) = (mark, cells.last_mut()) {
            *last = Some(symbol);
        } else {
            return Err(line.expected("`_` or a small letter among the trees", &letter.to_string()));
        }
    }
    let past_the_board = cells.pop();
    if past_the_board != Some(Some(TREE)) || cells.len() != size.area() {
        return Err(line.error(format_args!(
            "expected trees that span {} cells and end with one past them, found a span of {}",
            size.area(),
            cells.len()
        )));
    }
    Ok(Grid::from_cells(size, cells))
}

pub fn write(puzzle: &Tents) -> Result<String, String> {
    let size = puzzle.size();
    if let Some(line) = size.lines().find(|&line| puzzle.counts.get(line).is_none()) {
        return Err(format!("a line with no count, such as {line}"));
    }
    let cells = size.cells().map(|pos| if puzzle.trees[pos] { Some(TREE) } else { puzzle.given[pos] });
    let mut trees = String::new();
    let mut gap = 0;
    for cell in cells.chain([Some(TREE)]) {
        let Some(symbol) = cell else {
            gap += 1;
            continue;
        };
        while gap > LONGEST {
            trees.push('z');
            gap -= LONGEST;
        }
        trees += &GAPS[gap..=gap];
        trees.extend(MARKS.iter().find(|&&(_, marked)| marked == symbol).map(|&(mark, _)| mark));
        gap = 0;
    }
    let counts = puzzle.counts.columns.iter().chain(&puzzle.counts.rows).flatten();
    Ok(format!("{size}:{trees},{}\n", join(counts, ",")))
}
