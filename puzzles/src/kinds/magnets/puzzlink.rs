//! `magnets/W/H/` hints, walls, and perhaps given poles and blocked cells.

use super::{BadRegion, Hints, MINUS, Magnets, PLUS, WOOD, partners};
use crate::board::pair_off;
use crate::prelude::*;
use crate::puzzlink::{self, Body, counts, packed, url};

/// What a cell is given as, by its number.
const POLES: [Option<Symbol>; 3] = [None, Some(PLUS), Some(MINUS)];

pub fn read(reader: &mut Reader) -> Result<Magnets, ReadError> {
    puzzlink::read(reader, &["magnets"], read_body)
}

fn read_body(body: &mut Body) -> Result<Magnets, ReadError> {
    let Body { line, size, .. } = *body;
    let hints = read_hints(body, size)?;
    // In the order of `side_pairs`: the walls within rows, then those within columns.
    let mut walls = body.run_of_packed((size.width - 1) * size.height, 2, "walls")?;
    walls.extend(body.run_of_packed(size.width * (size.height - 1), 2, "walls")?);
    let poles = read_optional_grid(body, size, POLES.len(), "given poles")?.map(|&number| POLES[number]);
    let blocked = read_optional_grid(body, size, 2, "blocked cells")?.map(|&bit| bit == 1);

    let unwalled = size.side_pairs().zip(walls).filter(|&(_, wall)| wall == 0).map(|(pair, _)| pair);
    let joined = unwalled.filter(|&[a, b]| !blocked[a] && !blocked[b]);
    let partner = partners(size, joined, |pos| blocked[pos]).map_err(|BadRegion { pos, found }| {
        line.error(format_args!("expected two cells in the region at {pos}, found {found}"))
    })?;
    let given = Grid::from_fn(size, |pos| if blocked[pos] { Some(WOOD) } else { poles[pos] });
    Ok(Magnets::new(partner, given, hints))
}

/// Each column, then each row, has its count of `-` and then of `+`.
fn read_hints(body: &mut Body, size: Size) -> Result<Hints, ReadError> {
    let counts = body.counts(2 * (size.width + size.height), "hints")?;
    let (pairs, _) = counts.as_chunks::<2>();
    let (columns, rows) = pairs.split_at(size.width);
    let (bottom, top) = columns.iter().map(|&[minus, plus]| (minus, plus)).unzip();
    let (right, left) = rows.iter().map(|&[minus, plus]| (minus, plus)).unzip();
    Ok(Hints { left, top, right, bottom })
}

/// A value below `base` for each cell; all 0 if the URL has ended.
fn read_optional_grid(body: &mut Body, size: Size, base: usize, what: &str) -> Result<Grid<usize>, ReadError> {
    if body.is_at_end() {
        return Ok(Grid::filled(size, 0));
    }
    Ok(Grid::from_cells(size, body.run_of_packed(size.area(), base, what)?))
}

pub fn write(puzzle: &Magnets) -> Result<String, String> {
    let size = puzzle.size();
    let partner = with_loose_poles_paired(puzzle)?;

    let Magnets { plus, minus, .. } = puzzle;
    let pairs = minus.columns.iter().zip(&plus.columns).chain(minus.rows.iter().zip(&plus.rows));
    let hints: Vec<_> = pairs.flat_map(|(&minus, &plus)| [minus, plus]).collect();
    let mut body = counts(&hints)?;

    let wall = |[a, b]: [Pos; 2]| usize::from(partner[a] != Some(b));
    body += &packed(size.side_pairs().filter(|[a, b]| a.y == b.y).map(wall), 2);
    body += &packed(size.side_pairs().filter(|[a, b]| a.x == b.x).map(wall), 2);

    let given = puzzle.given.values();
    if given.iter().any(Option::is_some) {
        let number = |cell| POLES.iter().position(|pole| pole == cell).unwrap_or(0);
        body += &packed(given.iter().map(number), POLES.len());
    }
    if given.contains(&Some(WOOD)) {
        body += &packed(given.iter().map(|&cell| usize::from(cell == Some(WOOD))), 2);
    }
    Ok(url("magnets", size, &body))
}

/// Each cell's partner. This format has no pole outside a region, so such poles are paired into new ones.
fn with_loose_poles_paired(puzzle: &Magnets) -> Result<Grid<Option<Pos>>, String> {
    let size = puzzle.size();
    let loose_plus = size.cells().filter(|&pos| puzzle.is_loose(pos, PLUS));
    let paired = pair_off(size, loose_plus, |pos| puzzle.is_loose(pos, MINUS));
    let partner = Grid::from_fn(size, |pos| puzzle.partner[pos].or(paired[pos]));
    if let Some((pos, _)) = puzzle.given.known().find(|&(pos, symbol)| symbol != WOOD && partner[pos].is_none()) {
        return Err(format!("the given pole at {pos}, which has no opposite pole to form a region with"));
    }
    Ok(partner)
}
