//! The format `json`, which every genre has from its layers. It takes one line.
//!
//! ```json
//! {"kind":"tents","size":"2x1","clues":{"cells":{"cell:0,0":"T"},"counts":{"column:1":1,"row:0":1}}}
//! ```

use super::join;
use crate::genre::{Board, Genre, Layer, Sites, Value};
use crate::prelude::*;
use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value as Json;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Serialize, Deserialize)]
struct Object {
    kind: String,
    size: String,
    /// By layer, and then by place: a number, a list of them, or else the clue as it is typed.
    clues: Map<Map<Json>>,
}

/// An object in which no key stands twice. A plain map would keep the last, in silence.
#[derive(Serialize)]
struct Map<V>(BTreeMap<String, V>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Map<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Map<V>, D::Error> {
        deserializer.deserialize_map(Map(BTreeMap::new()))
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Map<V> {
    type Value = Map<V>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Map<V>, A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, V>()? {
            if self.0.insert(key.clone(), value).is_some() {
                return Err(A::Error::custom(format_args!("{key:?} is given twice")));
            }
        }
        Ok(self)
    }
}

pub fn format(kind: &'static str, genre: &Arc<Genre>) -> Format {
    let genre = genre.clone();
    let read_line = move |reader: &mut Reader| {
        let line = reader.line("a JSON object")?;
        read(&line, kind, &genre).map_err(|message| line.error(message))
    };
    let begins = |reader: &mut Reader| reader.sees(|line| line.starts_with('{'));
    Format::of_boards("json", begins, read_line, move |board| Ok(write(board, kind))).one_line().derived()
}

/// Reads a board that its genre may refuse, as one is while it is being set.
pub fn read_unfinished(kind: &Kind, line: &str) -> Result<Board, String> {
    read(line, kind.name, kind.genre.as_ref().ok_or("the clues of this kind of puzzle cannot be set")?)
}

/// Writes what [`read_unfinished`] reads.
pub fn write_unfinished(kind: &Kind, board: &Board) -> String {
    write(board, kind.name)
}

fn read(line: &str, kind: &str, genre: &Arc<Genre>) -> Result<Board, String> {
    let object: Object = serde_json::from_str(line).map_err(|error| format!("expected a puzzle in JSON: {error}"))?;
    if object.kind != kind {
        return Err(format!("expected the kind {kind:?}, found {:?}", object.kind));
    }
    let size = object.size.parse().map_err(|what| format!("expected {what}, found {:?}", object.size))?;
    let mut board = Board::new(genre, size);
    if let Some(name) = object.clues.0.keys().find(|&name| genre.layers.iter().all(|layer| layer.name != name)) {
        return Err(format!(
            "expected one of the layers {}, found {name:?}",
            join(genre.layers.iter().map(|layer| layer.name), ", ")
        ));
    }
    // The sites of a region depend on the rooms.
    let (regions, others): (Vec<Layer>, Vec<Layer>) =
        genre.layers.iter().partition(|layer| layer.sites == Sites::Regions);
    for layer in others.into_iter().chain(regions) {
        let sites: BTreeMap<String, Place> =
            board.sites(layer).into_iter().map(|place| (Clue::at(place).to_string(), place)).collect();
        for (name, json) in object.clues.0.get(layer.name).into_iter().flat_map(|clues| &clues.0) {
            let path = name
                .strip_prefix("path:")
                .filter(|_| layer.sites == Sites::Paths)
                .and_then(|number| number.parse().ok())
                .map(Place::Path);
            let place =
                sites.get(name).copied().or(path).ok_or_else(|| format!("{} cannot lie at {name:?}", layer.name))?;
            let value = layer
                .read(&as_typed(json))
                .ok_or_else(|| format!("expected {} at {name}, found {json}", layer.legend()))?;
            value.map_or(Ok(()), |value| board.set(layer, place, value)).map_err(|failure| failure.to_string())?;
        }
    }
    Ok(board)
}

fn as_typed(json: &Json) -> String {
    match json {
        Json::Null => ".".into(),
        Json::String(text) => text.clone(),
        Json::Array(numbers) if numbers.is_empty() => "0".into(),
        Json::Array(numbers) if numbers.iter().all(Json::is_u64) => join(numbers, " "),
        Json::Number(number) if number.is_u64() => number.to_string(),
        _ => String::new(),
    }
}

fn write(board: &Board, kind: &str) -> String {
    let clues = |layer: Layer| {
        let rooms = layer.is_of_rooms().then(|| board.rooms(layer));
        let json = |place, value: &Value| match (value, &rooms, place) {
            (_, Some(rooms), Place::Cell(pos)) => rooms.number(pos).into(),
            (Value::Number(number), ..) => (*number).into(),
            (Value::List(numbers), ..) => numbers.clone().into(),
            _ => layer.spell(value).into(),
        };
        board.clues(layer).map(|(place, value)| (Clue::at(place).to_string(), json(place, value))).collect()
    };
    let clues = board.layers().iter().map(|&layer| (layer.name.into(), Map(clues(layer)))).collect();
    let object = Object { kind: kind.into(), size: board.size().to_string(), clues: Map(clues) };
    serde_json::to_string(&object).expect("plain data serialises") + "\n"
}
