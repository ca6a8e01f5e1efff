//! The picture of a board, from its layers and its marks.

use super::{Board, Entries, Layer, Sites, Value};
use crate::prelude::*;

pub fn picture(board: &Board, position: &Position) -> Picture {
    let entries = board.entries(position);
    let mut picture = Picture::new(cells(board, &entries, position.values().contains(&None)));
    if let Some(lines) = &entries.lines {
        picture.lines(lines);
        if lines.lattice().is_of_corners() {
            picture.dots();
        }
    }
    for &layer in board.layers() {
        draw_layer(board, layer, &mut picture);
    }
    for (_, law) in &board.genre.laws {
        law.draw(board, &entries, &mut picture);
    }
    if let Some(decorate) = board.genre.decoration {
        decorate(board, &entries, &mut picture);
    }
    picture
}

/// Each cell's clue and entry. Entries that are only text are blue.
fn cells(board: &Board, entries: &Entries, is_partial: bool) -> Grid<Glyph> {
    let marks = board.marks();
    let mut glyphs = Grid::from_fn(board.size(), |pos| {
        let Some(mark) = marks.iter().find(|mark| entries.cells[pos] == Some(mark.symbol)) else {
            return Glyph::default();
        };
        // Among lines, a plain cell is marked only where that tells something.
        let is_plain = |lines: &Segments<_>| marks.len() == 1 || !is_partial || lines.count_at(pos) == Some(1);
        if mark.is_background && entries.lines.as_ref().is_some_and(is_plain) {
            Glyph::default()
        } else {
            mark.glyph(Colour::Blue)
        }
    });
    for &layer in board.layers().iter().filter(|layer| layer.sites == Sites::Cells && !layer.is_of_rooms()) {
        for (pos, value) in board.cells(layer).filter(|&(pos, _)| board.size().contains(pos)) {
            let (clue, entry) = ((layer.style)(clue_glyph(layer, value)), &glyphs[pos]);
            glyphs[pos] = if layer.is_given || layer.holds.is_some() {
                clue
            } else if entry.is_nothing() && is_partial {
                clue.circled()
            } else {
                clue.on(entry)
            };
        }
    }
    glyphs
}

fn clue_glyph(layer: Layer, value: &Value) -> Glyph {
    match (layer.mark(value), value) {
        (Some(mark), _) => mark.glyph(Colour::Ink),
        (None, &Value::Arrow(number, towards)) => Glyph::arrow(number, towards),
        (None, _) => Glyph::text(label(layer, value).join(" ")),
    }
}

/// A clue as text: a word for each number of a list.
fn label(layer: Layer, value: &Value) -> Vec<String> {
    match value {
        Value::List(numbers) if !numbers.is_empty() => numbers.iter().map(usize::to_string).collect(),
        Value::Marked(number, symbol) => vec![format!("{number}{symbol}")],
        _ => vec![layer.spell(value)],
    }
}

/// Draws a layer, but for the clues in cells.
fn draw_layer(board: &Board, layer: Layer, picture: &mut Picture) {
    match layer.sites {
        Sites::Cells if layer.is_of_rooms() => {
            let rooms = board.rooms(layer);
            picture.regions(|pos| rooms.number(pos));
        }
        Sites::Cells => {}
        Sites::Margins(rows, columns) => {
            let labels = |line: Line| board.get(layer, line).map_or(Vec::new(), |value| label(layer, value));
            picture.margin(rows, board.size().rows().map(labels));
            picture.margin(columns, board.size().columns().map(labels));
        }
        Sites::Edges | Sites::Corners | Sites::Regions | Sites::Paths | Sites::Whole => {
            for (place, value) in board.clues(layer) {
                let text = label(layer, value).join(" ");
                match (place, value) {
                    (_, Value::Path(cells, numbers)) => {
                        picture.path(board.clue(layer, place), layer.look, cells, numbers)
                    }
                    (_, Value::Text(_)) => {}
                    (Place::Board, _) => picture.caption(format!("{}: {text}", layer.called.unwrap_or(layer.name))),
                    _ => picture.note(place, text),
                }
            }
        }
    }
}
