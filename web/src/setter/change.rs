//! What a click, a drag or a key does to a board.

use super::design::{Design, Gesture, gesture, keys, layers, places, spelling};
use super::{blank, board_of, lacks_rooms, parse, rewritten, text_of};
use crate::catalogue::read_size;
use crate::source::{Source, kind_named};
use anyhow::{Context, Result, ensure};
use cpz_puzzles::genre::{Board, Content, Layer, Sites, Value};
use cpz_puzzles::{Grid, Kind, Place, Pos, Regions, Size};
use serde::Deserialize;
use tsify::Tsify;

/// Layers, sites and cells go by their indices in the [`Design`].
#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    /// Leaves the board and its text as they are.
    None,
    /// Gives the site the next of the layer's keys, and after the last no clue.
    Cycle {
        layer: usize,
        site: usize,
    },
    /// One more key after those that have been `typed` at the site.
    Key {
        layer: usize,
        site: usize,
        typed: String,
        key: String,
    },
    Erase {
        layer: usize,
        site: usize,
    },
    Drag {
        layer: usize,
        cells: Vec<usize>,
    },
    Resize {
        size: String,
    },
    /// Takes off the clues, but for the rooms and those of the whole board.
    Clear,
}

impl Change {
    pub fn apply(&self, source: &Source) -> Result<Design> {
        let (kind, mut board) = (kind_named(&source.kind)?, board_of(source)?);
        let mut typed = String::new();
        match self {
            Change::None => return Ok(Design::new(kind, &board, source.text.clone(), typed)),
            Change::Cycle { layer, site } => {
                let (layer, place) = find(&board, *layer, *site)?;
                let (keys, now) = (keys(layer), board.get(layer, place).map(|value| spelling(layer, value)));
                let next = keys.iter().position(|key| Some(key) == now.as_ref()).map_or(0, |index| index + 1);
                match keys.get(next).and_then(|key| with_clue(&board, layer, place, key)) {
                    Some(changed) => board = changed,
                    None => board.clear(layer, place),
                }
            }
            Change::Key { layer, site, typed: before, key } => {
                let (layer, place) = find(&board, *layer, *site)?;
                typed = press(&mut board, layer, place, before, key);
            }
            Change::Erase { layer, site } => {
                let (layer, place) = find(&board, *layer, *site)?;
                board.clear(layer, place);
            }
            Change::Drag { layer, cells } => {
                let layer = *layers(&board).get(*layer).context("no such layer")?;
                let cells: Vec<Pos> = cells.iter().map(|&index| board.size().cell(index)).collect();
                ensure!(cells.iter().all(|&cell| board.size().contains(cell)), "a cell lies off the board");
                if gesture(layer) == Gesture::Join {
                    join(&mut board, layer, &cells)
                } else if layer.is_of_cages() {
                    cage(&mut board, layer, cells)?
                } else {
                    trace(kind, &mut board, layer, cells)?
                }
            }
            Change::Resize { size } => board = resized(kind, &board, read_size(size)?)?,
            Change::Clear => {
                let stays = |layer: Layer| gesture(layer) == Gesture::Join || layer.sites == Sites::Whole;
                for layer in layers(&board).into_iter().filter(|&layer| !stays(layer)) {
                    places(&board, layer).into_iter().for_each(|place| board.clear(layer, place));
                }
            }
        }
        Ok(Design::new(kind, &board, rewritten(kind, &source.text, &board), typed))
    }
}

fn find(board: &Board, layer: usize, site: usize) -> Result<(Layer, Place)> {
    let layer = *layers(board).get(layer).context("no such layer")?;
    Ok((layer, *places(board, layer).get(site).context("no such site")?))
}

/// The board with the clue that the keys spell, if they spell one.
fn with_clue(board: &Board, layer: Layer, place: Place, keys: &str) -> Option<Board> {
    let value = match board.get(layer, place) {
        Some(Value::Path(cells, _)) => {
            Value::Path(cells.clone(), keys.split('.').map(|number| number.parse().ok()).collect::<Option<_>>()?)
        }
        _ => layer.read(keys)??,
    };
    let mut board = board.clone();
    board.set(layer, place, value).ok()?;
    Some(board)
}

/// A key goes on from what has been typed, or begins a new clue where only that makes sense: 1 and 2 are 12, but not
/// in a small Sudoku. Returns what has been typed now, which may spell no clue yet.
fn press(board: &mut Board, layer: Layer, place: Place, before: &str, key: &str) -> String {
    let readings = [format!("{before}{key}"), key.into()];
    let readings = &readings[usize::from(gesture(layer) == Gesture::Cycle)..];
    let changed: Vec<(&String, Board)> =
        readings.iter().filter_map(|keys| Some((keys, with_clue(board, layer, place, keys)?))).collect();
    match changed.iter().find(|(_, board)| board.validate().is_ok()).or(changed.first()) {
        Some((keys, next)) => {
            *board = next.clone();
            (*keys).clone()
        }
        _ if key == "." => format!("{}.", before.trim_end_matches('.')),
        // Only digits can be the start of a clue, as they are before an arrow.
        _ => readings.iter().find(|keys| keys.parse::<u8>().is_ok()).cloned().unwrap_or_default(),
    }
}

/// Adds a path as if it had been typed, since a kind's own reader may sort its cells or give it a number.
fn trace(kind: &Kind, board: &mut Board, layer: Layer, cells: Vec<Pos>) -> Result<()> {
    let line = format!("{} {}\n", layer.name, layer.spell(&Value::Path(cells.clone(), Vec::new())));
    match parse(kind, &(text_of(kind, board) + &line)) {
        Some(typed) if typed.clues(layer).count() > board.clues(layer).count() => *board = typed,
        _ => board.add_path(layer, cells, Vec::new())?,
    }
    Ok(())
}

/// Adds the cells to the cage of the first, or to a new one, which then comes last. Other cages give them up.
fn cage(board: &mut Board, layer: Layer, dragged: Vec<Pos>) -> Result<()> {
    let (mut cells, mut sum) = (dragged.clone(), Vec::new());
    for place in places(board, layer) {
        let Some(Value::Path(old, numbers)) = board.get(layer, place).cloned() else { continue };
        let rest: Vec<Pos> = old.iter().copied().filter(|cell| !dragged.contains(cell)).collect();
        board.clear(layer, place);
        if dragged.first().is_some_and(|first| old.contains(first)) {
            cells.extend(rest);
            sum = numbers;
        } else if !rest.is_empty() {
            board.set(layer, place, Value::Path(rest, numbers))?;
        }
    }
    cells.sort_unstable();
    cells.dedup();
    Ok(board.add_path(layer, cells, sum)?)
}

/// Adds the cells to the room of the first. One cell alone leaves its room.
fn join(board: &mut Board, layer: Layer, cells: &[Pos]) {
    let rooms = board.rooms(layer);
    let mut labels = Grid::from_fn(board.size(), |cell| Some(rooms.number(cell)));
    match *cells {
        [] => {}
        [only] => labels[only] = None,
        [first, ..] => cells.iter().for_each(|&cell| labels[cell] = Some(rooms.number(first))),
    }
    let rooms = Regions::joining(board.size(), |a, b| labels[a] == labels[b]);
    board.set_rooms(layer, &rooms);
    // A genre may refuse a room of one cell, and yet allow a cell that is in no room.
    if board.validate().is_err() {
        rooms.iter().filter(|cells| cells.len() == 1).for_each(|cells| board.clear(layer, cells[0]));
    }
}

/// A board of another size, with the clues that still fit.
fn resized(kind: &Kind, old: &Board, size: Size) -> Result<Board> {
    let mut board = blank(kind, size)?;
    // Rooms that a blank board comes with, such as the boxes of a Sudoku, fit only its own size.
    let keeps_rooms = size == old.size() || (lacks_rooms(&board) && lacks_rooms(&blank(kind, old.size())?));
    let mut layers = old.layers().to_vec();
    // The sites of a region depend on the rooms.
    layers.sort_by_key(|layer| layer.sites == Sites::Regions);
    for layer in layers {
        if matches!(layer.content, Content::Rooms) && !keeps_rooms {
            continue;
        }
        for (place, value) in old.clues(layer) {
            // A clue that lies off the new board is refused, and so left out.
            board.set(layer, place, value.clone()).ok();
        }
    }
    Ok(board)
}
